"""Which foe is nearest on foot, for a figure that cannot simply see one.

One flood spreads from all the foes at once and serves a whole side. Since it gives the true walk, a
figure that follows it gets nearer with every step, and so cannot be led to and fro by a wall.
"""

from functools import lru_cache
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from game.board.board import Board
from game.board.layout import Square
from game.board.paths import DOOR_DELAY, walk_to

_FEW = 10  # sources
_NEAR, _WAY_ROUND = 40, 5  # feet


class Trail(NamedTuple):
    feet: float
    source: Square
    onward: Square  # the next step toward it


class Scent:
    """It spreads only as far as it is asked to."""

    def __init__(self, board: Board, sources: tuple[Square, ...], opens_doors: bool) -> None:
        self._board, self._opens_doors = board, opens_doors
        self._frontier = sorted((0.0, i, source, source) for i, source in enumerate(sources))
        self._sources, self._steps = sources, board.known_steps()
        self._trails: dict[Square, Trail] = {}
        self._offered: dict[Square, float] = {}

    def at(self, square: Square, within: float = inf) -> Trail | None:
        """None where no way leads to any source. It gives up beyond so many feet."""
        while square not in self._trails and self._frontier and self._frontier[0][0] <= within:
            feet, source, here, onward = heappop(self._frontier)
            if here not in self._trails:
                self._trails[here] = Trail(feet, self._sources[source], onward)
                self._spread(here, feet, source)
        return self._trails.get(square)

    def along(self, square: Square, steps: int) -> Square:
        """Where so many steps lead from a square that the scent has reached."""
        for _ in range(steps):
            square = self._trails[square].onward
        return square

    def _spread(self, here: Square, feet: float, source: int) -> None:
        for there, step, _, door in self._steps.get(here) or self._board.plain_steps(here):
            if there in self._trails or (door is not None and not self._opens_doors):
                continue
            total = feet + step + (0 if door is None else DOOR_DELAY)
            if there not in self._offered or total < self._offered[there]:
                self._offered[there] = total
                heappush(self._frontier, (total, source, there, here))


@lru_cache(maxsize=8)
def scent_of(board: Board, sources: tuple[Square, ...], opens_doors: bool) -> Scent:
    return Scent(board, sources, opens_doors)


def nearest_trail(board: Board, sources: tuple[Square, ...], opens_doors: bool, at: Square) -> Trail | None:
    """As the scent of them all would give it. In an army, that of the nearest few mostly settles it."""
    if len(sources) > _FEW:
        walks = list(map(walk_to((at, at)), sources))
        furthest = min(walks) + _WAY_ROUND
        near = tuple(source for source, feet in zip(sources, walks, strict=True) if feet <= furthest)
        trail = Scent(board, near, opens_doors).at(at, furthest) if furthest <= _NEAR else None
        if trail and trail.feet <= furthest:
            return trail
    return scent_of(board, sources, opens_doors).at(at)
