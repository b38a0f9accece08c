"""The drawings in assets/parts: reading, recolouring and measuring them."""

import functools
import os
import re
from collections.abc import Mapping

import pygame

from game.content.files.folders import ASSETS
from game.window.art.brush import mix, svg

SQUARE = 80  # the parts' units in one square of the mat

# The parts are drawn in these light, middle and dark colours, which stand for the figure's own.
KEY_COLOURS = {
    "cloth": ("#c9584a", "#a8322b", "#6e1e22"),
    "trim": ("#f1d27e", "#d2a23c", "#8f6420"),
    "skin": ("#f8d7b0", "#e6b083", "#b87a58"),
    "hair": ("#a8703e", "#74462a", "#48291c"),
    "metal": ("#f0f4f5", "#aab6bf", "#66727f"),
    "leather": ("#b07f4e", "#7f5433", "#523422"),
    "side": ("#6fb0f0", "#2f74c4", "#1b4078"),
}
_FOLDER = ASSETS / "parts"
_VIEW = pygame.Rect(-100, -160, 200, 200)


@functools.cache
def part_names() -> frozenset[str]:
    return frozenset(name.removesuffix(".svg") for name in os.listdir(_FOLDER) if name.endswith(".svg"))  # noqa: PTH208 (quicker)


@functools.cache
def drawing(part: str) -> str:
    """A part's shapes without the <svg> around them, so that a pose can carry them beyond its view box."""
    document = (_FOLDER / f"{part}.svg").read_text(encoding="utf-8")
    return re.sub(r"</?svg[^>]*>", "", document)


@functools.cache
def bounds(part: str) -> pygame.Rect:
    """The box around a part, in its own units."""
    picture = svg(drawing(part), _VIEW.w, _VIEW.h, _VIEW.x, _VIEW.y)
    return picture.get_bounding_rect().move(_VIEW.topleft)


def recolour(shapes: str, colours: Mapping[str, str]) -> str:
    swaps: dict[str, str] = {}
    for slot, colour in colours.items():
        shades = (mix(colour, "#fff4d8", 0.34), colour, mix(colour, "#1c1024", 0.4))
        swaps.update(zip(KEY_COLOURS[slot], shades, strict=True))
    # In one pass, or a new colour that happens to be a key would be replaced again.
    return re.sub("#[0-9a-f]{6}", lambda found: swaps.get(found[0], found[0]), shapes)
