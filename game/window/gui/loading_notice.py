"""Says that a scenario's own picture is loading, on whichever screen is waiting for it."""

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.context import Context
from game.window.gui.widgets import Ui

_DELAY = 0.5  # seconds, so that a small picture or a change of zoom shows nothing


def draw_busy_bar(ui: Ui, track: FRect, elapsed: float) -> None:
    """A block that sweeps to and fro, for work of unknown length."""
    ui.fill(track, "#30261f", track.h / 2)
    block, sweep = track.w / 4, 1 - abs(elapsed * 0.7 % 2 - 1)
    ui.fill(FRect(track.left + (track.w - block) * sweep, track.top, block, track.h), GOLD, track.h / 2)


class LoadingNotice:
    def __init__(self, context: Context) -> None:
        self._context, self._waited = context, 0.0

    def draw(self, seconds: float) -> None:
        """Call it once a frame, after the scene has been drawn."""
        ui = self._context.ui
        self._waited = self._waited + seconds if self._context.image_cache.awaits_picture_file else 0
        if self._waited < _DELAY or ui.dimmed:
            return
        rect = FRect(0, 0, 300, 62).move_to(center=ui.notice_area.center)
        ui.panel(rect, GOLD, solid=False)
        ui.text("Loading the map's picture…", rect.centerx, rect.top + 30, 19, face="Bold", align=0.5)
        draw_busy_bar(ui, FRect(rect.left + 24, rect.bottom - 19, rect.w - 48, 6), self._waited)
