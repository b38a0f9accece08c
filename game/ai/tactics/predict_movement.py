"""Predicting where foes will be when a spell lands, for a caster whose orders bind."""

from dataclasses import replace

from game.ai.tactics.situation import MAX_TARGETS, Situation
from game.battle.components import LONG_AGO
from game.battle.figure import Figure
from game.battle.orders import Verb
from game.board.geometry import SQUARE, gap
from game.board.layout import Square
from game.board.line_of_sight import nothing_between, ray
from game.content.catalogue.records import Spell
from game.rules import reach
from game.rules.attack import is_surprised
from game.rules.magic import Aim

_USUAL_WAIT, _LONGEST_WAIT = 2, 5  # segments before a side's turn comes


def predicted_square(me: Situation, foe: Figure, spell: Spell, wait: int = _USUAL_WAIT) -> Square:
    """A melee fighter is assumed to go straight for its nearest foe."""
    view, temperament = me.view, foe.profile.temperament
    if not me.orders_bind or not foe.able or not foe.steady or foe.in_lair or is_surprised(view, foe):
        return foe.at
    if temperament.keeps_back or not foe.gear.in_hand.melee or reach.foes_in_range(view, foe):
        return foe.at
    target = min(view.foes(foe), key=foe.gap_to)
    if not nothing_between(view.board, foe.at, target.at):
        return foe.at
    runs = not temperament.mindless and foe.status.charged_in == LONG_AGO
    steps = int(view.rules.pace(foe, runs) * (spell.time + wait) / SQUARE)
    path = [square for square in ray(foe.at, target.at) if square not in (foe.at, target.at)]
    return [foe.at, *path[:steps]][-1]


def may_come_near(me: Situation, foe: Figure, spell: Spell, squares: list[Square], feet: float) -> bool:
    """Whether a foe could bring a spell that follows it within so many feet of any of these squares."""
    if not squares:
        return False
    end = predicted_square(me, foe, spell, _LONGEST_WAIT)
    return end != foe.at and any(gap(end, at) <= feet for at in squares)


def predicted_aim(me: Situation, aim: Aim) -> Aim:
    """The aim, with the foes predicted to be in its area instead of those there now."""
    if not me.orders_bind:
        return aim
    area = set(aim.area)
    foes = [foe for foe in me.foes[:MAX_TARGETS] if predicted_square(me, foe, aim.spell) in area]
    friends = [each for each in aim.targets if not each.opposes(me.figure)]
    if foes and any(each.whom == "all" for each in aim.spell.effects):
        others = (each for each in me.view.friends(me.figure) if each not in friends)
        friends += [each for each in others if _ends_up_in(me, each, area)]
    return replace(aim, targets=(*foes, *friends))


def _ends_up_in(me: Situation, friend: Figure, area: set[Square]) -> bool:
    """For a friend that will not wait for the spell: it has its orders already, or cannot understand."""
    view, temperament = me.view, friend.profile.temperament
    act, go = view.plan(friend).act, view.movement(friend).go
    if go and go.to:
        return go.to in area
    if act and act.verb is Verb.CHARGE:
        foe = view.figure(act.targets[0])
    elif go and go.target:
        foe = view.figure(go.target)
    elif (temperament.animal or temperament.mindless) and friend.able and friend.rate and not act:
        if friend.in_lair or reach.foes_in_range(view, friend):
            return False
        foe = min(me.foes[:MAX_TARGETS], key=friend.gap_to)
    else:
        return False
    return not area.isdisjoint(ray(friend.at, foe.at))
