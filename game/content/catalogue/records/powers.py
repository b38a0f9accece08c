"""The bonuses, resistances and senses that any source may give a figure."""

from dataclasses import dataclass, fields
from operator import attrgetter

from game.content.catalogue.records.base import NO_DICE, Dice, Record, Trait


@dataclass(frozen=True, slots=True)
class Modifier(Record):
    """A bonus or a penalty, perhaps only against some foes or dangers. Plus is better for its owner."""

    tag = "modifier"
    name: str = ""  # in a sum; the name of its source if left out
    to_hit: int = 0
    damage: int = 0
    damage_per_level: int = 0
    extra_dice: Dice = NO_DICE  # of damage
    dice_times: int = 1  # multiplies the weapon's dice
    defence: int = 0  # subtracted from a foe's roll to hit
    saves: int = 0
    dice: tuple[Dice, Dice] | None = None  # in place of the weapon's: the usual, and against large foes
    against: tuple[str, ...] = ()  # for an attack, any of the other's `Profile.kinds`; for a save, any danger
    using: tuple[str, ...] = ()  # weapons, or "melee" or "missile"
    wielder: tuple[str, ...] = ()  # for a weapon's: its user must have all these `Profile.kinds`
    unless_dexterity: int = 0  # its `defence` is nothing to a foe with this much


@dataclass(frozen=True, slots=True)
class Resistance(Record):
    """How much of a danger gets through. A `share` above 1 is a weakness."""

    tag = "resistance"
    against: tuple[str, ...]
    share: float = 1  # multiplies the damage
    per_die: int = 0  # added to each die of the damage
    share_if_saved: float | None = None  # in place of `share`, if the figure makes its save
    most: int = 0  # the most damage that gets through, if there is a limit
    chance: int = 0  # in 100, to ignore such a spell altogether


@dataclass(frozen=True, slots=True, kw_only=True)
class Powers(Record):
    """What a unit, race, class, item or condition gives to its figure. See `profile.with_powers`."""

    tag = "powers"
    traits: tuple[Trait, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    resists: tuple[Resistance, ...] = ()
    immune: tuple[str, ...] = ()  # dangers: elements, conditions and riders, by name
    magic_resistance: int = 0  # the chance in 100 to ignore a spell cast at level 11
    fly: int = 0
    infravision: bool = False
    sees_unseen: int = 0  # feet within which it notices the invisible


_POWERS = attrgetter(*(each.name for each in fields(Powers)))


def has_powers(source: Powers) -> bool:
    return any(_POWERS(source))
