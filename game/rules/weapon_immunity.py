"""Foes that a weapon cannot harm, or not fully."""

from game.battle.figure import Figure
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon
from game.content.notation import HitDice
from game.rules.protections import is_plain_missile

# From these, a monster's natural attacks count as a magic weapon of +1, +2 and +3.
_MAGIC_HIT_DICE = HitDice(4, 1), HitDice(6, 2), HitDice(8, 3)
_PLUS_NEEDED = {"magic +2": 2, "magic +3": 3}
_SILVER_WILL_DO = ("silver", "magic, or silver for half")


def _is_magic(profile: Profile, weapon: Weapon, plus: int = 1) -> bool:
    monstrous = weapon.natural and not profile.character_class
    return weapon.plus >= plus or (monstrous and profile.hit_dice >= _MAGIC_HIT_DICE[plus - 1])


def is_too_weak(profile: Profile, weapon: Weapon, hit_dice: int) -> bool:
    return (
        bool(hit_dice)
        and not weapon.plus
        and bool(profile.character_class or profile.hit_dice.dice < hit_dice)
    )


def can_harm(attacker: Profile, target: Profile, weapon: Weapon) -> bool:
    """Whether the weapon harms the target, ignoring magical wards."""
    if not (required := target.hurt_by) or (weapon.silver and required in _SILVER_WILL_DO):
        return True
    if required == "no weapon" or (required == "blunt magic" and weapon.edged):
        return False
    return _is_magic(attacker, weapon, _PLUS_NEEDED.get(required, 1))


def needed_against(target: Profile) -> str:
    """The kind of weapon, or "" if none will do."""
    required = target.hurt_by or ""
    return "silver or magic" if required in _SILVER_WILL_DO else required.replace("no weapon", "")


def is_hard_to_harm(target: Figure) -> bool:
    """Whether the target is immune to any weapon at all."""
    for each in target.conditions:
        if each.intangible or each.against_evil or each.proof_below or each.deters or each.stops_missiles:
            return True
    return bool(target.profile.hurt_by)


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
    needed = needed_against(target.profile)
    return f"{f'only {needed}' if needed else 'no weapon'} harms {target.name}"


def halving_reason(attacker: Figure, target: Figure, weapon: Weapon) -> str:
    """Why a hit would do half damage, or ""."""
    if weapon.edged and "bony" in target.profile.traits:
        return "halved by bone"
    if target.profile.halves_weapons:
        return "halved, as any weapon is"
    for affliction in attacker.status.afflictions:
        if affliction.condition.half_damage:
            return f"halved, as it is {affliction.condition.name}"
    silver_halves = target.profile.hurt_by == "magic, or silver for half"
    return "halved for mere silver" if silver_halves and not _is_magic(attacker.profile, weapon) else ""
