"""A figure put together with its base and its shadows, ready to draw."""

import functools
import math
from dataclasses import dataclass

import pygame

from game.window.art.brush import INK, Point
from game.window.art.miniatures.bases import base, base_shadow
from game.window.art.miniatures.sprite import Sprite, stacked

SHADOW_LENGTH = 0.3  # of the figure's height
SHADOW_SLANT = 0.85  # pixels to the right for each one away
SHADOW_OPACITY = 56


@dataclass(frozen=True)
class FigureOnBase:
    figure: Sprite
    side: int
    base_width: int  # 0 for a figure that has fallen off its base
    ready_made: Sprite | None = None  # for `still`

    def stretched(self, factor: float) -> "FigureOnBase":
        """A rough copy at another size, which is quick to make."""
        if factor == 1:
            return self
        width = round(self.base_width * factor)
        return FigureOnBase(self.figure.stretched(factor), self.side, width, self.still.stretched(factor))

    @functools.cached_property
    def still(self) -> Sprite:
        """Everything in one picture: most figures are at rest in most frames, and then take one blit."""
        if self.ready_made or not self.base_width:
            return self.ready_made or self.figure
        width = self.base_width
        return stacked(self._cast_shadow, base_shadow(width), base(self.side, width), self.figure)

    @functools.cached_property
    def shadows(self) -> Sprite:
        return stacked(self._cast_shadow, base_shadow(self.base_width))

    @functools.cached_property
    def body(self) -> Sprite:
        """The figure on its base."""
        return stacked(base(self.side, self.base_width), self.figure) if self.base_width else self.figure

    def draw(
        self, screen: pygame.Surface, feet: Point, lift: float, tilt: float, flash: float, fade: float
    ) -> None:
        x, y = feet
        if not (lift or tilt or flash):
            self.still.draw(screen, x, y, fade)
            return
        figure = self.figure.whitened(flash) if flash > 0 else self.figure
        if tilt:
            figure = figure.tilted(tilt)
        if self.base_width:
            # The long shadow is that of an upright figure, so it fades as the figure topples.
            self._cast_shadow.draw(screen, x, y, max(fade, abs(tilt) / 60))
            base_shadow(self.base_width).draw(screen, x, y, fade)
            base(self.side, self.base_width).draw(screen, x, y - lift, fade)
        figure.draw(screen, x, y - lift, fade)

    @functools.cached_property
    def _cast_shadow(self) -> Sprite:
        """The silhouette laid on the mat, away from the light. Made small and enlarged, which blurs it."""
        box = self.figure.box
        step = max(2, self.base_width // 26)
        w, h = max(1, box.w // step), max(1, round(box.h * SHADOW_LENGTH / step))
        flat = pygame.transform.smoothscale(self.figure.picture, (w, h))
        slanted = pygame.Surface((w + math.ceil(h * SHADOW_SLANT) + 2, h + 2), pygame.SRCALPHA)
        for row in range(h):
            slanted.blit(flat, (1 + round((h - row) * SHADOW_SLANT), 1 + row), (0, row, w, 1))
        pygame.surfarray.pixels3d(slanted)[:] = tuple(pygame.Color(INK))[:3]
        slanted.fill((255, 255, 255, SHADOW_OPACITY), special_flags=pygame.BLEND_RGBA_MULT)
        picture = pygame.transform.smoothscale_by(slanted, step)
        return Sprite(picture, box.x - step, round(box.y * SHADOW_LENGTH) - step)
