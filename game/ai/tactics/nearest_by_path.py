"""Finding the nearest foe by walking distance, for a figure that cannot see one.

One Dijkstra search spreads from all the foes at once, and serves a whole side. It gives true distances, so a
figure that follows it gets nearer with every step, and a wall cannot send it back and forth.
"""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from game.board.board import Board
from game.board.layout import Square
from game.board.paths import DOOR_DELAY, estimate_to

Squares = tuple[Square, ...]
_MAX_UNFILTERED_SOURCES = 10
_MAX_LOCAL_SEARCH, _DETOUR_MARGIN = 40, 5  # feet


class FieldEntry(NamedTuple):
    feet: float
    source: Square
    next_square: Square


class DistanceField:
    """The walking distance from each square to the nearest source. It expands only as far as it is asked."""

    def __init__(self, board: Board, sources: Squares, opens_doors: bool) -> None:
        self._board, self._opens_doors = board, opens_doors
        self._frontier = sorted((0.0, i, source, source) for i, source in enumerate(sources))
        self._sources, self._steps = sources, board.cached_step_tuples()
        self._settled: dict[Square, FieldEntry] = {}
        self._best_feet: dict[Square, float] = {}

    def at(self, square: Square, max_feet: float = inf) -> FieldEntry | None:
        """None if no path leads to a source, or if the search has to go beyond `max_feet`."""
        while square not in self._settled and self._frontier and self._frontier[0][0] <= max_feet:
            feet, source, here, next_square = heappop(self._frontier)
            if here not in self._settled:
                self._settled[here] = FieldEntry(feet, self._sources[source], next_square)
                self._expand(here, feet, source)
        return self._settled.get(square)

    def along(self, square: Square, steps: int) -> Square:
        """Where so many steps lead from a square that the search has reached."""
        for _ in range(steps):
            square = self._settled[square].next_square
        return square

    def _expand(self, here: Square, feet: float, source: int) -> None:
        for there, step, _, door in self._steps.get(here) or self._board.step_tuples(here):
            if there in self._settled or (door is not None and not self._opens_doors):
                continue
            total = feet + step + (0 if door is None else DOOR_DELAY)
            if there not in self._best_feet or total < self._best_feet[there]:
                self._best_feet[there] = total
                heappush(self._frontier, (total, source, there, here))


@lru_cache(maxsize=8)
def distance_field(board: Board, sources: Squares, opens_doors: bool) -> DistanceField:
    return DistanceField(board, sources, opens_doors)


def nearest_source(board: Board, sources: Squares, opens_doors: bool, at: Square) -> FieldEntry | None:
    """The same result as the field of all the sources. In an army, the nearest few usually decide it."""
    if len(sources) > _MAX_UNFILTERED_SOURCES:
        walks = list(map(estimate_to((at, at)), sources))
        limit = min(walks) + _DETOUR_MARGIN
        near = tuple(source for source, feet in zip(sources, walks, strict=True) if feet <= limit)
        nearest = (
            DistanceField(board, near, opens_doors).at(at, limit) if limit <= _MAX_LOCAL_SEARCH else None
        )
        if nearest and nearest.feet <= limit:
            return nearest
    return distance_field(board, sources, opens_doors).at(at)
