"""The card of the selected figure, or of the one under the mouse."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.battle.components import Fate, Nerve, Psionics
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.records import Weapon
from game.content.notation import Roll
from game.content.phrases import term
from game.rules.attack import front_ac
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui import icons, rows
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.playback import Playback
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.stage.components import Actor
from game.window.stage.health_bars import pips_of

_TEXT_WIDTH = 186  # beside the portrait
_UNARMOURED = 10  # armour class
LookUp = Callable[[str], None]  # opens the reference at a topic


class _Stat(NamedTuple):
    width: int
    value: str
    label: str
    tip: str
    button: Button | None = None


class FigureCard:
    def __init__(self, ui: Ui, miniatures: MiniatureRenderer, look_up: LookUp) -> None:
        self.ui, self.miniatures, self._look_up = ui, miniatures, look_up
        self.rect = FRect()  # as it was last drawn
        self._portraits = PortraitCache(ui, miniatures)

    def draw(self, rect: FRect, playback: Playback, actors: list[Actor]) -> None:
        ui, miniatures, self.rect = self.ui, self.miniatures, rect
        if len(actors) == 1:
            draw = partial(draw_card, ui, rect, miniatures, playback.view, actors[0], self._look_up)
        else:
            draw = partial(draw_group, ui, rect, miniatures, actors, playback.playing and not playback.over)
        # A group's card shows nothing that an event could change.
        shown = playback.change_token if len(actors) == 1 else (playback, playback.over)
        self._portraits.keep("card", rect, (shown, [(each.name, each.side_style) for each in actors]), draw)


def summary(actor: Actor) -> str:
    """Such as: Fighter 2 · chain mail, shield."""
    profile = actor.profile
    if actor.numbers:
        return f"{profile.build.name} · {profile.build.advantage}" + " · leader" * profile.leader
    worn = [each for each in (profile.armour, profile.shield and "shield") if each and each != "none"]
    title = profile.title + ", leader" * profile.leader + ", nimble" * (profile.dexterity_ac < 0)
    return f"{title} · {', '.join(worn)}" if worn else title


def status_words(actor: Actor) -> list[str]:
    if actor.fate is not Fate.FIGHTING:
        return [actor.fate.value]
    doing = {
        actor.nerve.value: actor.nerve is not Nerve.STEADY,
        "casting": actor.casting,
        "charging": actor.charging,
        "parrying": actor.parrying,
        "flying": actor.flying,
        "prepared": bool(actor.pips and actor.pips.prepared),
    }
    return [*actor.conditions, *(word for word, holds in doing.items() if holds)]


def draw_card(
    ui: Ui, rect: FRect, miniatures: MiniatureRenderer, view: View, actor: Actor, look_up: LookUp
) -> None:
    x, y, figure, profile = rect.left, rect.top, view.figure(actor.name), view.figure(actor.name).profile
    ui.panel(rect)
    ui.blit(miniatures.chip(actor.outfit, ui.px(40), actor.side_style), x + 58, y + 57)
    size = next((each for each in (23, 19) if rows.fits(ui, actor.name, _TEXT_WIDTH, each, "Title")), 16)
    ui.text(actor.name, x + 112, y + 37, size, GOLD, "Title", room=_TEXT_WIDTH)
    whole = summary(actor)
    wordings = [whole, whole.rpartition(", ")[0] or whole, whole.partition(" · ")[0], profile.title]
    brief = rows.first_fitting(ui, wordings, _TEXT_WIDTH, 16, "MediumItalic")
    ui.text(brief, x + 112, y + 58, 16, DIM, "MediumItalic", room=_TEXT_WIDTH)
    _draw_health(ui, rect, actor)
    ui.hline(x + 16, y + 108, 280)
    head, tip = FRect(x + 12, y + 12, 288, 52), f"{actor.name}, of {actor.side}: {whole}."
    if actor.numbers:
        ui.hotspot(head, tip=tip)
        _draw_build(ui, rect, actor, actor.numbers)
        return
    if profile.level is not None:
        tip += " The number is its level: the higher, the more skilled and hardy it is."
    tip += f" Click to look up the {profile.unit}."
    ui.hotspot(head, Button("About", partial(look_up, profile.unit), tip=tip))
    psionics = view.get(figure, Psionics) if view.sees_secrets_of(figure) else None
    points = [f"mind: attack {psionics.attack}, defence {psionics.defence}"] if psionics else []
    meaning = " Its mind spends those points to attack other minds, and to defend itself." * bool(psionics)
    words = status_words(actor) + points
    _draw_status(ui, FRect(x + 112, y + 88, _TEXT_WIDTH, 18), words, "#e6d6ff", 0, meaning)
    weapon = profile.weapon(actor.weapon)
    speed, pace = view.rules.speed(figure, weapon), view.rules.pace(figure)
    stride = f"How far it moves in one segment: {pace / 5:g} squares of 5 ft."
    about = Button("Weapon", partial(look_up, profile.unit if weapon.natural else weapon.name))
    slowness = f"How slow its weapon is. {view.rules.speed_tip}"
    stats = (
        _Stat(54, str(front_ac(figure)), "armour", _armour_tip(figure)),
        _Stat(78, f"{pace:g} ft", "a segment", f"{stride} That comes from its move rate of {figure.rate:g}."),
        _Stat(102, *_damage(view, figure, weapon), about),
        _Stat(46, "–" if speed is None else str(speed), "speed", slowness),
    )
    _draw_stats(ui, rect, stats)


def _draw_health(ui: Ui, rect: FRect, actor: Actor) -> None:
    x, y, left = rect.left, rect.top, max(0, actor.hp)
    pips = icons.health_bar(actor.hp, actor.full, ui.px(130), ui.px(16))
    ui.screen.blit(pips, (ui.px(x + 109), ui.px(y + 64)))
    size = 19 if actor.full < 100 else 16
    ui.text(f"{left}/{actor.full}", x + 298, y + 82, size, CREAM, "Bold", 1, room=52)
    what = "Power" if actor.numbers else "Hit points"
    tip = f"{what}: {left} left of {actor.full}. Each hit takes its damage off, and the figure falls at 0."
    ui.hotspot(FRect(x + 109, y + 64, 191, 22), tip=tip)


def _draw_status(ui: Ui, rect: FRect, words: list[str], colour: str, align: int, meaning: str = "") -> None:
    """Draw as many words as fit. The tooltip has them all."""
    if words:
        fewer = [f"{', '.join(words[:i])} +{len(words) - i}" for i in range(len(words) - 1, 0, -1)]
        wordings = [", ".join(words), *fewer, f"+{len(words)}"]
        text = rows.first_fitting(ui, wordings, rect.w, 15, "BoldItalic")
        ui.text(text, rect.left + rect.w * align, rect.top + 13, 15, colour, "BoldItalic", align, rect.w)
        ui.hotspot(rect, tip=f"{wordings[0].capitalize()}.{meaning}")


def _armour_tip(figure: Figure) -> str:
    profile, ac = figure.profile, front_ac(figure)
    bare = "no armour" if profile.ac >= _UNARMOURED else "its hide or its magic"
    worn = bare if profile.armour in (None, "none") else profile.armour
    shield = ac - profile.ac - profile.dexterity_ac
    more = term(profile.dexterity_ac, "for dexterity") + term(shield, "for its shield")
    working = f"{profile.ac} for {worn}{more}" + f" = {ac}" * bool(more)
    return f"Armour class, from the front: {working}. The lower it is, the more a foe must roll to hit."


def _damage(view: View, figure: Figure, weapon: Weapon) -> tuple[str, str, str]:
    """Returns the value, the label and the tooltip."""
    profile, dice = figure.profile, weapon.damage
    strength = profile.strength_damage if weapon.melee or weapon.thrown else 0
    magic = weapon.plus + (0 if weapon.natural else profile.weapon_damage)
    rolled = f"{'a die' if dice.count == 1 else f'{dice.count} dice'} of {dice.sides} sides"
    sum_ = rolled + term(dice.plus) + term(strength, "for strength") + term(magic, "as a bonus")
    carried = ", ".join(each.title for each in profile.weapons[:-1] or profile.weapons)
    tip = f"The damage of its {weapon.title}: {sum_}. It carries: {carried}."
    if view.sees_secrets_of(figure) and (spells := view.spells(figure)):
        tip += f" Spells: {', '.join(dict.fromkeys(spell.name for spell in spells))}."
    return str(Roll(dice.count, dice.sides, dice.plus + strength + magic)), weapon.title, tip


def _draw_build(ui: Ui, rect: FRect, actor: Actor, numbers: BuildNumbers) -> None:
    pips = pips_of(actor, ui.scale * 0.95)
    ui.screen.blit(pips, (ui.px(rect.left + 110), ui.px(rect.top + 86)))
    tip = "Diamonds are attacks left, and shields defences. Its defences come back when it next plays."
    ui.hotspot(FRect(rect.left + 110, rect.top + 86, pips.width / ui.scale, 20), tip=tip)
    _draw_status(ui, FRect(rect.right - 104, rect.top + 88, 90, 18), status_words(actor), GOLD, 1)
    each = f", adding {numbers.each_die} for each die" * bool(numbers.each_die)
    needed = "What two six-sided dice must add up to for it to"
    damage = f"The dice for the power that a hit takes. Every 6 is rolled again and added{each}."
    stats = (
        _Stat(70, f"{numbers.accuracy}+", "accuracy", f"{needed} hit. Lower is better."),
        _Stat(66, f"{numbers.evasion}+", "evasion", f"{needed} cancel a hit. Each try spends a defence."),
        _Stat(70, numbers.damage, "damage", damage),
        _Stat(74, str(numbers.resistance), "resistance", "Taken off the damage of each hit on it."),
    )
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
        hint = "Click a foe or the ground to order them all." * playing
        tip = "How many are selected. An order goes to them all."
        ui.hotspot(FRect(x + 12, y + 12, rect.w - 24, 30), tip=tip)
    for i, actor in enumerate(actors[:16]):
        chip = miniatures.chip(actor.outfit, ui.px(15), actor.side_style)
        ui.blit(chip, x + 34 + i % 8 * 35, y + 64 + i // 8 * 36)
    for i, line in enumerate(ui.wrap(hint, rect.w - 36, 16, "MediumItalic")):
        ui.text(line, x + 18, y + (148 if actors else 66) + 20 * i, 16, DIM, "MediumItalic")
