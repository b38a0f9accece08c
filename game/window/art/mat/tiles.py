"""A painted part of the mat, which can be drawn at any zoom."""

import math
from typing import NamedTuple

import pygame

_SMOOTH_FROM = 1.6  # times its own size. Nearer to that, smoothing is too slow and shows little


class Tile(NamedTuple):
    picture: pygame.Surface
    corner: tuple[int, int]  # in its own pixels, from the top left of the map
    square: int

    def place(self, origin: tuple[int, int], square: float) -> pygame.Rect:
        """Where it lies when the map's top left is at the pixel `origin`. Neighbours meet exactly."""
        (x, y), (width, height), scale = self.corner, self.picture.size, square / self.square
        left, top, right, bottom = (round(n * scale) for n in (x, y, x + width, y + height))
        return pygame.Rect(origin[0] + left, origin[1] + top, right - left, bottom - top)

    def draw(self, screen: pygame.Surface, origin: tuple[int, int], square: float, clip: pygame.Rect) -> None:
        rect = self.place(origin, square)
        if not (seen := rect.clip(clip)):
            return
        if rect.size == self.picture.size:
            screen.blit(self.picture, seen, seen.move(-rect.x, -rect.y))
            return
        smooth = square / self.square >= _SMOOTH_FROM
        x, width, left, across = _span(seen.x - rect.x, seen.w, rect.w, self.picture.width, smooth)
        y, height, top, down = _span(seen.y - rect.y, seen.h, rect.h, self.picture.height, smooth)
        scale = pygame.transform.smoothscale if smooth else pygame.transform.scale
        part = self.picture.subsurface(x, y, width, height)
        is_whole = seen == rect and screen.get_clip().contains(rect)
        if is_whole and part.get_masks() == screen.get_masks() and not part.get_masks()[3]:
            scale(part, rect.size, screen.subsurface(rect))  # opaque, so it needs no blit
        else:
            screen.blit(scale(part, (across, down)), seen, seen.move(-rect.x - left, -rect.y - top))


def _span(start: int, length: int, whole: int, pixels: int, smooth: bool) -> tuple[int, int, int, int]:
    """Along one axis: the start and length of the part to scale, and then of what it is scaled to."""
    scale = whole / pixels
    # Smoothing runs from the middle of the first pixel to the middle of the last.
    inset = 0.5 * smooth
    first = max(0, math.floor(start / scale - inset))
    end = min(pixels, math.ceil((start + length) / scale + inset))
    left = round((first + inset) * scale) if first else 0
    right = round((end - inset) * scale) if end < pixels else whole
    return first, end - first, left, right - left


def strips_round(hole: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    """The rest of a rectangle, as strips."""
    hole = hole.clip(whole) or pygame.Rect(whole.topleft, (0, 0))
    strips = (
        pygame.Rect(whole.x, whole.y, whole.w, hole.y - whole.y),
        pygame.Rect(whole.x, hole.bottom, whole.w, whole.bottom - hole.bottom),
        pygame.Rect(whole.x, hole.y, hole.x - whole.x, hole.h),
        pygame.Rect(hole.right, hole.y, whole.right - hole.right, hole.h),
    )
    return [strip for strip in strips if strip]
