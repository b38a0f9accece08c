"""A figure's armour class and damage with their sums in words, for its card and its sheet."""

from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.content.notation import Roll
from game.content.phrases import term

UNARMOURED = 10  # armour class


def armour_working(profile: Profile, ac: int, items: tuple[str, int] = ("", 0)) -> str:
    """How the figure comes by `ac`, its armour class from the front.

    `items` names those that protect it, where they are known, and has what they take off.
    """
    base = profile.ac + items[1]
    bare = "no armour" if base >= UNARMOURED else "its hide or its magic"
    worn = bare if profile.armour in (None, "none") else profile.armour
    shield = ac - profile.ac - profile.dexterity_ac
    more = (
        term(-items[1], f"for its {items[0]}")
        + term(profile.dexterity_ac, "for dexterity")
        + term(shield, "for its shield")
    )
    return f"{base} for {worn}{more}" + f" = {ac}" * bool(more)


def _bonuses(profile: Profile, weapon: Weapon) -> tuple[int, int]:
    """For strength, and for magic or bulk."""
    strength = profile.strength_damage if weapon.melee or weapon.thrown else 0
    return strength, weapon.plus + (0 if weapon.natural else profile.weapon_damage)


def damage_of(profile: Profile, weapon: Weapon, dice: Roll | None = None) -> Roll:
    """`dice` stands in for the weapon's usual ones."""
    dice = dice or weapon.damage
    return Roll(dice.count, dice.sides, dice.plus + sum(_bonuses(profile, weapon)))


def damage_working(profile: Profile, weapon: Weapon) -> str:
    dice, (strength, magic) = weapon.damage, _bonuses(profile, weapon)
    rolled = f"{'a die' if dice.count == 1 else f'{dice.count} dice'} of {dice.sides} sides"
    return rolled + term(dice.plus) + term(strength, "for strength") + term(magic, "as a bonus")
