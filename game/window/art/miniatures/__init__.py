"""The miniatures: paper dolls, dressed from data and painted from SVG parts.

`outfit_data` picks an `outfit`'s parts, `paper_doll` poses them, `paint` paints them, `figure_on_base` puts
the result on a base of its side's shape, and `renderer` draws it without ever waiting. `sizes` fits a
miniature to its square, and `tokens` draws the flat counters that can take its place.
"""

from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.renderer import MiniatureRenderer

__all__ = ["MiniatureRenderer", "Outfit", "Pose"]
