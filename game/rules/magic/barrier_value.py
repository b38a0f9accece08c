"""What the AI gains by a barrier: the foes that it keeps out while the rest are dealt with."""

from collections.abc import Callable
from math import inf

from game.battle.figure import Figure
from game.board.board import Board
from game.board.connections import Connections
from game.rules.magic.effect_kind import Appraiser

_KEPT_OUT_SHARE = 0.6  # of their hit points


def _with_doors_open(board: Board) -> Connections:
    return Connections(Board(board.layout, frozenset(range(len(board.layout.doors)))))


def _lost_ground(ai: Appraiser, after: Board) -> Callable[[Figure], bool]:
    """The test for a figure that the caster could walk to before, and could not after."""
    view, at = ai.view, ai.caster.at
    before = view.index.until_moved("connections", lambda: _with_doors_open(view.board))
    lost = before.part(at) & ~_with_doors_open(after).part(at)
    return lambda figure: bool(before.grid.mask(figure.squares) & lost)


def separation_value(ai: Appraiser, after: Board) -> float:
    """Far below 0 if it would cut off a friend or every foe, whatever else the spell does."""
    view, caster, is_cut_off = ai.view, ai.caster, _lost_ground(ai, after)
    ours, foes = view.friends(caster), [each for each in view.foes(caster) if each.able and not each.fleeing]
    kept_out = list(filter(is_cut_off, foes))
    if len(kept_out) == len(foes) or any(map(is_cut_off, ours)):
        return -inf
    far_stronger = 2 * ai.opposition() < sum(each.health.hp for each in (caster, *ours))
    return 0 if far_stronger else _KEPT_OUT_SHARE * sum(each.health.hp for each in kept_out)
