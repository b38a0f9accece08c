"""A map that is being imported, with its walls drawn over its picture."""

import math
from collections.abc import Iterable

import pygame

from game.board.layout import Corner, Ground, Layout, Light, Square
from game.content.scenario.map_reader import runs_of
from game.window.screens.editor import terrain_overlay

SIGNED = (Ground.WATER, Ground.ROUGH)  # the ground that a tint alone would not tell
_TINTS = {Ground.ROCK: (70, 0, 0, 150)}
_BARE = {
    Ground.ROCK: (76, 65, 56, 255),
    Ground.TREE: (140, 130, 114, 255),
}
_FLOOR = "#d8ceb4"
_LARGEST = 96  # pixels a square


def _rim(tints: pygame.Surface, thick: int) -> pygame.Surface:
    """An outline for the rock, whose tint alone would be lost on a dark picture."""
    rock = pygame.mask.from_surface(tints, _TINTS[Ground.ROCK][3] - 1)
    core = rock
    for shift in ((thick, thick), (-thick, thick), (thick, -thick), (-thick, -thick)):
        core = core.overlap_mask(rock, shift)
    rock.erase(core, (0, 0))
    return rock.to_surface(setcolor=terrain_overlay.WALL_COLOUR, unsetcolor=(0, 0, 0, 0))


class Preview:
    """It is drawn again only when the walls or the view change."""

    def __init__(self, layout: Layout, lights: Iterable[Light], picture: pygame.Surface | None) -> None:
        self._picture, self._lights = picture, tuple(lights)
        self._size = layout.width, layout.height
        self._room = pygame.Rect(0, 0, 1, 1)
        self._zoom, self._centre = 1.0, pygame.Vector2(self._size) / 2
        self.show(layout)

    def show(self, layout: Layout) -> None:
        self._layout, self._runs = layout, runs_of(layout.walls)
        colours = {letter.value: bytes(c) for letter, c in (_TINTS if self._picture else _BARE).items()}
        pixels = b"".join(colours.get(letter, bytes(4)) for row in layout.rows for letter in row)
        self._ground = pygame.image.frombytes(pixels, self._size, "RGBA")
        self._drawn: pygame.Surface | None = None

    @property
    def _square(self) -> float:
        return self._zoom * min(self._room.w / self._size[0], self._room.h / self._size[1], _LARGEST)

    def pixel(self, place: tuple[float, float]) -> pygame.Vector2:
        return (pygame.Vector2(place) - self._centre) * self._square + self._room.center

    def _place(self, pixel: tuple[float, float]) -> pygame.Vector2:
        return (pygame.Vector2(pixel) - self._room.center) / self._square + self._centre

    def square_at(self, pixel: tuple[float, float]) -> Square | None:
        x, y = map(math.floor, self._place(pixel))
        return (x, y) if self._layout.contains((x, y)) and self._room.collidepoint(pixel) else None

    def place_of(self, square: Square) -> pygame.Rect:
        return pygame.Rect(self.pixel(square), (self._square, self._square))

    def reveal(self, square: Square) -> None:
        place = self.place_of(square)
        if (moved := place.clamp(self._room)) != place:
            self.pan((moved.x - place.x, moved.y - place.y))

    def zoom(self, notches: int, about: tuple[float, float]) -> None:
        before = self._place(about)
        self._zoom = max(1, self._zoom * min(1.4**notches, _LARGEST / self._square))
        self._centre += before - self._place(about)
        self.pan((0, 0))

    def pan(self, pixels: tuple[float, float]) -> None:
        self._centre -= pygame.Vector2(pixels) / self._square
        for axis, side in enumerate(self._size):
            half = min(side, self._room.size[axis] / self._square) / 2
            self._centre[axis] = max(half, min(side - half, self._centre[axis]))
        self._drawn = None

    def draw(self, screen: pygame.Surface, room: pygame.Rect) -> None:
        if room != self._room or not self._drawn:
            self._room = room
            self._drawn = self._painted()
        screen.blit(self._drawn, room)

    def _painted(self) -> pygame.Surface:
        sheet = pygame.Surface(self._room.size)
        sheet.fill("#100b08")
        (left, top), (right, bottom) = self._place(self._room.topleft), self._place(self._room.bottomright)
        seen = pygame.Rect(math.floor(left), math.floor(top), right - left + 2, bottom - top + 2)
        seen = seen.clip((0, 0), self._size)
        start, end = self._at(seen.topleft), self._at(seen.bottomright)
        place = pygame.Rect(start, (end[0] - start[0], end[1] - start[1]))
        if self._picture:
            side = self._picture.width // self._size[0]
            part = self._picture.subsurface([side * each for each in seen])
            sheet.blit(pygame.transform.smoothscale(part, place.size), place)
        else:
            sheet.fill(_FLOOR, place.clip(sheet.get_rect()))
        tints = pygame.transform.scale(self._ground.subsurface(seen), place.size)
        sheet.blit(tints, place)
        thick = max(1, min(4, round(self._square / 9)))
        if self._picture:
            sheet.blit(_rim(tints, (thick + 1) // 2), place)
        rows = self._layout.rows
        for ground in SIGNED:
            tile = terrain_overlay.ground_tile(ground, max(2, math.ceil(self._square)))
            down = (y for y in range(seen.top, seen.bottom) if ground in rows[y])
            squares = ((x, y) for y in down for x in range(seen.left, seen.right) if rows[y][x] == ground)
            sheet.fblits([(tile, self._at(square)) for square in squares])
        for a, b in self._runs:
            terrain_overlay.draw_wall(sheet, self._at(a), self._at(b), thick)
        for a, b in (run for door in self._layout.doors for run in door.runs):
            terrain_overlay.draw_door(sheet, self._at(a), self._at(b), thick)
        for light in self._lights:
            x, y = self._at(light.at)
            terrain_overlay.draw_light(sheet, (x + self._square / 2, y + self._square / 2), thick)
        return sheet

    def _at(self, corner: Corner) -> tuple[int, int]:
        x, y = self.pixel(corner) - self._room.topleft
        return round(x), round(y)
