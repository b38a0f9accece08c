"""The battle mat: a map in ink and watercolour on parchment, and the table under it.

`plan` cuts a layout into pieces, `chunk` paints a piece on a `canvas` in the style of its theme
(`forest`, `dungeon`, `cave`, `ruin` or `snow`), and `view` puts the pieces on the screen. `printed` shows
a scenario's own picture instead.
"""

from game.window.painting.mat.chunk import MapPicture
from game.window.painting.mat.paper import MARGIN, Parchment, Table
from game.window.painting.mat.printed import PictureMat, mat_of
from game.window.painting.mat.prints import whole_map
from game.window.painting.mat.sketch import ground_colour
from game.window.painting.mat.view import ZOOMS, Mat

__all__ = [
    "MARGIN",
    "ZOOMS",
    "MapPicture",
    "Mat",
    "Parchment",
    "PictureMat",
    "Table",
    "ground_colour",
    "mat_of",
    "whole_map",
]
