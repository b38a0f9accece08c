"""Draws a lesson's highlights: a ring round what it describes, and an arrow at what to click."""

import math

import pygame
from pygame import FRect

from game.window.art.brush import GOLD, INK, path
from game.window.gui import icons
from game.window.gui.widgets import Ui

_ARROW = path("M12 3h14v20h10L19 43 2 23h10z", GOLD, "#120c08", 3)
LENGTH, _WIDTH = 46, 38
_SIDE_SCALE = 0.65  # the scale of an arrow that points sideways
_SWING, _SWING_SPEED = 7, 5.0  # the swing's length, and its speed in radians a second


def draw_ring(ui: Ui, rect: FRect, colour: str) -> None:
    ui.fill(rect.inflate(12, 12), INK, 11, 7)
    ui.fill(rect.inflate(8, 8), colour, 9, 3)


def draw_glow(ui: Ui, column: FRect, colour: str) -> FRect:
    """Tint a segment's column, where a ring would cut through text. Return its number's rectangle."""
    pixels = ui.pixels(column)
    ui.screen.blit(icons.tint(pixels.w, pixels.h, colour, 0.25), pixels)
    number = FRect(0, 0, 30, 20).move_to(center=(column.centerx, column.centery + 2))
    draw_ring(ui, number, colour)
    return number


def draw_arrow(ui: Ui, rect: FRect, clock: float, sideways: bool) -> None:
    """Point at `rect` from above, or from the left if `sideways`."""
    swing = 0 if ui.settings.reduced_motion else _SWING * (1 + math.sin(clock * _SWING_SPEED)) / 2
    if sideways:
        arrow = icons.from_svg(_ARROW, _WIDTH, LENGTH, ui.scale * _SIDE_SCALE)
        x = rect.left - _SIDE_SCALE * (LENGTH / 2 + swing) - 5
        ui.blit(pygame.transform.rotate(arrow, 90), x, rect.centery)
    else:
        arrow = icons.from_svg(_ARROW, _WIDTH, LENGTH, ui.scale)
        ui.blit(arrow, rect.centerx, rect.top - LENGTH / 2 - 5 - swing)
