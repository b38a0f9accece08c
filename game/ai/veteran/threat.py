"""How a veteran values figures: by the damage that each deals in a round."""

from functools import lru_cache

from game.ai.tactics.lazy_property import lazy_property
from game.ai.tactics.situation import Situation
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.records import Temperament, Weapon
from game.content.scenario.goals import GoalKind
from game.rules.monster_powers.holds import is_holding
from game.rules.morale import checks_morale
from game.rules.reach import foes_in_range

_USUAL_AC = 4
RIDER_DAMAGE = 4.0  # hit points that poison, paralysis or a drain adds to a hit
_MAGE_DAMAGE, _CLERIC_DAMAGE = 2.5, 0.8  # hit points a round, for each level
_GOAL_FACTOR, _LEADER_FACTOR = 6.0, 1.6
_HOLDER_FACTOR = 2.5  # it needs no roll to hit
_RANK_FACTORS = (1.0, 0.15, 0.1, 0.02)  # by threat rank: fighting, fleeing or charmed, helpless, unroused
_MAX_QUIET_ROUNDS = 2
_MAX_STEP = 25  # feet


def hit_chance(needed: int) -> float:
    return max(0, min(20, 21 - needed)) / 20


@lru_cache(maxsize=256)
def veteran_temperament(temperament: Temperament, keeps_back: bool) -> Temperament:
    """The temperament without its bad habits. An animal is still an animal."""
    name, about = temperament.name, temperament.about
    return Temperament(name, about, takes_cover=True, keeps_back=keeps_back, animal=temperament.animal)


def quiet_rounds(view: View) -> int:
    """The rounds since anyone was hurt, or since the battle began."""
    return view.clock.round - max(0, *(each.health.hurt_in for each in view.figures))


def is_short_of_time(view: View) -> bool:
    """Would the enemy win by being left alone?"""
    return any(
        each.team != view.team and each.goal.aim in (GoalKind.LAST, GoalKind.HOLD) for each in view.objectives
    )


def best_weapon_damage(figure: Figure, armour_class: int = _USUAL_AC) -> float:
    """The mean damage of a round."""
    return max(_damage_per_round(figure, each, armour_class) for each in figure.profile.weapons)


def _damage_per_round(figure: Figure, weapon: Weapon, armour_class: int) -> float:
    profile = figure.profile
    bonus = weapon.plus + profile.strength_hit * weapon.melee
    chance = hit_chance(profile.to_hit - armour_class - bonus) or 0.05
    dice = (
        weapon.damage.mean
        + sum(each.mean for each in weapon.routine)
        + RIDER_DAMAGE * bool(weapon.every_rider)
    )
    if not weapon.melee:
        return chance * dice * weapon.shots / weapon.every / 2  # half the time it has no clear shot
    return chance * profile.blows * (dice + weapon.plus + profile.strength_damage + profile.weapon_damage)


class VeteranSituation(Situation):
    def __init__(self, view: View, figure: Figure) -> None:
        super().__init__(view, figure)
        keeps_back = self.temperament.keeps_back and bool(view.spells(figure))
        self.temperament = veteran_temperament(self.temperament, keeps_back)
        self._threats: dict[str, float] = {}
        self.survival_chances: dict[str, float] = {}  # by foe; a cache for `attack_value`

    def weapon_threat(self, figure: Figure) -> float:
        """The damage that a figure's best weapon deals in a round."""
        if figure.name not in self._threats:
            self._threats[figure.name] = best_weapon_damage(figure)
        return self._threats[figure.name]

    def spell_threat(self, figure: Figure) -> float:
        """The same for its spells. A foe's are secret, so it is assumed to use them up over the rounds."""
        profile = figure.profile
        if not profile.caster or not (figure.opposes(self.figure) or self.view.spells(figure)):
            return 0
        level = profile.level or profile.hit_dice.dice
        left = max(0.3, 1 - self.view.clock.round / (level + 4))
        return left * (level + 1) * (_MAGE_DAMAGE if profile.temperament.keeps_back else _CLERIC_DAMAGE)

    def kill_value(self, foe: Figure) -> float:
        value = (
            self.weapon_threat(foe) + self.spell_threat(foe) + RIDER_DAMAGE * ("gazer" in foe.profile.traits)
        )
        if foe.name in self.goal_foes:
            return _GOAL_FACTOR * (value + self.weapon_threat(self.figure))
        if foe.status.afflictions and is_holding(foe):
            value *= _HOLDER_FACTOR
        if foe.profile.leader and checks_morale(foe):
            value *= _LEADER_FACTOR
        waking = foe.status.helpless and not foe.incapacitated
        return value * (0.7 if waking else _RANK_FACTORS[self.threat_rank(foe)])

    def friend_value(self, friend: Figure) -> float:
        """What its side loses if a friend falls."""
        factor = _LEADER_FACTOR if friend.profile.leader and checks_morale(friend) else 1
        return factor * (self.weapon_threat(friend) + self.spell_threat(friend))

    def hit_point_value(self, friend: Figure) -> float:
        """What its side loses with each hit point of a friend."""
        return self.friend_value(friend) / (max(0, friend.health.hp) + 2)

    @property
    def step_feet(self) -> float:
        """How far it considers moving in one segment."""
        return min(_MAX_STEP, self.view.rules.pace(self.figure))

    @lazy_property
    def active_friends(self) -> list[Figure]:
        return [each for each in self.view.friends(self.figure) if each.able and not each.fleeing]

    @lazy_property
    def can_wait(self) -> bool:
        """It waits for a foe only if the battle has just begun or is not stalled, and never under fire."""
        view = self.view
        if self.goal_foes or is_short_of_time(view):
            return False
        hurt = (f for f in (self.figure, *self.active_friends) if f.health.hurt_in >= view.clock.round - 1)
        return quiet_rounds(view) <= _MAX_QUIET_ROUNDS and all(foes_in_range(view, each) for each in hurt)
