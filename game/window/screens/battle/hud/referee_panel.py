"""Draws the referee's panel: a column of tools, and smaller buttons at its foot."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.widgets import Button, Ui

_WIDTH, _MARGIN, _TITLE, _GAP = 190, 10, 36, 3
_TOOL, _EXTRA = (30, 15), (27, 14)  # a button's height, and the size of its text
_INNER = _WIDTH - 2 * _MARGIN
_HALF = (_INNER - _GAP) / 2


def draw_referee_panel(
    ui: Ui, left: float, top: float, tools: Sequence[Button], extras: Sequence[Button]
) -> FRect:
    """Returns its rectangle."""
    placed, y = [], top + _TITLE
    for rows, (height, size) in (([[each] for each in tools], _TOOL), (_rows_of(ui, extras), _EXTRA)):
        for row in rows:
            width = _HALF if len(row) > 1 else _INNER
            for i, button in enumerate(row):
                placed.append((FRect(left + _MARGIN + i * (_HALF + _GAP), y, width, height), button, size))
            y += height + _GAP
        y += 2 * _GAP * bool(rows)
    ui.panel(panel := FRect(left, top, _WIDTH, y - top + 2))
    ui.text("Referee", panel.centerx, top + 26, 16, GOLD, "Title", 0.5)
    for rect, button, size in placed:
        ui.button(rect, button, size)
    return panel


def _rows_of(ui: Ui, buttons: Sequence[Button]) -> list[list[Button]]:
    """Two neighbours share a row if both fit."""
    rows: list[list[Button]] = []
    for button in buttons:
        if rows and len(rows[-1]) == 1 and _fits_half(ui, rows[-1][0]) and _fits_half(ui, button):
            rows[-1].append(button)
        else:
            rows.append([button])
    return rows


def _fits_half(ui: Ui, button: Button) -> bool:
    cap = ui.key_cap(button)
    beside = 20 * bool(button.icon) + (ui.width(cap, 13, "Bold") + 11 if 0 < len(cap) <= 5 else 0)
    return ui.width(button.label, _EXTRA[1], "Bold") + beside <= _HALF - 14
