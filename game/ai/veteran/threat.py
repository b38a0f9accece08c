"""What a veteran makes of a figure: the harm that it does in a round, and so what a wound to it is worth."""

from functools import lru_cache

from game.ai.tactics.lazy_property import lazy
from game.ai.tactics.situation import Situation
from game.battle.figure import Figure
from game.battle.view import View
from game.content.catalogue.records import Temperament, Weapon
from game.content.scenario.goals import Aim
from game.rules.morale import checks_morale
from game.rules.reach import foes_in_range

_USUAL_AC = 4
RIDER = 4.0  # hit points that poison, paralysis or a drain adds to a hit
_SPELLS_A_LEVEL, _PRAYERS_A_LEVEL = 2.5, 0.8  # hit points a round
_WANTED, _LEADER = 6.0, 1.6
_OUT_OF_IT = (1.0, 0.15, 0.1, 0.02)  # by urgency: fighting, fleeing or charmed, helpless, unroused
_PATIENCE = 2  # rounds


def on_d20(needed: int) -> float:
    return max(0, min(20, 21 - needed)) / 20


@lru_cache(maxsize=256)
def schooled(temperament: Temperament, keeps_back: bool) -> Temperament:
    """Without its follies. A beast is still a beast."""
    name, about = temperament.name, temperament.about
    return Temperament(name, about, takes_cover=True, keeps_back=keeps_back, animal=temperament.animal)


def lull(view: View) -> int:
    """The rounds since anyone was hurt, or since the battle began."""
    return view.clock.round - max(0, *(each.health.hurt_in for each in view.figures))


def against_the_clock(view: View) -> bool:
    """Would the enemy win by being left alone?"""
    return any(each.team != view.team and each.goal.aim in (Aim.LAST, Aim.HOLD) for each in view.objectives)


def _a_round_with(figure: Figure, weapon: Weapon) -> float:
    profile = figure.profile
    lands = on_d20(profile.to_hit - _USUAL_AC - weapon.plus - profile.strength_hit * weapon.melee) or 0.05
    dice = weapon.damage.mean + sum(each.mean for each in weapon.routine) + RIDER * bool(weapon.rider)
    if not weapon.melee:
        return lands * dice * weapon.shots / weapon.every / 2  # half the time it has no clear shot
    return lands * profile.blows * (dice + weapon.plus + profile.strength_damage + profile.weapon_damage)


class Veteran(Situation):
    def __init__(self, view: View, figure: Figure) -> None:
        super().__init__(view, figure)
        keeps_back = self.temperament.keeps_back and bool(view.spells(figure))
        self.temperament = schooled(self.temperament, keeps_back)
        self._arms: dict[str, float] = {}
        self.survival: dict[str, float] = {}  # by foe, as `blows` works it out

    def arms(self, figure: Figure) -> float:
        """The hit points that its weapons take in a round."""
        if figure.name not in self._arms:
            self._arms[figure.name] = max(_a_round_with(figure, each) for each in figure.profile.weapons)
        return self._arms[figure.name]

    def magic(self, figure: Figure) -> float:
        """The same for its spells. A foe's are secret, so it is taken to use them up as the rounds go by."""
        profile = figure.profile
        if not profile.caster or not (figure.opposes(self.figure) or self.view.spells(figure)):
            return 0
        level = profile.level or profile.hit_dice.dice
        left = max(0.3, 1 - self.view.clock.round / (level + 4))
        return left * (level + 1) * (_SPELLS_A_LEVEL if profile.temperament.keeps_back else _PRAYERS_A_LEVEL)

    def prize(self, foe: Figure) -> float:
        """What felling a foe is worth."""
        prize = self.arms(foe) + self.magic(foe)
        if foe.name in self.wanted:
            return _WANTED * (prize + self.arms(self.figure))
        if foe.profile.leader and checks_morale(foe):
            prize *= _LEADER
        waking = foe.status.helpless and not foe.at_mercy
        return prize * (0.7 if waking else _OUT_OF_IT[self.urgency(foe)])

    def value(self, friend: Figure) -> float:
        """What its side loses if a friend falls."""
        leads = _LEADER if friend.profile.leader and checks_morale(friend) else 1
        return leads * (self.arms(friend) + self.magic(friend))

    def frailty(self, friend: Figure) -> float:
        """What its side loses by each hit point of a friend's."""
        return self.value(friend) / (max(0, friend.health.hp) + 2)

    @lazy
    def comrades(self) -> list[Figure]:
        return [each for each in self.view.friends(self.figure) if each.able and not each.fleeing]

    @lazy
    def patient(self) -> bool:
        """It waits for a foe only while the battle is young or blood is flowing, and never under fire."""
        view = self.view
        if self.wanted or against_the_clock(view):
            return False
        hurt = (each for each in (self.figure, *self.comrades) if each.health.hurt_in >= view.clock.round - 1)
        return lull(view) <= _PATIENCE and all(foes_in_range(view, each) for each in hurt)
