"""The squares that a spell's area covers. Walls stop it."""

from game.board.board import Board
from game.board.geometry import SQUARE, around, distance
from game.board.layout import Square
from game.board.sight import no_wall_between


def burst(board: Board, middle: Square, radius: float) -> list[Square]:
    return [
        square
        for square in around(middle, int(radius / SQUARE))
        if distance(middle, square) <= radius and no_wall_between(board, middle, square)
    ]


def line(board: Board, source: Square, start: Square, length: float) -> list[Square]:
    """One square wide, from `start` straight away from `source`."""
    dx, dy = start[0] - source[0], start[1] - source[1]
    longer = max(abs(dx), abs(dy))
    squares = [start]
    for i in range(1, int(length / SQUARE) if longer else 0):
        square = (start[0] + round(dx * i / longer), start[1] + round(dy * i / longer))
        if distance(start, square) >= length or not no_wall_between(board, squares[-1], square):
            break
        squares.append(square)
    return squares
