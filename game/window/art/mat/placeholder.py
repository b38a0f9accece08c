"""The whole map in flat colours, to show until the painting arrives."""

import math

import numpy as np
import pygame

from game.board.layout import Ground
from game.window.art.brush import INK, mix
from game.window.art.mat.layout_grid import LOW_WALL, WALL, LayoutGrid, mask_of

_MAX_SIDE, _MIN_SIDE = 48, 8  # pixels a square
_MAX_PIXELS = 2_000_000
_COLOURS = {  # in the order of Ground's members
    "forest": ("#c6c88a", "#e0c490", "#cdb488", "#84b0b4", "#66874c", "#8a857a"),
    "dungeon": ("#d8ceb4", "#c08870", "#bca88a", "#86aca8", "#8c8272", "#4c4138"),
    "cave": ("#c9bca4", "#d8c49c", "#a09484", "#4a7884", "#7c7268", "#453e46"),
    "ruin": ("#c9c89c", "#d8ccb0", "#bca88a", "#86b4b0", "#5c8450", "#8c8272"),
    "snow": ("#d4dee4", "#c0b4a4", "#b0c0d4", "#6c9cb8", "#4c7468", "#7c8494"),
}
_GROUNDS = len(Ground)
_WALL, _LOW_WALL = 2 * _GROUNDS, 2 * _GROUNDS + 1  # palette indexes


def ground_colour(theme: str) -> str:
    """The colour shown for a whole map while its picture is painted."""
    return _COLOURS[theme][0]


def sketch(grid: LayoutGrid, squares: pygame.Rect | None = None) -> pygame.Surface:
    """A surface with a palette, at one byte a pixel, so that even the largest map is small."""
    width, height = grid.map_size
    side = max(_MIN_SIDE, min(_MAX_SIDE, math.isqrt(_MAX_PIXELS // (width * height))))
    thick = side // _MIN_SIDE  # of half a wall
    left, top, width, height = squares or (0, 0, width, height)
    ground, north, west = grid.layers[:, left - grid.left :, top - grid.top :]
    tiles = np.zeros((128, side, side), np.uint8)
    from_middle = np.hypot(*(np.indices((side, side)) - (side - 1) / 2))
    for colour, letter in enumerate(Ground):
        tile = tiles[ord(letter)]
        tile[from_middle < (side / 2 if letter == Ground.TREE else side)] = colour
        tile[0] += _GROUNDS  # the grid, in a darker shade
        tile[1:, 0] += _GROUNDS
    cells = tiles[ground[:width, :height]]
    for kind, colour in ((LOW_WALL, _LOW_WALL), (WALL, _WALL)):
        cells[:, :, :, :thick][mask_of(north[:width, :height], kind)] = colour
        cells[:, :, :, -thick:][mask_of(north[:width, 1 : height + 1], kind)] = colour
        cells[:, :, :thick][mask_of(west[:width, :height], kind)] = colour
        cells[:, :, -thick:][mask_of(west[1 : width + 1, :height], kind)] = colour

    pixels = cells.transpose(1, 3, 0, 2).tobytes()
    surface = pygame.image.frombytes(pixels, (width * side, height * side), "P")
    colours = _COLOURS[grid.theme]
    palette = [*colours, *(mix(colour, INK, 0.12) for colour in colours), "#5c5246", "#a39a86"]
    surface.set_palette([pygame.Color(colour) for colour in palette])
    return surface
