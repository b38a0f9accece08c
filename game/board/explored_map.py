"""A map as far as it has been explored. The rest is taken to be open ground."""

from collections.abc import Mapping
from dataclasses import replace

from game.board.board import Board
from game.board.layout import Door, Edge, Ground, Layout, Square
from game.board.regions import Mask, grid_of

_NO_DOOR = Door((0, 0), (0, 0), open=True)  # it has no edges, and keeps the others' numbers as they are


class Chart:
    """It is drawn a little at a time, and keeps the steps worked out where nothing has changed."""

    def __init__(self, layout: Layout) -> None:
        self._true, self._explored, self._doors = layout, 0, dict[int, bool]()
        blank = Layout((Ground.OPEN * layout.width,) * layout.height, layout.theme)
        doors = (_NO_DOOR,) * len(layout.doors)
        self._board = Board(replace(blank, doors=doors), frozenset(range(len(doors))))
        self._edges: dict[Square, list[Edge]] = {}
        for edge in layout.walls | layout.low_walls:
            for square in edge:
                self._edges.setdefault(square, []).append(edge)

    def board(self, explored: Mask, doors: Mapping[int, bool]) -> Board:
        """`explored` only ever grows. `doors` are those that have been found, and whether each is open."""
        if explored != self._explored or doors != self._doors:
            self._draw(explored & ~self._explored, doors)
            self._explored, self._doors = explored, dict(doors)
        return self._board

    def _draw(self, fresh: Mask, doors: Mapping[int, bool]) -> None:
        true, old = self._true, self._board.layout
        squares = list(grid_of(true).squares(fresh))
        filled = [square for square in squares if true.ground(square) != Ground.OPEN]
        # Of rock one sees only the face, and not what is built against its back.
        floor = (square for square in squares if true.ground(square) != Ground.ROCK)
        edges = {edge for square in floor for edge in self._edges.get(square, ())} - old.walls - old.low_walls
        swung = [edge for i in doors if doors[i] != self._doors.get(i) for edge in true.doors[i].edges]
        if not (filled or edges or swung):
            return
        rows = list(old.rows)
        for x, y in filled:
            rows[y] = rows[y][:x] + true.rows[y][x] + rows[y][x + 1 :]
        layout = Layout(
            tuple(rows),
            true.theme,
            old.walls | edges & true.walls,
            old.low_walls | edges & true.low_walls,
            tuple(replace(door, open=False) if i in doors else _NO_DOOR for i, door in enumerate(true.doors)),
        )
        board = Board(layout, frozenset(i for i in range(len(true.doors)) if doors.get(i, True)))
        board.inherit(self._board, [*filled, *(edge[0] for edge in (*edges, *swung))])
        self._board = board
