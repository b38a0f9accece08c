"""The miniatures: paper dolls, dressed from data and painted from SVG parts.

`wardrobe` picks an `outfit`'s parts, `doll` poses them, `paint` inks them, `standee` puts the result on
a base of its side's shape, and `view` draws it without ever waiting.
"""

from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.renderer import Miniatures

__all__ = ["Miniatures", "Outfit", "Pose"]
