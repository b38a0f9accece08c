"""What shows a figure's side: its base, the pointer on the base's rim, and the frame of its chip.

Each side has a shape as well as a colour, for players who cannot tell the colours apart.
"""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import pygame

from game.window.art.brush import BLUE, INK, ORANGE, Point, mix, ngon, oval, path, poly, svg
from game.window.art.miniatures.parts import SQUARE, drawing, recolour
from game.window.art.miniatures.sprite import Sprite

EDGE = "#120c08"
POINTER = "#ffe866"  # brighter than anything a figure wears
CHIP_MARGIN = 8


@dataclass(frozen=True)
class SideStyle:
    colour: str
    description: str
    base: str
    outline: Callable[[float], str]  # a chip's shape, given its radius


def _square(radius: float) -> str:
    return poly(ngon(0, 0, radius * 1.3, 4, turn=math.pi / 4))


def _scalloped(radius: float) -> str:
    corners = ngon(0, 0, radius * 0.96, 10)
    arcs = "".join(f"A{radius * 0.38:.1f} {radius * 0.38:.1f} 0 0 1 {x:.1f} {y:.1f}" for x, y in corners)
    return poly(corners[-1:], close=False) + arcs + "z"


# The third is much darker than the first two and the fourth much paler, for colour-blind players.
SIDE_STYLES = (
    SideStyle(BLUE, "round blue", "base_round", lambda radius: oval(0, 0, radius)),
    SideStyle(ORANGE, "six-sided orange", "base_hex", lambda radius: poly(ngon(0, 0, radius * 1.1))),
    SideStyle("#8f2450", "square crimson", "base_square", _square),
    SideStyle("#9fe0cf", "scalloped green", "base_scalloped", _scalloped),
)


def _side_style(side: int) -> SideStyle:
    return SIDE_STYLES[side % len(SIDE_STYLES)]


def _around_feet(shapes: str, width: int, box: tuple[int, int, int, int]) -> Sprite:
    scale = width / SQUARE
    x, y, w, h = (math.floor(side * scale) for side in box)
    return Sprite(svg(shapes, w + 2, h + 2, x, y, scale), x, y)


@functools.lru_cache(128)
def base(side: int, width: int) -> Sprite:
    """A base that suits a square of this width."""
    style = _side_style(side)
    return _around_feet(recolour(drawing(style.base), {"side": style.colour}), width, (-42, -21, 84, 46))


@functools.lru_cache(64)
def base_shadow(width: int) -> Sprite:
    # Faint ovals, one inside another, make a soft edge without the cost of a blur.
    rings = "".join(path(oval(3.5, 6.5, 43 - i * 0.7, 25 - i * 0.65), INK, a=0.045) for i in range(14))
    return _around_feet(rings, width, (-41, -20, 89, 53))


@functools.lru_cache(256)
def pointer(width: int, facing: int) -> Sprite:
    """An arrowhead on the rim. The rim is seen at a slant, but the arrowhead is not, so it stays legible."""
    angle = facing * math.tau / 8
    cos, sin = math.cos(angle), math.sin(angle)
    # Kept low at the far corners, clear of a beast's head, and high at the near rim, clear of the gauge.
    rim: Point = (cos * 42, -16 if facing == 6 else -3)
    heading = math.degrees(math.atan2(sin * 0.8, cos))
    arrow = "M13 0L-9-9.5-4 0-9 9.5z"
    shapes = path(arrow, EDGE, EDGE, 6) + path(arrow, POINTER, POINTER, 1)
    placed = f'<g transform="translate({rim[0]:.1f} {rim[1]:.1f}) rotate({heading:.0f})">{shapes}</g>'
    return _around_feet(placed, width, (round(rim[0]) - 18, round(rim[1]) - 18, 36, 36))


def chip(side: int, radius: int, portrait: pygame.Surface | None) -> pygame.Surface:
    """A token in the side's shape, in the middle of its surface. It is dark if it has no portrait."""
    style = _side_style(side)
    centre = round(radius * 1.1) + CHIP_MARGIN

    def picture(shapes: str) -> pygame.Surface:
        return svg(shapes, 2 * centre, 2 * centre, -centre, -centre)

    shape = style.outline(radius)
    ground = mix(style.colour, "#efeadc" if portrait else EDGE, 0.76)
    shadow = f'<g transform="translate(0 2)">{path(shape, "#000000", "#000000", 5, 0.4)}</g>'
    token = picture(shadow + path(shape, ground))
    if portrait:
        window = picture(path(shape, "#ffffff"))
        face = pygame.Surface(window.get_size(), pygame.SRCALPHA)
        face.blit(portrait, portrait.get_rect(center=(centre, centre)))
        face.blit(window, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        token.blit(face, (0, 0))
    rim = min(3, radius / 5)
    bright = mix(style.colour, "#ffffff", 0.12)
    token.blit(picture(path(shape, line=EDGE, w=rim + 2.5) + path(shape, line=bright, w=rim)), (0, 0))
    return token
