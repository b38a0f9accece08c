"""The squares, and the edges between them, that a stroke covers."""

from collections.abc import Iterable, Set
from itertools import pairwise, product

from game.board.geometry import DIRECTIONS
from game.board.layout import Corner, Edge, Layout, Square, edge_between, edges_along


def line(start: Square, end: Square) -> list[Square]:
    """It never steps across a corner, so that a corridor drawn with it can be walked."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    squares, gone_across, gone_down = [start], 0, 0
    while (x, y) != end:
        if (2 * gone_across + 1) * down < (2 * gone_down + 1) * across:
            x, gone_across = x + (1 if end[0] > x else -1), gone_across + 1
        else:
            y, gone_down = y + (1 if end[1] > y else -1), gone_down + 1
        squares.append((x, y))
    return squares


def block(start: Square, end: Square) -> list[Square]:
    across, down = (range(min(ends), max(ends) + 1) for ends in zip(start, end, strict=True))
    return list(product(across, down))


def widened(squares: Iterable[Square], width: int) -> set[Square]:
    offsets = range(-((width - 1) // 2), width // 2 + 1)
    return {(x + dx, y + dy) for x, y in squares for dx in offsets for dy in offsets}


def flood(layout: Layout, start: Square) -> set[Square]:
    """All the same ground that can be reached from a square without crossing a wall or a door."""
    if not layout.holds(start):
        return set()
    barriers = layout.walls | layout.low_walls | {edge for door in layout.doors for edge in door.edges}
    rows, width, height, ground = layout.rows, layout.width, layout.height, layout.ground(start)
    found, frontier = {start}, [start]
    while frontier:
        here = x, y = frontier.pop()
        for there in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if there in found or not (0 <= there[0] < width and 0 <= there[1] < height):
                continue
            if rows[there[1]][there[0]] == ground and edge_between(here, there) not in barriers:
                found.add(there)
                frontier.append(there)
    return found


def outline(squares: Set[Square]) -> set[Edge]:
    beside = (((x, y), (x + dx, y + dy)) for x, y in squares for dx, dy in DIRECTIONS[::2])
    return {edge_between(inside, other) for inside, other in beside if other not in squares}


def trail(start: Corner, end: Corner) -> set[Edge]:
    """From corner to corner, in steps where it is slanted."""
    return {edge for a, b in pairwise(line(start, end)) for edge in edges_along(a, b)}


def straightened(start: Corner, end: Corner) -> Corner:
    return (end[0], start[1]) if abs(end[0] - start[0]) >= abs(end[1] - start[1]) else (start[0], end[1])


def nearest_edge(x: float, y: float) -> tuple[Corner, Corner]:
    """Its two ends."""
    if abs(x - round(x)) <= abs(y - round(y)):
        return (round(x), int(y // 1)), (round(x), int(y // 1) + 1)
    return (int(x // 1), round(y)), (int(x // 1) + 1, round(y))
