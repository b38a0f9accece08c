"""What a figure's race, class, gear and traits can be, each with a short note."""

from itertools import combinations
from typing import get_args

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Trait, Unit, Weapon
from game.content.catalogue.records.characters import Race
from game.content.characters.classes import every_unit, unit_or_none

TRAITS: dict[Trait, str] = dict.fromkeys(get_args(Trait), "") | {
    "person": "Can be charmed or held, as people can.",
    "martial": "Can have exceptional strength, as a fighter can.",
    "elf": "Sees in the dark, and is spared by some spells and by a ghoul's touch.",
    "evil": "Protection from evil hinders it.",
    "undead": "A cleric can turn it, and some spells pass it over.",
    "bony": "Takes half damage from edges.",
    "sun-shy": "Has −1 to hit in sunlight.",
    "strikes-last": "Always acts last.",
    "fearless": "Never checks morale.",
    "barred": "Cannot touch one who has protection from evil.",
    "spinner": "Webs do not hold it.",
}
BASES = {"1 square": "It stands on one square.", "2×2": "It takes up four squares, as a giant does."}
MOVE_TIP = "How far it goes in a round, in the book's inches. Heavy armour slows it."
LEVEL_TIP = "It sets hit points, the roll to hit, saves and spells."
MAX_PLUS = 5


def weapon_note(weapon: Weapon) -> str:
    reach = f" · {weapon.ranges[-1]} ft" if weapon.ranges else ""
    return f"{weapon.damage}{reach}" + " · two hands" * (weapon.hands > 1)


def weapon_notes(catalogue: Catalogue) -> dict[str, str]:
    weapons = sorted(catalogue.weapons.entries.items())
    return {name: weapon_note(each) for name, each in weapons if not each.natural}


def unit_note(unit: Unit) -> str:
    hit_dice = unit.hit_dice if unit.hit_dice.dice else "½"
    if "/" in unit.name:
        return "multi-class"
    return "a class" if unit.character_class else f"hit dice {hit_dice}"


def _sorted_units(catalogue: Catalogue) -> dict[str, Unit]:
    """The classes and then the others, each by name."""
    return dict(
        sorted(every_unit(catalogue).items(), key=lambda x: (not x[1].character_class, x[0].casefold()))
    )


def unit_notes(catalogue: Catalogue) -> dict[str, str]:
    return {name: unit_note(unit) for name, unit in _sorted_units(catalogue).items()}


def armour_notes(catalogue: Catalogue) -> dict[str, str]:
    suits = catalogue.armour.entries.items()
    return {name: f"armour class {each.ac} · move rate {each.move}" for name, each in suits}


def shield_notes(catalogue: Catalogue) -> dict[str, str]:
    shields = catalogue.shields.entries.items()
    return {"none": ""} | {name: f"counts against {each.blocks} a round" for name, each in shields}


def other_names(catalogue: Catalogue) -> dict[str, tuple[str, ...]]:
    """Such as another spelling, by the name of each thing that can be chosen."""
    spells = catalogue.spells.entries
    found = {f"scroll of {name}": tuple(f"scroll of {x}" for x in each.also) for name, each in spells.items()}
    for table in (
        catalogue.units,
        catalogue.races,
        catalogue.spells,
        catalogue.items,
        catalogue.weapons,
        catalogue.armour,
    ):
        for name, each in table.entries.items():
            found[name] = (*found.get(name, ()), *each.also)
    return found


def class_choices(catalogue: Catalogue, race: Race | None) -> dict[str, Unit]:
    """The classes, the race's multi-classes, the other units, and then every other multi-class."""
    units = _sorted_units(catalogue)
    booked = [mix for each in catalogue.races.entries.values() for mix in each.multi_classes]
    known = [set(mix.split("/")) for mix in booked]
    pairs = ("/".join(pair) for pair in combinations(catalogue.classes.entries, 2) if set(pair) not in known)
    names = (*sorted(catalogue.classes.entries), *sorted(race.multi_classes if race else ()), *units)
    names += tuple(sorted((*booked, *pairs)))
    return {name: unit for name in names if (unit := units.get(name) or unit_or_none(catalogue, name))}
