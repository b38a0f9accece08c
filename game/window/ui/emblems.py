"""A side's shape in its colour, small enough for a chart or a key."""

from functools import lru_cache

import pygame

from game.window.painting.brush import CREAM, mix, path
from game.window.painting.miniatures.sides import LIVERIES
from game.window.ui import ornaments

# The bases' outlines are too alike at this size.
_SHAPES = (
    "M3 12a9 9 0 0 0 18 0a9 9 0 0 0-18 0",
    "M12 2l11 19H1z",
    "M4 4h16v16H4z",
    "M12 1l11 11-11 11L1 12z",
)


def side_colour(livery: int) -> str:
    """Light enough to read on a panel."""
    return mix(LIVERIES[livery % len(LIVERIES)].colour, "#ffffff", 0.3)


@lru_cache(maxsize=64)
def emblem(livery: int, pixels: int) -> pygame.Surface:
    shape = path(_SHAPES[livery % len(_SHAPES)], LIVERIES[livery % len(LIVERIES)].colour, CREAM, 1.8)
    return ornaments.drawing(shape, 24, 24, pixels / 24)
