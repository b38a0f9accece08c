"""Parchment, its worn edge, and the table that it lies on."""

import math
from dataclasses import dataclass

import numpy as np
import pygame

from game.window.art.brush import INK, PAPER, Field, multiply, rgb, tinted
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.noise import cloud, noise
from game.window.art.mat.stamps import UNIT

MARGIN = 0.6  # squares of bare parchment and shadow around the map
_BARE = 24  # units of that margin which are parchment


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
    depth = _depth_in_box(xs, ys, width, height, 9)
    if depth.min() > 9:
        _grain(canvas.surface, xs, ys, canvas.scale)
        opaque = pygame.Surface(canvas.area.size, depth=32)
        opaque.blit(canvas.surface, (0, 0))
        return opaque
    canvas.surface.blit(tinted(canvas.inside(-depth), PAPER), (0, 0))
    border = canvas.line(depth + 0.6, 2.1) * 0.92 + canvas.line(depth + 5.5, 0.9) * 0.6
    canvas.surface.blit(tinted(border, INK), (0, 0))
    _grain(canvas.surface, xs, ys, canvas.scale)
    edge = _depth_in_box(xs + _BARE, ys + _BARE, width + 2 * _BARE, height + 2 * _BARE, 9)
    shadow = _depth_in_box(xs + _BARE - 1, ys + _BARE - 3, width + 2 * _BARE, height + 2 * _BARE, 9)
    return _worn(canvas.surface, xs, ys, canvas.scale, edge, shadow, _BARE + 8)


def _depth_in_box(xs: Field, ys: Field, width: float, height: float, radius: float) -> Field:
    """How far each point lies inside a rounded rectangle whose top left is (0, 0)."""
    dx = (abs(xs - width / 2) - width / 2 + radius).astype(np.float32)[:, None]
    dy = (abs(ys - height / 2) - height / 2 + radius).astype(np.float32)[None, :]
    return np.asarray(radius - np.hypot(dx.clip(0), dy.clip(0)) - np.maximum(dx, dy).clip(max=0))


def _grain(sheet: pygame.Surface, xs: Field, ys: Field, scale: float) -> None:
    fine = noise(xs * scale * 1.5, ys * scale * 1.1, 2)  # a pixel or so across at any zoom
    grain = 0.013 * cloud(xs, ys, 1) + 0.012 * fine
    multiply(sheet, 1 + np.stack([grain * 0.8, grain, grain * 1.5], 2))


def _worn(
    sheet: pygame.Surface, xs: Field, ys: Field, scale: float, edge: Field, shadow: Field, band: float
) -> pygame.Surface:
    """Make a sheet's edge ragged, brown it over the width `band`, and add its shadow."""
    blotches = cloud(xs, ys, 7)
    nicks = (noise(xs / 7, ys / 7, 3) - 1.3).clip(0) * 2.2
    ragged = edge - 1.5 + 0.9 * blotches + 0.4 * noise(xs / 3, ys / 3, 4) - nicks
    brown = (1 - edge / band).clip(0, 1) ** 1.4 * (0.36 + 0.07 * blotches)
    brown = brown + (1 - ragged / 4).clip(0, 1) * 0.22
    multiply(sheet, 1 - np.stack([brown * 0.5, brown * 0.72, brown], 2))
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
        width, height = self.size
        xs, ys = np.arange(width) + 0.5, np.arange(height) + 0.5
        sheet = pygame.Surface(self.size, pygame.SRCALPHA)
        sheet.fill(PAPER)
        _grain(sheet, xs, ys, 1)
        edge = _depth_in_box(xs - 10, ys - 8, width - 22, height - 22, 9)
        shadow = _depth_in_box(xs - 11, ys - 11, width - 22, height - 22, 9)
        return _worn(sheet, xs, ys, 1, edge, shadow, min(56, min(self.size) / 4))


@dataclass(frozen=True, slots=True)
class TableJob:
    """Dark planks under a lamp."""

    size: tuple[int, int]

    def paint(self) -> pygame.Surface:
        width, height = self.size
        xs, ys = np.arange(width) + 0.5, np.arange(height) + 0.5
        plank = 146
        tone = np.concatenate([_plank(xs, plank, n) for n in range(height // plank + 1)], 1)[:, :height]
        from_lamp = (((xs / width - 0.5) / 0.56) ** 2)[:, None] + ((ys / height - 0.45) / 0.85) ** 2
        tone *= 1.32 - 0.6 * from_lamp
        table = pygame.Surface(self.size, depth=32)
        pixels = pygame.surfarray.pixels3d(table)
        for channel, level in enumerate(rgb("#442a19")):
            pixels[..., channel] = np.clip(tone * level, 0, 255)
        del pixels  # the array locks the surface
        return table


def _plank(xs: Field, breadth: int, seed: int) -> Field:
    ys = np.arange(breadth) + 0.5
    rings = np.sin(ys.astype(np.float32) / 2.2 + 6 * noise(xs / 330, ys / 48, seed))
    fibres = 0.055 * noise(xs / 70, ys / 1.1, seed + 1) + 0.06 * noise(xs / 380, ys / 7, seed + 2)
    tone = 1 + 0.08 * math.sin(seed * 2.4) + fibres - 0.11 * rings.clip(0) ** 3
    tone[:, :2] *= 0.35  # the gap between planks
    tone[:, 2] *= 1.25  # and the light on its lip
    tone[:, -2:] *= 0.8
    return np.asarray(tone)
