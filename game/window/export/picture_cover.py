"""Paints out the places where a scenario's own picture may show a secret room or door."""

import pygame

from game.board.layout import Ground, Layout
from game.window.stage.camera import Camera

_COVER = "#211a16"
_SPREAD = 0.25  # squares on each side of a wall, which hides a door's sign as well as its line


def cover_rock_and_walls(surface: pygame.Surface, camera: Camera, layout: Layout) -> None:
    """Every wall and all rock is covered alike, since a patch on the secret alone would point to it."""
    side, view = camera.square, surface.get_rect()
    spread = 2 * round(_SPREAD * side)
    (left, top), (right, bottom) = camera.square_at(view.topleft), camera.square_at(view.bottomright)
    for y in range(top - 1, bottom + 2):
        for x in range(left - 1, right + 2):
            is_rock = layout.contains((x, y)) and layout.ground((x, y)) == Ground.ROCK
            sizes = [(side, side)] * is_rock
            sizes += [(side, 0)] * (((x, y - 1), (x, y)) in layout.walls)
            sizes += [(0, side)] * (((x - 1, y), (x, y)) in layout.walls)
            for size in sizes:
                surface.fill(
                    _COVER, pygame.Rect(camera.pixel((x, y)), size).inflate(spread, spread).clip(view)
                )
