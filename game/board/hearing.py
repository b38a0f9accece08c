"""How far a sound carries. It follows the floor, and a shut door muffles it."""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from game.board.board import FLYING, Board
from game.board.layout import Square

DOOR_MUFFLING = 20  # feet


@lru_cache(maxsize=256)
def sound_distances(board: Board, source: Square, feet: float) -> dict[Square, float]:
    """Each square that a sound of this range reaches, with the feet that it has used up by then."""
    distances, frontier = {source: 0.0}, [(0.0, source)]
    while frontier:
        so_far, here = heappop(frontier)
        if so_far > distances[here]:
            continue
        for there, length, _, door in board.step_tuples(here, 1, FLYING):
            total = so_far + length + (0 if door is None else DOOR_MUFFLING)
            if total <= feet and total < distances.get(there, inf):
                distances[there] = total
                heappush(frontier, (total, there))
    return distances
