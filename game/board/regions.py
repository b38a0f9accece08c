"""Sets of squares as bit masks, row after row, so that a union or an intersection is one operation."""

from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

from game.board.geometry import distance, gap
from game.board.layout import Layout, Square

Mask = int


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.full_mask: Mask = (1 << width * height) - 1
        self._first_column: Mask = self.full_mask // ((1 << width) - 1)

    def mask(self, squares: Iterable[Square]) -> Mask:
        """Squares that are off the map are left out."""
        mask, width, height = 0, self.width, self.height
        for x, y in squares:
            if 0 <= x < width and 0 <= y < height:
                mask |= 1 << y * width + x
        return mask

    def squares(self, mask: Mask) -> Iterator[Square]:
        bits, index = f"{mask:b}"[::-1], -1
        while (index := bits.find("1", index + 1)) >= 0:
            yield index % self.width, index // self.width

    def row(self, y: int, first: int, last: int) -> Mask:
        return (1 << last - first + 1) - 1 << y * self.width + first

    def column(self, x: int, first: int, last: int) -> Mask:
        return self._first_column >> (self.height - 1 - last + first) * self.width << first * self.width + x

    def box(self, at: Square, reach: int) -> Mask:
        """Every square within `reach` steps."""
        left, right = max(0, at[0] - reach), min(self.width - 1, at[0] + reach)
        top, bottom = max(0, at[1] - reach), min(self.height - 1, at[1] + reach)
        return self.column(0, top, bottom) * self.row(0, left, right)


_grid = lru_cache(maxsize=8)(Grid)


def grid_of(layout: Layout) -> Grid:
    return _grid(layout.width, layout.height)


@lru_cache(maxsize=2000)
def disc(grid: Grid, centre: Square, feet: int, as_gap: bool = False) -> Mask:
    """The squares within `feet` of a square's centre or, with `as_gap`, of its edge."""
    mask, (x, y) = 0, centre
    for row, half in enumerate(_half_widths(min(feet, 8 * max(grid.width, grid.height)), as_gap)):
        for line in {y - row, y + row}:
            if 0 <= line < grid.height:
                mask |= grid.row(line, max(0, x - half), min(grid.width - 1, x + half))
    return mask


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
        return isinstance(square, tuple) and bool(self.grid.mask((square,)) & self.mask)

    def __iter__(self) -> Iterator[Square]:
        return self.grid.squares(self.mask)

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __repr__(self) -> str:
        return f"Region({list(self)})"

    @classmethod
    def _from_iterable(cls, squares: Iterable[Square]) -> frozenset[Square]:  # type: ignore[override]
        return frozenset(squares)
