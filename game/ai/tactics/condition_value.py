"""What a condition is worth, judged from what it does and never from its name."""

from game.ai.tactics.situation import Situation
from game.battle.figure import Figure
from game.content.catalogue.records import Condition
from game.rules.attack import standing_ac
from game.rules.reach import foes_in_range

# Each is a share of the figure's worth in a fight: -1 is as good as felling it.
_A_POINT = 0.08  # on the d20, or of damage
_COUNTED = {"images": 0.45, "strength": 0.2, "levels": 0.3}
_NEAR_DEATH = 3  # it has one part in so many of its hit points


def benefit(me: Situation, condition: Condition, figure: Figure) -> float:
    """To the side that the figure is on now, in hit points. A bane's is negative."""
    if condition.intangible:
        doomed = _NEAR_DEATH * figure.health.hp <= figure.health.full and foes_in_range(me.view, figure)
        return figure.health.full / 2 if doomed else 0
    share = _hindrance(me, condition, figure) + _arms(condition, figure) + _wards(me, condition, figure)
    return share * figure.health.hp


def _hindrance(me: Situation, condition: Condition, figure: Figure) -> float:
    if condition.charmed:
        return -1.5
    if condition.helpless:
        return -0.35 if condition.brief else -1
    if condition.flees or condition.idle or (condition.silent and figure.profile.caster):
        return -0.7
    from_afar = figure.profile.temperament.keeps_back or not figure.gear.in_hand.melee
    if condition.dark:
        return -0.4 * from_afar
    must_walk = not from_afar and not foes_in_range(me.view, figure)
    return -0.15 * condition.bound - 0.4 * must_walk * max(0, 1 - condition.pace)


def _arms(condition: Condition, figure: Figure) -> float:
    """What makes its blows better or worse means little to one who keeps back."""
    share = 0.5 * (condition.attacks - 1) + _A_POINT * (condition.to_hit + condition.damage)
    if condition.counts in ("strength", "levels"):
        share += _COUNTED[condition.counts]
    return share * (0.2 if figure.profile.temperament.keeps_back else 1)


def _wards(me: Situation, condition: Condition, figure: Figure) -> float:
    share = _A_POINT / 4 * condition.saves
    if condition.counts == "images":
        share += _COUNTED["images"]
    if condition.front_ac:
        share += _A_POINT / 2 * max(0, standing_ac(figure) - min(condition.front_ac.values()))
    if condition.unseen and not foes_in_range(me.view, figure):
        share += 0.6 if figure.profile.backstab else 0.2
    if condition.against_evil:
        traits = {trait for foe in me.view.foes(figure) if foe.able for trait in foe.profile.traits}
        share += _A_POINT * condition.against_evil * ("evil" in traits) + 0.6 * ("barred" in traits)
    return share
