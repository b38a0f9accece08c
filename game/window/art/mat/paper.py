"""Parchment, its worn edge, and the table that it lies on."""

import math
from dataclasses import dataclass

import numpy as np
import pygame

from game.window.art.brush import INK, PAPER, Field, multiply, outer, rgb, tinted
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.noise import cloud, noise, speckle
from game.window.art.mat.stamps import UNIT

MARGIN = 0.6  # squares of bare parchment and shadow around the map
_BARE = 24  # units of that margin which are parchment
_PLANK = 146  # pixels
_COARSE_STEP = 6  # pixels that are painted as one, each way


def sheet_area(map_size: tuple[int, int], square: int) -> pygame.Rect:
    """The pixels that a mat covers, measured from the top left of its map."""
    margin = math.ceil(MARGIN * square)
    return pygame.Rect(0, 0, map_size[0] * square, map_size[1] * square).inflate(2 * margin, 2 * margin)


def parchment_area(map_size: tuple[int, int], square: float) -> pygame.Rect:
    """The same, inside the ragged edge and without the shadow."""
    margin = int((_BARE - 3) / UNIT * square)
    return pygame.Rect((0, 0), [round(side * square) for side in map_size]).inflate(2 * margin, 2 * margin)


def finish(canvas: Canvas) -> pygame.Surface:
    """Give a painting the paper's grain and, where it meets the map's edge, a border."""
    width, height = (side * UNIT for side in canvas.grid.map_size)
    xs, ys = canvas.xs, canvas.ys
    if _depth_in_box(xs[[0, -1]], ys[[0, -1]], width, height, 9).min() > 9:
        _grain(canvas.surface, xs, ys, canvas.scale)
        opaque = pygame.Surface(canvas.area.size, depth=32)
        opaque.blit(canvas.surface, (0, 0))
        return opaque
    depth = _depth_in_box(xs, ys, width, height, 9)
    canvas.surface.blit(tinted(canvas.inside(-depth), PAPER), (0, 0))
    border = canvas.line(depth + 0.6, 2.1) * 0.92 + canvas.line(depth + 5.5, 0.9) * 0.6
    canvas.surface.blit(tinted(border, INK), (0, 0))
    _grain(canvas.surface, xs, ys, canvas.scale)
    edge = _depth_in_box(xs + _BARE, ys + _BARE, width + 2 * _BARE, height + 2 * _BARE, 9)
    shadow = _depth_in_box(xs + _BARE - 1, ys + _BARE - 3, width + 2 * _BARE, height + 2 * _BARE, 9)
    return _worn(canvas.surface, xs, ys, canvas.scale, edge, shadow, _BARE + 8)


def _depth_in_box(xs: Field, ys: Field, width: float, height: float, radius: float) -> Field:
    """How far each point lies inside a rounded rectangle whose top left is (0, 0)."""
    dx, dy = abs(xs - width / 2) - width / 2 + radius, abs(ys - height / 2) - height / 2 + radius
    outside = np.sqrt(outer(np.add, dx.clip(0) ** 2, dy.clip(0) ** 2))
    return np.asarray(radius - outside - outer(np.maximum, dx.clip(max=0), dy.clip(max=0)))


def _grain(sheet: pygame.Surface, xs: Field, ys: Field, scale: float) -> None:
    fine = speckle(math.floor(xs[0] * scale), math.floor(ys[0] * scale), len(xs), len(ys))
    grain = 0.013 * cloud(xs, ys, 1) + 0.012 * fine
    multiply(sheet, [1 + grain * share for share in (0.8, 1, 1.5)])


