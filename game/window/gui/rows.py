"""Fits rows of buttons, and text, into a limited width."""

from collections.abc import Sequence
from dataclasses import replace

from pygame import FRect

from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Button, Ui

_MIN_TEXT_SCALE = 0.86  # the smallest text scale that still looks deliberate


def button_width(ui: Ui, button: Button, size: int = 16) -> float:
    """The width that shows the whole button at full size."""
    cap = max(16, ui.width(ui.key_cap(button), 13, "Bold") + 8) + 3 if button.key else 0
    label = ui.width(button.label, size, "ExtraBold" if button.main else "Bold")
    return 16 + label + cap + (size + 6) * bool(button.icon)


def split(rect: FRect, widths: Sequence[float], gap: float = 4) -> list[FRect]:
    """Split a rectangle into a row. Spare width is shared equally, and a shortfall in proportion."""
    room, cells, x = rect.w - gap * (len(widths) - 1), [], rect.left
    spare = room - sum(widths)
    for wanted in widths:
        w = wanted + spare / len(widths) if spare > 0 else wanted * room / sum(widths)
        cells.append(FRect(x, rect.top, w, rect.h))
        x += w + gap
    return cells


def fit_buttons(ui: Ui, rect: FRect, buttons: Sequence[Button], size: int = 16) -> list[tuple[FRect, Button]]:
    """Lay out a row of buttons by their labels' widths, dropping the icons if there is no room."""
    if sum(button_width(ui, button, size) + 4 for button in buttons) > rect.w:
        buttons = [replace(button, icon=None) for button in buttons]
    return list(zip(split(rect, [button_width(ui, each, size) for each in buttons]), buttons, strict=True))


def fits(ui: Ui, text: str, room: float, size: int, face: Face) -> bool:
    return ui.width(text, round(size * _MIN_TEXT_SCALE), face) <= room


def first_fitting(ui: Ui, wordings: Sequence[str], room: float, size: int, face: Face) -> str:
    """The first wording that fits, or else the last."""
    return next((text for text in wordings if fits(ui, text, room, size, face)), wordings[-1])
