"""A map as far as a team has explored it. The rest is assumed to be open ground."""

from collections.abc import Mapping
from dataclasses import replace

from game.board.board import Board
from game.board.layout import NO_DOOR, Edge, Ground, Layout, Square
from game.board.regions import Mask, grid_of


class ExploredMap:
    """Built up as ground is explored. Cached steps are kept wherever nothing has changed."""

    def __init__(self, layout: Layout) -> None:
        self._real, self._explored, self._doors = layout, 0, dict[int, bool]()
        self._fastened = frozenset[int]()
        blank = Layout((Ground.OPEN * layout.width,) * layout.height, layout.theme)
        doors = (NO_DOOR,) * len(layout.doors)
        self._board = Board(replace(blank, doors=doors), frozenset(range(len(doors))))
        self._edges: dict[Square, list[Edge]] = {}
        for edge in layout.walls | layout.low_walls:
            for square in edge:
                self._edges.setdefault(square, []).append(edge)

    def board(
        self, explored: Mask, doors: Mapping[int, bool], fastened: frozenset[int] = frozenset()
    ) -> Board:
        """`explored` must only grow. `doors` says, for each door found, whether it is open.

        A door that is known to be `fastened` is a wall too.
        """
        if explored != self._explored or doors != self._doors or fastened != self._fastened:
            self._extend(explored & ~self._explored, doors, fastened)
            self._explored, self._doors, self._fastened = explored, dict(doors), fastened
        return self._board

    def _extend(self, new_squares: Mask, doors: Mapping[int, bool], fastened: frozenset[int]) -> None:
        real, old = self._real, self._board.layout
        squares = list(grid_of(real).squares(new_squares))
        filled = [square for square in squares if real.ground(square) != Ground.OPEN]
        # Only the face of rock is seen, and not a wall behind it.
        floor = (square for square in squares if real.ground(square) != Ground.ROCK)
        edges = {edge for square in floor for edge in self._edges.get(square, ())} - old.walls - old.low_walls
        changed = {i for i in doors if doors[i] != self._doors.get(i)} | fastened ^ self._fastened
        door_edges = [edge for i in changed for edge in real.doors[i].edges]
        if not (filled or edges or door_edges):
            return
        rows = list(old.rows)
        for x, y in filled:
            rows[y] = rows[y][:x] + real.rows[y][x] + rows[y][x + 1 :]
        layout = Layout(
            tuple(rows),
            real.theme,
            old.walls.difference(door_edges).union(
                edges & real.walls, *(real.doors[i].edges for i in fastened)
            ),
            old.low_walls | edges & real.low_walls,
            tuple(replace(door, open=False) if i in doors else NO_DOOR for i, door in enumerate(real.doors)),
        )
        board = Board(layout, frozenset(i for i in range(len(real.doors)) if doors.get(i, True)))
        board.inherit_caches(self._board, [*filled, *(edge[0] for edge in (*edges, *door_edges))])
        self._board = board
