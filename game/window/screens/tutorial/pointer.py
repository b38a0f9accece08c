"""The ring round what a lesson means, and the arrow at what it wants clicked."""

import math

import pygame
from pygame import FRect

from game.window.art.brush import GOLD, INK, path
from game.window.gui import icons
from game.window.gui.widgets import Ui

_ARROW = path("M12 3h14v20h10L19 43 2 23h10z", GOLD, "#120c08", 3)
_LONG, _WIDE = 46, 38
_SMALL = 0.65  # of one that comes from the side
_BOB, _BEAT = 7, 5.0  # how far it swings, and in radians a second


def draw_ring(ui: Ui, rect: FRect, colour: str) -> None:
    ui.fill(rect.inflate(12, 12), INK, 11, 7)
    ui.fill(rect.inflate(8, 8), colour, 9, 3)


def draw_glow(ui: Ui, column: FRect, colour: str) -> FRect:
    """For a segment, where a ring would cut through the words beside a chip. Returns its number's place."""
    place = ui.pixels(column)
    ui.screen.blit(icons.veil(place.w, place.h, colour, 0.25), place)
    number = FRect(0, 0, 30, 20).move_to(center=(column.centerx, column.centery + 2))
    draw_ring(ui, number, colour)
    return number


def draw_arrow(ui: Ui, rect: FRect, clock: float, sideways: bool) -> None:
    """From above, or else from the left."""
    swing = 0 if ui.settings.reduced_motion else _BOB * (1 + math.sin(clock * _BEAT)) / 2
    if sideways:
        arrow = icons.drawing(_ARROW, _WIDE, _LONG, ui.scale * _SMALL)
        ui.put(pygame.transform.rotate(arrow, 90), rect.left - _SMALL * (_LONG / 2 + swing) - 5, rect.centery)
    else:
        arrow = icons.drawing(_ARROW, _WIDE, _LONG, ui.scale)
        ui.put(arrow, rect.centerx, rect.top - _LONG / 2 - 5 - swing)
