"""Field of view by shadowcasting: all the squares for which `line_of_sight.in_sight` is true, at once.

A sweep goes outward line by line in each of four directions, and keeps the slopes that are not yet in
shadow. A line of sight that only grazes an obstacle gets by, unless it is pinched in a corner.
"""

from bisect import bisect
from functools import lru_cache, reduce
from math import ceil, floor
from operator import or_

from game.board.board import Board
from game.board.layout import Ground, Layout, Square
from game.board.regions import Box, Mask, grid_of, without

_EPSILON = 1e-9  # far less than the difference between any two slopes on a map
_MAX_CACHED_BITS = 40_000_000


@lru_cache(maxsize=16)
def _ground_masks(layout: Layout, ground: Ground, axis: int) -> list[int]:
    """For each column (axis 0) or row, the squares that hold this ground, as bits. Then one empty line."""
    lines = layout.rows if axis else map("".join, zip(*layout.rows, strict=True))
    digits = {ord(each): "01"[each == ground] for each in Ground}
    return [*(int(line[::-1].translate(digits), 2) for line in lines), 0]


@lru_cache(maxsize=4000)
def _set_bits(number: int) -> list[int]:
    return [i for i, digit in enumerate(f"{number:b}"[::-1]) if digit == "1"]


@lru_cache(maxsize=4000)
def _runs(number: int) -> list[tuple[int, int]]:
    """The first and last of each run of set bits."""
    return list(zip(_set_bits(number & ~(number << 1)), _set_bits(number & ~(number >> 1)), strict=True))


def _shade(lit: list[float], low: float, high: float) -> None:
    """Remove a range of slopes from `lit`, which holds the sorted ends of the unshadowed ranges."""
    i, j = bisect(lit, low), bisect(lit, high)
    lit[i:j] = [low] * (i % 2) + [high] * (j % 2)


def _shade_squares(lit: list[float], out: int, squares: int, offset: int) -> None:
    """Add the shadows of the squares of one line. Bit 0 of `squares` is `offset` squares to the side."""
    for first, last in _runs(squares):
        first, last = first + offset, last + offset
        low = (first - 0.5) / (out + 0.5 if first > 0 else out - 0.5)
        high = (last + 0.5) / (out - 0.5 if last >= 0 else out + 0.5)
        _shade(lit, low + _EPSILON, high - _EPSILON)


class _Lines:
    """A board as columns (axis 0) or rows. Each line is a few bit masks of its squares."""

    def __init__(self, board: Board, axis: int, darkness: frozenset[Square]) -> None:
        layout = board.layout
        self.axis, self.grid = axis, grid_of(layout)
        count = layout.height if axis else layout.width
        self.rock, self.trees = (
            _ground_masks(layout, Ground.ROCK, axis),
            _ground_masks(layout, Ground.TREE, axis),
        )
        self.across = [0] * count  # walls between this line and the next
        self.along = [0] * count  # walls between a square and the next in its line
        self.opaque = self.rock.copy()
        for a, b in board.barriers:
            if layout.contains(a) and layout.contains(b):
                (self.along if a[axis] == b[axis] else self.across)[a[axis]] |= 1 << a[1 - axis]
        for square in filter(layout.contains, darkness):
            self.opaque[square[axis]] |= 1 << square[1 - axis]
        # By direction and line: where a wall or a corner lies just before it.
        self._boundaries = {step: [0] * count for step in (1, -1)}
        for line in range(1, count):
            self._boundaries[1][line] = reduce(or_, self._boundary(line, line - 1, True))
            self._boundaries[-1][line - 1] = reduce(or_, self._boundary(line - 1, line, True))

    def _boundary(self, line: int, before: int, has_shadows: bool) -> tuple[int, int, int]:
        """The walls between two lines, and the corners that pinch a rising and a falling line of sight."""
        walls = self.across[min(line, before)]
        this, that = self.rock[line] | walls, self.rock[before] | walls
        shaded = self.rock[before] if has_shadows else 0  # a line that comes out of rock is stopped already
        rising = (this | self.along[line]) & (that >> 1 | self.along[before]) & ~shaded
        falling = (this >> 1 | self.along[line]) & (that | self.along[before]) & ~(shaded >> 1)
        return walls, rising, falling

    def sweep(self, at: Square, step: int, past_trees: bool, box: Box) -> Mask:
        """The squares of `box` that are seen in one direction, as if the box began in the map's first row."""
        axis, width, seen = self.axis, self.grid.width, 0
        start, middle = at[axis], at[1 - axis]
        # From here on, a place is so many lines `out` from the viewer, and so many squares to the side.
        nearest, furthest = sorted((corner[axis] - start) * step for corner in box)
        nearest, least, most = max(1, nearest), box[0][1 - axis] - middle, box[1][1 - axis] - middle
        if furthest < nearest:
            return 0
        lit = [
            max(-1, min(least / nearest, least / furthest)) - _EPSILON / 2,
            min(1, max(most / nearest, most / furthest)) + _EPSILON / 2,
        ]
        if lit[0] > lit[1]:
            return 0
        runs, (out_shift, side_shift) = self.grid.runs[axis], (step * width, 1) if axis else (step, width)
        origin = (at[1] - box[0][1]) * width + at[0]
        rock, opaque, trees, along = self.rock, self.opaque, self.trees, self.along
        boundaries = self._boundaries[step]
        for out in range(1, furthest + 1):
            line = start + out * step
            # Only the obstacles near the unshadowed slopes matter.
            edge = max(0, middle + floor(lit[0] * out) - 2)
            window, offset = (1 << max(0, middle + ceil(lit[-1] * out) + 3 - edge)) - 1, edge - middle
            if boundaries[line] >> edge & window or (out == 1 and rock[start] >> middle & 1):
                self._shade_boundary(lit, line, step, out, middle, window << edge)
            # A tree beside either end does not block sight, so its shadow begins two lines on.
            if out > 3 and not past_trees and (squares := trees[line - 2 * step] >> edge & window):
                _shade_squares(lit, out - 2, squares, offset)
            for i in range(0, len(lit), 2) if out >= nearest else ():
                first, last = ceil(lit[i] * out), floor(lit[i + 1] * out)
                first, last = first if first > least else least, last if last < most else most
                if first <= last:
                    seen |= runs[last - first + 1] << origin + out * out_shift + first * side_shift
            if squares := opaque[line] >> edge & window:
                _shade_squares(lit, out, squares, offset)
            for i in _set_bits(along[line] >> edge & window) if along[line] else ():
                low, high = sorted((i + offset + 0.5) / (out + half) for half in (-0.5, 0.5))
                _shade(lit, low + _EPSILON, high - _EPSILON)
            if not lit:
                break
        return seen

    def _shade_boundary(
        self, lit: list[float], line: int, step: int, out: int, middle: int, window: int
    ) -> None:
        """Add the shadows of the walls and corners between a line and the one before it."""
        near, (walls, rising, falling) = out - 0.5, self._boundary(line, line - step, out > 1)
        for i in _set_bits(walls & window):
            _shade(lit, (i - middle - 0.5) / near + _EPSILON, (i - middle + 0.5) / near - _EPSILON)
        for i in _set_bits((rising >> middle << middle | falling & (1 << middle) - 1) & window):
            slope = (i - middle + 0.5) / near
            _shade(lit, slope - 2 * _EPSILON, slope + 2 * _EPSILON)


