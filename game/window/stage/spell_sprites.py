"""The sprites of spell effects. Sizes and angles are rounded to steps, so that few need painting."""

import math
from functools import lru_cache

import pygame

from game.window.art.brush import INK, PANEL, Point, mix, oval, path, svg
from game.window.gui import icons
from game.window.stage.effect_data import GLOW, effect_data

FLAT = 0.55  # how a circle on the mat is foreshortened, as the bases are
_SIZE_STEP, _ANGLE_STEP = 1.12, 10
_BOX, _FRAME = 24, 30  # a glyph's own box, and one with room for its outline and its rotation


def glyph(
    name: str, colour: str, pixels: float, angle: float = 0, flat: bool = False, core: str | None = None
) -> pygame.Surface:
    """`angle` is in degrees clockwise."""
    size = round(_SIZE_STEP ** round(math.log(max(4, pixels), _SIZE_STEP)))
    if name == GLOW:
        return icons.glow(colour, size // 2)
    return _render_glyph(name, colour, size, round(angle / _ANGLE_STEP) * _ANGLE_STEP % 360, flat, core)


def blit_centred(screen: pygame.Surface, picture: pygame.Surface, pixel: Point, fade: float = 0) -> None:
    picture.set_alpha(round(255 * (1 - fade)))
    screen.blit(picture, (pixel[0] - picture.width // 2, pixel[1] - picture.height // 2))


@lru_cache(maxsize=128)
def badge(name: str, colour: str, size: int) -> pygame.Surface:
    style, outline = effect_data().glyph(name)
    sign = _filled(outline, PANEL) if style == "solid" else path(outline, line=PANEL, w=3)
    disc = path(oval(18, 18, 17.8), INK) + path(oval(18, 18, 15.6), mix(colour, "#ffffff", 0.2))
    return svg(f'{disc}<g transform="translate(7.2 7.2) scale(.9)">{sign}</g>', size, size, scale=size / 36)


@lru_cache(maxsize=1024)
def _render_glyph(
    name: str, colour: str, size: int, angle: int, flat: bool, core: str | None
) -> pygame.Surface:
    squash, side = FLAT if flat else 1, math.ceil(size * _FRAME / _BOX)
    placed = f"scale(1 {squash}) translate({_FRAME / 2} {_FRAME / 2}) rotate({angle}) translate(-12 -12)"
    body = f'<g transform="{placed}">{_glyph_svg(name, colour, size, core)}</g>'
    return svg(body, side, math.ceil(side * squash), scale=size / _BOX)


def _glyph_svg(name: str, colour: str, size: int, core: str | None) -> str:
    style, outline = effect_data().glyph(name)
    dark, light = mix(colour, INK, 0.7), core or mix(colour, "#ffffff", 0.55)
    pen = (_BOX / size) ** 0.65  # lines widen more slowly than the glyph grows
    if style == "stroked":
        return path(outline, line=dark, w=4.6 * pen) + path(outline, line=colour, w=2.4 * pen)
    if style == "fine":
        return path(outline, line=dark, w=1.9 * pen, a=0.55) + path(outline, line=colour, w=0.95 * pen)
    if style == "haze":
        return path(outline, colour, a=0.5) + path(outline, line=dark, w=1.5 * pen, a=0.4)
    if style == "glass":
        rim = path(outline, line=dark, w=3 * pen, a=0.65) + path(outline, line=light, w=1.4 * pen)
        return path(outline, colour, a=0.3) + rim
    # A shape with holes is a face or a symbol, which a lighter core would obscure.
    inner = path(outline, light) if outline.count("M") == 1 else ""
    return (
        path(outline, dark, dark, 2.6 * pen)
        + _filled(outline, colour)
        + f'<g transform="translate(5.4 5.6) scale(.55)">{inner}</g>'
    )


def _filled(outline: str, colour: str) -> str:
    return f'<path d="{outline}" fill="{colour}" fill-rule="evenodd"/>'
