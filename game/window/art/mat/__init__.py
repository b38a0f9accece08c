"""The battle mat: a map in ink and watercolour on parchment, and the table under it.

`layout_grid` cuts a layout into pieces, `chunk` paints a piece on a `canvas` in the style of its theme
(`forest`, `dungeon`, `cave`, `ruin` or `snow`), and `renderer` puts the pieces on the screen.
`own_picture` shows a scenario's own picture instead.
"""

from game.window.art.mat.chunk import WholeMapJob
from game.window.art.mat.own_picture import create_mat
from game.window.art.mat.own_picture_jobs import whole_map_job
from game.window.art.mat.paper import MARGIN, ParchmentJob, TableJob
from game.window.art.mat.placeholder import ground_colour
from game.window.art.mat.renderer import Mat

__all__ = [
    "MARGIN",
    "Mat",
    "ParchmentJob",
    "TableJob",
    "WholeMapJob",
    "create_mat",
    "ground_colour",
    "whole_map_job",
]
