"""The part of a condition's value that depends on who the foes are, as a share of the figure's value."""

from collections.abc import Sequence

from game.ai.tactics.known_dangers import dangers_to
from game.ai.tactics.situation import Situation
from game.battle.figure import Figure
from game.content.catalogue.records import Condition, Modifier, has_powers
from game.rules.reach import foes_in_range

_PER_POINT = 0.08  # on the d20, or of damage
_IMMUNITY = 0.5  # to something that a foe can do


def share(me: Situation, condition: Condition, figure: Figure) -> float:
    foes = me.view.foes(figure)
    total = _wards(me, condition, figure, foes)
    if not has_powers(condition):
        return total
    total += sum(_modifier(me, each, figure, foes) for each in condition.modifiers)
    if condition.resists or (condition.immune and not (condition.blind or condition.disables)):
        dangers = dangers_to(me.view, figure).difference(figure.profile.immune)
        total += _IMMUNITY * (not dangers.isdisjoint(condition.immune))
        for each in condition.resists:
            total += (
                _IMMUNITY * (1 - each.share - 0.25 * each.per_die) * (not dangers.isdisjoint(each.against))
            )
    if condition.sees_unseen and not figure.profile.sees_unseen:
        total += 0.4 * any(foe.unseen for foe in foes)
    if condition.fly > figure.rate and not (
        figure.profile.temperament.keeps_back or foes_in_range(me.view, figure)
    ):
        total += 0.3 * (1 - figure.rate / condition.fly)
    return total


def _modifier(me: Situation, modifier: Modifier, figure: Figure, foes: Sequence[Figure]) -> float:
    against, total = set(modifier.against), 0.0
    if modifier.saves and (not against or against & dangers_to(me.view, figure)):
        total += _PER_POINT / (2 if against else 4) * modifier.saves
    if against and all(against.isdisjoint(foe.profile.kinds) for foe in foes):
        return total
    names = {"melee", "missile", *(each.name for each in figure.profile.weapons)}
    if not modifier.using or not names.isdisjoint(modifier.using):
        total += _PER_POINT * (modifier.to_hit + modifier.damage + bool(modifier.dice))
    return total + _PER_POINT * modifier.defence


def _wards(me: Situation, condition: Condition, figure: Figure, foes: Sequence[Figure]) -> float:
    total = _PER_POINT / 2 * condition.first_defence
    if condition.retaliates:
        total += 0.25 * condition.retaliates * any(foe.able and foe.gear.in_hand.melee for foe in foes)
    if condition.deters:
        total += 0.5 * (2 * figure.health.hp <= figure.health.full)  # it gives up attacking
    if condition.stops_missiles:
        total += 0.4 * any(foe.able and not foe.gear.in_hand.melee for foe in foes)
    if condition.stops_level:
        total += 0.4 * any(foe.able and foe.profile.caster for foe in foes)
    if condition.counts == "absorption" or condition.reflects_gaze:
        danger = "gaze" if condition.reflects_gaze else condition.element
        total += _IMMUNITY * (danger in dangers_to(me.view, figure) and danger not in figure.profile.immune)
    return total
