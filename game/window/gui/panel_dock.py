"""Keeps the panels round the mat composed on the table, since one copy is quicker than blending each."""

import pygame

from game.window.art.mat.tiles import strips_round

PlacedImage = tuple[pygame.Surface, pygame.Rect]


class PanelDock:
    """An image must never be changed in place, since only a different image is noticed."""

    def __init__(self) -> None:
        self._picture = pygame.Surface((0, 0))
        self._background: pygame.Surface | None = None
        self._images: list[PlacedImage] = []  # those in the picture, from back to front

    def draw(
        self, screen: pygame.Surface, hole: pygame.Rect, background: pygame.Surface, images: list[PlacedImage]
    ) -> None:
        """Replaces all of the screen outside `hole`. Inside it, the images go over what is there."""
        if background is not self._background or self._picture.size != screen.size:
            self._background, self._picture = background, screen.copy()
            self._compose(screen.get_rect(), background, images)
        elif images != self._images:
            for rect in _changed_rects(self._images, images):
                self._compose(rect, background, images)
        self._images = images
        screen.blits([(self._picture, each, each) for each in strips_round(hole, screen.get_rect())], False)
        _blit_within(screen, hole, images)

    def _compose(self, rect: pygame.Rect, background: pygame.Surface, images: list[PlacedImage]) -> None:
        _blit_within(self._picture, rect, [(background, background.get_rect()), *images])


def _changed_rects(old: list[PlacedImage], new: list[PlacedImage]) -> list[pygame.Rect]:
    """Where an image has come, gone, moved, or changed its place in the order."""
    kept_old, kept_new = [each for each in old if each in new], [each for each in new if each in old]
    reordered = [a for a, b in zip(kept_old, kept_new, strict=False) if a != b]
    come_or_gone = [each for each in old + new if each not in kept_new]
    return [pygame.Rect(each) for each in {tuple(rect) for _, rect in come_or_gone + reordered}]


def _blit_within(surface: pygame.Surface, clip: pygame.Rect, images: list[PlacedImage]) -> None:
    surface.set_clip(clip)
    surface.fblits(images)
    surface.set_clip(None)
