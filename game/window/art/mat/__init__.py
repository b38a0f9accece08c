"""The battle mat: a map in ink and watercolour on parchment, and the table under it.

`layout_grid` cuts a layout into pieces, `chunk` paints a piece on a `canvas` in the style of its theme
(`forest`, `dungeon`, `cave`, `ruin` or `snow`), and `chunk_view` puts the pieces on the screen, with the
`coarse` map for any that are missing. `own_picture` shows a scenario's own picture instead.
"""

from game.window.art.mat.chunk import WholeMapJob
from game.window.art.mat.own_picture import create_mat
from game.window.art.mat.paper import MARGIN, ParchmentJob, TableJob
from game.window.art.mat.renderer import Mat
from game.window.art.mat.whole_map import draw_whole_map

__all__ = [
    "MARGIN",
    "Mat",
    "ParchmentJob",
    "TableJob",
    "WholeMapJob",
    "create_mat",
    "draw_whole_map",
]
