"""Holding a doorway, or any gap one square wide, against greater numbers."""

from itertools import pairwise

from game.ai.tactics import melee
from game.ai.tactics.situation import Orders
from game.ai.veteran import attack_value
from game.ai.veteran.threat import VeteranSituation
from game.battle.figure import Figure
from game.battle.orders import Go
from game.board.geometry import SQUARE
from game.board.layout import Square, edge_between
from game.board.paths import shortest_path
from game.rules import reach
from game.rules.routes import is_vacant

_MAX_WALK = 4  # squares
_MAX_FOES = 4
_MAX_FOE_GAP = 150  # feet


def _first_chokepoint(me: VeteranSituation, foe: Figure) -> Square | None:
    """The first square on the path to a foe that one figure could block."""
    board, at = me.view.board, me.figure.at
    doors = {door.edges[0] for door in board.layout.doors if len(door.edges) == 1}
    for here, there in pairwise((at, *(shortest_path(board, at, foe.at, 1, True) or ())[: _MAX_WALK + 1])):
        if edge_between(here, there) in doors or len(board.steps(here)) <= 2:
            return here
    return None


def square_to_hold(me: VeteranSituation) -> Square | None:
    """A square that all the nearest foes must pass, if they are more numerous and fight only in melee."""
    if len(me.foes) <= len(me.active_friends) + 1 or not me.figure.steady or not me.can_wait:
        return None
    foes = [foe for foe in me.foes if not me.threat_rank(foe)]
    if len(foes) <= len(me.active_friends) + 1 or me.figure.gap_to(foes[0]) > _MAX_FOE_GAP:
        return None
    if not all(foe.gear.in_hand.melee and not foe.profile.caster for foe in foes[:_MAX_FOES]):
        return None
    at = _first_chokepoint(me, foes[0])
    if not at or any(_first_chokepoint(me, foe) != at for foe in foes[1:_MAX_FOES]):
        return None
    elsewhere = (each for each in (me.figure, *me.active_friends) if each.at != at)
    return None if any(reach.touched_by_foe(me.view, each) for each in elsewhere) else at


def hold(me: VeteranSituation, at: Square) -> Orders:
    """The sturdiest figure nearby takes the square, and the rest stay behind it."""
    view, figure = me.view, me.figure
    near = (each for each in me.active_friends if each.steady and figure.gap_to(each) <= SQUARE * _MAX_WALK)
    sturdiest = min((figure, *near), key=lambda each: (me.hit_point_value(each), each.name))
    holds = figure.at == at or (sturdiest is figure and is_vacant(view, figure, at))
    why = f"It {'holds' if holds else 'stays behind'} the doorway, where few foes can strike at once."
    blow = attack_value.best_in_reach(me)
    go = me.move(Go(me.name, to=at, why=why)) if holds and figure.at != at else me.halt()
    return [attack_value.order(me, blow) if blow else melee.strike_any(me, why=why), *go]
