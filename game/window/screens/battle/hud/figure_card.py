"""The card of the selected figure, or of the one under the mouse."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.battle.components import Fate, Nerve, Psionics
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.records import Weapon
from game.content.phrases import capital
from game.rules.attack import front_ac
from game.rules.illusions import ILLUSORY, Illusion
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui import rows
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.hud.gauge import Gauge, draw_gauge, gauge_of
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.screens.sheet.armour_and_damage import (
    armour_working,
    as_foes_know,
    damage_of,
    damage_working,
)
from game.window.stage.components import Actor
from game.window.stage.health_bars import pips_of
from game.window.stage.life_marks import life_words

_TEXT_WIDTH = 186  # beside the portrait
_HIDDEN = "A foe's exact numbers are hidden in this battle."


class CardLinks(NamedTuple):
    """Where a click on a card leads."""

    show_sheet: Callable[[str], None]  # takes a figure's name
    look_up: Callable[[str], None]  # takes a topic of the reference


class _Stat(NamedTuple):
    width: int
    value: str
    label: str
    tip: str
    button: Button | None = None


class FigureCard:
    def __init__(self, ui: Ui, miniatures: MiniatureRenderer, links: CardLinks) -> None:
        self.ui, self.miniatures, self._links = ui, miniatures, links
        self.rect = FRect()  # as it was last drawn
        self._portraits = PortraitCache(ui, miniatures)

    def draw(self, rect: FRect, playback: Playback, actors: list[Actor]) -> None:
        ui, miniatures, self.rect = self.ui, self.miniatures, rect
        if len(actors) == 1:
            draw = partial(draw_card, ui, rect, miniatures, playback.view, actors[0], self._links)
        else:
            draw = partial(draw_group, ui, rect, miniatures, actors, playback.playing and not playback.over)
        # A group's card shows nothing that an event could change.
        shown = playback.change_token if len(actors) == 1 else (playback, playback.over)
        self._portraits.keep("card", rect, (shown, [(each.name, each.side_style) for each in actors]), draw)


def summary(actor: Actor, hidden: bool = False) -> str:
    """Such as: Fighter 2 · chain mail, shield. With `hidden`, it has only what the eye can see."""
    profile = actor.profile
    if actor.numbers:  # a build gives its power
        what = profile.title if hidden else profile.build.summary
        return f"{what} · {profile.build.advantage}" + " · leader" * profile.leader
    worn = [each for each in (profile.armour, profile.shield and "shield") if each and each != "none"]
    title = (
        profile.title + ", leader" * profile.leader + ", nimble" * (profile.dexterity_ac < 0 and not hidden)
    )
    return f"{title} · {', '.join(worn)}" if worn else title


def _is_known_illusion(view: View, actor: Actor) -> bool:
    # A replay's view is that of the round's start, before the figure was summoned.
    if not (actor.in_sight and "summoned" in actor.profile.traits and view.has_figure(actor.name)):
        return False
    figure = view.figure(actor.name)
    return view.sees_secrets_of(figure) and view.get(figure, Illusion) is not None


def status_words(view: View, actor: Actor) -> list[str]:
    if actor.fate is not Fate.FIGHTING:
        is_off = actor.fate is Fate.FLED and (actor.life or actor.carrier)
        carried = "carried off" if is_off else actor.carrier and f"carried by {actor.carrier}"
        return [life_words(actor) if actor.life else actor.fate.value, *filter(None, [carried])]
    doing = {
        actor.nerve.value: actor.nerve is not Nerve.STEADY,
        "casting": actor.casting,
        "charging": actor.charging,
        "parrying": actor.parrying,
        "on guard": actor.guarding,
        "flying": actor.flying,
        "prepared": bool(actor.pips and actor.pips.prepared),
    }
    marked = ILLUSORY.name not in actor.conditions and _is_known_illusion(view, actor)
    return [*[ILLUSORY.name] * marked, *actor.conditions, *(word for word, holds in doing.items() if holds)]


def draw_card(
    ui: Ui, rect: FRect, miniatures: MiniatureRenderer, view: View, actor: Actor, links: CardLinks
) -> None:
    x, y, figure, profile = rect.left, rect.top, view.figure(actor.name), view.figure(actor.name).profile
    ui.panel(rect)
    ui.blit(miniatures.chip(actor.outfit, ui.px(40), actor.side_style), x + 58, y + 57)
    size = next((each for each in (23, 19) if rows.fits(ui, actor.name, _TEXT_WIDTH, each, "Title")), 16)
    ui.text(actor.name, x + 112, y + 37, size, GOLD, "Title", room=_TEXT_WIDTH)
    hidden = view.hides_numbers_of(actor.side)
    whole = summary(actor, hidden)
    wordings = [whole, whole.rpartition(", ")[0] or whole, whole.partition(" · ")[0], profile.title]
    brief = rows.first_fitting(ui, wordings, _TEXT_WIDTH, 16, "MediumItalic")
    ui.text(brief, x + 112, y + 58, 16, DIM, "MediumItalic", room=_TEXT_WIDTH)
    _draw_health(ui, rect, actor, gauge_of(view, actor))
    ui.hline(x + 16, y + 108, 280)
    tip = f"{actor.name}, of {actor.side}: {whole}."
    if profile.level is not None and not actor.numbers:
        tip += " The number is its level: the higher, the more skilled and hardy it is."
    tip += f" Click, or press {ui.key_name(pygame.K_x)}, for its sheet."
    sheet = Button("Sheet", partial(links.show_sheet, actor.name), tip=tip)
    ui.hotspot(FRect(x + 12, y + 12, 288, 52), sheet)
    ui.hotspot(FRect(x + 12, y + 64, 94, 40), sheet)
    if actor.numbers:
        _draw_build(ui, rect, view, actor, actor.numbers, hidden)
        return
    psionics = view.get(figure, Psionics) if view.sees_secrets_of(figure) else None
    points = [f"mind: attack {psionics.attack}, defence {psionics.defence}"] if psionics else []
    meaning = " Its mind spends those points to attack other minds, and to defend itself." * bool(psionics)
    words = status_words(view, actor) + points
    _draw_status(ui, FRect(x + 112, y + 88, _TEXT_WIDTH, 18), words, "#e6d6ff", 0, meaning)
    weapon = actor.profile.weapon(actor.weapon)
    speed, pace = view.rules.speed(figure, weapon), view.rules.pace(figure)
    stride = f"How far it moves in one segment: {pace / 5:g} squares of 5 ft."
    about = Button("Weapon", partial(links.look_up, profile.unit if weapon.natural else weapon.name))
    slowness = f"How slow its weapon is. {view.rules.speed_tip}"
    stats = (
        _Stat(54, *(("?", "armour", _HIDDEN) if hidden else _armour(figure))),
        _Stat(78, f"{pace:g} ft", "a segment", f"{stride} That comes from its move rate of {figure.rate:g}."),
        _Stat(102, *_damage(view, figure, actor, weapon), about),
        _Stat(46, "–" if speed is None else str(speed), "speed", slowness),
    )
    _draw_stats(ui, rect, stats)


def _draw_health(ui: Ui, rect: FRect, actor: Actor, gauge: Gauge) -> None:
    x, y = rect.left, rect.top
    draw_gauge(ui, FRect(x + 112, y + 69, 108, 12), gauge, actor.side_style)
    ui.text(capital(gauge.text), x + 298, y + 81, 18, CREAM, "Bold", 1, room=74)
    what = "Power" if actor.numbers else "Hit points"
    tip = f"{what}: {gauge.text}. Each hit takes its damage off, and the figure falls when none is left."
    ui.hotspot(FRect(x + 109, y + 64, 191, 22), tip=tip)


def _draw_status(ui: Ui, rect: FRect, words: list[str], colour: str, align: int, meaning: str = "") -> None:
    """Draw as many words as fit. The tooltip has them all."""
    if words:
        fewer = [f"{', '.join(words[:i])} +{len(words) - i}" for i in range(len(words) - 1, 0, -1)]
        wordings = [", ".join(words), *fewer, f"+{len(words)}"]
        text = rows.first_fitting(ui, wordings, rect.w, 15, "BoldItalic")
        ui.text(text, rect.left + rect.w * align, rect.top + 13, 15, colour, "BoldItalic", align, rect.w)
        ui.hotspot(rect, tip=f"{wordings[0].capitalize()}.{meaning}")


def _armour(figure: Figure) -> tuple[str, str, str]:
    """Returns the value, the label and the tooltip."""
    meaning = "The lower it is, the more a foe must roll to hit."
    tip = f"Armour class, from the front: {armour_working(figure.profile, front_ac(figure))}. {meaning}"
    return str(front_ac(figure)), "armour", tip


def _damage(view: View, figure: Figure, actor: Actor, weapon: Weapon) -> tuple[str, str, str]:
    is_own = view.sees_secrets_of(figure)
    profile = figure.profile if is_own else as_foes_know(figure.profile, actor.conditions)
    tip = f"The damage of its {weapon.title}: {damage_working(profile, weapon)}. Click to look it up."
    return str(damage_of(profile, weapon)), weapon.title, tip


def _draw_build(ui: Ui, rect: FRect, view: View, actor: Actor, numbers: BuildNumbers, hidden: bool) -> None:
    pips = pips_of(actor, ui.scale * 0.95)
    ui.screen.blit(pips, (ui.px(rect.left + 110), ui.px(rect.top + 86)))
    tip = "Diamonds are attacks left, and shields defences. Its defences come back when it next plays."
    ui.hotspot(FRect(rect.left + 110, rect.top + 86, pips.width / ui.scale, 20), tip=tip)
    _draw_status(ui, FRect(rect.right - 104, rect.top + 88, 90, 18), status_words(view, actor), GOLD, 1)
    each = f", adding {numbers.each_die} for each die" * bool(numbers.each_die)
    needed = "What two six-sided dice must add up to for it to"
    damage = f"The dice for the power that a hit takes. Every 6 is rolled again and added{each}."
    blow = _Stat(70, numbers.damage, "damage", damage)
    stats = [
        _Stat(70, f"{numbers.accuracy}+", "accuracy", f"{needed} hit. Lower is better."),
        _Stat(66, f"{numbers.evasion}+", "evasion", f"{needed} cancel a hit. Each try spends a defence."),
        blow,
        _Stat(74, str(numbers.resistance), "resistance", "Taken off the damage of each hit on it."),
    ]
    if hidden:
        stats = [each if each is blow else each._replace(value="?", tip=_HIDDEN) for each in stats]
    _draw_stats(ui, rect, stats)


def _draw_stats(ui: Ui, rect: FRect, stats: Iterable[_Stat]) -> None:
    left, y = rect.left + 16, rect.top
    for w, value, label, tip, button in stats:
        ui.text(value, left + w / 2, y + 139, 24, CREAM, "Bold", 0.5, room=w - 4)
        words = label.split()  # a long name loses its first words
        brief = rows.first_fitting(ui, [" ".join(words[i:]) for i in range(len(words))], w - 2, 15, "Medium")
        ui.text(brief, left + w / 2, y + 159, 15, DIM, "Medium", 0.5, room=w - 2)
        ui.hotspot(FRect(left, y + 112, w, 54), button, tip)
        left += w


def draw_group(
    ui: Ui, rect: FRect, miniatures: MiniatureRenderer, actors: list[Actor], playing: bool
) -> None:
    ui.panel(rect)
    x, y, title = rect.left, rect.top, f"{len(actors)} figures" if actors else "Nobody selected"
    ui.text(title, x + 18, y + 34, 20, GOLD, "Title")
    hint = "Click a figure, or drag a box round several. " * playing + "Point at anyone to see its card."
    if actors:
        hint = "Click the mat to order them all." * playing
        tip = "How many are selected. An order goes to them all."
        ui.hotspot(FRect(x + 12, y + 12, rect.w - 24, 30), tip=tip)
    for i, actor in enumerate(actors[:16]):
        chip = miniatures.chip(actor.outfit, ui.px(15), actor.side_style)
        ui.blit(chip, x + 34 + i % 8 * 35, y + 64 + i // 8 * 36)
    for i, line in enumerate(ui.wrap(hint, rect.w - 36, 16, "MediumItalic")):
        ui.text(line, x + 18, y + (148 if actors else 66) + 20 * i, 16, DIM, "MediumItalic")
