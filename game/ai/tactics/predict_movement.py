"""Guessing where foes will be when a spell lands, for a caster that cannot aim again once the dice fall."""

from dataclasses import replace

from game.ai.tactics.situation import LOOKED_AT, Situation
from game.battle.components import LONG_AGO
from game.battle.figure import Figure
from game.board.geometry import SQUARE
from game.board.layout import Square
from game.board.sight import nothing_between, ray
from game.content.catalogue.records import Spell
from game.rules import reach
from game.rules.attack import is_surprised
from game.rules.magic import Aim

_USUAL_WAIT = 2  # segments before a side's turn comes


def place_of(me: Situation, foe: Figure, spell: Spell) -> Square:
    """One that means to fight hand to hand is taken to make straight for whoever is nearest to it."""
    view, temperament = me.view, foe.profile.temperament
    if not me.committed or not foe.able or not foe.steady or foe.lurking or is_surprised(view, foe):
        return foe.at
    if temperament.keeps_back or not foe.gear.in_hand.melee or reach.foes_in_range(view, foe):
        return foe.at
    quarry = min(view.foes(foe), key=foe.gap_to)
    if not nothing_between(view.board, foe.at, quarry.at):
        return foe.at
    runs = not temperament.mindless and foe.status.charged_in == LONG_AGO
    steps = int(view.rules.pace(foe, runs) * (spell.time + _USUAL_WAIT) / SQUARE)
    way = [square for square in ray(foe.at, quarry.at) if square not in (foe.at, quarry.at)]
    return [foe.at, *way[:steps]][-1]


def when_it_lands(me: Situation, aim: Aim) -> Aim:
    """The aim, with the foes that are likely to be in its area in place of those that are there now."""
    if not me.committed:
        return aim
    area = set(aim.area)
    foes = [foe for foe in me.foes[:LOOKED_AT] if place_of(me, foe, aim.spell) in area]
    return replace(aim, targets=(*foes, *(each for each in aim.targets if not each.opposes(me.figure))))
