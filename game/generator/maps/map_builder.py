"""A map under construction, and the finished map with its two starting places."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from random import Random

from game.board.layout import SLOW, SOLID, Door, Edge, Ground, Layout, Square, edge_between, edges_along


@dataclass(frozen=True, slots=True)
class GeneratedMap:
    """The party starts in the west and faces east."""

    layout: Layout
    party: Square
    foes: Square
    landmark: str  # a key of SkirmishTables.places


@dataclass(frozen=True, slots=True)
class Box:
    """Right and bottom are the first squares outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def squares(self) -> list[Square]:
        return list(product(range(self.left, self.right), range(self.top, self.bottom)))

    @property
    def middle(self) -> Square:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def edges(self) -> list[Edge]:
        """Those round it, a side at a time."""
        corners = [
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]
        return [edge for run in pairwise([*corners, corners[0]]) for edge in edges_along(*run)]

    @property
    def transposed(self) -> "Box":
        return Box(self.top, self.left, self.bottom, self.right)

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


def neighbours(square: Square) -> tuple[Square, ...]:
    x, y = square
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def reachable_squares(layout: Layout, start: Square) -> Iterator[Square]:
    """Every square that can be reached, through doors too, the nearest first."""
    queue, seen = [start], {start}
    for square in queue:
        yield square
        for step in neighbours(square):
            is_new_floor = step not in seen and layout.ground(step) not in SOLID
            if is_new_floor and edge_between(square, step) not in layout.walls:
                seen.add(step)
                queue.append(step)


def meander(rng: Random, length: int, middle: int, swing: int, straight: int = 4) -> list[int]:
    """A line that keeps near the middle, and bends a square at a time."""
    line: list[int] = []
    at, heading = middle + rng.randint(-swing, swing), rng.choice((-1, 1))
    while len(line) < length:
        line += [at] * rng.randint(straight - 1, straight + 2)
        if abs(at + heading - middle) > swing or rng.random() < 0.2:
            heading = -heading
        at += heading if abs(at + heading - middle) <= swing else 0
    return line[:length]


class MapBuilder:
    def __init__(self, rng: Random, width: int, height: int, ground: Ground) -> None:
        self.rng, self.width, self.height = rng, width, height
        self.ground = dict.fromkeys(Box(0, 0, width, height).squares, ground)
        self.walls: set[Edge] = set()
        self.low_walls: set[Edge] = set()
        self.doors: list[Door] = []

    def paint(self, squares: Iterable[Square], ground: Ground, over: str = "".join(Ground)) -> None:
        for square in squares:
            if square in self.ground and self.ground[square] in over:
                self.ground[square] = ground

    def blob(self, middle: Square, across: float, down: float) -> list[Square]:
        """A ragged oval."""
        return [
            (x, y)
            for x, y in Box(*middle, middle[0] + 1, middle[1] + 1).grown(int(max(across, down)) + 1).squares
            if ((x - middle[0]) / across) ** 2 + ((y - middle[1]) / down) ** 2 < self.rng.uniform(0.7, 1.2)
        ]

    def oval(self, box: Box) -> list[Square]:
        """A ragged oval that fills the box."""
        across, down = (box.right - box.left) / 2, (box.bottom - box.top) / 2
        return [
            (x, y)
            for x, y in box.squares
            if ((x + 0.5 - box.left) / across - 1) ** 2 + ((y + 0.5 - box.top) / down - 1) ** 2
            < self.rng.uniform(0.7, 1.25)
        ]

    def random_square(self, box: Box) -> Square:
        return self.rng.randrange(box.left, box.right), self.rng.randrange(box.top, box.bottom)

    def finish(self, theme: str, party: Square, foes: Square, landmark: str, filling: Ground) -> GeneratedMap:
        self.paint((party, foes), Ground.OPEN, "".join(SOLID | SLOW))
        return GeneratedMap(self.connected_layout(theme, party, filling), party, foes, landmark)

    def connected_layout(self, theme: str, start: Square, filling: Ground) -> Layout:
        """Any pocket that could not be reached from `start` is filled in."""
        reached = set(reachable_squares(self._layout(theme), start))
        pockets = [each for each in self.ground if each not in reached]
        self.paint(pockets, filling, "".join(set(Ground) - SOLID))
        return self._layout(theme)

    def _layout(self, theme: str) -> Layout:
        rows = tuple("".join(self.ground[x, y] for x in range(self.width)) for y in range(self.height))
        return Layout(rows, theme, frozenset(self.walls), frozenset(self.low_walls), tuple(self.doors))
