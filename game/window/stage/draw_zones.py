"""Drawing areas on the mat, a square at a time. They go under the figures, which so stay readable."""

import math
from collections.abc import Iterable
from functools import lru_cache
from random import Random

import esper
import pygame

from game.board.layout import Square
from game.window.art.brush import INK, Point, box, mix, path, svg
from game.window.stage.camera import Camera
from game.window.stage.components import Life, Patch, Wash
from game.window.stage.effect_data import repertoire
from game.window.stage.spell_sprites import glyph, put

Edges = tuple[bool, ...]  # which of a square's sides are the area's: left, top, right and bottom
_WASH_OPACITY = 0.42


def draw_patches(screen: pygame.Surface, camera: Camera, patches: Iterable[Patch], clock: float) -> None:
    for patch in patches:
        carpet, fade = repertoire().carpet(patch.show), 1 - patch.shown
        flood(screen, camera, patch.squares, carpet.colour, carpet.opacity, fade)
        for (x, y), whim in _strewn(patch.squares, carpet.nth):
            pixel = camera.pixel((x + carpet.drift * math.sin(clock * 1.2 + whim * math.tau), y))
            angle = int(whim * 4) * 10 * carpet.turned
            put(screen, glyph(carpet.glyph, carpet.ink, camera.square * carpet.size, angle), pixel, fade)


def draw_washes(screen: pygame.Surface, camera: Camera) -> None:
    """The stage's world must be the current one."""
    for _, (life, wash) in esper.get_components(Life, Wash):
        if life.age > 0:
            flood(screen, camera, wash.squares, wash.colour, _WASH_OPACITY, life.spent**2)


def flood(
    screen: pygame.Surface,
    camera: Camera,
    squares: tuple[Square, ...],
    colour: str,
    opacity: float,
    fade: float,
) -> None:
    for edges, alike in _by_edges(squares).items():
        tile = _tile(colour, opacity, edges, camera.square)
        tile.set_alpha(round(255 * (1 - fade)))
        screen.blits([(tile, camera.pixel(square)) for square in alike], doreturn=False)


@lru_cache(maxsize=64)
def _by_edges(squares: tuple[Square, ...]) -> dict[Edges, list[Square]]:
    inside = set(squares)
    groups: dict[Edges, list[Square]] = {}
    for x, y in inside:
        edges = tuple(each not in inside for each in ((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)))
        groups.setdefault(edges, []).append((x, y))
    return groups


@lru_cache(maxsize=64)
def _strewn(squares: tuple[Square, ...], nth: int) -> list[tuple[Point, float]]:
    """Where the glyphs lie, from back to front, each with a chance number of its own."""
    chance = Random(0)
    return [
        ((x + chance.uniform(0.38, 0.62), y + chance.uniform(0.38, 0.62)), chance.random())
        for x, y in sorted(squares, key=lambda square: square[::-1])
        if (x + y) % nth == 0
    ]


@lru_cache(maxsize=256)
def _tile(colour: str, opacity: float, edges: Edges, square: int) -> pygame.Surface:
    """Part of a rounded box, which runs off the tile on the sides where the area goes on."""
    left, top, right, bottom = (1 if edge else -32 for edge in edges)
    shape = box(left, top, 64 - left - right, 64 - top - bottom, 22)
    body = path(shape, colour, a=opacity) + path(shape, line=mix(colour, INK, 0.35), w=2, a=0.8)
    return svg(body, square, square, scale=square / 64)
