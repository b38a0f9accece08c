"""Draws the things that lie on the mat."""

from collections import Counter
from collections.abc import Iterable

import pygame

from game.battle.events import ThingLaid
from game.board.layout import Square
from game.window.art.brush import CREAM, GOLD, INK, oval, path
from game.window.gui import icons
from game.window.stage.camera import Camera
from game.window.stage.draw_lights import draw_flame
from game.window.stage.spell_sprites import blit_centred

_STEEL, _WOOD = "#d5dae0", "#9a6a3a"
_SIZE = 0.56  # of a square
_PLACES = ((0.72, 0.74), (0.28, 0.74), (0.72, 0.3))  # in its square, clear of a figure's body


def _stick(line: str, colour: str, width: float = 2.6) -> str:
    return path(line, line=INK, w=width + 2.4) + path(line, line=colour, w=width)


# Drawn on a box of 32, by `ThingLaid.look`.
_SHAPES = {
    "weapon": _stick("M5 27l5-5", _WOOD)
    + path("M9 20L24 5l5-2-2 5-15 15z", _STEEL, INK, 1.5)
    + _stick("M7 18l7 7", GOLD, 2),
    "pole": _stick("M3 29L23 9", _WOOD, 2) + path("M20 8l10-6-6 10z", _STEEL, INK, 1.5),
    "bow": path("M6 27L27 6", line=INK, w=1.2) + _stick("M6 27Q4 4 27 6", _WOOD),
    "shield": path("M6 7l10-3 10 3q0 15-10 21Q6 22 6 7z", _WOOD, INK, 2)
    + path(oval(16, 14, 3.5), _STEEL, INK, 1.2),
    "light": _stick("M6 26L20 12", _WOOD, 3.4) + path(oval(21, 11, 4.5), "#3a2c26", INK, 1.5),
    "bottle": path("M13 4h6v8q7 3 7 9q0 8-10 8T6 21q0-6 7-9z", "#58b0c8", INK, 2) + _stick("M13 4h6", _WOOD),
    "scroll": path("M8 7h16v18H8z", CREAM, INK, 1.5)
    + _stick("M6 7h20M6 25h20", CREAM, 3)
    + path("M12 14h8M12 18h8", line=INK, w=1.2),
    "gold": "".join(
        path(oval(x, y, 7, 4.5), GOLD, INK, 1.5) for x, y in ((10, 22), (22, 23), (16, 17), (16, 13))
    ),
    "bundle": path("M11 5h10l-2 6q8 5 8 11q0 7-11 7T5 22q0-6 8-11z", "#b8925a", INK, 2)
    + _stick("M12 11h8", GOLD, 1.6),
}


def draw_things(screen: pygame.Surface, camera: Camera, things: Iterable[ThingLaid], clock: float) -> None:
    near, drawn = camera.viewport.inflate(2 * camera.square, 2 * camera.square), Counter[Square]()
    for thing in sorted(things, key=lambda each: not each.light):
        if drawn[thing.at] < len(_PLACES) and near.collidepoint(camera.pixel(thing.at)):
            dx, dy = _PLACES[drawn[thing.at]]
            drawn[thing.at] += 1
            x, y = thing.at[0] + dx, thing.at[1] + dy
            shapes = _SHAPES.get(thing.look, _SHAPES["bundle"])
            blit_centred(
                screen, icons.from_svg(shapes, 32, 32, camera.square * _SIZE / 32), camera.pixel((x, y))
            )
            if thing.light and thing.look == "light":
                draw_flame(screen, camera, (x + 0.09, y - 0.2), clock, 0.7)
