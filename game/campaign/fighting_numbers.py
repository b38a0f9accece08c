"""The numbers that gear changes, for showing before a change is made and for choosing gear."""

import math
from dataclasses import dataclass
from statistics import fmean

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Weapon

_USUAL_AC, _USUAL_TO_HIT = 5, 16  # of a foe
_SHOOTING_SHARE, _MOVE_WORTH, _SAVE_WORTH = 0.25, 0.02, 0.04


@dataclass(frozen=True, slots=True)
class WeaponNumbers:
    weapon: str
    to_hit: int  # the roll that hits armour class 0
    damage: float  # the mean of one hit on a man-sized foe
    attacks: float  # a round

    @property
    def harm(self) -> float:
        """In a round, to a usual foe."""
        return self.damage * self.attacks * _chance(self.to_hit - _USUAL_AC)


@dataclass(frozen=True, slots=True)
class FightingNumbers:
    ac: int  # from the front, with the first melee weapon in hand
    move: int
    melee: WeaponNumbers
    missile: WeaponNumbers | None
    save: float  # the mean of its five

    @property
    def worth(self) -> float:
        """A logarithm, so that a gain means as much at any level."""
        harm = self.melee.harm + _SHOOTING_SHARE * (self.missile.harm if self.missile else 0)
        exposure = _chance(_USUAL_TO_HIT - self.ac)
        return math.log(harm / exposure) + _MOVE_WORTH * self.move - _SAVE_WORTH * self.save


def fighting_numbers(profile: Profile) -> FightingNumbers:
    melee = next(each for each in profile.weapons if each.melee)
    missile = next((each for each in profile.weapons if not each.melee), None)
    shield = profile.shield if melee.takes_one_hand(profile.strength) else None
    ac = profile.ac + profile.dexterity_ac - (1 + shield.plus if shield else 0)
    always = (x for x in profile.modifiers if not (x.against or x.using))
    save = fmean(profile.saves or (0,)) - sum(each.saves for each in always)
    return FightingNumbers(
        ac, profile.move, _with(profile, melee), _with(profile, missile) if missile else None, save
    )


def _with(profile: Profile, weapon: Weapon) -> WeaponNumbers:
    hit, damage = default_catalogue().tables.specialism if weapon.name == profile.specialism else (0, 0)
    hit += weapon.plus + (profile.strength_hit if weapon.melee else profile.reaction)
    damage += weapon.plus + profile.strength_damage * (weapon.melee or weapon.thrown)
    mean = max(1, sum(each.mean for each in (weapon.damage, *weapon.routine)) + damage)
    attacks = profile.blows if weapon.melee else weapon.shots / weapon.every
    return WeaponNumbers(weapon.title, profile.to_hit - hit, mean, attacks)


def _chance(needed: int) -> float:
    return max(0.05, min(1, (21 - needed) / 20))
