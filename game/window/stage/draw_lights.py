"""Braziers and camp fires on the mat, and the flames that figures carry."""

import math
from collections.abc import Iterable

import pygame

from game.board.layout import Ground, Layout, Light
from game.window.art.brush import INK, Point, oval, path
from game.window.gui import icons
from game.window.stage.camera import Camera
from game.window.stage.spell_sprites import blit_centred

_GLOW_COLOUR = "#ffc860"
# Drawn for a square of 64.
_BRAZIER = (
    path(oval(20, 33, 14, 5), INK, a=0.3)
    + path("M12 20l-4 13M28 20l4 13M20 22v13", line=INK, w=2.6)
    + path("M6 13q2 11 14 11t14-11z", "#4a4540", INK, 1.8)
    + path(oval(20, 13, 14, 4.5), "#c2451c", INK, 1.8)
)
_STONE_ANGLES = [n * math.tau / 11 for n in range(11)]
_STONES = [(30 + 21 * math.sin(angle), 22 - 12.5 * math.cos(angle)) for angle in _STONE_ANGLES]
_LOGS = "M17 27L41 16M43 27L19 16M30 30V15"
_CAMP_FIRE = (
    path(oval(30, 24, 29, 18), INK, a=0.22)
    + path(oval(30, 22, 20, 12), "#3a2c26")
    + path(oval(30, 22, 13, 7.5), "#c2451c")
    + "".join(
        path(oval(x, y, 5.8, 4.6), "#8c8478", INK, 1.3) + path(oval(x - 0.8, y - 1.3, 3.6, 2.2), "#d4c8ac")
        for x, y in sorted(_STONES, key=lambda stone: stone[1])
    )
    + path(_LOGS, line=INK, w=7)
    + path(_LOGS, line="#8a5c34", w=4.2)
)
_FLAME = path("M10 1q2 6 6 10q5 12-6 14Q-1 23 4 12q1 3 3 3q-1-8 3-14z", "#ff9a2a", "#8a2c10", 1.2)
_FLAME += path("M10 13q6 6 0 10q-5-3 0-10z", "#fff0a8")


def draw_flame(screen: pygame.Surface, camera: Camera, at: Point, clock: float, size: float = 1) -> None:
    _draw_glow(screen, camera, at, clock, size)
    _draw_bare_flame(screen, camera, at, clock, size)


def _flicker(at: Point, clock: float) -> float:
    return math.sin(clock * 9 + at[0] * 3) * math.sin(clock * 5.3 + at[1])


def _draw_glow(screen: pygame.Surface, camera: Camera, at: Point, clock: float, size: float) -> None:
    glow = icons.glow(_GLOW_COLOUR, round(camera.square * size))
    blit_centred(screen, glow, camera.pixel(at), 0.6 + 0.06 * _flicker(at, clock))


def _draw_bare_flame(screen: pygame.Surface, camera: Camera, at: Point, clock: float, size: float) -> None:
    flame = icons.from_svg(_FLAME, 20, 26, camera.square / 64 * size)
    blit_centred(screen, flame, camera.pixel((at[0], at[1] + 0.012 * _flicker(at, clock))))


def draw_braziers(
    screen: pygame.Surface, camera: Camera, lights: Iterable[Light], clock: float, layout: Layout
) -> None:
    """A light on open ground outside a dungeon is drawn as a camp fire."""
    near, scale = camera.viewport.inflate(2 * camera.square, 2 * camera.square), camera.square / 64
    for x, y in (light.at for light in lights if near.collidepoint(camera.pixel(light.at))):
        if layout.theme != "dungeon" and layout.ground((x, y)) == Ground.OPEN:
            _draw_glow(screen, camera, (x + 0.5, y + 0.55), clock, 1.7)
            blit_centred(screen, icons.from_svg(_CAMP_FIRE, 60, 44, scale), camera.pixel((x + 0.5, y + 0.62)))
            for dx, dy, size in ((0.37, 0.45, 0.75), (0.63, 0.43, 0.85), (0.5, 0.36, 1.3)):
                _draw_bare_flame(screen, camera, (x + dx, y + dy), clock + 5 * dx, size)
        else:
            blit_centred(screen, icons.from_svg(_BRAZIER, 40, 40, scale), camera.pixel((x + 0.5, y + 0.55)))
            draw_flame(screen, camera, (x + 0.5, y + 0.28), clock)
