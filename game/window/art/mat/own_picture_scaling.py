"""Draws a part of a large picture at any scale."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:  # a painted mat has no need to load it
    from PIL.Image import Image


def draw_scaled(
    surface: pygame.Surface, area: pygame.Rect, mipmaps: "Sequence[Image]", whole: pygame.Rect
) -> None:
    """The picture is stretched over `whole`, and the surface shows `area`.

    Each part is measured against the whole picture, so no rounding adds up towards the far corner.
    """
    if not (seen := whole.clip(area)):
        return
    image = next((each for each in reversed(mipmaps) if each.width >= whole.w), mipmaps[0])
    part, (w, h) = seen.move(-whole.x, -whole.y), image.size
    left, right = part.left * w / whole.w, part.right * w / whole.w
    box = left, part.top * h / whole.h, right, part.bottom * h / whole.h
    cut = pygame.image.frombytes(image.resize(seen.size, box=box).tobytes(), seen.size, "RGB")
    surface.blit(cut, seen.move(-area.x, -area.y))
