"""The squares that a spell's area covers. Walls stop it."""

import math

from game.board.board import Board
from game.board.geometry import SQUARE, around, distance, footprint, gap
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
