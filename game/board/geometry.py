"""Distances and directions over open ground, in feet."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache

from game.board.layout import Square

SQUARE = 5.0  # the feet in a straight step
DIAGONAL = 7.5
MELEE_RANGE = 10.0  # a gap must be under this

# Clockwise on the screen. A facing is an index into these.
DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
STEP_FEET = {(dx, dy): DIAGONAL if dx and dy else SQUARE for dx, dy in DIRECTIONS}
COMPASS = ("east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east")


class Arc(StrEnum):
    FRONT = "front"
    FLANK = "flank"
    REAR = "rear"


FRONT, FLANK, REAR = Arc  # faster to look up than the enum's members
_ARCS = (FRONT, FRONT, FLANK, FLANK, REAR, FLANK, FLANK, FRONT)


@lru_cache(maxsize=50_000)
def interned(square: Square) -> Square:
    """The one shared copy of a square, which keeps a board's caches small and fast to search."""
    return square


def distance(a: Square, b: Square) -> float:
    """The walking distance between two squares."""
    dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
    return SQUARE * (dx + dy / 2 if dx > dy else dy + dx / 2)


@lru_cache(maxsize=8)
def distance_table(extent: int) -> list[list[float]]:
    """The `distance` for each [dx][dy]."""
    halves = [SQUARE * each / 2 for each in range(3 * extent)]
    return [halves[2 * dx : 3 * dx] + halves[3 * dx : dx + 2 * extent : 2] for dx in range(extent)]


def gap(a: Square, b: Square, a_span: int = 1, b_span: int = 1) -> float:
    """The walking distance that brings two bases into contact. A base extends right and down."""
    (x0, y0), (x1, y1) = a, b
    dx = x1 - x0 - a_span if x1 > x0 else x0 - x1 - b_span
    dy = y1 - y0 - a_span if y1 > y0 else y0 - y1 - b_span
    if dx < dy:
        dx, dy = dy, dx
    return SQUARE * (dx + dy / 2) if dy > 0 else SQUARE * dx if dx > 0 else 0.0


def gaps(at: Square, squares: Iterable[Square], extent: int) -> list[float]:
    """The `gap` from one small base to each of many. `extent` is the longer side of the map."""
    (x0, y0), table = at, _gaps_by_offset(extent)
    return [table[x - x0][y - y0] for x, y in squares]


@lru_cache(maxsize=8)
def _gaps_by_offset(extent: int) -> list[list[float]]:
    """Each list ends with its own mirror image, which a negative offset reads."""
    walks = distance_table(extent)
    quarter = [[column[0], *column[:-1]] for column in (walks[0], *walks[:-1])]  # one step less each way
    half = [column + column[:0:-1] for column in quarter]
    return half + half[:0:-1]


def footprint(at: Square, span: int) -> tuple[Square, ...]:
    if span == 1:
        return (at,)
    return tuple((at[0] + dx, at[1] + dy) for dy in range(span) for dx in range(span))


@lru_cache(maxsize=10_000)
def around(at: Square, squares: int, span: int = 1) -> tuple[Square, ...]:
    """Every square within this many squares of a base, including the base's own."""
    (x, y), offsets = at, range(-squares, squares + span)
    return tuple([interned((x + dx, y + dy)) for dy in offsets for dx in offsets])


def direction(a: Square, b: Square, a_span: int = 1, b_span: int = 1) -> int:
    """The facing that looks most nearly from the middle of one base to the middle of another."""
    return direction_across(b[0] - a[0], b[1] - a[1], b_span - a_span)


@cache
def direction_across(dx: int, dy: int, wider: int) -> int:
    """`direction`, from the offset of the second base and how much wider it is."""
    return round(math.atan2(2 * dy + wider, 2 * dx + wider) / (math.pi / 4)) % 8


def arc(facing: int, bearing: int) -> Arc:
    """Three of the eight directions are a figure's front, one its rear and the rest its flanks."""
    return _ARCS[(bearing - facing) % 8]
