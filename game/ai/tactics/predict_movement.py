"""Predicting where foes will be when a spell lands, for a caster whose orders bind."""

from dataclasses import replace

from game.ai.tactics.situation import MAX_TARGETS, Situation
from game.battle.components import LONG_AGO
from game.battle.figure import Figure
from game.board.geometry import SQUARE
from game.board.layout import Square
from game.board.line_of_sight import nothing_between, ray
from game.content.catalogue.records import Spell
from game.rules import reach
from game.rules.attack import is_surprised
from game.rules.magic import Aim

_USUAL_WAIT = 2  # segments before a side's turn comes


def predicted_square(me: Situation, foe: Figure, spell: Spell) -> Square:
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
    steps = int(view.rules.pace(foe, runs) * (spell.time + _USUAL_WAIT) / SQUARE)
    path = [square for square in ray(foe.at, target.at) if square not in (foe.at, target.at)]
    return [foe.at, *path[:steps]][-1]


def predicted_aim(me: Situation, aim: Aim) -> Aim:
    """The aim, with the foes predicted to be in its area instead of those there now."""
    if not me.orders_bind:
        return aim
    area = set(aim.area)
    foes = [foe for foe in me.foes[:MAX_TARGETS] if predicted_square(me, foe, aim.spell) in area]
    return replace(aim, targets=(*foes, *(each for each in aim.targets if not each.opposes(me.figure))))
