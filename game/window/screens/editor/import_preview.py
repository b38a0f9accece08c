"""The import dialog's view of a map, with its walls drawn over its picture."""

import math
from collections.abc import Iterable
from itertools import product

import pygame

from game.board.layout import Corner, Ground, Layout, Light, Square
from game.content.scenario.map_reader import runs_of
from game.window.art.mat import feature_marks
from game.window.screens.editor import terrain_overlay

SYMBOL_GROUNDS = (Ground.WATER, Ground.ROUGH)  # ground that needs a symbol as well as a tint
_TINTS = {Ground.ROCK: (70, 0, 0, 150)}
_NO_PICTURE_COLOURS = {Ground.ROCK: (76, 65, 56, 255), Ground.TREE: (140, 130, 114, 255)}
_MARK_SQUARE = 44  # pixels, whatever the zoom
_FLOOR = "#d8ceb4"
_MAX_SQUARE_PIXELS = 96  # pixels a square


def _rock_outline(tints: pygame.Surface, thickness: int) -> pygame.Surface:
    """An outline for the rock, whose tint alone would be lost on a dark picture."""
    rock = pygame.mask.from_surface(tints, _TINTS[Ground.ROCK][3] - 1)
    core = rock
    for shift in product((thickness, -thickness), repeat=2):
        core = core.overlap_mask(rock, shift)
    rock.erase(core, (0, 0))
    return rock.to_surface(setcolor=terrain_overlay.WALL_COLOUR, unsetcolor=(0, 0, 0, 0))


class ImportPreview:
    """The picture is cached, and redrawn only when the walls or the view change."""

    def __init__(self, layout: Layout, lights: Iterable[Light], picture: pygame.Surface | None) -> None:
        self._picture, self._lights = picture, tuple(lights)
        self._size = layout.width, layout.height
        self._viewport = pygame.Rect(0, 0, 1, 1)
        self._zoom, self._centre = 1.0, pygame.Vector2(self._size) / 2
        self.show(layout)

    def show(self, layout: Layout) -> None:
        self._layout, self._runs = layout, runs_of(layout.walls)
        colours = {
            letter.value: bytes(c) for letter, c in (_TINTS if self._picture else _NO_PICTURE_COLOURS).items()
        }
        pixels = b"".join(colours.get(letter, bytes(4)) for row in layout.rows for letter in row)
        self._ground = pygame.image.frombytes(pixels, self._size, "RGBA")
        self._cached: pygame.Surface | None = None

    @property
    def _square(self) -> float:
        (w, h), (columns, rows) = self._viewport.size, self._size
        return self._zoom * min(w / columns, h / rows, _MAX_SQUARE_PIXELS)

    def pixel(self, point: tuple[float, float]) -> pygame.Vector2:
        return (pygame.Vector2(point) - self._centre) * self._square + self._viewport.center

    def _point_at(self, pixel: tuple[float, float]) -> pygame.Vector2:
        return (pygame.Vector2(pixel) - self._viewport.center) / self._square + self._centre

    def square_at(self, pixel: tuple[float, float]) -> Square | None:
        x, y = map(math.floor, self._point_at(pixel))
        return (x, y) if self._layout.contains((x, y)) and self._viewport.collidepoint(pixel) else None

    def rect_of(self, square: Square) -> pygame.Rect:
        return pygame.Rect(self.pixel(square), (self._square, self._square))

    def reveal(self, square: Square) -> None:
        rect = self.rect_of(square)
        if (moved := rect.clamp(self._viewport)) != rect:
            self.pan(rect.x - moved.x, rect.y - moved.y)

    def zoom(self, notches: float, about: tuple[float, float]) -> None:
        before = self._point_at(about)
        self._zoom = max(1, self._zoom * min(1.4**notches, _MAX_SQUARE_PIXELS / self._square))
        self._centre += before - self._point_at(about)
        self.pan(0, 0)

    def pan(self, dx: float, dy: float) -> None:
        self._centre += pygame.Vector2(dx, dy) / self._square
        for axis, side in enumerate(self._size):
            half = min(side, self._viewport.size[axis] / self._square) / 2
            self._centre[axis] = max(half, min(side - half, self._centre[axis]))
        self._cached = None

    def draw(self, screen: pygame.Surface, viewport: pygame.Rect) -> None:
        if viewport != self._viewport or not self._cached:
            self._viewport = viewport
            self._cached = self._render()
        screen.blit(self._cached, viewport)

    def _render(self) -> pygame.Surface:
        surface = pygame.Surface(self._viewport.size)
        surface.fill("#100b08")
        left, top = self._point_at(self._viewport.topleft)
        right, bottom = self._point_at(self._viewport.bottomright)
        visible = pygame.Rect(math.floor(left), math.floor(top), right - left + 2, bottom - top + 2)
        visible = visible.clip((0, 0), self._size)
        start, end = self._local_pixel(visible.topleft), self._local_pixel(visible.bottomright)
        rect = pygame.Rect(start, (end[0] - start[0], end[1] - start[1]))
        if self._picture:
            side = self._picture.width // self._size[0]
            part = self._picture.subsurface([side * each for each in visible])
            surface.blit(pygame.transform.smoothscale(part, rect.size), rect)
        else:
            surface.fill(_FLOOR, rect.clip(surface.get_rect()))
        tints = pygame.transform.scale(self._ground.subsurface(visible), rect.size)
        surface.blit(tints, rect)
        thickness = max(1, min(4, round(self._square / 9)))
        if self._picture:
            surface.blit(_rock_outline(tints, (thickness + 1) // 2), rect)
        rows = self._layout.rows
        for ground in SYMBOL_GROUNDS:
            tile = terrain_overlay.ground_tile(ground, max(2, math.ceil(self._square)))
            down = (y for y in range(visible.top, visible.bottom) if ground in rows[y])
            across = range(visible.left, visible.right)
            squares = ((x, y) for y in down for x in across if rows[y][x] == ground)
            surface.fblits([(tile, self._local_pixel(square)) for square in squares])
        for a, b in self._runs:
            terrain_overlay.draw_wall(surface, self._local_pixel(a), self._local_pixel(b), thickness)
        for a, b in (run for door in self._layout.doors for run in door.runs):
            terrain_overlay.draw_door(surface, self._local_pixel(a), self._local_pixel(b), thickness)
        for door in (each for each in self._layout.doors if not each.is_plain):
            mark, dx, dy = feature_marks.mark.image(_MARK_SQUARE, 0, "secret" if door.secret else "barred")
            middle = pygame.Vector2(self._local_pixel(door.start)).lerp(self._local_pixel(door.end), 0.5)
            surface.blit(mark, (middle.x + dx, middle.y + dy))
        for light in self._lights:
            x, y = self._local_pixel(light.at)
            terrain_overlay.draw_light(surface, (x + self._square / 2, y + self._square / 2), thickness)
        return surface

    def _local_pixel(self, corner: Corner) -> tuple[int, int]:
        x, y = self.pixel(corner) - self._viewport.topleft
        return round(x), round(y)
