"""Flat counters that stay inside their squares. Each sprite is placed from the top left of its square."""

import functools
import math

import pygame

from game.window.art.brush import GOLD, Point, mix, path, svg
from game.window.art.miniatures.bases import EDGE, POINTER, SIDE_STYLES
from game.window.art.miniatures.sprite import Sprite

_MIDDLE = (50, 44)  # in a square of 100; high enough to leave room for a gauge
_RADIUS, _WINDOW = 38, 30
_SMALL = 20  # pixels, under which the rim is too thin to show the side by itself


def _picture(shapes: str, size: int) -> pygame.Surface:
    return svg(
        f'<g transform="translate({_MIDDLE[0]} {_MIDDLE[1]})">{shapes}</g>', size, size, scale=size / 100
    )


def _middle(size: int) -> Point:
    return _MIDDLE[0] * size / 100, _MIDDLE[1] * size / 100


@functools.lru_cache(64)
def _blank(side: int, size: int, leader: bool) -> tuple[pygame.Surface, pygame.Surface]:
    """The token without its portrait, and the part of it that the portrait may cover."""
    style = SIDE_STYLES[side % len(SIDE_STYLES)]
    rim, window = style.outline(_RADIUS), style.outline(_WINDOW)
    shapes = path(rim, EDGE, EDGE, 11) + path(rim, GOLD, GOLD, 7) if leader else path(rim, EDGE, EDGE, 7)
    shapes += path(rim, style.colour, EDGE if leader else "none", 2)
    shapes += path(window, mix(style.colour, "#efeadc", 0.75 if size >= _SMALL else 0.2))
    return _picture(shapes, size), _picture(path(window, "#ffffff"), size)


@functools.lru_cache(512)
def token(portrait: pygame.Surface, side: int, size: int, leader: bool, flip: bool, lying: bool) -> Sprite:
    """A portrait in the side's shape and colour. A leader's has a gold rim."""
    blank, window = _blank(side, size, leader)
    picture = blank.copy()
    width = round(size * _WINDOW * 0.0225)
    face = pygame.transform.rotate(pygame.transform.smoothscale(portrait, (width, width)), 90 * lying)
    inside = pygame.Surface(picture.size, pygame.SRCALPHA)
    inside.blit(pygame.transform.flip(face, flip, False), face.get_rect(center=_middle(size)))
    inside.blit(window, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(inside, (0, 0))
    return Sprite(picture, 0, 0)


@functools.lru_cache(128)
def pointer(size: int, facing: int) -> Sprite:
    """An arrowhead on the token's rim. `facing` counts eighths of a turn clockwise from east."""
    angle = facing * math.tau / 8
    tip = 48 if facing % 4 != 2 else 41  # above and below, the square's edge and the gauge are nearer
    arrow = path(f"M{tip} 0l-18-14v28z", POINTER, EDGE, 4)
    return Sprite(
        _picture(f'<g transform="rotate({math.degrees(angle):.0f})">{arrow}</g>', size), 0, 0
    ).cropped()


@functools.lru_cache(32)
def fallen(side: int, size: int) -> Sprite:
    """A faint cross in the side's colour."""
    cross, colour = "M-17-11l34 34M17-11l-34 34", SIDE_STYLES[side % len(SIDE_STYLES)].colour
    shapes = path(cross, line=EDGE, w=13, a=0.3) + path(cross, line=mix(colour, "#8a8478", 0.4), w=8, a=0.7)
    return Sprite(_picture(shapes, size), 0, 0).cropped()
