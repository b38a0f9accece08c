"""Puts the mat on the screen from whatever the image cache has painted so far."""

import numpy as np
import pygame

from game.board.layout import Door, Layout
from game.window.art.image_cache import ImageCache
from game.window.art.mat import doors
from game.window.art.mat.chunk import ChunkJob
from game.window.art.mat.chunk_view import ChunkView
from game.window.art.mat.coarse import coarse_map
from game.window.art.mat.layout_grid import LayoutGrid

_PATCHES = ((0, 0, 1, 1), (0, -0.25, 1, 0.5), (-0.25, 0, 0.5, 1))  # over ground, a north and a west edge
_MAX_PATCHES = 120


class Mat:
    def __init__(self, layout: Layout, image_cache: ImageCache) -> None:
        self._image_cache, self._grid = image_cache, LayoutGrid.of(layout)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._coarse = coarse_map(self._grid)
        self._view = ChunkView(self._image_cache, self._grid.map_size, self._job_for, lambda: self._coarse)

    def _job_for(self, area: pygame.Rect, square: int) -> ChunkJob:
        return ChunkJob.cut(self._grid, area, square)

    def repaint(self, layout: Layout) -> None:
        """A chunk that the change does not reach is the same job as before, and so is not painted again."""
        old, self._grid = self._grid, LayoutGrid.of(layout)
        if (old.map_size, old.theme) != (self._grid.map_size, self._grid.theme):
            self._start_afresh()
        elif changes := self._changes(old):
            sheet = pygame.Rect((0, 0), old.map_size).inflate(2, 2)
            part = coarse_map(self._grid, pygame.Rect(changes[0].unionall(changes)).inflate(4, 4).clip(sheet))
            self._coarse.picture.blit(part.picture, pygame.Vector2(part.corner) - self._coarse.corner)
            self._view.patch(changes)

    def _changes(self, old: LayoutGrid) -> list[pygame.FRect]:
        """The changed areas, in squares. Too many are merged into one."""
        width, height = old.map_size
        differ = (old.layers != self._grid.layers)[:, -old.left :, -old.top :][:, : width + 1, : height + 1]
        differ[0, width] = differ[0, :, height] = False  # the padding only repeats the map's edge
        found = np.argwhere(differ)
        if len(found) > _MAX_PATCHES:
            (_, x0, y0), (_, x1, y1) = found.min(0), found.max(0)
            return [pygame.FRect(x0, y0, x1 - x0 + 1, y1 - y0 + 1)]
        return [pygame.FRect(_PATCHES[layer]).move(x, y) for layer, x, y in found.tolist()]

    def draw(
        self,
        screen: pygame.Surface,
        origin: tuple[int, int],
        square: float,
        clip: pygame.Rect,
        zooming: bool = False,
    ) -> bool:
        """Draw within clip, with square (0, 0) at the pixel origin. True if it was all finished painting.

        While `zooming`, or at a fractional size, it scales what it has and requests nothing.
        """
        return self._view.draw(screen, origin, square, clip, zooming)

    def draw_door(
        self,
        screen: pygame.Surface,
        origin: tuple[int, int],
        square: int,
        door: Door,
        openness: float,
        of_stone: bool = False,
    ) -> None:
        """Draw a door's leaves, from shut at 0 to open at 1."""
        doors.draw(screen, origin, square, door, openness, of_stone)
