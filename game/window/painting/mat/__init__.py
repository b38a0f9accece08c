"""The battle mat: a map in ink and watercolour on parchment, and the table under it.

`plan` cuts a layout into pieces, `chunk` paints a piece on a `canvas` in the style of `forest` or
`dungeon`, and `view` puts the pieces on the screen.
"""

from game.window.painting.mat.chunk import MapPicture
from game.window.painting.mat.paper import MARGIN, Parchment, Table
from game.window.painting.mat.view import ZOOMS, Mat

__all__ = ["MARGIN", "ZOOMS", "MapPicture", "Mat", "Parchment", "Table"]
