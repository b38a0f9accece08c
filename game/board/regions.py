"""Sets of squares as bit masks, row after row, so that a union or an intersection is one operation."""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import accumulate

from game.board.geometry import distance, gap
from game.board.layout import Layout, Square

Mask = int
Box = tuple[Square, Square]  # its top left and bottom right squares


class Grid:
    """An operation on a mask takes time in proportion to its last row. So shapes are built at the top."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.full_mask: Mask = (1 << width * height) - 1
        # By length: the masks that run from the top left square down, and to the right.
        self.runs = (
            list(accumulate((1 << y * width for y in range(height)), initial=0)),
            list(accumulate((1 << x for x in range(width)), initial=0)),
        )

    def mask(self, squares: Iterable[Square]) -> Mask:
        """Squares that are off the map are left out."""
        mask, width, height = 0, self.width, self.height
        indexes = [y * width + x for x, y in squares if 0 <= x < width and 0 <= y < height]
        first = min(indexes) if indexes else 0
        for index in indexes:
            mask |= 1 << index - first
        return mask << first

    def squares(self, mask: Mask) -> Iterator[Square]:
        bits, last = f"{mask and mask >> _lowest_bit(mask):b}", mask.bit_length() - 1
        index = len(bits)
        while (index := bits.rfind("1", 0, index)) >= 0:
            yield (last - index) % self.width, (last - index) // self.width

    def column(self, x: int, first: int, last: int) -> Mask:
        return self.rectangle(((x, first), (x, last)))

    def rectangle(self, box: Box) -> Mask:
        (left, top), (right, bottom) = box
        column = self.runs[0][bottom - top + 1]
        return (column << right - left + 1) - column << top * self.width + left

    def box(self, at: Square, reach: int) -> Mask:
        """Every square within `reach` steps."""
        left, right = max(0, at[0] - reach), min(self.width - 1, at[0] + reach)
        top, bottom = max(0, at[1] - reach), min(self.height - 1, at[1] + reach)
        return self.rectangle(((left, top), (right, bottom)))

    def bounds(self, mask: Mask) -> Box:
        """The smallest box that holds a mask, which must not be empty."""
        width = self.width
        top, bottom = _lowest_bit(mask) // width, (mask.bit_length() - 1) // width
        mask, rows = mask >> top * width, bottom - top + 1
        while rows > 1:  # lay the lower half over the upper, until one row is left
            rows = (rows + 1) // 2
            mask = mask >> rows * width | mask & (1 << rows * width) - 1
        return (_lowest_bit(mask), top), (mask.bit_length() - 1, bottom)


def without(mask: Mask, other: Mask) -> Mask:
    """`mask & ~other`, which is several times slower on a large map because `~other` is negative."""
    return mask ^ mask & other


def _lowest_bit(mask: Mask) -> int:
    return (mask ^ mask - 1).bit_length() - 1


_grid = lru_cache(maxsize=8)(Grid)


def grid_of(layout: Layout) -> Grid:
    return _grid(layout.width, layout.height)


@lru_cache(maxsize=256)
def disc(grid: Grid, centre: Square, feet: int, as_gap: bool = False) -> Mask:
    """The squares within `feet` of a square's centre or, with `as_gap`, of its edge."""
    mask, middle_row = _disc_at_top(grid, centre[0], feet, as_gap)
    shift = (centre[1] - middle_row) * grid.width
    return (mask << shift if shift > 0 else mask >> -shift) & grid.full_mask


@lru_cache(maxsize=1000)
def _disc_at_top(grid: Grid, x: int, feet: int, as_gap: bool) -> tuple[Mask, int]:
    """A disc whose first row is the map's, and the row of its centre."""
    halves, mask = _half_widths(min(feet, 8 * max(grid.width, grid.height)), as_gap)[: grid.height], 0
    for half in (*halves[:0:-1], *halves):
        mask = mask << grid.width | (1 << min(grid.width, x + half + 1)) - (1 << max(0, x - half))
    return mask, len(halves) - 1


@lru_cache(maxsize=32)
def _half_widths(feet: int, as_gap: bool) -> list[int]:
    measure, halves, half = gap if as_gap else distance, list[int](), feet // 5 + 1
    while half >= 0:
        if measure((0, 0), (half, len(halves))) <= feet:
            halves.append(half)
        else:
            half -= 1
    return halves


class Region(Set[Square]):
    """A mask with the interface of a set."""

    __slots__ = ("grid", "mask")

    def __init__(self, grid: Grid, mask: Mask) -> None:
        self.grid, self.mask = grid, mask

    def __contains__(self, square: object) -> bool:
        if not isinstance(square, tuple):
            return False
        (x, y), width = square, self.grid.width
        return 0 <= x < width and y >= 0 and bool(self.mask >> y * width + x & 1)

    def __iter__(self) -> Iterator[Square]:
        return self.grid.squares(self.mask)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __repr__(self) -> str:
        return f"Region({list(self)})"

    @classmethod
    def _from_iterable(cls, squares: Iterable[Square]) -> frozenset[Square]:  # type: ignore[override]
        return frozenset(squares)
