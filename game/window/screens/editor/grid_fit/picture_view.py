"""A picture that can be zoomed and panned, with a grid drawn over it."""

import math
from collections.abc import Iterable, Sequence

import pygame
from PIL.Image import Image

from game.board.layout import Corner
from game.content.importers.picture_grid import Pair, PictureGrid
from game.window.art.brush import GOLD, INK
from game.window.art.mat.own_picture_scaling import draw_scaled
from game.window.gui import icons
from game.window.screens.editor import terrain_overlay
from game.window.screens.editor.outlines import draw_outline, line_width

_BACKGROUND, _LINE = "#100b08", "#3df2ff"
_MAX_SCALE = 12  # screen pixels to one of the picture's
_MIN_SPACING = 4  # screen pixels between lines, below which only the map's border is drawn
_BORDER = 14  # screen pixels left round the whole picture


class PictureView:
    """A point is in the picture's pixels, and a pixel is on the screen."""

    def __init__(self, mipmaps: Sequence[Image], size: tuple[int, int]) -> None:
        self._mipmaps, self._size = mipmaps, size
        self.viewport = pygame.Rect(0, 0, 100, 100)
        self.ui_scale = 1.0  # for the thickness of what is drawn over the picture
        self._zoom, self.centre = 1.0, (size[0] / 2, size[1] / 2)
        self._cached: tuple[object, pygame.Surface] | None = None

    @property
    def scale(self) -> float:
        room = self.viewport.inflate(-2 * _BORDER, -2 * _BORDER)
        return self._zoom * min(room.w / self._size[0], room.h / self._size[1])

    def pixel(self, point: Pair) -> Pair:
        (x, y), scale = self.viewport.center, self.scale
        return x + (point[0] - self.centre[0]) * scale, y + (point[1] - self.centre[1]) * scale

    def point_at(self, pixel: Pair) -> Pair:
        (x, y), scale = self.viewport.center, self.scale
        return self.centre[0] + (pixel[0] - x) / scale, self.centre[1] + (pixel[1] - y) / scale

    def on_picture(self, point: Pair) -> Pair:
        return max(0, min(self._size[0], point[0])), max(0, min(self._size[1], point[1]))

    def pan(self, dx: float, dy: float) -> None:
        x, y = self.viewport.center
        self.centre = self.on_picture(self.point_at((x + dx, y + dy)))

    def zoom(self, notches: float, about: Pair) -> None:
        point = self.point_at(about)
        self._zoom = max(1, self._zoom * min(1.4**notches, _MAX_SCALE / self.scale))
        x, y = self.pixel(point)
        self.pan(x - about[0], y - about[1])
        if self._zoom == 1:
            self.show_all()

    def show_all(self) -> None:
        self._zoom, self.centre = 1, (self._size[0] / 2, self._size[1] / 2)

    def show_close(self, point: Pair, height: float) -> None:
        """Show about `height` of the picture's pixels round a point."""
        self._zoom = max(1, self._zoom * self.viewport.h / height / self.scale)
        self.centre = self.on_picture(point)

    def reveal(self, point: Pair) -> None:
        (x, y), inner = self.pixel(point), self.viewport.inflate(-_BORDER, -_BORDER)
        self.pan(x - max(inner.left, min(inner.right, x)), y - max(inner.top, min(inner.bottom, y)))

    def _rect(self, start: Pair, end: Pair) -> pygame.Rect:
        (x0, y0), (x1, y1) = (map(round, self.pixel(each)) for each in (start, end))
        return pygame.Rect(x0, y0, x1 - x0, y1 - y0)

    def draw_picture(self, screen: pygame.Surface) -> None:
        view = self.viewport, self._zoom, self.centre
        if not self._cached or self._cached[0] != view:
            self._cached = view, (surface := pygame.Surface(self.viewport.size))
            surface.fill(_BACKGROUND)
            draw_scaled(surface, self.viewport, self._mipmaps, self._rect((0, 0), self._size))
        screen.blit(self._cached[1], self.viewport)

    def draw_grid(self, screen: pygame.Surface, grid: PictureGrid) -> None:
        """What lies outside the map is dimmed."""
        view, bounds = self.viewport, self._rect(grid.origin, grid.pixel(grid.map_size))
        inside, shade = bounds.clip(view), icons.tint(*view.size, _BACKGROUND, 0.6)
        for x, y, right, bottom in (
            (view.left, view.top, view.right, inside.top),
            (view.left, inside.bottom, view.right, view.bottom),
            (view.left, inside.top, inside.left, inside.bottom),
            (inside.right, inside.top, view.right, inside.bottom),
        ):
            screen.blit(shade, (x, y), (0, 0, max(0, right - x), max(0, bottom - y)))
        if inside and min(grid.square) * self.scale >= _MIN_SPACING:
            self._draw_crosses(screen, grid, inside)
        pygame.draw.rect(screen, _LINE, bounds.inflate(2, 2).clip(view.inflate(8, 8)), 2)
        self.draw_marker(screen, grid.anchor, GOLD)

    def _draw_crosses(self, screen: pygame.Surface, grid: PictureGrid, inside: pygame.Rect) -> None:
        """One at each corner, so that the picture's own lines show between them."""
        xs, ys = (
            self._lines(grid, 0, inside.left, inside.right),
            self._lines(grid, 1, inside.top, inside.bottom),
        )
        arm = max(1, round(min(grid.square) * self.scale / 5))
        column, row = (pygame.Surface(size, pygame.SRCALPHA) for size in ((2, inside.h), (inside.w, 2)))
        for shift, colour in enumerate((_LINE, INK)):  # the dark line shows on a pale picture
            for y in ys:
                column.fill(colour, column.get_rect().clip(shift, y - inside.top - arm, 1, 2 * arm + 1))
            for x in xs:
                row.fill(colour, row.get_rect().clip(x - inside.left - arm, shift, 2 * arm + 1, 1))
        screen.fblits([*((column, (x, inside.top)) for x in xs), *((row, (inside.left, y)) for y in ys)])

    def _lines(self, grid: PictureGrid, axis: int, low: int, high: int) -> list[int]:
        first, spacing = self.pixel(grid.origin)[axis], grid.square[axis] * self.scale
        numbers = range(math.ceil((low - first) / spacing), math.ceil((high - first) / spacing))
        return [math.floor(first + spacing * number) for number in numbers]

    def draw_walls(self, screen: pygame.Surface, grid: PictureGrid, runs: Iterable[Sequence[Corner]]) -> None:
        (x, y), (across, down) = self.pixel(grid.origin), (each * self.scale for each in grid.square)
        for run in runs:
            start, end = ((x + column * across, y + row * down) for column, row in run)
            terrain_overlay.draw_wall(screen, start, end, line_width(3, self.ui_scale))

    def draw_box(self, screen: pygame.Surface, start: Pair, end: Pair) -> None:
        (box := self._rect(start, end)).normalize()
        draw_outline(screen, box, GOLD, self.ui_scale)

    def draw_marker(self, screen: pygame.Surface, point: Pair, colour: str, arms: int = 0) -> None:
        """A ring, with a cross of `arms` design units."""
        (x, y), unit, reach = self.pixel(point), line_width(1, self.ui_scale), arms * self.ui_scale
        for ink, extra in ((INK, unit), (colour, 0)):
            pygame.draw.circle(screen, ink, (x, y), 8 * unit + extra, 2 * unit + 2 * extra)
            for dx, dy in ((reach, 0), (0, reach)) if arms else ():
                pygame.draw.line(screen, ink, (x - dx, y - dy), (x + dx, y + dy), unit + 2 * extra)
