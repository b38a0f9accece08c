"""Colours made from that of a side's bases, for what is drawn on it and behind its figures."""

import pygame

from game.window.art.brush import INK, PANEL, mix

_PALE = 128  # the grey level above which a colour counts as pale


def _is_pale(colour: str) -> bool:
    return pygame.Color(colour).grayscale().r > _PALE


def text_colour_on(colour: str) -> str:
    return INK if _is_pale(colour) else "#ffffff"


def panel_tint(colour: str) -> str:
    """Dark enough for white text. A pale colour is thinned more."""
    return mix(PANEL, colour, 0.15 if _is_pale(colour) else 0.3)
