"""The editor's outlines keep their look at any display scale."""

import pygame
import pytest

from game.window.screens.editor.outlines import draw_outline


@pytest.mark.parametrize(("scale", "pixels"), [(0.25, 1), (1, 3), (2, 6)])
def test_an_outline_grows_with_the_scale_and_leaves_the_inside_clear(scale, pixels):
    screen = pygame.Surface((60, 60))
    draw_outline(screen, pygame.Rect(20, 20, 20, 20), "white", scale)
    assert sum(screen.get_at((x, 30)) == pygame.Color("white") for x in range(31)) == pixels
