"""Killing a surprised foe outright."""

from game.battle.figure import Figure
from game.content.catalogue.records import Weapon
from game.rules.weapon_immunity import immunity_reason

_BASE, _PER_LEVEL, _PER_TWO_OF_THE_VICTIM = 50, 5, 5
_NO_VITALS = frozenset({"undead", "construct", "elemental", "plant"})


def chance_against(killer: Figure, victim: Figure, weapon: Weapon) -> int:
    """The chance in 100 for a first blow, given that the victim is surprised."""
    level = max(
        (each.level for each in killer.profile.classes if each.character_class.assassinates), default=0
    )
    if not level or weapon.natural or killer.status.attacks or victim.incapacitated:
        return 0
    unkillable = victim.profile.regenerates or not _NO_VITALS.isdisjoint(victim.profile.traits)
    if unkillable or immunity_reason(killer, victim, weapon):
        return 0
    chance = _BASE + _PER_LEVEL * level - _PER_TWO_OF_THE_VICTIM * (victim.profile.hit_dice.dice // 2)
    return max(0, min(100, chance))
