"""The jobs that paint a map: one chunk of it, or all of it at once."""

from dataclasses import dataclass

import pygame

from game.board.layout import Layout
from game.window.art.mat import cave, doors, dungeon, forest, paper, ruin, snow
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.coarse import coarse_map
from game.window.art.mat.layout_grid import LayoutGrid

_MIN_PAINTED = 6  # pixels a square; a smaller map is painted at this size and shrunk
_MAX_SHRUNK = 4000  # squares; a larger map would take too long, and its coarse picture shows as much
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
            return self._shrunk(Canvas(grid, area, self.square))
        picture = ChunkJob.cut(grid, area, self.square).paint()
        for door in self.layout.doors:
            doors.draw(picture, (-area.x, -area.y), self.square, door, float(door.open))
        return picture

    def _shrunk(self, canvas: Canvas) -> pygame.Surface:
        grid, (width, height) = canvas.grid, canvas.grid.map_size
        if width * height > _MAX_SHRUNK:
            large = coarse_map(grid, pygame.Rect(0, 0, width, height)).picture
        else:
            larger = Canvas(
                grid, pygame.Rect(0, 0, width * _MIN_PAINTED, height * _MIN_PAINTED), _MIN_PAINTED
            )
            _PAINTERS[grid.theme](larger)
            large = larger.surface
        small = pygame.transform.smoothscale(large, (width * self.square, height * self.square))
        canvas.surface.blit(small, (-canvas.area.x, -canvas.area.y))
        return paper.finish(canvas)
