"""Parts of the map as pictures for print, with solid rock left white."""

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from game.board.layout import Ground, Layout
from game.content.scenario.scenario import Scenario
from game.window.export.map_image import paint_squares
from game.window.export.players_copy import PlayersCopy

SquareMask = NDArray[np.bool_]  # by row and column
_SECONDS_A_SQUARE, _SECONDS_A_PIXEL = 1.5e-4, 3.5e-7


def open_squares(layout: Layout) -> SquareMask:
    """All but the rock."""
    letters = np.frombuffer("".join(layout.rows).encode(), np.uint8).reshape(layout.height, layout.width)
    return np.asarray(letters != ord(Ground.ROCK))


def with_neighbours(mask: SquareMask) -> SquareMask:
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(mask, 1), (3, 3))
    return np.asarray(windows.any(axis=(2, 3)))


def inked_squares(scenario: Scenario) -> SquareMask:
    """The open squares and the rock that walls them in. An author's own picture is printed whole."""
    mask = open_squares(scenario.layout)
    is_covered = isinstance(scenario, PlayersCopy) and scenario.covers_picture
    return np.ones_like(mask) if scenario.picture and not is_covered else with_neighbours(mask)


def part_of(mask: SquareMask, area: pygame.Rect) -> SquareMask:
    return mask[area.top : area.bottom, area.left : area.right]


def whitened(image: Image.Image, inked: SquareMask) -> Image.Image:
    image.paste("white", mask=Image.fromarray(~inked).resize(image.size, Image.Resampling.NEAREST))
    return image


def map_picture(scenario: Scenario, inked: SquareMask, area: pygame.Rect, pixels: int) -> Image.Image:
    """`area` is in squares. Whatever the scenario holds is painted, so its secrets must be out already."""
    image = paint_squares(scenario, area.x, area.y, area.w, area.h, pixels)
    return whitened(image, part_of(inked, area))


def painting_seconds(area: pygame.Rect, pixels: int) -> float:
    return area.w * area.h * (_SECONDS_A_SQUARE + _SECONDS_A_PIXEL * pixels**2)
