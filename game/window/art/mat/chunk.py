"""The jobs that paint a map: one chunk of it, or all of it at once."""

from dataclasses import dataclass

import pygame

from game.board.layout import Layout
from game.window.art.mat import cave, doors, dungeon, forest, paper, placeholder, ruin, snow
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import LayoutGrid

_MIN_PAINTED = 6  # pixels a square; below this, flat colours show as much and are far quicker
_PAINTERS = {
    "forest": forest.paint,
    "dungeon": dungeon.paint,
    "cave": cave.paint,
    "ruin": ruin.paint,
    "snow": snow.paint,
}


@dataclass(frozen=True, slots=True)
class ChunkJob:
    grid: LayoutGrid
    area: tuple[int, int, int, int]  # in pixels from the top left of the map
    square: int

    @classmethod
    def cut(cls, grid: LayoutGrid, area: pygame.Rect, square: int) -> "ChunkJob":
        return cls(grid.crop(area, square), (area.x, area.y, area.w, area.h), square)

    def paint(self) -> pygame.Surface:
        # A slope is measured between neighbours, so the outermost pixels are painted and thrown away.
        canvas = Canvas(self.grid, pygame.Rect(self.area).inflate(2, 2), self.square)
        _PAINTERS[self.grid.theme](canvas)
        return paper.finish(canvas).subsurface((1, 1), self.area[2:]).copy()


@dataclass(frozen=True, slots=True)
class WholeMapJob:
    """A whole mat, with its doors as they stand when the battle begins."""

    layout: Layout
    square: int

    def paint(self) -> pygame.Surface:
        grid = LayoutGrid.of(self.layout)
        area = paper.sheet_area(grid.map_size, self.square)
        if self.square < _MIN_PAINTED:
            return self._sketched(Canvas(grid, area, self.square))
        picture = ChunkJob.cut(grid, area, self.square).paint()
        for door in self.layout.doors:
            doors.draw(picture, (-area.x, -area.y), self.square, door, float(door.open))
        return picture

    def _sketched(self, canvas: Canvas) -> pygame.Surface:
        size = (self.layout.width * self.square, self.layout.height * self.square)
        flat = pygame.transform.smoothscale(placeholder.sketch(canvas.grid).convert(canvas.surface), size)
        canvas.surface.blit(flat, (-canvas.area.x, -canvas.area.y))
        return paper.finish(canvas)
