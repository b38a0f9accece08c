"""Draws the referee's panel, with two buttons to a row."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Button, Ui

_WIDTH, _MARGIN, _TITLE, _GAP, _HEIGHT, _SIZE = 290, 10, 34, 3, 29, 15
_PITCH = _HEIGHT + _GAP


def draw_referee_panel(ui: Ui, left: float, top: float, buttons: Sequence[Button]) -> FRect:
    """Returns its rectangle. It is wide and low, since a map most often leaves room above it."""
    rows = [buttons[i : i + 2] for i in range(0, len(buttons), 2)]
    ui.panel(panel := FRect(left, top, _WIDTH, _TITLE + _PITCH * len(rows) + _MARGIN - _GAP))
    ui.text("Referee", panel.centerx, top + 25, 16, GOLD, "Title", 0.5)
    for i, row in enumerate(rows):
        place = FRect(left + _MARGIN, top + _TITLE + _PITCH * i, _WIDTH - 2 * _MARGIN, _HEIGHT)
        draw_button_row(ui, place, row, _GAP, _SIZE)
    return panel
