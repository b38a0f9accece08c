"""A map at a few pixels a square, as if out of focus. It is quick enough to paint in the frame loop."""

import functools
import math
from collections.abc import Hashable

import numpy as np
import pygame
from numpy.typing import NDArray

from game.board.layout import Ground
from game.window.art.brush import rgb
from game.window.art.mat import cave_props, masonry, plants, snow_props, stones
from game.window.art.mat.layout_grid import LOW_WALL, WALL, LayoutGrid, Letters, mask_of
from game.window.art.mat.stamps import Stamp
from game.window.art.mat.tiles import Tile, strips_round

_MAX_SQUARE, _MIN_SQUARE = 9, 3  # pixels
_MAX_PIXELS = 600_000
_COLOURS = {  # in the order of Ground's members, and then open ground in the shade
    "forest": ("#d2cb8c", "#ddc390", "#bfaa83", "#77a4ab", "#8a9c54", "#a09a80", "#93a555"),
    "dungeon": ("#dcd0b2", "#be8d73", "#ad9878", "#769e9e", "#bdb196", "#463b33", "#c8bb9c"),
    "cave": ("#d2c4af", "#cab28f", "#9a8c7e", "#426a70", "#b0a290", "#37313a", "#b8aa98"),
    "ruin": ("#d0c69c", "#bfa881", "#a48e6d", "#6fa297", "#9c9860", "#766e52", "#a5a86a"),
    "snow": ("#dee2e2", "#ccc2b4", "#b9c2cf", "#5d899f", "#b4c2d4", "#aab2c0", "#b8c6da"),
}
_Prop = tuple[Ground, Stamp, float, tuple[Hashable, ...]]  # with how far down its square it stands
_PROPS: dict[str, list[_Prop]] = {
    "forest": [(Ground.ROCK, stones.crag, 0.6, (35, 30, False)), (Ground.TREE, plants.tree, 0.85, (40,))],
    "dungeon": [(Ground.TREE, masonry.pillar, 0.66, ())],
    "cave": [(Ground.TREE, cave_props.stalagmites, 0.72, ())],
    "ruin": [(Ground.TREE, plants.tree, 0.85, (40, plants.AUTUMN_LEAVES))],
    "snow": [(Ground.ROCK, stones.crag, 0.6, (35, 30, True)), (Ground.TREE, snow_props.fir, 0.85, (84,))],
}
_VARIANTS = 2  # of each prop
_REACH = 2  # squares, of a prop and of the blur
_WALLS = ((LOW_WALL, 0xA39A86), (WALL, 0x5C5246))
_PAPER = 0xCDB27C
_SHADES = 8


def coarse_map(grid: LayoutGrid, squares: pygame.Rect | None = None) -> Tile:
    """These squares, or else the whole map and a square of bare parchment round it."""
    whole = pygame.Rect((0, 0), grid.map_size)
    side = max(_MIN_SQUARE, min(_MAX_SQUARE, math.isqrt(_MAX_PIXELS // (whole.w * whole.h))))
    squares = squares or whole.inflate(2, 2)
    left, top, width, height = squares.inflate(2 * _REACH, 2 * _REACH)
    ground, north, west = grid.layers[:, left - grid.left :, top - grid.top :][:, :width, :height]
    xs, ys = np.ogrid[left : left + width, top : top + height]
    beyond = (xs < 0) | (xs >= whole.w) | (ys < 0) | (ys >= whole.h)
    colours = pygame.Surface((width, height), depth=32)
    pygame.surfarray.blit_array(colours, _palette(grid.theme)[ground, _shade(xs, ys, whole)])
    picture = pygame.transform.scale_by(colours, side)
    _blur(picture, side // 3)
    _draw_walls(picture, north, west, side)
    for letter, stamp, down, details in _PROPS[grid.theme]:
        if places := np.argwhere((mask_of(ground, letter) & ~beyond).T).tolist():
            images = [stamp.image(side, variant, *details) for variant in range(_VARIANTS)]
            dx, dy = images[0][1] + side // 2, images[0][2] + round(side * down)
            picture.fblits(
                [
                    (images[(left + x + top + y) % _VARIANTS][0], (x * side + dx, y * side + dy))
                    for y, x in places
                ]
            )
    the_map = pygame.Rect(-left * side, -top * side, whole.w * side, whole.h * side)
    for strip in strips_round(the_map, picture.get_rect()):
        picture.fill(_PAPER, strip)
    _blur(picture, 1)
    picture = picture.subsurface(picture.get_rect().inflate(-2 * _REACH * side, -2 * _REACH * side))
    return Tile(picture, (squares.x * side, squares.y * side), side)


def _draw_walls(picture: pygame.Surface, north: Letters, west: Letters, side: int) -> None:
    pixels, thickness = pygame.surfarray.pixels2d(picture), range(-(side // 4) // 2, side // 8 + 1)
    for kind, colour in _WALLS:
        for edges, view in ((north, pixels), (west.T, pixels.T)):
            along, at = np.nonzero(mask_of(edges, kind)[:, 1:])
            for step in thickness:
                view[along[:, None] * side + np.arange(side), (at[:, None] + 1) * side + step] = colour


def _blur(picture: pygame.Surface, reach: int) -> None:
    """Blits are much quicker than `box_blur`."""
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        for step in range(1, reach + 1, 2):
            ghost = picture.copy()
            ghost.set_alpha(70 if reach == 1 else 100)
            picture.blit(ghost, (dx * step, dy * step))


def _shade(xs: NDArray[np.int_], ys: NDArray[np.int_], whole: pygame.Rect) -> NDArray[np.int_]:
    """Uneven, and deeper towards the map's edges, as the finished painting is."""
    rim = (2 * (xs + 0.5) / whole.w - 1) ** 4 + (2 * (ys + 0.5) / whole.h - 1) ** 4
    blotches = np.sin(0.9 * xs + 2 * np.sin(0.7 * ys)) * np.sin(1.1 * ys + 2 * np.sin(0.5 * xs))
    return np.asarray((1.8 + 4.2 * rim + 1.7 * blotches).clip(0, _SHADES - 1), int)


@functools.cache
def _palette(theme: str) -> NDArray[np.uint32]:
    """Packed colours, indexed [letter, shade]."""
    *colours, shaded = map(rgb, _COLOURS[theme])
    shade = np.linspace(0, 1, _SHADES)[:, None]
    palette = np.zeros((128, _SHADES), np.uint32)
    for letter, colour in zip(Ground, colours, strict=True):
        levels = (
            colour + (shaded - colour) * shade if letter == Ground.OPEN else colour * (1.05 - 0.12 * shade)
        )
        palette[ord(letter)] = levels.astype(np.uint32) @ np.array([1 << 16, 1 << 8, 1], np.uint32)
    return palette
