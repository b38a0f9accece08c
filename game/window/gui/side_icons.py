"""Small icons in the colour and shape of each side's bases, for charts and legends."""

from functools import lru_cache

import pygame

from game.window.art.brush import CREAM, mix, ngon, oval, path, poly
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons


def _scalloped(lobes: int) -> str:
    corners = ngon(12, 12, 7.6, lobes)
    arcs = "".join(f"A3.1 3.1 0 0 1 {x:.1f} {y:.1f}" for x, y in corners)
    return poly(corners[-1:], close=False) + arcs + "z"


# Bolder than the bases' own outlines, which are too alike at this size.
_SHAPES = (oval(12, 12, 8.6), poly(ngon(12, 12, 11, 6)), "M3.5 3.5h17v17h-17z", _scalloped(8))


def side_colour(side_style: int) -> str:
    """Light enough to read on a panel."""
    return mix(SIDE_STYLES[side_style % len(SIDE_STYLES)].colour, "#ffffff", 0.38)


@lru_cache(maxsize=64)
def side_icon(side_style: int, pixels: int) -> pygame.Surface:
    shape, colour = _SHAPES[side_style % len(_SHAPES)], SIDE_STYLES[side_style % len(SIDE_STYLES)].colour
    return icons.from_svg(path(shape, colour, CREAM, 1.8), 24, 24, pixels / 24)
