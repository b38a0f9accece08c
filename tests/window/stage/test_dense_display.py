"""On a display with twice the pixels, the mat looks as it does on an ordinary one."""

import pygame
import pytest

from game.match import library
from game.window.stage.camera import Camera


@pytest.mark.parametrize("density", [1, 2])
def test_the_closest_zoom_and_the_change_to_tokens_grow_with_the_pixels(density):
    camera = Camera(library.load("clearing").layout)
    camera.glides = False
    camera.resize(pygame.Rect(0, 0, 1600 * density, 900 * density), 1)
    camera.zoom(99, camera.viewport.center)
    assert camera.square == 192 * density
    for square, tokens in ((24, True), (28, False)):
        camera.square = square * density
        assert camera.shows_tokens == tokens
