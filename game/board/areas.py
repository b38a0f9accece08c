"""The squares that a spell's area covers. Walls stop it."""

import math

from game.board.board import Board
from game.board.geometry import DIAGONAL, DIRECTIONS, SQUARE, around, direction, distance, footprint, gap
from game.board.layout import Square
from game.board.line_of_sight import no_wall_between


def burst(board: Board, centre: Square, radius: float) -> list[Square]:
    return [
        square
        for square in around(centre, int(radius / SQUARE))
        if distance(centre, square) <= radius and no_wall_between(board, centre, square)
    ]


def block(board: Board, source: Square, centre: Square, side: float) -> list[Square]:
    """A square area. With an even width, the extra row and column lie on the sides away from `source`."""
    count, layout = max(1, int(side / SQUARE)), board.layout
    sx = 1 if (centre[0] - source[0] or layout.width - 1 - 2 * centre[0]) >= 0 else -1
    sy = 1 if (centre[1] - source[1] or layout.height - 1 - 2 * centre[1]) >= 0 else -1
    offsets = range(-((count - 1) // 2), count // 2 + 1)
    squares = ((centre[0] + sx * dx, centre[1] + sy * dy) for dy in offsets for dx in offsets)
    return [square for square in squares if no_wall_between(board, centre, square)]


def line(board: Board, source: Square, start: Square, length: float, rebounds: bool = False) -> list[Square]:
    """A line one square wide, from `start` straight away from `source`. A rebound retraces its path."""
    dx, dy = start[0] - source[0], start[1] - source[1]
    longer = max(abs(dx), abs(dy))
    squares, index, heading, travelled = [start], 0, 1, 0.0
    while longer:
        ahead = index + heading
        square = (start[0] + round(dx * ahead / longer), start[1] + round(dy * ahead / longer))
        travelled += distance(squares[-1], square)
        if travelled >= length:
            break
        if no_wall_between(board, squares[-1], square):
            squares.append(square)
            index = ahead
        elif rebounds and board.layout.contains(square):
            heading = -heading
        else:
            break
    return squares


def wall(board: Board, source: Square, centre: Square, length: float, thickness: float) -> list[Square]:
    """A wall across the way from `source`, as far to each side as it can go. It thickens away from `source`.

    A diagonal one is a stair, so that no step or line slips between two corners.
    """
    dx, dy = DIRECTIONS[direction(source, centre)]
    step = DIAGONAL if dx and dy else SQUARE
    count, face = max(1, int(length / step)), [centre] if no_wall_between(board, centre, centre) else []
    for ax, ay, steps in ((-dy, dx, count // 2), (dy, -dx, (count - 1) // 2)) if face else ():
        corner = (ax, 0) if ax == dx else (0, ay)
        stair = [corner, (ax - corner[0], ay - corner[1])] if dx and dy else [(ax, ay)]
        face += _run(board, centre, stair * steps)
    deep = [(dx, dy)] * (round(thickness / step) - 1)
    return sorted({*face, *(square for start in face for square in _run(board, start, deep))})


def _run(board: Board, start: Square, steps: list[tuple[int, int]]) -> list[Square]:
    """The squares that these steps lead to, up to the first wall."""
    squares = [start]
    for dx, dy in steps:
        x, y = squares[-1]
        if not no_wall_between(board, (x, y), (x + dx, y + dy)):
            break
        squares.append((x + dx, y + dy))
    return squares[1:]


def ring(board: Board, centre: Square, radius: float) -> list[Square]:
    """The rim of a burst, with no corner to slip through."""
    outer = radius + SQUARE / 2
    return [
        at
        for at in burst(board, centre, outer)
        if any(distance(centre, each) > outer for each in around(at, 1))
    ]


def drifted(board: Board, squares: tuple[Square, ...], heading: int, feet: float) -> tuple[Square, ...]:
    """A cloud piles up against a wall, and is lost off the edge of the map."""
    dx, dy = DIRECTIONS[heading]
    steps = [(dx, dy)] * max(1, round(feet / (DIAGONAL if dx and dy else SQUARE)))
    runs = ((start, _run(board, start, steps)) for start in squares)
    ends = ((run[-1] if run else start, len(run) == len(steps)) for start, run in runs)
    return tuple(
        sorted({(x, y) for (x, y), whole in ends if whole or board.layout.contains((x + dx, y + dy))})
    )


def cone(
    board: Board, source: Square, span: int, toward: Square, length: float, width: float
) -> list[Square]:
    """A cone from the edge of a base, `width` feet across at its far end."""
    x0, y0 = source[0] + (span - 1) / 2, source[1] + (span - 1) / 2
    dx, dy = toward[0] - x0, toward[1] - y0
    target_distance, base = math.hypot(dx, dy), footprint(source, span)

    def inside(square: Square) -> bool:
        x, y = square[0] - x0, square[1] - y0
        along, aside = (x * dx + y * dy) / target_distance, abs(x * dy - y * dx) / target_distance
        return along > 0 and aside <= max(span / 2, along * width / length / 2)

    return [
        square
        for square in (around(source, math.ceil(length / SQUARE), span) if target_distance else ())
        if square not in base
        and inside(square)
        and gap(source, square, span) < length
        and any(no_wall_between(board, own, square) for own in base)
    ]
