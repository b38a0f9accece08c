"""Outlines on a map or a picture, as thick as the interface's scale makes them."""

import pygame

from game.window.art.brush import INK


def line_width(units: float, scale: float) -> int:
    """In pixels. It is never 0, which would fill the shape."""
    return max(1, round(units * scale))


def draw_outline(
    screen: pygame.Surface, rect: pygame.Rect, colour: str, scale: float, width: float = 3, radius: float = 0
) -> None:
    """A line round the outside of `rect`. Its dark edges keep it visible on any ground."""
    line, edge = line_width(width, scale), line_width(1, scale)
    for ink, outside, thickness in ((INK, line + edge, line + 2 * edge), (colour, line, line)):
        pygame.draw.rect(
            screen, ink, rect.inflate(2 * outside, 2 * outside), thickness, round(radius * scale)
        )
