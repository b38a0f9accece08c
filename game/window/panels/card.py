"""The card of the selected figure, or of the one under the mouse."""

from collections.abc import Callable, Iterable
from functools import partial

from pygame import FRect

from game.battle.components import Fate, Nerve
from game.battle.view import View
from game.content.builds import Numbers
from game.content.notation import Roll
from game.rules.attack import standing_ac
from game.window.painting.brush import CREAM, DIM, GOLD
from game.window.painting.miniatures import Miniatures
from game.window.stage.components import Actor
from game.window.stage.scenery import pips_of
from game.window.table.seat import Seat
from game.window.ui import ornaments
from game.window.ui.kit import Button, Ui


class Card:
    def __init__(self, ui: Ui, miniatures: Miniatures, look_up: Callable[[str], None]) -> None:
        self.ui, self.miniatures, self._look_up = ui, miniatures, look_up
        self.rect = FRect()  # as it was last drawn

    def draw(self, rect: FRect, seat: Seat, actors: list[Actor]) -> None:
        ui, miniatures, self.rect = self.ui, self.miniatures, rect
        if len(actors) == 1:
            draw = partial(draw_card, ui, rect, miniatures, seat.view, actors[0], self._look_up)
        else:
            draw = partial(draw_group, ui, rect, miniatures, actors, seat.playing)
        ui.keep("card", rect, (seat.shown, [actor.name for actor in actors], miniatures.blanks), draw)


def outline(actor: Actor) -> str:
    """Such as: Fighter 2 · chain mail, shield."""
    profile = actor.profile
    if actor.numbers:
        return f"{profile.build.name} · {profile.build.advantage}" + " · leader" * profile.leader
    worn = [each for each in (profile.armour, profile.shield and "shield") if each and each != "none"]
    return " · ".join(
        filter(
            None,
            (
                profile.title + ", leader" * profile.leader + ", nimble" * (profile.dexterity_ac < 0),
                ", ".join(worn),
            ),
        )
    )


def plight(actor: Actor) -> list[str]:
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
    ui: Ui, rect: FRect, miniatures: Miniatures, view: View, actor: Actor, look_up: Callable[[str], None]
) -> None:
    x, y, figure, profile = rect.left, rect.top, view.figure(actor.name), view.figure(actor.name).profile
    ui.panel(rect)
    ui.put(miniatures.chip(actor.outfit, ui.px(40), actor.livery), x + 58, y + 57)
    ui.text(actor.name, x + 112, y + 37, 23, GOLD, "Title", room=186)
    ui.text(outline(actor), x + 112, y + 58, 16, DIM, "MediumItalic", room=186)
    ui.screen.blit(
        ornaments.pips(actor.hp, actor.full, ui.px(130), ui.px(16)), (ui.px(x + 109), ui.px(y + 64))
    )
    ui.text(f"{max(0, actor.hp)}/{actor.full}", x + 298, y + 82, 19, CREAM, "Bold", 1, room=52)
    ui.rule(x + 16, y + 108, 280)
    if actor.numbers:
        _draw_build(ui, rect, actor, actor.numbers)
        return
    mind = view.counsel(figure) if profile.psionic and view.knows_mind_of(figure) else None
    psyche = [f"mind: attack {mind.psionic_attack}, defence {mind.psionic_defence}"] if mind else []
    ui.text(", ".join(plight(actor) + psyche), x + 112, y + 101, 15, "#e6d6ff", "BoldItalic", room=186)
    ui.spot(
        FRect(x + 12, y + 12, 288, 52),
        Button("About", partial(look_up, profile.unit), tip=f"Click to look up the {profile.unit}."),
    )
    weapon = profile.weapon(actor.weapon)
    bonus = weapon.plus + (profile.strength_damage if weapon.melee or weapon.thrown else 0)
    bonus += weapon.damage.plus + (0 if weapon.natural else profile.weapon_damage)
    damage = str(Roll(weapon.damage.count, weapon.damage.sides, bonus))
    carried = ", ".join(each.title for each in profile.weapons[:-1] or profile.weapons)
    spells = (
        ", ".join(dict.fromkeys(spell.name for spell in view.counsel(figure).spells))
        if view.knows_mind_of(figure)
        else ""
    )
    numbers = (
        (54, str(standing_ac(figure)), "armour", "Armour class from the front. Lower is harder to hit."),
        (
            78,
            f"{view.rules.pace(figure):g} ft",
            "a segment",
            "How far it moves in a segment. A square is 5 ft.",
        ),
        (
            102,
            damage,
            weapon.title,
            f"Damage. It carries: {carried}." + (f" Spells: {spells}." if spells else ""),
        ),
        (
            46,
            "–" if (speed := view.rules.speed(figure, weapon)) is None else str(speed),
            "speed",
            view.rules.speed_means,
        ),
    )
    about = Button("Weapon", partial(look_up, profile.unit if weapon.natural else weapon.name))
    _draw_numbers(ui, rect, numbers, {weapon.title: about})


