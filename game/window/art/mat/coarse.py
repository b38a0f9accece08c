"""A map at a few pixels a square, as if out of focus. It is quick enough to paint in the frame loop."""

import functools
import math

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.layout import Ground
from game.window.art.brush import rgb
from game.window.art.mat.layout_grid import LOW_WALL, WALL, LayoutGrid, mask_of
from game.window.art.mat.tiles import Tile

_MAX_SQUARE, _MIN_SQUARE = 6, 3  # pixels
_MAX_PIXELS = 600_000
_COLOURS = {  # in the order of Ground's members, and then open ground in the shade
    "forest": ("#d2cb8c", "#ddc390", "#bfaa83", "#77a4ab", "#5c7c44", "#8f8774", "#93a555"),
    "dungeon": ("#dcd0b2", "#be8d73", "#ad9878", "#769e9e", "#958976", "#463b33", "#c8bb9c"),
    "cave": ("#d2c4af", "#cab28f", "#9a8c7e", "#426a70", "#8a7868", "#37313a", "#b8aa98"),
    "ruin": ("#d0c69c", "#bfa881", "#a48e6d", "#6fa297", "#7c7238", "#766e52", "#a5a86a"),
    "snow": ("#dee2e2", "#ccc2b4", "#b9c2cf", "#5d899f", "#5f7e78", "#8b8d92", "#b8c6da"),
}
_BOULDER_THEMES = ("forest", "snow")  # in the others, rock is solid
_WALLS = ((LOW_WALL, 0xA39A86), (WALL, 0x4C4238))
_PAPER = 0xCDB27C
_SHADES = 8


def coarse_map(grid: LayoutGrid, squares: pygame.Rect | None = None) -> Tile:
    """These squares, or else the whole map and a square of bare parchment round it."""
    whole = pygame.Rect((0, 0), grid.map_size)
    side = max(_MIN_SQUARE, min(_MAX_SQUARE, math.isqrt(_MAX_PIXELS // (whole.w * whole.h))))
    squares = squares or whole.inflate(2, 2)
    left, top, width, height = squares.inflate(2, 2)  # the blur reads beyond them
    ground, north, west = grid.layers[:, left - grid.left :, top - grid.top :][:, : width + 1, : height + 1]
    xs, ys = np.ogrid[left : left + width, top : top + height]
    cells = _square_pictures(grid.theme, side)[ground[:-1, :-1], _shade(xs, ys, whole)]
    cells[(xs < 0) | (xs >= whole.w) | (ys < 0) | (ys >= whole.h)] = _PAPER
    for kind, colour in _WALLS:
        across, down = mask_of(north, kind), mask_of(west, kind)
        cells[:, :, :, 0][across[:-1, :-1]] = cells[:, :, :, -1][across[:-1, 1:]] = colour
        cells[:, :, 0][down[:-1, :-1]] = cells[:, :, -1][down[1:, :-1]] = colour
    sharp = pygame.Surface((width * side, height * side), depth=32)
    pygame.surfarray.blit_array(sharp, cells.transpose(1, 3, 0, 2).reshape(sharp.height, sharp.width).T)
    picture = _softened(sharp).subsurface(side, side, squares.w * side, squares.h * side)
    return Tile(picture, (squares.x * side, squares.y * side), side)


def _softened(picture: pygame.Surface) -> pygame.Surface:
    """Blurred in place, by a pixel each way. Blits are ten times as quick as `box_blur`."""
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        ghost = picture.copy()
        ghost.set_alpha(100)
        picture.blit(ghost, (dx, dy))
    return picture


def _shade(xs: NDArray[np.int_], ys: NDArray[np.int_], whole: pygame.Rect) -> NDArray[np.int_]:
    """Uneven, and deeper towards the map's edges, as the finished painting is."""
    rim = (2 * (xs + 0.5) / whole.w - 1) ** 4 + (2 * (ys + 0.5) / whole.h - 1) ** 4
    blotches = np.sin(0.9 * xs + 2 * np.sin(0.7 * ys)) * np.sin(1.1 * ys + 2 * np.sin(0.5 * xs))
    return np.asarray((1.8 + 4.2 * rim + 1.7 * blotches).clip(0, _SHADES - 1), int)


@functools.cache
def _square_pictures(theme: str, side: int) -> NDArray[np.uint32]:
    """Packed colours, indexed [letter, shade, x, y]."""
    *colours, shaded = map(rgb, _COLOURS[theme])
    shade = np.linspace(0, 1, _SHADES)[:, None, None, None]
    x, y = (np.indices((side, side))[..., None] + 0.5) / side - 0.5
    floor = colours[0] + (shaded - colours[0]) * shade
    pictures = np.zeros((128, _SHADES, side, side), np.uint32)
    for letter, colour in zip(Ground, colours, strict=True):
        paint = floor if letter == Ground.OPEN else colour * (1.05 - 0.12 * shade)
        if letter == Ground.TREE or (letter == Ground.ROCK and theme in _BOULDER_THEMES):
            cover = ((0.62 - np.hypot(x, y)) * 6).clip(0, 1)  # a ball, lit from the top left
            paint = paint * (1 - 0.5 * x - 0.8 * y) * cover + floor * (0.8 - 0.3 * y) * (1 - cover)
        levels = np.broadcast_to(paint, (_SHADES, side, side, 3)).clip(0, 255).astype(np.uint32)
        pictures[ord(letter)] = levels @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    return pictures
