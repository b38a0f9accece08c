"""The jobs that cut a scenario's own picture to fit the mat. None fails: a bad picture gives one pixel."""

import functools
import math
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.board.layout import Layout
from game.window.art.brush import PAPER
from game.window.art.image_cache import PictureFileJob
from game.window.art.mat import paper
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.chunk import WholeMapJob
from game.window.art.mat.layout_grid import LayoutGrid
from game.window.art.mat.own_picture_scaling import draw_scaled

if TYPE_CHECKING:  # a painted mat has no need to load these
    from PIL.Image import Image

    from game.content.scenario.map_picture import MapPicture

_GRID = ((20, 12, 6, 46), (255, 246, 224, 22))  # a dark line and a pale one, so it shows on any picture
_MIN_GRID_SQUARE = 12  # pixels a square, below which no grid is drawn


@dataclass(frozen=True, slots=True)
class PictureSource:
    """A picture, with the current version of its file."""

    picture: "MapPicture"
    version: tuple[int, int] | None  # the file's time and size, or None if it is missing

    @classmethod
    def of(cls, picture: "MapPicture") -> "PictureSource":
        try:
            status = Path(picture.path).stat()
        except (OSError, ValueError):
            return cls(picture, None)
        return cls(picture, (status.st_mtime_ns, status.st_size))


@functools.lru_cache(maxsize=1)
def _mipmaps(path: str, edition: object) -> "list[Image]":
    """Empty if the picture is bad."""
    from game.content.files import images  # here, so that start-up does not load PIL
    from game.window.art.mat.picture_loading import load_picture

    try:
        return images.mipmaps(load_picture(Path(path)))
    except ValueError:
        return []


@functools.lru_cache(maxsize=2)
def _empty_grid(width: int, height: int) -> LayoutGrid:
    return LayoutGrid.of(Layout(("." * width,) * height))


@dataclass(frozen=True, slots=True)
class PictureChunk(PictureFileJob):
    source: PictureSource
    map_size: tuple[int, int]
    area: tuple[int, int, int, int]  # in pixels from the top left of the map
    square: int

    def paint(self) -> pygame.Surface:
        mipmaps = _mipmaps(self.source.picture.path, self.source.version)
        if not mipmaps:
            return pygame.Surface((1, 1))
        area = pygame.Rect(self.area)
        canvas = Canvas(_empty_grid(*self.map_size).crop(area, self.square), area, self.square)
        canvas.surface.fill(PAPER)
        self._draw_picture(canvas.surface, area, mipmaps)
        if self.square >= _MIN_GRID_SQUARE:
            self._draw_grid(canvas.surface, area)
        return paper.finish(canvas)

    def _draw_picture(self, sheet: pygame.Surface, area: pygame.Rect, mipmaps: "list[Image]") -> None:
        left, top, width, height = (each * self.square for each in self.source.picture.area)
        x, y = round(left), round(top)
        whole = pygame.Rect(x, y, round(left + width) - x, round(top + height) - y)
        draw_scaled(sheet, area, mipmaps, whole)

    def _draw_grid(self, sheet: pygame.Surface, area: pygame.Rect) -> None:
        lines = pygame.Surface(area.size, pygame.SRCALPHA)
        for shift, colour in reversed(list(enumerate(_GRID))):
            for x in range(-area.x % self.square - self.square, area.w, self.square):
                pygame.draw.line(lines, colour, (x + shift, 0), (x + shift, area.h))
            for y in range(-area.y % self.square - self.square, area.h, self.square):
                pygame.draw.line(lines, colour, (0, y + shift), (area.w, y + shift))
        sheet.blit(lines, (0, 0))


def whole_picture(source: PictureSource, map_size: tuple[int, int], square: int) -> PictureChunk:
    area = paper.sheet_area(map_size, square)
    return PictureChunk(source, map_size, (area.x, area.y, area.w, area.h), square)


def is_failure(picture: pygame.Surface) -> bool:
    return math.prod(picture.size) == 1


@dataclass(frozen=True, slots=True)
class WholePictureJob(PictureFileJob):
    layout: Layout
    source: PictureSource
    square: int

    def paint(self) -> pygame.Surface:
        picture = whole_picture(self.source, (self.layout.width, self.layout.height), self.square).paint()
        return WholeMapJob(self.layout, self.square).paint() if is_failure(picture) else picture
