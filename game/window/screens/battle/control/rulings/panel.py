"""Draws the referee's panel: its tools two to a row, and other buttons at its foot."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Button, Ui

_WIDTH, _MARGIN, _TITLE, _GAP, _HEIGHT, _SIZE = 290, 10, 34, 3, 29, 15
_PITCH = _HEIGHT + _GAP


def draw_referee_panel(
    ui: Ui, left: float, top: float, tools: Sequence[Button], extras: Sequence[Button]
) -> FRect:
    """Returns its rectangle. It is wide and low, since a map most often leaves room above it."""
    own, others = ([each[i : i + 2] for i in range(0, len(each), 2)] for each in (tools, extras))
    height = _TITLE + _PITCH * len(own + others) + _GAP * bool(others) + _MARGIN - _GAP
    ui.panel(panel := FRect(left, top, _WIDTH, height))
    ui.text("Referee", panel.centerx, top + 25, 16, GOLD, "Title", 0.5)
    for i, row in enumerate(own + others):
        y = top + _TITLE + _PITCH * i + _GAP * (i >= len(own))
        draw_button_row(ui, FRect(left + _MARGIN, y, _WIDTH - 2 * _MARGIN, _HEIGHT), row, _GAP, _SIZE)
    return panel
