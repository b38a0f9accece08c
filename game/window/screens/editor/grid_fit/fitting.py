"""A grid that is being fitted, and each way to change it. Points are in the picture's pixels."""

import math
from dataclasses import replace

from game.content.importers.picture_grid import Pair, PictureGrid, grid_from_name, with_axis

_USUAL_COUNT = 3  # squares in a drag, until their size is known
_USUAL_LENGTH = 24  # squares along a picture that gives no clue
_LINES_PER_SQUARE = (1, 2, 3, 4, 1 / 2, 1 / 3, 1 / 4)  # the lines may be flagstones, or 10 feet apart
_SNAP = 0.1  # the error in a square's size that the picture's lines correct
_NUDGE = 0.01  # squares


class GridFitting:
    def __init__(self, name: str, size: tuple[int, int], lines: PictureGrid | None, old: PictureGrid | None):
        """`lines` are those drawn on the picture. `old` is the scenario's grid, if it has one yet."""
        self.lines, self.snaps = lines, True
        self._measured: tuple[Pair, Pair] | None = None  # the ends of the last drag
        self._undo_stack: list[PictureGrid] = []
        self.count = _USUAL_COUNT  # squares along the longer side of that drag
        self._count_is_given = False
        named = grid_from_name(name, size)
        self._knows_size = bool(old or named or lines)
        side = min(max(size) / _USUAL_LENGTH, min(size) / 2)
        guesses = (
            (old, "This is the grid as it is now."),
            (named and self._snapped(named, 0.02), "The first guess comes from the file's name."),
            (lines, "The first guess follows the picture's lines. If it is wrong, drag across squares."),
            (PictureGrid.whole(size, (side, side)), "No grid was found. Drag, or type the squares across."),
        )
        self.grid, self.source = next((grid, source) for grid, source in guesses if grid)
        self.even = self.grid.is_even  # whether a change of size applies to both axes

    @property
    def has_measured(self) -> bool:
        return self._measured is not None

    def remember(self) -> None:
        """Call it before each change that can be undone."""
        self._undo_stack.append(self.grid)
        self._measured = None

    def undo(self) -> None:
        if self._undo_stack:
            self.grid, self._measured = self._undo_stack.pop(), None

    def _resize(self, square: Pair, anchor: Pair) -> None:
        if min(square) >= 1:
            self.grid, self._knows_size = replace(self.grid, square=square, anchor=anchor), True

    # Drags. Each is given the grid from before it began.

    def measure(self, before: PictureGrid, start: Pair, end: Pair, guess: bool) -> None:
        """A drag from one corner of a square to another. With `guess`, it is counted by the old size."""
        axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
        if guess:
            self.count = max(1, round(abs(end[axis] - start[axis]) / before.square[axis]))
        self._measured, self._count_is_given = (start, end), False
        self.set_count(self.count)

    @property
    def can_guess_count(self) -> bool:
        return self._knows_size and not self._count_is_given

    def set_count(self, count: int) -> None:
        """Of the drag that has just been made, or else of the next."""
        self.count = count
        if not self._measured:
            self._count_is_given = True
            return
        start, end = self._measured
        w, h = abs(end[0] - start[0]), abs(end[1] - start[1])
        side = max(w, h) / count
        across, down = round(w / side), round(h / side)
        if self.even or not (across and down):
            side = (w * across + h * down) / (across**2 + down**2)
            self._resize((side, side), start)
        else:
            self._resize((w / across, h / down), start)
        self.grid = self._snapped(self.grid, _SNAP)

    def _snapped(self, grid: PictureGrid, tolerance: float) -> PictureGrid:
        """Moved on to the picture's lines, if its size is near enough to theirs."""
        if not (self.snaps and (lines := self.lines)):
            return grid
        for ratio in _LINES_PER_SQUARE:
            if math.isclose(lines.square[0] * ratio, grid.square[0], rel_tol=tolerance):
                square = lines.square[0] * ratio, lines.square[1] * ratio
                finer = replace(lines, square=square) if ratio < 1 else lines
                return replace(grid, square=square, anchor=finer.corner_near(grid.anchor))
        return grid

    def pull(self, before: PictureGrid, start: Pair, end: Pair) -> None:
        """The corner nearest to `start` goes to `end`, and the anchor stays."""
        corner, anchor, old = before.corner_near(start), before.anchor, before.square
        was, now = ([point[i] - anchor[i] for i in (0, 1)] for point in (corner, end))
        if not any(was):
            self.grid = replace(before, anchor=end)
            return
        both = (was[0] * now[0] + was[1] * now[1]) / (was[0] ** 2 + was[1] ** 2)
        across, down = (both if self.even else now[i] / was[i] if was[i] else 1 for i in (0, 1))
        self._resize((old[0] * across, old[1] * down), anchor)

    def slide(self, before: PictureGrid, start: Pair, end: Pair) -> None:
        x, y = before.anchor
        self.grid = replace(before, anchor=(x + end[0] - start[0], y + end[1] - start[1]))

    def crop(self, before: PictureGrid, start: Pair, end: Pair) -> None:
        """With no drag, the map is the whole picture again."""
        size = before.picture_size
        (x0, x1), (y0, y1) = (sorted(max(0, min(size[i], p[i])) for p in (start, end)) for i in (0, 1))
        whole = start == end
        self.grid = replace(before, start=(0, 0) if whole else (x0, y0), end=size if whole else (x1, y1))

    # Keys and typed numbers.

    def nudge(self, axis: int, steps: int) -> None:
        self.remember()
        grid = self.grid
        moved = grid.anchor[axis] + steps * _NUDGE * grid.square[axis]
        self.grid = replace(grid, anchor=with_axis(grid.anchor, axis, moved))

    def nudge_size(self, steps: int) -> None:
        """A step moves the far edge as far as `nudge` moves the grid."""
        self.remember()
        (across, down), scale = self.grid.square, 1 + steps * _NUDGE / max(2, *self.grid.map_size)
        self._resize((across * scale, down * scale), self.grid.anchor)

    def set_side(self, pixels: float) -> None:
        self.remember()
        self._resize((pixels, pixels if self.even else self.grid.square[1]), self.grid.origin)

    def set_squares(self, axis: int, count: int) -> None:
        self.remember()
        if min((grid := self.grid.with_count(axis, count, self.even)).square) >= 1:
            self._resize(grid.square, grid.anchor)

    def set_origin(self, axis: int, pixel: float) -> None:
        self.remember()
        self.grid = self.grid.with_origin(with_axis(self.grid.origin, axis, pixel))

    def toggle_even(self) -> None:
        self.even = not self.even
        if self.even:
            self.set_side(self.grid.square[0])

    def toggle_snapping(self) -> None:
        self._undo_stack.append(self.grid)
        self.snaps = not self.snaps
        if self._measured:
            self.set_count(self.count)
        self.grid = self._snapped(self.grid, _SNAP)
