"""Paints a posed paper doll like a lead miniature: lit edges, dark shading and an outline."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pygame

from game.window.art.brush import CREAM, INK, Field, alpha, blur, multiply, svg, tinted
from game.window.art.miniatures import counters
from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.outfit_data import costume
from game.window.art.miniatures.paper_doll import DollLayer, layers
from game.window.art.miniatures.parts import SQUARE
from game.window.art.miniatures.sprite import Sprite

OUTLINE = "#1a110b"
MIN_SCALE = 1.2  # pixels a unit; anything smaller is painted at a multiple of its size and shrunk
FALLEN_SIZE = 0.85  # so that a body does not cover its neighbours' squares
FALLEN_OPACITY = 140
SKETCH_SCALE = 0.4


@dataclass(frozen=True)
class FigureJob:
    """A figure without its base, facing right. `Sprite.unframed` finds its feet."""

    outfit: Outfit
    pose: Pose
    square: int

    @property
    def scale(self) -> float:
        size = costume(self.outfit).unit.size * (FALLEN_SIZE if self.pose is Pose.DOWN else 1)
        return self.square / SQUARE * size

    def paint(self) -> pygame.Surface:
        if counters.is_counter(self.outfit):
            figure = counters.counter(self.outfit, self.pose, self.scale)
        else:
            figure = _painted(layers(self.outfit, self.pose), self.scale)
        finished = _fallen(figure, self.scale) if self.pose is Pose.DOWN else _with_glow(figure, self.scale)
        return finished.framed()

    def sketch(self) -> Sprite:
        """Drawn small and in one go: quick enough for the frame loop."""
        return _sketch(self.outfit, self.pose).scaled(self.scale / SKETCH_SCALE)


@dataclass(frozen=True)
class PortraitJob:
    """Head and shoulders, filling a square picture."""

    outfit: Outfit
    radius: int

    def paint(self) -> pygame.Surface:
        return self._framed(_painted)

    def coarse(self) -> pygame.Surface:
        return self._framed(lambda bust, scale: _sketched(bust).scaled(scale / SKETCH_SCALE))

    def _framed(self, draw: Callable[[list[DollLayer], float], Sprite]) -> pygame.Surface:
        if counters.is_counter(self.outfit):
            return counters.face(self.outfit, 2 * self.radius)
        x, y, reach = costume(self.outfit).portrait
        scale = self.radius / reach
        bust = [layer for layer in layers(self.outfit, Pose.STAND) if layer.slot not in ("weapon", "hand")]
        picture = pygame.Surface((2 * self.radius, 2 * self.radius), pygame.SRCALPHA)
        draw(bust, scale).draw(picture, self.radius - x * scale, self.radius - y * scale)
        return picture


@functools.lru_cache(512)
def _sketch(outfit: Outfit, pose: Pose) -> Sprite:
    if counters.is_counter(outfit):
        return counters.counter(outfit, pose, SKETCH_SCALE)
    figure = _sketched(layers(outfit, pose))
    return _fallen(figure, SKETCH_SCALE) if pose is Pose.DOWN else figure


def _sketched(doll: list[DollLayer]) -> Sprite:
    boxes = [layer.box(SKETCH_SCALE) for layer in doll]
    x, y, w, h = boxes[0].unionall(boxes).inflate(4, 4)
    return Sprite(svg("".join(layer.shapes() for layer in doll), w, h, x, y, SKETCH_SCALE), x, y)


def _painted(doll: list[DollLayer], scale: float) -> Sprite:
    over = math.ceil(MIN_SCALE / scale)
    unit = scale * over
    margin = 2 * math.ceil(5 * unit)  # room for a layer's wash to spread
    boxes = [layer.box(unit).inflate(margin, margin) for layer in doll]
    # The canvas is a whole number of final pixels from the feet, so poses line up with each other.
    whole = boxes[0].unionall(boxes[1:]).inflate(margin, margin)
    x, y, w, h = whole.x // over, whole.y // over, whole.w // over + 2, whole.h // over + 2
    canvas = pygame.Surface((w * over, h * over), pygame.SRCALPHA)

    for layer, box in zip(doll, boxes, strict=True):
        picture = svg(layer.shapes(), box.w, box.h, box.x, box.y, unit)
        _add_layer(picture, canvas.subsurface(box.move(-x * over, -y * over)), unit)

    inked = tinted(_soften(alpha(canvas), 1.1 * unit) * 5, OUTLINE)
    inked.blit(canvas, (0, 0))
    return Sprite(pygame.transform.smoothscale(inked, (w, h)), x, y)


def _add_layer(picture: pygame.Surface, beneath: pygame.Surface, unit: float) -> None:
    """Light a layer's edges from the top left, shade what it overhangs, and put it in place."""
    soft = blur(alpha(picture), 2.5 * unit)
    across, down = np.gradient(soft)
    multiply(picture, np.asarray(1.02 + (across * 0.8 + down) * unit * 2.6))
    multiply(beneath, 1 - 0.42 * np.roll(soft, round(2 * unit), 1))
    beneath.blit(picture, (0, 0))


def _soften(mask: Field, radius: float) -> Field:
    """A blur whose radius need not be whole, so that the outline is as heavy at every zoom."""
    whole, fraction = int(radius), radius % 1
    return blur(mask, whole) * (1 - fraction) + blur(mask, whole + 1) * fraction


def _with_glow(figure: Sprite, scale: float) -> Sprite:
    """A faint glow separates a figure from busy ground. It fades out above the base."""
    glow = blur(alpha(figure.picture), 2.8 * scale).clip(0, 0.4) * 1.7
    height = -(np.arange(glow.shape[1]) + figure.y) / scale
    picture = tinted(glow * ((height - 14) / 14).clip(0, 1), CREAM)
    picture.blit(figure.picture, (0, 0))
    return Sprite(picture, figure.x, figure.y).cropped()


def _fallen(figure: Sprite, scale: float) -> Sprite:
    """Grey, faint and lying on its shadow, so that the living figures stand out."""
    pixels = pygame.surfarray.pixels3d(figure.picture)
    pixels[:] = pixels * 0.3 + pixels.mean(axis=2, keepdims=True) * 0.52 + (34, 30, 24)
    del pixels  # which unlocks the surface
    shadow = np.roll(blur(alpha(figure.picture), 2.5 * scale), round(3 * scale), 1)
    picture = tinted(shadow * 0.5, INK)
    picture.blit(figure.picture, (0, 0))
    picture.fill((255, 255, 255, FALLEN_OPACITY), special_flags=pygame.BLEND_RGBA_MULT)
    return Sprite(picture, figure.x, figure.y).cropped()
