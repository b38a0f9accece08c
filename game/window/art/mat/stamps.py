"""Small drawings that are rasterised once for each zoom, and then stamped wherever they are needed.

A forest has thousands of trees but only a few dozen drawings of one. A drawing function's name seeds its
random numbers, so renaming the function changes the picture.
"""

import functools
import math
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random

import pygame

from game.window.art.brush import svg

UNIT = 64  # drawings measure a square as this many units, whatever the zoom
SNOW, SNOW_SHADE, COLD_INK = "#f8f8f2", "#b4c6e2", "#34445c"

Drawing = Callable[..., str]  # takes a Random and any details; returns SVG


@dataclass(frozen=True, eq=False)
class Stamp:
    drawing: Drawing
    bounds: tuple[int, int, int, int]  # left, top, right and bottom of the drawing, from the anchor
    variants: int

    def box(self, square: int) -> pygame.Rect:
        """The pixels that it covers, from its anchor. Do not change it."""
        return _box(self.bounds, square)

    def image(self, square: int, variant: int, *details: Hashable) -> tuple[pygame.Surface, int, int]:
        """One of the variants, and the pixels from its anchor to its top left."""
        return _image(self, square, variant % self.variants, details), *self.box(square).topleft


def stamp(left: int, top: int, right: int, bottom: int, variants: int = 12) -> Callable[[Drawing], Stamp]:
    return lambda drawing: Stamp(drawing, (left, top, right, bottom), variants)


@functools.lru_cache(maxsize=256)
def _box(bounds: tuple[int, int, int, int], square: int) -> pygame.Rect:
    left, top, right, bottom = (side * square / UNIT for side in bounds)
    x, y = math.floor(left), math.floor(top)
    return pygame.Rect(x, y, math.ceil(right) - x, math.ceil(bottom) - y)


@functools.lru_cache(maxsize=700)
def _image(stamp: Stamp, square: int, variant: int, details: tuple[Hashable, ...]) -> pygame.Surface:
    scale = square / UNIT
    body = stamp.drawing(Random(f"{stamp.drawing.__name__} {variant}"), *details)
    # Lines shrink more slowly than the map does, or small maps would lose their outlines.
    pen = max(scale, 0.3) ** -0.25
    body = re.sub(r'(?<=stroke-width=")[\d.]+', lambda width: f"{float(width[0]) * pen:.2f}", body)
    x, y, width, height = stamp.box(square)
    return svg(body, width, height, x, y, scale)
