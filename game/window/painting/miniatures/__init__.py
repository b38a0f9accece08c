"""The miniatures: paper dolls, dressed from data and painted from SVG parts.

`wardrobe` picks an `outfit`'s parts, `doll` poses them, `paint` inks them, `standee` puts the result on
a base of its side's shape, and `view` draws it without ever waiting.
"""

from game.window.painting.miniatures.outfit import Outfit, Pose
from game.window.painting.miniatures.view import Miniatures

__all__ = ["Miniatures", "Outfit", "Pose"]
