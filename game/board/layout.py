"""A map as its author drew it: ground, walls and doors. It never changes during a battle."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

Square = tuple[int, int]
Corner = tuple[int, int]  # corner (x, y) is the top left of square (x, y)
Edge = tuple[Square, Square]  # the two squares that it separates, the lesser first


class Ground(StrEnum):
    OPEN = "."
    ROAD = "="  # open ground that is painted as a track
    ROUGH = ","
    WATER = "~"
    TREE = "T"
    ROCK = "#"


SOLID = frozenset({Ground.TREE, Ground.ROCK})
SLOW = frozenset({Ground.ROUGH, Ground.WATER})
THEMES = ("forest", "dungeon", "cave", "ruin", "snow")


def edge_between(a: Square, b: Square) -> Edge:
    return (a, b) if a < b else (b, a)


def edges_along(start: Corner, end: Corner) -> tuple[Edge, ...]:
    """The edges under a straight run from one corner to another."""
    (x0, y0), (x1, y1) = sorted((start, end))
    if x0 == x1:
        return tuple(((x0 - 1, y), (x0, y)) for y in range(y0, y1))
    return tuple(((x, y0 - 1), (x, y0)) for x in range(x0, x1))


@dataclass(frozen=True, slots=True)
class Door:
    start: Corner
    end: Corner
    open: bool = False  # as the battle begins
    via: tuple[Corner, ...] = ()  # where it bends, as a door in a slanted wall does
    name: str = ""  # by which a trigger knows it
    secret: bool = False
    locked: bool = False
    stuck: bool = False
    barred: bool = False
    bar_side: str = ""  # "north" or the like, if the bar can be lifted from there
    key: str = ""  # the item that unlocks it

    @property
    def plain(self) -> "Door":
        """With only what anyone can tell by looking at it."""
        return Door(self.start, self.end, self.open, self.via)

    @property
    def is_plain(self) -> bool:
        return not (self.secret or self.locked or self.stuck or self.barred)

    def is_on_bar_side(self, at: Square) -> bool:
        x, y = self.start
        sides = {"west": at[0] < x, "east": at[0] >= x, "north": at[1] < y, "south": at[1] >= y}
        return sides.get(self.bar_side, False)

    @property
    def runs(self) -> tuple[tuple[Corner, Corner], ...]:
        """The ends of each straight part."""
        return tuple(pairwise((self.start, *self.via, self.end)))

    @property
    def edges(self) -> tuple[Edge, ...]:
        if not self.via:
            return edges_along(self.start, self.end)
        return tuple(edge for run in self.runs for edge in edges_along(*run))

    @property
    def middle(self) -> tuple[float, float]:
        """Of its middle run."""
        (x0, y0), (x1, y1) = self.runs[len(self.runs) // 2]
        return (x0 + x1) / 2, (y0 + y1) / 2

    def moved(self, move: Callable[[Corner], Corner]) -> "Door":
        return replace(self, start=move(self.start), end=move(self.end), via=tuple(map(move, self.via)))


NO_DOOR = Door(
    (0, 0), (0, 0), open=True
)  # has no edges. It takes an unknown door's place, to keep the numbers


@dataclass(frozen=True, slots=True)
class Light:
    """A fire or a lamp that stays where it is."""

    at: Square
    feet: int  # its radius


@dataclass(frozen=True, slots=True)
class Layout:
    rows: tuple[str, ...]  # one Ground letter a square
    theme: str = "forest"
    walls: frozenset[Edge] = frozenset()
    low_walls: frozenset[Edge] = frozenset()
    doors: tuple[Door, ...] = ()

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < len(self.rows[0]) and 0 <= square[1] < len(self.rows)

    def ground(self, square: Square) -> str:
        """The ground letter of a square. Squares off the map count as rock."""
        (x, y), rows = square, self.rows
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else Ground.ROCK
