"""Snapping free-form lines to the grid. A line blocks an edge if it passes between two squares' centres."""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import pairwise

from game.board.layout import Corner, Door, Edge, Square
from game.content.scenario.form import MAX_SQUARES
from game.content.scenario.map_reader import runs_of

Point = tuple[float, float]  # in squares
Size = tuple[int, int]
# Every centre is offset slightly, so that a wall through a centre still leaves it on one side.
_CENTRE = (0.5 + 1.7e-4, 0.5 + 1.1e-4)


def _crossings(a: Point, b: Point, axis: int, lines: int) -> Iterator[tuple[int, int]]:
    """Each row (or column) of centres that the segment crosses, with the first centre beyond the crossing."""
    other = 1 - axis
    low, high = sorted((a[axis], b[axis]))
    for line in range(max(0, math.ceil(low - _CENTRE[axis])), min(lines, math.ceil(high - _CENTRE[axis]))):
        share = (line + _CENTRE[axis] - a[axis]) / (b[axis] - a[axis])
        yield line, math.ceil(a[other] + share * (b[other] - a[other]) - _CENTRE[other])


def crossed_edges(line: Sequence[Point], size: Size) -> set[Edge]:
    """The edges that a line blocks. Only edges of the map's own squares count."""
    width, height = size
    edges: set[Edge] = set()
    for a, b in pairwise(line):
        edges.update(((x - 1, y), (x, y)) for y, x in _crossings(a, b, 1, height) if 0 <= x <= width)
        edges.update(((x, y - 1), (x, y)) for x, y in _crossings(a, b, 0, width) if 0 <= y <= height)
    return edges


def enclosed_squares(outline: Sequence[Point], size: Size) -> set[Square]:
    """The squares whose centres lie inside a closed outline."""
    rows: dict[int, list[int]] = {}
    for a, b in pairwise(outline):
        for y, x in _crossings(a, b, 1, size[1]):
            rows.setdefault(y, []).append(max(0, min(size[0], x)))
    spans = ((y, sorted(xs)) for y, xs in rows.items())
    return {(x, y) for y, xs in spans for ends in zip(xs[::2], xs[1::2], strict=True) for x in range(*ends)}


def on_map(point: Point, size: Size) -> bool:
    return all(-0.01 <= point[axis] <= size[axis] + 0.01 for axis in (0, 1))


def doorway_edges(a: Point, b: Point, size: Size) -> set[Edge]:
    """A door's edges. If it is too narrow to cross any, the nearest parallel one; off the map, none."""
    x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    if (edges := crossed_edges((a, b), size)) or not on_map((x, y), size):
        return edges
    if abs(a[0] - b[0]) >= abs(a[1] - b[1]):
        column = max(0, min(size[0] - 1, math.floor(x)))
        return {((column, round(y) - 1), (column, round(y)))}
    row = max(0, min(size[1] - 1, math.floor(y)))
    return {((round(x) - 1, row), (round(x), row))}


def make_doors(doorways: Iterable[tuple[Set[Edge], bool]]) -> tuple[Door, ...]:
    """Each doorway is its edges and whether it is open. A slanted one becomes a single stepped door."""
    return tuple(
        Door(corners[0], corners[-1], is_open, tuple(corners[1:-1]))
        for edges, is_open in merge_doorways(doorways)
        for corners in joined_runs(runs_of(edges))
    )


def joined_runs(runs: list[tuple[Corner, Corner]]) -> Iterator[list[Corner]]:
    """Join runs end to end, and yield the corners of each resulting line."""
    ends: dict[Corner, list[Corner]] = {}
    for a, b in runs:
        ends.setdefault(a, []).append(b)
        ends.setdefault(b, []).append(a)
    for start in sorted(ends, key=lambda corner: (len(ends[corner]), corner)):
        while ends[start]:
            line = [start]
            while ends[line[-1]] and len(line) <= 2 * MAX_SQUARES:
                line.append(ends[line[-1]].pop())
                ends[line[-1]].remove(line[-2])
            yield line


def merge_doorways(doorways: Iterable[tuple[Set[Edge], bool]]) -> list[tuple[set[Edge], bool]]:
    """Merge doorways that share an edge, such as a door and its frame. The result is shut if any part is."""
    found: dict[int, tuple[set[Edge], bool]] = {}
    owners: dict[Edge, int] = {}
    for number, (edges, is_open) in enumerate(doorways):
        others = sorted({owners[e] for e in edges if e in owners}, key=lambda n: -len(found[n][0]))
        owner = others[0] if others else number  # the largest, so that the fewest edges are reassigned
        whole, all_open = found.get(owner, (set(), True))
        for part, part_open in ((edges, is_open), *map(found.pop, others[1:])):
            whole |= part
            all_open &= part_open
            owners |= dict.fromkeys(part, owner)
        if whole:
            found[owner] = whole, all_open
    return list(found.values())


def edges_round(square: Square) -> tuple[Edge, ...]:
    x, y = square
    return ((x - 1, y), square), ((x, y - 1), square), (square, (x + 1, y)), (square, (x, y + 1))


def walled_in(walls: Set[Edge], size: Size) -> list[Square]:
    """The squares that are walled on every side."""

    def inside(square: Square) -> bool:
        return 0 <= square[0] < size[0] and 0 <= square[1] < size[1]

    def is_blocked(edge: Edge) -> bool:
        return edge in walls or not all(map(inside, edge))

    beside = {square for edge in walls for square in edge if inside(square)}
    return sorted(at for at in beside if all(map(is_blocked, edges_round(at))))
