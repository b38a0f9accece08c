"""Holding a doorway, or any gap one square wide, against greater numbers."""

from itertools import pairwise

from game.ai.tactics.situation import Orders
from game.ai.veteran import approach, attack_value
from game.ai.veteran.threat import Veteran
from game.battle.figure import Figure
from game.battle.orders import Go
from game.board.geometry import SQUARE
from game.board.layout import Square, edge_between
from game.board.paths import way
from game.rules import reach
from game.rules.routes import vacant

_NEAR = 4  # squares that it will go for one
_WATCHED = 4  # foes
_AT_HAND = 150  # feet


def _narrows(me: Veteran, foe: Figure) -> Square | None:
    """The first place on the way to a foe that one figure could stop up."""
    board, at = me.view.board, me.figure.at
    doors = {door.edges[0] for door in board.layout.doors if len(door.edges) == 1}
    for here, there in pairwise((at, *(way(board, at, foe.at, 1, True) or ())[: _NEAR + 1])):
        if edge_between(here, there) in doors or len(board.steps(here)) <= 2:
            return here
    return None


def post(me: Veteran) -> Square | None:
    """A place that all the nearest foes must pass, if they are the more and have to come to blows."""
    if len(me.foes) <= len(me.comrades) + 1 or not me.figure.steady or not me.patient:
        return None
    foes = [foe for foe in me.foes if not me.urgency(foe)]
    if len(foes) <= len(me.comrades) + 1 or me.figure.gap_to(foes[0]) > _AT_HAND:
        return None
    if not all(foe.gear.in_hand.melee and not foe.profile.caster for foe in foes[:_WATCHED]):
        return None
    at = _narrows(me, foes[0])
    if not at or any(_narrows(me, foe) != at for foe in foes[1:_WATCHED]):
        return None
    elsewhere = (each for each in (me.figure, *me.comrades) if each.at != at)
    return None if any(reach.touched_by_foe(me.view, each) for each in elsewhere) else at


def hold(me: Veteran, at: Square) -> Orders:
    """The sturdiest of those near by takes the post, and the rest stay behind it."""
    view, figure = me.view, me.figure
    near = (each for each in me.comrades if each.steady and figure.gap_to(each) <= SQUARE * _NEAR)
    sturdiest = min((figure, *near), key=lambda each: (me.frailty(each), each.name))
    holds = figure.at == at or (sturdiest is figure and vacant(view, figure, at))
    why = f"It {'holds' if holds else 'stays behind'} the doorway, where few foes can strike at once."
    blow = attack_value.best(attack_value.in_reach(me))
    go = me.moving(Go(me.name, to=at, why=why)) if holds and figure.at != at else me.stopping()
    return [attack_value.order(me, blow) if blow else approach.stand_guard(me, why), *go]