def _worn(
    sheet: pygame.Surface, xs: Field, ys: Field, scale: float, edge: Field, shadow: Field, band: float
) -> pygame.Surface:
    """Make a sheet's edge ragged, brown it over the width `band`, and add its shadow."""
    blotches = cloud(xs, ys, 7)
    nicks = (noise(xs / 7, ys / 7, 3) - 1.3).clip(0) * 2.2
    ragged = edge - 1.5 + 0.9 * blotches + 0.4 * noise(xs / 3, ys / 3, 4) - nicks
    near = (1 - edge / band).clip(0, 1)
    brown = near * np.sqrt(near) * (0.37 + 0.07 * blotches)
    brown = brown + (1 - ragged / 4).clip(0, 1) * 0.22
    multiply(sheet, [1 - brown * share for share in (0.5, 0.72, 1)])
    pygame.surfarray.pixels_alpha(sheet)[:] = np.clip(ragged * scale + 0.5, 0, 1) * 255
    result = tinted(np.clip((shadow + 11) / 15, 0, 1) ** 2 * 0.9, "#080402")
    result.blit(sheet, (0, 0))
    pygame.surfarray.pixels_alpha(result)[ragged * scale > 1] = 255  # blending can leave it one short
    return result


@dataclass(frozen=True, slots=True)
class ParchmentJob:
    """A blank sheet. The outermost dozen pixels of the picture are its shadow."""

    size: tuple[int, int]

    def paint(self) -> pygame.Surface:
        return self._painted(1)

    def coarse(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._painted(_COARSE_STEP), self.size)

    def _painted(self, step: int) -> pygame.Surface:
        width, height = self.size
        xs, ys = _pixel_middles(self.size, step)
        sheet = pygame.Surface((len(xs), len(ys)), pygame.SRCALPHA)
        sheet.fill(PAPER)
        _grain(sheet, xs, ys, 1 / step)
        edge = _depth_in_box(xs - 10, ys - 8, width - 22, height - 22, 9)
        shadow = _depth_in_box(xs - 11, ys - 11, width - 22, height - 22, 9)
        return _worn(sheet, xs, ys, 1 / step, edge, shadow, min(56, min(self.size) / 4))


@dataclass(frozen=True, slots=True)
class TableJob:
    """Dark planks under a lamp."""

    size: tuple[int, int]

    def paint(self) -> pygame.Surface:
        return self._painted(1)

    def coarse(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._painted(_COARSE_STEP), self.size)

    def _painted(self, step: int) -> pygame.Surface:
        xs, ys = _pixel_middles(self.size, step)
        across, down = ((xs / self.size[0] - 0.5) / 0.56) ** 2, ((ys / self.size[1] - 0.45) / 0.85) ** 2
        table = pygame.Surface((len(xs), len(ys)), depth=32)
        shades = (np.arange(256)[:, None] / 128 * rgb("#442a19")).astype(np.uint32)
        packed = shades @ (1 << np.array(table.get_shifts()[:3], np.uint32))
        for plank in range(int(ys[-1] // _PLANK) + 1):
            rows = slice(*np.searchsorted(ys, (plank * _PLANK, (plank + 1) * _PLANK)))
            lamp = outer(np.subtract, 128 * (1.32 - 0.6 * across), 128 * 0.6 * down[rows])
            tone = _plank(xs, ys[rows] % _PLANK, plank, step) * lamp
            pygame.surfarray.pixels2d(table).T[rows] = packed.take(tone.T.astype(np.uint8))
        return table


def _pixel_middles(size: tuple[int, int], step: int) -> tuple[Field, Field]:
    xs, ys = ((np.arange(math.ceil(side / step)) + 0.5) * step for side in size)
    return xs, ys


def _plank(xs: Field, ys: Field, seed: int, step: int) -> Field:
    rings = np.sin(ys.astype(np.float32) / 2.2 + 6 * noise(xs / 330, ys / 48, seed)).clip(0)
    fibres = 0.055 * noise(xs / 70, ys / 1.1, seed + 1) + 0.06 * noise(xs / 380, ys / 7, seed + 2)
    tone = 1 + 0.08 * math.sin(seed * 2.4) + fibres - 0.11 * rings * rings * rings
    tone[:, ys < max(2, step)] *= 0.35 if step == 1 else 0.7  # the gap between planks
    tone[:, ys == 2.5] *= 1.25  # and the light on its lip
    tone[:, ys > _PLANK - 2] *= 0.8
    return np.asarray(tone)
