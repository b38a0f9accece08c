"""Draws zones and spell areas a square at a time, under the figures so that those stay readable."""

import math
from collections.abc import Iterable
from functools import lru_cache
from random import Random

import esper
import pygame

from game.board.layout import Square
from game.window.art.brush import INK, Point, box, mix, path, svg
from game.window.stage.camera import Camera
from game.window.stage.components import AreaFlash, Lifetime, ZoneOverlay
from game.window.stage.effect_data import effect_data
from game.window.stage.spell_sprites import blit_centred, glyph

Edges = tuple[bool, ...]  # whether each side of a square is on the area's border: left, top, right, bottom
_FLASH_OPACITY = 0.42


def draw_overlays(screen: pygame.Surface, camera: Camera, zones: Iterable[ZoneOverlay], clock: float) -> None:
    for zone in zones:
        style, fade = effect_data().zone_style(zone.show), 1 - zone.opacity
        fill_area(screen, camera, zone.squares, style.colour, style.opacity, fade)
        size = camera.square * style.size
        for (x, y), phase in _scatter(zone.squares, style.nth):
            pixel = camera.pixel((x + style.drift * math.sin(clock * 1.2 + phase * math.tau), y))
            angle = int(phase * 4) * 10 * style.turned
            blit_centred(screen, glyph(style.glyph, style.ink, size, angle), pixel, fade)


def draw_flashes(screen: pygame.Surface, camera: Camera) -> None:
    """The stage's world must be the current one."""
    for _, (life, flash) in esper.get_components(Lifetime, AreaFlash):
        if life.age > 0:
            fill_area(screen, camera, flash.squares, flash.colour, _FLASH_OPACITY, life.progress**2)


def fill_area(
    screen: pygame.Surface, camera: Camera, area: tuple[Square, ...], colour: str, opacity: float, fade: float
) -> None:
    for edges, group in _group_by_edges(area).items():
        tile = _tile(colour, opacity, edges, camera.square)
        tile.set_alpha(round(255 * (1 - fade)))
        screen.blits([(tile, camera.pixel(square)) for square in group], doreturn=False)


@lru_cache(maxsize=64)
def _group_by_edges(squares: tuple[Square, ...]) -> dict[Edges, list[Square]]:
    inside = set(squares)
    groups: dict[Edges, list[Square]] = {}
    for x, y in inside:
        edges = tuple(each not in inside for each in ((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)))
        groups.setdefault(edges, []).append((x, y))
    return groups


@lru_cache(maxsize=64)
def _scatter(squares: tuple[Square, ...], nth: int) -> list[tuple[Point, float]]:
    """The glyphs' positions from back to front, each with a random number for its phase and angle."""
    rng = Random(0)
    return [
        ((x + rng.uniform(0.38, 0.62), y + rng.uniform(0.38, 0.62)), rng.random())
        for x, y in sorted(squares, key=lambda square: square[::-1])
        if (x + y) % nth == 0
    ]


@lru_cache(maxsize=256)
def _tile(colour: str, opacity: float, edges: Edges, square: int) -> pygame.Surface:
    """Part of a rounded box, which runs off the tile on the sides where the area continues."""
    left, top, right, bottom = (1 if edge else -32 for edge in edges)
    shape = box(left, top, 64 - left - right, 64 - top - bottom, 22)
    body = path(shape, colour, a=opacity) + path(shape, line=mix(colour, INK, 0.35), w=2, a=0.8)
    return svg(body, square, square, scale=square / 64)
