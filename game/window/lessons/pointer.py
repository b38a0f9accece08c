"""The ring round what a lesson means, and the arrow at what it wants clicked."""

import math

from pygame import FRect

from game.window.painting.brush import GOLD, INK, path
from game.window.ui import ornaments
from game.window.ui.kit import Ui

_ARROW = path("M12 3h14v20h10L19 43 2 23h10z", GOLD, "#120c08", 3)
_LONG, _WIDE = 46, 38
_BOB, _BEAT = 7, 5.0  # how far it swings, and in radians a second


def draw_ring(ui: Ui, rect: FRect, colour: str) -> None:
    ui.fill(rect.inflate(12, 12), INK, 11, 7)
    ui.fill(rect.inflate(8, 8), colour, 9, 3)


def draw_glow(ui: Ui, rect: FRect, colour: str) -> None:
    """For a segment, where a ring would cut through the words beside a chip."""
    place = ui.pixels(rect)
    ui.screen.blit(ornaments.veil(place.w, place.h, colour, 0.25), place)
    draw_ring(ui, FRect(0, 0, rect.w - 8, 16).move_to(center=(rect.centerx, rect.centery + 2)), colour)


def draw_arrow(ui: Ui, rect: FRect, clock: float) -> None:
    """From above."""
    swing = 0 if ui.settings.reduced_motion else _BOB * (1 + math.sin(clock * _BEAT)) / 2
    ui.put(ornaments.drawing(_ARROW, _WIDE, _LONG, ui.scale), rect.centerx, rect.top - _LONG / 2 - 5 - swing)
