"""The picture behind the main menu: heroes and monsters on a mat."""

import math

from game.board.layout import Layout
from game.window.art.mat import MARGIN, Mat
from game.window.art.miniatures import Outfit, Pose
from game.window.gui.context import Context
from game.window.stage.camera import ZOOMS

_OVERSCAN = 1.05  # lets the mat's shadow go off the screen
_BACKDROP_MAP = Layout(
    (
        "TT.T.......,,TT",
        "T............,T",
        "...............",
        "............===",
        "=====.....===..",
        "....=======....",
        "T.............T",
        "TT.......~~~~TT",
    )
)
_FIGURES = (  # back to front
    (Outfit("thief", "sling", "leather"), Pose.AIM, (2.6, 2.7), 0),
    (Outfit("bandit", "light crossbow", "leather"), Pose.AIM, (12.6, 2.7), 1),
    (Outfit("fighter", "battle axe", "chain mail", "large shield"), Pose.WIND_UP, (3.9, 4.6), 0),
    (Outfit("ogre", "club"), Pose.WIND_UP, (11.3, 4.7), 1),
    (Outfit("magic-user", "quarterstaff", "none"), Pose.CAST, (1.6, 5.3), 0),
    (Outfit("orc", "scimitar"), Pose.STAND, (13.2, 5.4), 1),
    (Outfit("cleric", "footman's mace", "chain mail", "large shield"), Pose.STAND, (3.3, 6.7), 0),
    (Outfit("wolf"), Pose.RUN, (11.7, 6.5), 1),
)


class MenuBackdrop:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._mat = Mat(_BACKDROP_MAP, context.image_cache)

    def draw(self) -> None:
        screen, (w, h) = self.context.ui.screen, (_BACKDROP_MAP.width, _BACKDROP_MAP.height)
        fits = min(screen.width / (w + 2 * MARGIN), screen.height / (h + 2 * MARGIN))
        square = max((zoom for zoom in ZOOMS if zoom <= fits * _OVERSCAN), default=ZOOMS[0])
        left, top = math.floor((screen.width - w * square) / 2), math.floor((screen.height - h * square) / 2)
        self.context.draw_table()
        self._mat.draw(screen, (left, top), square, screen.get_rect())
        for outfit, pose, (x, y), side in _FIGURES:
            feet = (left + x * square, top + y * square)
            self.context.miniatures.draw(screen, outfit, feet, square, side=side, pose=pose, flip=bool(side))
