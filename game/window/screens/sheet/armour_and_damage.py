"""A figure's armour class and damage with their sums in words, for its card and its sheet."""

from collections.abc import Iterable
from dataclasses import replace

from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.content.notation import Roll
from game.content.phrases import term, terms
from game.rules.modifiers import damage_bonus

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


def as_foes_know(profile: Profile, conditions: Iterable[str]) -> Profile:
    """With only the modifiers that its foes may know of. One from a ring would tell what is in its pack."""
    public = {*profile.kinds, *conditions} - {*profile.traits}
    return replace(profile, modifiers=tuple(each for each in profile.modifiers if each.name in public))


def plain_foe(profile: Profile) -> Profile:
    """A foe of no kind, against which only the modifiers that always hold are counted."""
    return replace(
        profile, unit="", race="", traits=(), classes=(), modifiers=(), caster=False, regenerates=None
    )


def _bonuses(profile: Profile, weapon: Weapon) -> dict[str, int]:
    return {
        "for strength": profile.strength_damage if weapon.melee or weapon.thrown else 0,
        "as a bonus": weapon.plus + (0 if weapon.natural else profile.weapon_damage),
        "for its skill or luck": damage_bonus(profile, plain_foe(profile), weapon, not weapon.melee),
    }


def damage_of(profile: Profile, weapon: Weapon, dice: Roll | None = None) -> Roll:
    """Every modifier of `profile` is given away. `dice` stands in for the weapon's usual ones."""
    dice = dice or weapon.damage
    return Roll(dice.count, dice.sides, dice.plus + sum(_bonuses(profile, weapon).values()))


def damage_working(profile: Profile, weapon: Weapon) -> str:
    dice = weapon.damage
    rolled = f"{'a die' if dice.count == 1 else f'{dice.count} dice'} of {dice.sides} sides"
    return rolled + term(dice.plus) + terms(_bonuses(profile, weapon).items())