class FieldOfView:
    """For one board. `darkness` is the squares of magical darkness, which are seen but block sight."""

    def __init__(self, board: Board, darkness: frozenset[Square]) -> None:
        self.grid = grid = grid_of(board.layout)
        self._darkness = darkness
        self._lines = [_Lines(board, axis, darkness) for axis in (0, 1)]
        rows = self._lines[1]
        self.rock = self._rows_to_mask(rows.rock[:-1])
        self._open_south = grid.full_mask & ~self._rows_to_mask(rows.across)
        self._open_east = grid.full_mask & ~self._rows_to_mask(rows.along)
        self._open_east &= ~grid.column(grid.width - 1, 0, grid.height - 1)
        self._fields: dict[tuple[Square, bool], tuple[Mask, Mask]] = {}  # the squares swept, and those seen

    def _rows_to_mask(self, rows: list[int]) -> Mask:
        return sum(row << y * self.grid.width for y, row in enumerate(rows))

    def seen_from(self, at: Square, past_trees: bool = False) -> Mask:
        """The squares in sight of `at`, never including rock. Light uses `past_trees`."""
        return self.seen_among(at, self.grid.full_mask, past_trees)

    def seen_among(self, at: Square, squares: Mask, past_trees: bool = False) -> Mask:
        """The part of `seen_from` that is among `squares`. Only the box round them is swept."""
        grid, key = self.grid, (at, past_trees)
        swept, seen = self._fields.get(key) or (0, without(grid.mask((at,)), self.rock))
        if squares and (unswept := without(without(squares, swept), self.rock)):
            box, found = grid.bounds(unswept), 0
            for lines in () if at in self._darkness else self._lines:
                found |= lines.sweep(at, 1, past_trees, box) | lines.sweep(at, -1, past_trees, box)
            seen = without(seen | found << box[0][1] * grid.width, self.rock)
            if len(self._fields) * grid.width * grid.height > _MAX_CACHED_BITS:
                self._fields.clear()
            self._fields[key] = swept | grid.rectangle(box), seen
        return seen & squares

    def with_rock_faces(self, seen: Mask) -> Mask:
        """`seen` plus the rock that borders it, including corners."""
        east, south, width = self._open_east, self._open_south, self.grid.width

        def horizontal(mask: Mask) -> Mask:
            return ((mask & east) << 1 | mask >> 1 & east) & self.rock

        def vertical(mask: Mask) -> Mask:
            return ((mask & south) << width | mask >> width & south) & self.rock

        return seen | horizontal(seen | vertical(seen)) | vertical(seen | horizontal(seen))


_field_of_view = lru_cache(maxsize=8)(FieldOfView)


def field_of_view(board: Board, darkness: frozenset[Square] = frozenset()) -> FieldOfView:
    return _field_of_view(board, darkness)
