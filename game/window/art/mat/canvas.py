"""One rectangle of the mat while it is being painted, and the ways of putting paint on it.

Every colour depends only on its position on the map, never on where the rectangle ends, so there are
no seams. Soft shapes are worked out on a coarse grid over the layout and then enlarged.
"""

import contextlib
import functools
import math
from collections.abc import Hashable, Iterator

import numpy as np
import pygame

from game.board.layout import Square
from game.window.art.brush import INK, PAPER, Field, alpha, blur, multiply, outer, rgb, tinted
from game.window.art.mat import noise
from game.window.art.mat.layout_grid import LayoutGrid, Mask, mask_of
from game.window.art.mat.stamps import UNIT, Stamp

_COARSE_POINTS = 6  # points of the coarse grid to a square
_OVERHANG = 2  # squares beyond its own that a stamp may reach

_Blit = tuple[pygame.Surface, tuple[int, int]]


@functools.cache
def _keep_freed_arrays() -> None:
    """Once glibc has freed so large a block, it reuses smaller ones. Fresh memory is slow to fill."""
    bytes(30_000_000)


class Canvas:
    def __init__(self, grid: LayoutGrid, area: pygame.Rect, square: int) -> None:
        _keep_freed_arrays()
        self.grid, self.area, self.square = grid, area, square
        self.scale = square / UNIT
        self.detailed = square >= 16  # smaller than this, tufts and pebbles look like dirt
        self.ground, self.north, self.west = grid.layers
        self.xs: Field = (np.arange(area.left, area.right) + 0.5) / self.scale  # in units
        self.ys: Field = (np.arange(area.top, area.bottom) + 0.5) / self.scale
        self.surface = pygame.Surface(area.size, pygame.SRCALPHA)
        self.surface.fill(PAPER)
        self._glazes: list[Field] = []  # those not yet applied, by channel
        self._shadows: list[_Blit] = []
        self._props: list[tuple[float, float, _Blit]] = []

    # Masks: a boolean for every square

    def mask(self, letters: str) -> Mask:
        return mask_of(self.ground, letters)

    def at(self, mask: Mask, x: int, y: int) -> bool:
        return bool(mask[x - self.grid.left, y - self.grid.top])

    def positions(self, mask: Mask, parts: int = 1) -> Iterator[Square]:
        """The marked squares, or parts of squares, from which a stamp could reach this canvas."""
        area, grid = self.area, self.grid
        left = max(grid.left + 1, area.left // self.square - _OVERHANG)
        top = max(grid.top + 1, area.top // self.square - _OVERHANG)
        right, bottom = area.right // self.square + _OVERHANG, area.bottom // self.square + _OVERHANG
        near = mask[
            (left - grid.left) * parts : (right + 1 - grid.left) * parts,
            (top - grid.top) * parts : (bottom + 1 - grid.top) * parts,
        ]
        for x, y in np.argwhere(near).tolist():
            yield x + left * parts, y + top * parts

    # Fields: a number for every pixel

    def everywhere(self) -> Field:
        return np.ones(self.area.size, np.float32, "F")

    def noise(self, size: float, seed: int) -> Field:
        return noise.noise(self.xs / size, self.ys / size, seed)

    def cloud(self, seed: int) -> Field:
        return noise.cloud(self.xs, self.ys, seed)

    def hard_mask(self, mask: Mask, dx: float = 0, dy: float = 0) -> Field:
        """1 on the marked squares, moved by some units, and 0 elsewhere."""
        columns = ((self.xs - dx) // UNIT).astype(int) - self.grid.left
        rows = ((self.ys - dy) // UNIT).astype(int) - self.grid.top
        return np.asarray(mask.astype(np.float32)[columns].T.take(rows, 0).T)

    def soft_mask(self, mask: Mask, radius: float, south: float = 0) -> Field:
        """The marked squares, blurred by a radius in squares, as they are some units south of each pixel."""
        return self._enlarge(blur(self._coarse(mask), radius * _COARSE_POINTS), south)

    def shape(self, mask: Mask, radius: float, level: float) -> Field:
        """The marked squares with their corners smoothed away: positive inside, slimmer at a high level."""
        marked = self._coarse(mask)
        soft = blur(marked, radius * _COARSE_POINTS)
        # Blurring fades a thin line more than a broad patch, so each is cut at a level to suit it.
        typical = blur(soft * marked, radius * _COARSE_POINTS) / (soft + 1e-3)
        return self._enlarge(soft - np.clip(typical, 0.22, 0.66) * level)

    def blot(self, mask: Mask, seed: int) -> Field:
        """The depth inside a ragged blot that covers the marked squares."""
        stray = 0.09 * self.noise(34, seed) + 0.05 * self.cloud(seed)
        return np.asarray((self.soft_mask(mask, 0.34) - 0.38 + stray.clip(-0.22, 0.22)) * 60)

    def depth(self, field: Field) -> Field:
        """About how many units each pixel lies inside the line where a field is 0."""
        dx, dy = np.gradient(field)
        return np.asarray(field / (np.sqrt(dx * dx + dy * dy) * self.scale + 1e-5))

    def inside(self, depth: Field) -> Field:
        return np.clip(depth * self.scale + 0.5, 0, 1)

    def line(self, depth: Field, width: float | Field) -> Field:
        """A line along a depth of 0."""
        pixels = width * self.scale**0.75
        return np.asarray(np.clip(pixels / 2 + 0.5 - abs(depth) * self.scale, 0, np.clip(pixels, 0, 1)))

    def _coarse(self, mask: Mask) -> Field:
        return mask.astype(np.float32).repeat(_COARSE_POINTS, 0).repeat(_COARSE_POINTS, 1)

    def _enlarge(self, coarse: Field, south: float = 0) -> Field:
        us = (self.xs / UNIT - self.grid.left) * _COARSE_POINTS - 0.5
        vs = ((self.ys + south) / UNIT - self.grid.top) * _COARSE_POINTS - 0.5
        return noise.resample(coarse, us, vs)

    # Paint

    def glaze(self, amount: Field, colour: str) -> None:
        """Transparent colour: where the amount is 1, white paper would turn this colour."""
        stains = np.log(rgb(colour) / 255)
        if not self._glazes:
            self._glazes = [amount * stain for stain in stains]
            return
        for channel, stain in zip(self._glazes, stains, strict=True):
            channel += amount * stain

    def wash(self, depth: Field, colour: str, amount: float | Field) -> None:
        """Watercolour over a shape. Pigment gathers at the edge as it dries."""
        if depth.max() * self.scale < -0.5:
            return
        pooled = np.clip(1 - depth / 7, 0, 1) ** 2
        self.glaze(self.inside(depth) * (1 + 0.75 * pooled) * amount, colour)

    def cover(self, amount: Field, colour: str) -> None:
        """Opaque colour, which hides the glazes already applied."""
        self.surface.blit(tinted(amount, colour), (0, 0))

    @contextlib.contextmanager
    def stencilled(self, stencil: Field) -> Iterator[None]:
        """Decals added within the block show only where the stencil is 1."""
        under, self.surface = self.surface, pygame.Surface(self.area.size, pygame.SRCALPHA)
        yield
        self.surface.blit(tinted(stencil, "#ffffff"), (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        under.blit(self.surface, (0, 0))
        self.surface = under

    def draw_grid(self, strength: float) -> None:
        """Draw the grid lines. The lines are shifted half a pixel so as to fall on whole ones."""
        across, down = (self.line((v - 0.5 / self.scale + 32) % UNIT - 32, 1) for v in (self.xs, self.ys))
        self.glaze(outer(np.maximum, across * strength, down * strength), INK)

    def apply_glazes(self) -> None:
        """Apply the glazes so far to the surface. What is stamped next lies on top of them."""
        if self._glazes:
            multiply(self.surface, [np.exp(each, out=each) for each in self._glazes])
        self._glazes = []

    def decal(self, stamp: Stamp, x: float, y: float, variant: int, *details: Hashable) -> None:
        """Stamp something flat on the ground. Its anchor goes at (x, y), in squares."""
        self.surface.fblits(self._blits(stamp, x, y, variant, details))

    def shadow(self, stamp: Stamp, x: float, y: float, variant: int, *details: Hashable) -> None:
        """Stamp a shadow. Two shadows are no darker than one."""
        self._shadows += self._blits(stamp, x, y, variant, details)

    def prop(self, stamp: Stamp, x: float, y: float, variant: int, *details: Hashable) -> None:
        """Stamp something upright, which will hide what stands north of it."""
        self._props += [(y, x, each) for each in self._blits(stamp, x, y, variant, details)]

    def paint_props(self, shadow: str) -> None:
        """Paint the shadows and then the upright props, from back to front."""
        if self._shadows:
            self.glaze(alpha(self._layer(self._shadows)), shadow)
        self.apply_glazes()
        if self._props:
            layer = self._layer([each for _, _, each in sorted(self._props, key=lambda prop: prop[:2])])
            mottle = 0.04 * self.cloud(30) + 0.022 * self.noise(1.6, 5)
            multiply(layer, [1 + mottle * share for share in (1.2, 0.9, 0.8)])
            self.surface.blit(layer, (0, 0))

    def _layer(self, blits: list[_Blit]) -> pygame.Surface:
        layer = pygame.Surface(self.area.size, pygame.SRCALPHA)
        layer.fblits(blits)
        return layer

    def _blits(
        self, stamp: Stamp, x: float, y: float, variant: int, details: tuple[Hashable, ...]
    ) -> list[_Blit]:
        """Empty if the stamp would miss the canvas, since it may be slow to draw."""
        left = math.floor(x * self.square + 0.5) - self.area.left
        top = math.floor(y * self.square + 0.5) - self.area.top
        box = stamp.box(self.square).move(left, top)
        if not box.colliderect((0, 0), self.area.size):
            return []
        return [(stamp.image(self.square, variant, *details)[0], box.topleft)]
