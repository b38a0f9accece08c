"""The value of a condition, judged by its effects and never by its name."""

from game.ai.tactics import protection_value
from game.ai.tactics.situation import Situation
from game.battle.figure import Figure
from game.content.catalogue.records import Condition
from game.rules.attack import front_ac
from game.rules.reach import foes_in_range
from game.rules.summoning import SUMMONED
from game.rules.weapon_immunity import is_too_weak

# These are shares of the figure's value in a fight: -1 is as good as felling it.
_PER_POINT = 0.08  # on the d20, or of damage
_SHARE_BY_COUNTER = {"images": 0.45, "strength": 0.2, "levels": 0.3}
_ROUNDS_AHEAD, _HIT_CHANCE = 3, 0.35  # for a condition that hurts each round
_NEAR_DEATH = 3  # with 1/3 of its hit points or fewer


def benefit(me: Situation, condition: Condition, figure: Figure) -> float:
    """To the figure's present side, in hit points. It is negative for a harmful condition."""
    if condition == SUMMONED:
        return figure.health.hp
    if condition.intangible:
        doomed = _NEAR_DEATH * figure.health.hp <= figure.health.full and foes_in_range(me.view, figure)
        return figure.health.full / 2 if doomed else 0
    share = _hindrance(me, condition, figure) + _attack(condition, figure) + _defence(me, condition, figure)
    share += protection_value.share(me, condition, figure)
    return share * figure.health.hp - min(figure.health.hp, _damage_to_come(condition, figure))


def repeats(condition: Condition, held: Condition) -> bool:
    """Whether a condition would add little to one that the figure has."""
    return bool(
        (condition.blind and held.blind)
        or (condition.unseen and held.unseen and condition.ends_on_attack >= held.ends_on_attack)
        or (condition.retaliates and held.retaliates)
        or (condition.behaviours and held.behaviours)
        or (condition.resists and condition.resists == held.resists)
        or (held.ends_when_hurt and held.idle and not condition.disables)
    )


def _damage_to_come(condition: Condition, figure: Figure) -> float:
    if not condition.works_each_round:
        return 0
    each_round = condition.damage_each_round + max(
        (d.mean for d in condition.dice_by_round.values()), default=0
    )
    if assailant := condition.assailant:
        each_round += _HIT_CHANCE * (assailant.dice.mean if assailant.dice.count else figure.health.hp)
    return _ROUNDS_AHEAD * each_round


def _hindrance(me: Situation, condition: Condition, figure: Figure) -> float:
    if condition.charmed:
        return -1.5
    if condition.helpless or condition.petrifies:
        return -0.35 if condition.brief else -1
    if condition.flees or condition.idle or (condition.silent and figure.profile.caster):
        return -0.7
    if condition.behaviours:
        return -0.8 if condition.save_each_round is None else -0.55
    if condition.lasting:
        return -0.15
    if condition.witless:
        return -0.9 * figure.profile.caster
    fights_at_range = figure.fights_at_range
    if condition.blind:
        return -0.7 if fights_at_range else -0.4
    if condition.dark:
        return -0.4 * fights_at_range
    must_walk = not fights_at_range and not foes_in_range(me.view, figure)
    return -0.15 * condition.bound - 0.4 * must_walk * max(0, 1 - condition.pace)


def _attack(condition: Condition, figure: Figure) -> float:
    """Better or worse blows matter little to a figure that keeps back."""
    share = 0.5 * (condition.attacks - 1) + _PER_POINT * (condition.to_hit + condition.damage)
    if condition.counts in ("weakness", "lost strength"):
        share -= 0.3
    share += _PER_POINT * sum(each.extra_dice.mean for each in condition.modifiers)
    if condition.counts in ("strength", "levels"):
        share += _SHARE_BY_COUNTER[condition.counts]
    return share * (0.2 if figure.profile.temperament.keeps_back else 1)


def _defence(me: Situation, condition: Condition, figure: Figure) -> float:
    share = _PER_POINT / 4 * condition.saves
    if condition.counts == "images":
        share += _SHARE_BY_COUNTER["images"]
    if condition.proof_below:
        foes = [foe.profile for foe in me.view.foes(figure) if foe.able]
        share += sum(is_too_weak(each, each.weapons[0], condition.proof_below) for each in foes) / (
            len(foes) or 1
        )
    if condition.front_ac:
        share += _PER_POINT / 2 * max(0, front_ac(figure) - min(condition.front_ac.values()))
    if condition.unseen and not condition.ends_on_attack:
        share += 0.5
    elif condition.unseen and not foes_in_range(me.view, figure):
        share += 0.6 if figure.profile.backstab else 0.2
    if condition.against_evil:
        traits = {trait for foe in me.view.foes(figure) if foe.able for trait in foe.profile.traits}
        share += _PER_POINT * condition.against_evil * ("evil" in traits) + 0.6 * ("barred" in traits)
    return share
