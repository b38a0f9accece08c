"""Field of view by shadowcasting: all the squares for which `line_of_sight.in_sight` is true, at once.

A sweep goes outward line by line in each of four directions, and keeps the slopes that are not yet in
shadow. A line of sight that only grazes an obstacle gets by, unless it is pinched in a corner.
"""

from bisect import bisect
from collections.abc import Iterator
from functools import lru_cache
from math import ceil, floor

from game.board.board import Board
from game.board.layout import Ground, Layout, Square
from game.board.regions import Mask, grid_of

_EPSILON = 1e-9  # far less than the difference between any two slopes on a map
_MAX_CACHED_BITS = 40_000_000


@lru_cache(maxsize=16)
def _ground_masks(layout: Layout, ground: Ground, axis: int) -> list[int]:
    """For each column (axis 0) or row, the squares that hold this ground, as bits. Then one empty line."""
    lines = layout.rows if axis else zip(*layout.rows, strict=True)
    return [*(sum(1 << i for i, letter in enumerate(line) if letter == ground) for line in lines), 0]


def _set_bits(number: int) -> Iterator[int]:
    while number:
        lowest = number & -number
        yield lowest.bit_length() - 1
        number ^= lowest


def _shade(lit: list[float], low: float, high: float) -> None:
    """Remove a range of slopes from `lit`, which holds the sorted ends of the unshadowed ranges."""
    i, j = bisect(lit, low), bisect(lit, high)
    lit[i:j] = [low] * (i % 2) + [high] * (j % 2)


def _shade_square(lit: list[float], out: int, aside: int) -> None:
    low = (aside - 0.5) / (out + 0.5 if aside > 0 else out - 0.5)
    high = (aside + 0.5) / (out - 0.5 if aside >= 0 else out + 0.5)
    _shade(lit, low + _EPSILON, high - _EPSILON)


class _Lines:
    """A board as columns (axis 0) or rows. Each line is a few bit masks of its squares."""

    def __init__(self, board: Board, axis: int, darkness: frozenset[Square]) -> None:
        layout = board.layout
        self.axis, self.grid = axis, grid_of(layout)
        self.count, self.length = (layout.height, layout.width) if axis else (layout.width, layout.height)
        self.rock, self.trees = (
            _ground_masks(layout, Ground.ROCK, axis),
            _ground_masks(layout, Ground.TREE, axis),
        )
        self.across = [0] * self.count  # walls between this line and the next
        self.along = [0] * self.count  # walls between a square and the next in its line
        self.dark = [0] * self.count
        for a, b in board.barriers:
            if layout.contains(a) and layout.contains(b):
                (self.along if a[axis] == b[axis] else self.across)[a[axis]] |= 1 << a[1 - axis]
        for square in filter(layout.contains, darkness):
            self.dark[square[axis]] |= 1 << square[1 - axis]

    def sweep(self, at: Square, step: int, past_trees: bool) -> Mask:
        start, middle = at[self.axis], at[1 - self.axis]
        run = self.grid.row if self.axis else self.grid.column
        lit, seen = [-1 - _EPSILON / 2, 1 + _EPSILON / 2], 0
        for out, line in enumerate(range(start + step, self.count if step > 0 else -1, step), 1):
            if not lit:
                break
            first, last = max(0, middle + floor(lit[0] * out) - 2), max(0, middle + ceil(lit[-1] * out) + 3)
            window = (1 << last) - (1 << first)
            self._shade_boundary(lit, line, step, out, middle, window)
            # A tree beside either end does not block sight, so its shadow begins two lines on.
            for i in _set_bits(self.trees[line - 2 * step]) if out > 3 and not past_trees else ():
                _shade_square(lit, out - 2, i - middle)
            for low, high in zip(lit[::2], lit[1::2], strict=True):
                first = max(0, middle + ceil(low * out))
                last = min(self.length - 1, middle + floor(high * out))
                if first <= last:
                    seen |= run(line, first, last)
            for i in _set_bits((self.rock[line] | self.dark[line]) & window):
                _shade_square(lit, out, i - middle)
            for i in _set_bits(self.along[line] & window):
                low, high = sorted((i - middle + 0.5) / (out + half) for half in (-0.5, 0.5))
                _shade(lit, low + _EPSILON, high - _EPSILON)
        return seen

    def _shade_boundary(
        self, lit: list[float], line: int, step: int, out: int, middle: int, window: int
    ) -> None:
        """Add the shadows of the walls and corners between a line and the one before it."""
        before, near = line - step, out - 0.5
        walls = self.across[min(line, before)]
        for i in _set_bits(walls & window):
            _shade(lit, (i - middle - 0.5) / near + _EPSILON, (i - middle + 0.5) / near - _EPSILON)
        this, that = self.rock[line] | walls, self.rock[before] | walls
        rising = (this | self.along[line]) & (that >> 1 | self.along[before])
        falling = (this >> 1 | self.along[line]) & (that | self.along[before])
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
        self._fields: dict[tuple[Square, bool], Mask] = {}

    def _rows_to_mask(self, rows: list[int]) -> Mask:
        return sum(row << y * self.grid.width for y, row in enumerate(rows))

    def seen_from(self, at: Square, past_trees: bool = False) -> Mask:
        """The squares in sight of `at`, never including rock. Light uses `past_trees`."""
        seen = self._fields.get((at, past_trees))
        if seen is None:
            seen = self.grid.mask((at,))
            for lines in () if at in self._darkness else self._lines:
                seen |= lines.sweep(at, 1, past_trees) | lines.sweep(at, -1, past_trees)
            if len(self._fields) * self.grid.width * self.grid.height > _MAX_CACHED_BITS:
                self._fields.clear()
            seen = self._fields[at, past_trees] = seen & ~self.rock
        return seen

    def with_rock_faces(self, seen: Mask) -> Mask:
        """`seen` plus the rock that borders it, including corners."""
        east, south, width = self._open_east, self._open_south, self.grid.width

        def horizontal(mask: Mask) -> Mask:
            return ((mask & east) << 1 | mask >> 1 & east) & self.rock

        def vertical(mask: Mask) -> Mask:
            return ((mask & south) << width | mask >> width & south) & self.rock

        return seen | horizontal(seen | vertical(seen)) | vertical(seen | horizontal(seen))


@lru_cache(maxsize=8)
def field_of_view(board: Board, darkness: frozenset[Square] = frozenset()) -> FieldOfView:
    return FieldOfView(board, darkness)
