"""Cuts a map into tiles of an inch a square, on as few pages as it can."""

from dataclasses import dataclass
from itertools import product
from string import ascii_uppercase

import numpy as np
from pygame import Rect

from game.board.layout import Square
from game.window.export.pdf.map_pictures import SquareMask
from game.window.export.pdf.pages import INCH, PageFormat


@dataclass(frozen=True, slots=True)
class Tiling:
    page: PageFormat
    tiles: dict[Square, Rect]  # the squares of each, by its column and row, in reading order


def tile_name(tile: Square) -> str:
    """Such as "B3". Column Z is followed by AA."""
    first, last = divmod(tile[0], len(ascii_uppercase))
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[last]}{tile[1] + 1}"


def plan_tiles(needed: SquareMask, inked: SquareMask, paper: str) -> Tiling:
    """Every `needed` square is on a tile.

    Of the plans with the fewest pages, it takes the one that shows the most wall, and then avoids slivers.
    """
    best: tuple[tuple[int, ...], bool, Rect] | None = None
    for landscape in (False, True):
        columns, rows = (int(each // INCH) for each in PageFormat(paper, landscape).room)
        for left, top in product(range(0, -columns, -1), range(0, -rows, -1)):
            first = Rect(left, top, columns, rows)
            used = _counts(needed, first) > 0
            shown = _counts(inked, first)[used]
            cost = len(shown), -int(shown.sum()), -int(shown.min(initial=columns * rows))
            if not best or cost < best[0]:
                best = cost, landscape, first
    assert best
    _, landscape, first = best
    places = [(int(x), int(y)) for y, x in np.argwhere(_counts(needed, first))]
    left, top = min((x for x, _ in places), default=0), min((y for _, y in places), default=0)
    whole = Rect(0, 0, inked.shape[1], inked.shape[0])
    tiles = {(x - left, y - top): first.move(x * first.w, y * first.h).clip(whole) for x, y in places}
    return Tiling(PageFormat(paper, landscape, bare=True), tiles)


def _counts(mask: SquareMask, first: Rect) -> np.ndarray:
    """The marked squares on each tile, by row and column, if `first` is the top left tile."""
    height, width = mask.shape
    padded = np.pad(mask, ((-first.y, (first.y - height) % first.h), (-first.x, (first.x - width) % first.w)))
    return np.asarray(padded.reshape(-1, first.h, padded.shape[1] // first.w, first.w).sum(axis=(1, 3)))
