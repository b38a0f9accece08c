"""The squares and edges that the editor's drawing tools cover."""

from collections.abc import Iterable, Set
from itertools import pairwise, product

from game.board.flood_fill import flood
from game.board.geometry import DIRECTIONS
from game.board.layout import Corner, Edge, Layout, Square, edge_between, edges_along

Area = tuple[Square, Square]  # its top left and its bottom right square


def area_between(a: Square, b: Square) -> Area:
    return (min(a[0], b[0]), min(a[1], b[1])), (max(a[0], b[0]), max(a[1], b[1]))


def area_contains(area: Area, at: Square) -> bool:
    return area[0][0] <= at[0] <= area[1][0] and area[0][1] <= at[1] <= area[1][1]


def shift(square: Square, offset: Square) -> Square:
    return square[0] + offset[0], square[1] + offset[1]


def barriers(layout: Layout) -> frozenset[Edge]:
    return layout.walls.union(layout.low_walls, *(door.edges for door in layout.doors))


def line(start: Square, end: Square) -> list[Square]:
    """Has no diagonal step, so that a corridor drawn with it can be walked."""
    (x, y), dx, dy = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    squares, steps_x, steps_y = [start], 0, 0
    while (x, y) != end:
        if (2 * steps_x + 1) * dy < (2 * steps_y + 1) * dx:
            x, steps_x = x + (1 if end[0] > x else -1), steps_x + 1
        else:
            y, steps_y = y + (1 if end[1] > y else -1), steps_y + 1
        squares.append((x, y))
    return squares


def rectangle(start: Square, end: Square) -> list[Square]:
    xs, ys = (range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True))
    return list(product(xs, ys))


def widen(squares: Iterable[Square], width: int) -> set[Square]:
    offsets = range(-((width - 1) // 2), width // 2 + 1)
    return {(x + dx, y + dy) for x, y in squares for dx in offsets for dy in offsets}


def flood_fill(layout: Layout, start: Square) -> set[Square]:
    """The squares of the same ground that can be reached from `start` without crossing a wall or a door."""
    if not layout.contains(start):
        return set()
    ground = layout.ground(start)
    return flood([start], lambda at: layout.contains(at) and layout.ground(at) == ground, barriers(layout))


def outline(squares: Set[Square]) -> set[Edge]:
    beside = (((x, y), (x + dx, y + dy)) for x, y in squares for dx, dy in DIRECTIONS[::2])
    return {edge_between(inside, other) for inside, other in beside if other not in squares}


def edge_line(start: Corner, end: Corner) -> set[Edge]:
    """The edges from one corner to another, as a staircase where the line is slanted."""
    return {edge for a, b in pairwise(line(start, end)) for edge in edges_along(a, b)}


def snap_to_axis(start: Corner, end: Corner) -> Corner:
    return (end[0], start[1]) if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else (start[0], end[1])


def nearest_edge(x: float, y: float) -> tuple[Corner, Corner]:
    """Returns the corners at the ends of the edge."""
    if abs(x - round(x)) <= abs(y - round(y)):
        return (round(x), int(y // 1)), (round(x), int(y // 1) + 1)
    return (int(x // 1), round(y)), (int(x // 1) + 1, round(y))
