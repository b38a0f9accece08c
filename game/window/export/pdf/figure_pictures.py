"""The game's miniatures and portraits, painted on white for printing."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from PIL import Image
from reportlab.lib.utils import ImageReader

from game.window.art.miniatures import Outfit, Pose
from game.window.art.miniatures.paint import FigureJob, PortraitJob
from game.window.art.miniatures.sprite import Sprite
from game.window.export.pdf.pages import INCH, jpeg

_DOTS = 240  # an inch
_SQUARE = 0.72  # of an inch. Painted for a square of this size, a man is as tall as a lead miniature
_PORTRAIT_RADIUS = 64


class StandingPicture(NamedTuple):
    image: ImageReader
    width: float  # in points
    height: float


def _on_white(surface: pygame.Surface) -> ImageReader:
    white = pygame.Surface(surface.size, depth=32)
    white.fill("white")
    white.blit(surface, (0, 0))
    return jpeg(Image.frombytes("RGB", white.size, pygame.image.tobytes(white, "RGB")), 90)


@lru_cache(maxsize=64)
def portrait(outfit: Outfit) -> ImageReader:
    return _on_white(PortraitJob(outfit, _PORTRAIT_RADIUS).paint())


@lru_cache(maxsize=64)
def standing_picture(outfit: Outfit, span: int) -> StandingPicture:
    picture = Sprite.unframed(FigureJob(outfit, Pose.STAND, round(_DOTS * _SQUARE * span)).paint()).picture
    picture = picture.subsurface(picture.get_bounding_rect(min_alpha=200))  # without its glow
    return StandingPicture(_on_white(picture), picture.width * INCH / _DOTS, picture.height * INCH / _DOTS)
