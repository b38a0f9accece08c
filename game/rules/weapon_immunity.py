"""Foes that a weapon cannot harm, or not fully."""

from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.content.notation import HitDice

_AS_MAGIC = HitDice(4, 1)  # a monster's own claws, from so many hit dice


def _is_magic(profile: Profile, weapon: Weapon) -> bool:
    return weapon.plus > 0 or (
        weapon.natural and not profile.character_class and profile.hit_dice >= _AS_MAGIC
    )


def bites(attacker: Profile, target: Profile, weapon: Weapon) -> bool:
    """Would it do harm, to a target that no spell wards?"""
    bane = target.hurt_by
    return not bane or _is_magic(attacker, weapon) or (weapon.silver and bane != "magic")


def needed_against(target: Profile) -> str:
    return "magic" if target.hurt_by == "magic" else "silver or magic"


def is_hard_to_harm(target: Figure) -> bool:
    """Is it proof against any weapon at all?"""
    afflictions = target.status.afflictions
    warded = afflictions and any(
        each.condition.intangible or each.condition.against_evil for each in afflictions
    )
    return bool(warded or target.profile.hurt_by)


def proof_against(attacker: Figure, target: Figure, weapon: Weapon) -> str:
    """Why a hit would do nothing, or nothing if it would do harm."""
    for condition in target.conditions if target.status.afflictions else ():
        barred = condition.against_evil and weapon.natural and "barred" in attacker.profile.traits
        if condition.intangible or barred:
            return f"{target.name} is {condition.name}"
    if not target.profile.hurt_by or bites(attacker.profile, target.profile, weapon):
        return ""
    return f"only {needed_against(target.profile)} harms {target.name}"


def halving(attacker: Figure, target: Figure, weapon: Weapon) -> str:
    """Why a hit would do only half, if it would."""
    if weapon.edged and "bony" in target.profile.traits:
        return "halved by bone"
    mere_silver = target.profile.hurt_by == "magic, or silver for half" and not _is_magic(
        attacker.profile, weapon
    )
    return "halved for mere silver" if mere_silver else ""
