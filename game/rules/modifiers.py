"""Which of a figure's modifiers and resistances apply to an attack, a save or a wound."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from math import prod

from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Modifier, Reaction, Weapon
from game.content.notation import Roll


def _in_attack(
    modifiers: Iterable[Modifier], other: Profile, weapon: Weapon, shot: bool
) -> Iterator[Modifier]:
    for each in modifiers:
        right_foe = not each.against or any(kind in each.against for kind in other.kinds)
        right_weapon = (
            not each.using or weapon.name in each.using or ("missile" if shot else "melee") in each.using
        )
        if right_foe and right_weapon:
            yield each


def _attackers(attacker: Profile, target: Profile, weapon: Weapon, shot: bool) -> Iterator[Modifier]:
    yield from _in_attack(attacker.modifiers, target, weapon, shot)
    if weapon.modifiers:
        usable = (each for each in weapon.modifiers if set(each.wielder).issubset(attacker.kinds))
        yield from islice(_in_attack(usable, target, weapon, shot), 1)


def to_hit_terms(attacker: Profile, target: Profile, weapon: Weapon, shot: bool) -> list[tuple[str, int]]:
    own = _attackers(attacker, target, weapon, shot)
    theirs = _in_attack(target.modifiers, attacker, weapon, shot)
    return [(each.name or weapon.name, each.to_hit) for each in own] + [
        (each.name, -each.defence) for each in theirs if not 0 < each.unless_dexterity <= attacker.dexterity
    ]


def damage_bonus(attacker: Profile, target: Profile, weapon: Weapon, shot: bool) -> int:
    own = _attackers(attacker, target, weapon, shot)
    return sum(
        each.damage + (each.damage_per_level and each.damage_per_level * attacker.level_as(each.name))
        for each in own
    )


def other_dice(attacker: Profile, target: Profile, weapon: Weapon, shot: bool) -> Roll | None:
    """The dice that a modifier puts in place of the weapon's, if any."""
    own = _attackers(attacker, target, weapon, shot)
    return next((each.dice[target.size == "large"] for each in own if each.dice), None)


def damage_dice(
    attacker: Profile, target: Profile, weapon: Weapon, shot: bool
) -> tuple[int, tuple[Roll, ...]]:
    """What the weapon's dice are multiplied by, and the dice that are added."""
    own = list(_attackers(attacker, target, weapon, shot))
    extra = tuple(each.extra_dice for each in own if each.extra_dice.count)
    return max((each.dice_times for each in own), default=1), extra


def save_bonus(profile: Profile, dangers: Collection[str]) -> int:
    return sum(
        each.saves
        for each in profile.modifiers
        if not each.against or any(d in each.against for d in dangers)
    )


def after_resistance(
    profile: Profile, danger: str | None, amount: int, dice: int, saved: bool = False
) -> int:
    """What is left of `amount` damage, rolled on so many dice. A die does 1 at least."""
    if not (applying := [each for each in profile.resists if danger in each.against]):
        return amount
    adjusted = max(min(dice, amount), amount + dice * sum(each.per_die for each in applying))
    shares = (
        each.share_if_saved if saved and each.share_if_saved is not None else each.share for each in applying
    )
    return min([int(adjusted * prod(shares)), *(each.most for each in applying if each.most)])


def reaction_to(profile: Profile, danger: str | None) -> Reaction | None:
    return next((each for each in profile.reactions if danger in each.against), None)
