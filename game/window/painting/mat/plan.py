"""A layout as three grids of letters, from which the piece under one chunk is quick to cut."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.layout import Edge, Layout

Letters = NDArray[np.uint8]
Mask = NDArray[np.bool_]

REACH = 5  # squares: nothing further from a pixel than this may affect its colour
WALL, LOW_WALL = "W", "L"
DOOR, SAME_DOOR = "D", "d"  # a door's first edge, and the rest of them


def among(grid: Letters, letters: str) -> Mask:
    return np.isin(grid, list(letters.encode()))


def neighbours(mask: Mask) -> NDArray[np.int_]:
    """How many of the four squares beside each square are marked."""
    return np.asarray(np.sum([np.roll(mask, step, axis) for step in (-1, 1) for axis in (0, 1)], 0))


@dataclass(frozen=True, slots=True)
class Plan:
    """A rectangle of squares: each one's ground, and what stands on its north and west edges."""

    theme: str
    map_size: tuple[int, int]
    left: int
    top: int
    size: tuple[int, int]
    letters: bytes

    @classmethod
    def of(cls, layout: Layout) -> Self:
        """The whole map and a surround, into which its outermost squares continue."""
        pad = REACH + 1
        rows = np.frombuffer("".join(layout.rows).encode(), np.uint8).reshape(layout.height, layout.width)
        ground = np.pad(rows.T, pad, "edge")
        north, west = np.zeros_like(ground), np.zeros_like(ground)

        def mark(edge: Edge, letter: str) -> None:
            (x0, _), (x, y) = edge
            (north if x0 == x else west)[x + pad, y + pad] = ord(letter)

        for edge in layout.low_walls:
            mark(edge, LOW_WALL)
        for edge in layout.walls:
            mark(edge, WALL)
        for door in layout.doors:
            for i, edge in enumerate(door.edges):
                mark(edge, SAME_DOOR if i else DOOR)
        size = (ground.shape[0], ground.shape[1])
        letters = np.stack([ground, north, west]).tobytes()
        return cls(layout.theme, (layout.width, layout.height), -pad, -pad, size, letters)

    @property
    def grids(self) -> Letters:
        """Ground, north edges and west edges, each indexed [x - left, y - top]."""
        return np.frombuffer(self.letters, np.uint8).reshape(3, *self.size)

    def under(self, area: pygame.Rect, square: int) -> "Plan":
        """As much of the plan as it takes to paint an area, given in pixels."""
        left, top = max(self.left, area.left // square - REACH), max(self.top, area.top // square - REACH)
        right, bottom = area.right // square + REACH + 1, area.bottom // square + REACH + 1
        piece = self.grids[:, left - self.left : right - self.left, top - self.top : bottom - self.top]
        return Plan(self.theme, self.map_size, left, top, (piece.shape[1], piece.shape[2]), piece.tobytes())
