"""A board with the walls that magic has put on it."""

from dataclasses import replace
from functools import lru_cache

from game.board.board import Board
from game.board.layout import Ground, Square


@lru_cache(maxsize=16)
def with_barriers(board: Board, solid: frozenset[Square], held_doors: frozenset[int]) -> Board:
    """The solid squares become rock and the held doors walls, so that every rule stops at them."""
    layout = board.layout
    rows = list(layout.rows)
    for x, y in filter(layout.contains, solid):
        rows[y] = rows[y][:x] + Ground.ROCK + rows[y][x + 1 :]
    walls = layout.walls.union(*(layout.doors[door].edges for door in held_doors))
    barred = Board(replace(layout, rows=tuple(rows), walls=walls), board.open_doors - held_doors)
    barred.unbarred = board.bare
    return barred
