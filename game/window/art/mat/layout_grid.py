"""A layout as three grids of letters, from which the piece under one chunk is quick to cut."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Self

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.layout import Door, Edge, Layout, edges_along

Letters = NDArray[np.uint8]
Mask = NDArray[np.bool_]

REACH = 5  # squares: nothing further from a pixel than this may affect its colour
_PAD = REACH + 1  # squares added around the map
WALL, LOW_WALL = "W", "L"
DOOR, SAME_DOOR = "D", "d"  # a door's first edge, and the rest of them


def mask_of(grid: Letters, letters: str) -> Mask:
    return np.asarray(reduce(np.logical_or, [grid == letter for letter in letters.encode()]))


def count_neighbours(mask: Mask) -> NDArray[np.int_]:
    """How many of the four squares beside each square are marked."""
    return np.asarray(np.sum([np.roll(mask, step, axis) for step in (-1, 1) for axis in (0, 1)], 0))


def dilate(mask: Mask) -> Mask:
    """The marked squares and their neighbours."""
    return mask | (count_neighbours(mask) > 0)


@lru_cache(maxsize=2)  # most of the editor's strokes change only the ground
def _edges(
    size: tuple[int, int], walls: frozenset[Edge], low_walls: frozenset[Edge], doors: tuple[Door, ...]
) -> bytes:
    """The grid of north edges, and then that of west edges."""
    width, height = size
    letters = bytearray(2 * width * height)
    kinds = [(LOW_WALL, low_walls), (WALL, walls)]
    runs = [edges_along(*run) for door in doors for run in door.runs]
    kinds += [(SAME_DOOR, frozenset(edge for run in runs for edge in run[1:]))]
    kinds += [(DOOR, frozenset(edge for run in runs for edge in run[:1]))]
    for letter, edges in kinds:
        for (x0, _), (x, y) in edges:
            letters[((x0 != x) * width + x + _PAD) * height + y + _PAD] = ord(letter)
    return bytes(letters)


@dataclass(frozen=True, slots=True)
class LayoutGrid:
    """A rectangle of squares: each one's ground, and what stands on its north and west edges."""

    theme: str
    map_size: tuple[int, int]
    left: int
    top: int
    size: tuple[int, int]
    letters: bytes

    @classmethod
    def of(cls, layout: Layout) -> Self:
        """The whole map and a border, into which its outermost squares continue."""
        rows = np.frombuffer("".join(layout.rows).encode(), np.uint8).reshape(layout.height, layout.width)
        ground = np.pad(rows.T, _PAD, "edge")
        size = (ground.shape[0], ground.shape[1])
        letters = ground.tobytes() + _edges(size, layout.walls, layout.low_walls, layout.doors)
        return cls(layout.theme, (layout.width, layout.height), -_PAD, -_PAD, size, letters)

    @property
    def layers(self) -> Letters:
        """Ground, north edges and west edges, each indexed [x - left, y - top]."""
        return np.frombuffer(self.letters, np.uint8).reshape(3, *self.size)

    def crop(self, area: pygame.Rect, square: int) -> "LayoutGrid":
        """The part of the grid that is needed to paint an area, given in pixels."""
        left, top = max(self.left, area.left // square - REACH), max(self.top, area.top // square - REACH)
        right, bottom = area.right // square + REACH + 1, area.bottom // square + REACH + 1
        piece = self.layers[:, left - self.left : right - self.left, top - self.top : bottom - self.top]
        return LayoutGrid(
            self.theme, self.map_size, left, top, (piece.shape[1], piece.shape[2]), piece.tobytes()
        )
