"""Foes that a weapon cannot harm, or not fully."""

from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.content.notation import HitDice
from game.rules.wards import is_plain_missile

_MAGIC_HIT_DICE = HitDice(4, 1)  # from this many, a monster's natural attacks count as magic


def _is_magic(profile: Profile, weapon: Weapon) -> bool:
    monstrous = weapon.natural and not profile.character_class and profile.hit_dice >= _MAGIC_HIT_DICE
    return monstrous or weapon.plus > 0


def is_too_weak(profile: Profile, weapon: Weapon, hit_dice: int) -> bool:
    return (
        bool(hit_dice)
        and not weapon.plus
        and bool(profile.character_class or profile.hit_dice.dice < hit_dice)
    )


def can_harm(attacker: Profile, target: Profile, weapon: Weapon) -> bool:
    """Whether the weapon harms the target, ignoring magical wards."""
    required = target.hurt_by
    return not required or _is_magic(attacker, weapon) or (weapon.silver and required != "magic")


def needed_against(target: Profile) -> str:
    return "magic" if target.hurt_by == "magic" else "silver or magic"


def is_hard_to_harm(target: Figure) -> bool:
    """Whether the target is immune to any weapon at all."""
    if target.profile.hurt_by or not target.status.afflictions:
        return bool(target.profile.hurt_by)
    return any(
        each.intangible or each.against_evil or each.proof_below or each.deters or each.stops_missiles
        for each in target.conditions
    )


def immunity_reason(attacker: Figure, target: Figure, weapon: Weapon, shot: bool = False) -> str:
    """Why a hit would do no damage, or ""."""
    for affliction in target.status.afflictions:
        condition = affliction.condition
        stopped = (
            condition.stops_missiles and (shot or not weapon.melee) and is_plain_missile(attacker, weapon)
        )
        barred = condition.against_evil and weapon.natural and "barred" in attacker.profile.traits
        outmatched = is_too_weak(attacker.profile, weapon, condition.proof_below)
        if condition.intangible or barred or outmatched or stopped or attacker.name in affliction.foiled:
            return f"{target.name} is {condition.name}"
    if attacker.status.afflictions and not attacker.reality_to(target):
        return f"{target.name} does not believe in it"
    if not target.profile.hurt_by or can_harm(attacker.profile, target.profile, weapon):
        return ""
    return f"only {needed_against(target.profile)} harms {target.name}"


def halving_reason(attacker: Figure, target: Figure, weapon: Weapon) -> str:
    """Why a hit would do half damage, or ""."""
    if weapon.edged and "bony" in target.profile.traits:
        return "halved by bone"
    silver_halves = target.profile.hurt_by == "magic, or silver for half"
    return "halved for mere silver" if silver_halves and not _is_magic(attacker.profile, weapon) else ""
