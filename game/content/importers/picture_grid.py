"""Where a map's squares lie on a picture. All lengths are in the picture's pixels."""

import math
import re
from dataclasses import dataclass, replace
from typing import Self

from game.content.scenario.form import MAX_SQUARES

Pair = tuple[float, float]  # across and down
MIN_SQUARES = 2
_SAME_SHAPE = 0.03  # a square may be this much wider than it is high, and still be taken for one
_SQUARES_IN_NAME = re.compile(r"(?<!\d)(\d{1,3})[ _-]?(?:x|×|by)[ _-]?(\d{1,3})(?!\d)", re.IGNORECASE)
_PIXELS_IN_NAME = re.compile(r"(?<![\dx×])([1-9]\d{1,2})[ _-]?(?:px|ppi|ppg|dpi)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class PictureGrid:
    """The map has each square whose centre lies between `start` and `end`."""

    picture_size: tuple[int, int]
    square: Pair
    anchor: Pair  # any corner of a square. It stays in place when the size of a square changes
    start: Pair
    end: Pair

    @classmethod
    def whole(cls, picture_size: tuple[int, int], square: Pair, anchor: Pair = (0, 0)) -> Self:
        return cls(picture_size, square, anchor, (0, 0), picture_size)

    @classmethod
    def from_area(cls, picture_size: tuple[int, int], area: tuple[float, ...], map_size: Pair) -> Self:
        """The grid of a scenario whose `picture_area` is `area`."""
        axes = []
        for pixels, offset, extent, count in zip(picture_size, area[:2], area[2:], map_size, strict=True):
            side = pixels / extent
            first, last = -offset * side, (count - offset) * side
            # A map that ends with the picture goes on doing so when its squares change.
            start = 0 if abs(first) < 0.49 * side else first
            axes.append((side, first, start, pixels if abs(last - pixels) < 0.49 * side else last))
        square, anchor, start_at, end_at = zip(*axes, strict=True)
        return cls(picture_size, square, anchor, start_at, end_at)

    def _line_near(self, axis: int, pixel: float) -> int:
        """Counted from the anchor."""
        return math.floor((pixel - self.anchor[axis]) / self.square[axis] + 0.5)

    def corner_near(self, point: Pair) -> Pair:
        x, y = (self.anchor[i] + self.square[i] * self._line_near(i, point[i]) for i in (0, 1))
        return x, y

    @property
    def origin(self) -> Pair:
        """The map's top left corner."""
        return self.corner_near(self.start)

    @property
    def map_size(self) -> tuple[int, int]:
        columns, rows = (self._line_near(i, self.end[i]) - self._line_near(i, self.start[i]) for i in (0, 1))
        return columns, rows

    def pixel(self, corner: Pair) -> Pair:
        """Where a corner of the map lies."""
        x, y = self.origin
        return x + corner[0] * self.square[0], y + corner[1] * self.square[1]

    @property
    def area(self) -> tuple[float, float, float, float]:
        """What the picture covers, in squares: a scenario's `picture_area`."""
        (x, y), (w, h), (across, down) = self.origin, self.picture_size, self.square
        left, top, width, height = (round(n, 3) + 0 for n in (-x / across, -y / down, w / across, h / down))
        return left, top, width, height

    @property
    def is_even(self) -> bool:
        """Whether its squares are about as wide as they are high."""
        return math.isclose(*self.square, rel_tol=_SAME_SHAPE)

    @property
    def fault(self) -> str | None:
        """Why no map can have this grid."""
        (columns, rows), area = self.map_size, self.area
        size = f"The map would be {columns} by {rows} squares"
        if max(columns, rows) > MAX_SQUARES:
            return f"{size}, and the limit is {MAX_SQUARES} each way. Make the squares larger."
        if min(columns, rows) < MIN_SQUARES or min(area[2:]) < 1:
            return f"{size}, and it needs {MIN_SQUARES} each way. Make the squares smaller."
        if max(map(abs, area)) > 2 * MAX_SQUARES:
            return f"The whole picture would be over {2 * MAX_SQUARES} squares long. Make the squares larger."
        return None

    def with_count(self, axis: int, count: int, even: bool) -> Self:
        """So many squares from `start` to `end`. If `even`, the other axis takes the same size."""
        side = (self.end[axis] - self.start[axis]) / count
        square = (side, side) if even else with_axis(self.square, axis, side)
        anchor = self.start if even else with_axis(self.anchor, axis, self.start[axis])
        return replace(self, square=square, anchor=anchor)

    def with_origin(self, origin: Pair) -> Self:
        return replace(self, anchor=origin, start=origin)


def with_axis(pair: Pair, axis: int, value: float) -> Pair:
    return (pair[0], value) if axis else (value, pair[1])


def grid_from_name(name: str, picture_size: tuple[int, int]) -> PictureGrid | None:
    """From a size such as "30x20" or "70px" in a file's name, if it suits the picture."""
    (w, h), squares = picture_size, []
    for found in _SQUARES_IN_NAME.findall(name):
        a, b = map(int, found)
        squares += [(w / a, h / b), (w / b, h / a)] if a and b and {a, b} != {w, h} else []
    squares += [(int(side), int(side)) for side in _PIXELS_IN_NAME.findall(name)]
    grids = (PictureGrid.whole(picture_size, square) for square in squares)
    return next((grid for grid in grids if grid.is_even and not grid.fault), None)