def _draw_build(ui: Ui, rect: FRect, actor: Actor, numbers: Numbers) -> None:
    pips = pips_of(actor, ui.scale * 0.95)
    ui.screen.blit(pips, (ui.px(rect.left + 110), ui.px(rect.top + 86)))
    ui.spot(
        FRect(rect.left + 110, rect.top + 86, pips.width / ui.scale, 20),
        tip="Diamonds are attacks left, and shields defences. Its defences come back when it next plays.",
    )
    ui.text(", ".join(plight(actor)), rect.right - 14, rect.top + 101, 15, GOLD, "BoldItalic", 1, room=90)
    each = f", adding {numbers.each_die} for each die" * bool(numbers.each_die)
    rows = (
        (70, f"{numbers.accuracy}+", "accuracy", "What it needs on 2d6 to hit."),
        (
            66,
            f"{numbers.evasion}+",
            "evasion",
            "What it needs on 2d6 to cancel a hit. Each try spends a defence.",
        ),
        (70, numbers.damage, "damage", f"Every 6 is rolled again and added{each}."),
        (74, str(numbers.resistance), "resistance", "Taken off the damage of each hit."),
    )
    _draw_numbers(ui, rect, rows, {})


def _draw_numbers(
    ui: Ui, rect: FRect, numbers: Iterable[tuple[int, str, str, str]], buttons: dict[str, Button]
) -> None:
    left, y = rect.left + 16, rect.top
    for w, value, label, tip in numbers:
        ui.text(value, left + w / 2, y + 139, 24, CREAM, "Bold", 0.5, room=w - 4)
        ui.text(label, left + w / 2, y + 159, 15, DIM, "Medium", 0.5, room=w - 2)
        ui.spot(FRect(left, y + 112, w, 54), buttons.get(label), tip)
        left += w


def draw_group(ui: Ui, rect: FRect, miniatures: Miniatures, actors: list[Actor], playing: bool) -> None:
    ui.panel(rect)
    ui.text(
        f"{len(actors)} figures" if actors else "Nobody selected",
        rect.left + 18,
        rect.top + 34,
        20,
        GOLD,
        "Title",
    )
    for i, actor in enumerate(actors[:16]):
        ui.put(
            miniatures.chip(actor.outfit, ui.px(15), actor.livery),
            rect.left + 34 + i % 8 * 35,
            rect.top + 64 + i // 8 * 36,
        )
    hint = (
        "Click a foe or the ground to order them all."
        if actors
        else "Click a figure, or drag a box round several. " * playing + "Point at anyone to see its card."
    )
    for i, line in enumerate(ui.wrap(hint, rect.w - 36, 16, "MediumItalic")):
        ui.text(line, rect.left + 18, rect.top + (148 if actors else 66) + 20 * i, 16, DIM, "MediumItalic")
