"""The program's icon: the window's own sword, on one of the interface's panels."""

from pathlib import Path

import pygame

from game.window.art.brush import GOLD, INK, box, path, svg
from game.window.gui.icons import ICONS

_PIXELS = 1024  # the largest that macOS shows
_BOX = 32  # the sword is drawn on a box of 24


def write_icon(file: Path) -> None:
    panel = path(box(1.5, 1.5, 29, 29, 6), INK) + path(box(2.8, 2.8, 26.4, 26.4, 4.8), line=GOLD, w=0.5)
    sword = f'<g transform="translate(4 4)">{path(ICONS["strike"], line=GOLD, w=2)}</g>'
    pygame.image.save(svg(panel + sword, _PIXELS, _PIXELS, scale=_PIXELS / _BOX), file)
