"""The groups by which the palette shows the units, and their order."""

from collections.abc import Collection

from game.content.catalogue.records import Trait, Unit

ALL, CUSTOM, CLASSES, OTHER = "all units", "your own", "classes", "other monsters"
_FAMILIES: dict[Trait, str] = {
    "undead": "undead",
    "dragon": "dragons",
    "giant": "giants",
    "fiend": "fiends",
    "construct": "constructs",
    "elemental": "elementals",
    "animal": "animals",
    "humanoid": "humanoids",
    "person": "people",
}
_LEVELS = {
    1: "hit dice to 1",
    3: "hit dice 2 and 3",
    6: "hit dice 4 to 6",
    9: "hit dice 7 to 9",
}  # by the most
_HIGHEST = "hit dice 10 and over"
GROUPS = (ALL, CUSTOM, CLASSES, *sorted(_FAMILIES.values()), OTHER, *_LEVELS.values(), _HIGHEST)


def groups_of(unit: Unit, custom: Collection[str]) -> tuple[str, ...]:
    """`custom` has the names of the scenario's and the library's units."""
    groups = (ALL, CUSTOM) if unit.name in custom else (ALL,)
    if unit.character_class:
        return *groups, CLASSES
    family = next((name for trait, name in _FAMILIES.items() if trait in unit.traits), OTHER)
    return (
        *groups,
        family,
        next((name for most, name in _LEVELS.items() if unit.hit_dice.dice <= most), _HIGHEST),
    )


def rank_of(unit: Unit, custom: Collection[str]) -> tuple[bool, bool, int, int]:
    """The user's own come first, then the classes, then the monsters from the weakest."""
    return unit.name not in custom, not unit.character_class, unit.hit_dice.dice, unit.hit_dice.plus
