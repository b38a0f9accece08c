"""The counter of a figure with no miniature."""

import base64

import pygame
import pytest
from PIL import Image

from game.content.files.images import square_copy
from game.window.art.image_cache import ImageCache
from game.window.art.miniatures import MiniatureRenderer, Outfit, Pose
from game.window.art.miniatures.counters import letters_of
from game.window.art.miniatures.paint import FigureJob, PortraitJob


def pixels(surface):
    return pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize(
    ("name", "letters"), [("bog lurker", "BL"), ("mudling", "Mu"), ("custom imp 2", "I2"), ("—", "?")]
)
def test_its_letters(name, letters):
    assert letters_of(name) == letters


def test_counters_differ_and_are_never_mirrored():
    renderer, drawn = MiniatureRenderer(ImageCache(False, None)), []
    for name, flip in (("bog lurker", False), ("bog lurker", True), ("big louse", False), ("沼", False)):
        renderer.draw(screen := pygame.Surface((160, 160)), Outfit(name), (80, 130), 60, side=0, flip=flip)
        drawn.append(pixels(screen))
    assert drawn[0] == drawn[1] and len(set(drawn)) == 3


def test_a_picture_fills_the_portrait_and_a_spoilt_one_does_no_harm():
    token = base64.b64encode(square_copy(Image.new("RGB", (30, 50), "#00ff00"), 32)).decode()
    assert PortraitJob(Outfit("", token=token), 20).paint().get_at((20, 20)).g > 240
    for pose in Pose:
        job = FigureJob(Outfit("", token="spoilt!"), pose, 8)
        assert job.paint().get_bounding_rect().w and job.sketch().box.w
