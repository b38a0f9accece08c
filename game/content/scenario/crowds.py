"""Finding squares for the copies of a figure that has a `count`."""

import heapq
from collections.abc import Container, Iterator

from game.board.board import Board
from game.board.geometry import distance, footprint
from game.board.layout import Square

_DOOR_COST = 1000  # in feet, so that the room is filled before anyone stands outside it


def free_squares_round(board: Board, at: Square, span: int, taken: Container[Square]) -> Iterator[Square]:
    """Where a base would be clear of `taken`, the shortest walk first. `taken` may grow meanwhile."""
    queue, seen = [(0.0, 0.0, at)], set[Square]()
    while queue:
        cost, _, square = heapq.heappop(queue)
        if square in seen:
            continue
        seen.add(square)
        if not any(each in taken for each in footprint(square, board.span_at(square, span))):
            yield square
        for step in board.steps(square).values():
            if step.to not in seen:
                extra = step.feet + _DOOR_COST * (step.door is not None)
                heapq.heappush(queue, (cost + extra, distance(step.to, at), step.to))
