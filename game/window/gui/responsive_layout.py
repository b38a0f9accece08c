"""Layout for a window that may be smaller than the design size: lengths, columns and text that fits."""

from collections.abc import Sequence

from pygame import FRect

from game.window.gui.text_rendering import Face
from game.window.gui.widgets import DESIGN_SIZE, Button, Ui
from game.window.settings import MAX_SCALE


def fit_w(ui: Ui, usual: float, minimum: float) -> float:
    """Return `usual` in a window as wide as the design, shrinking to `minimum` in the narrowest."""
    return _interpolate(usual, minimum, ui.area.w / DESIGN_SIZE[0])


def fit_h(ui: Ui, usual: float, minimum: float) -> float:
    return _interpolate(usual, minimum, ui.area.h / DESIGN_SIZE[1])


def _interpolate(usual: float, minimum: float, fraction: float) -> float:
    squeeze = (1 - fraction) / (1 - 100 / MAX_SCALE)
    return usual + (minimum - usual) * max(0, min(1, squeeze))


def split_columns(rect: FRect, count: int, gap: float) -> list[FRect]:
    pitch = (rect.w + gap) / max(1, count)
    return [FRect(rect.left + i * pitch, rect.top, pitch - gap, rect.h) for i in range(count)]


def draw_button_row(ui: Ui, rect: FRect, buttons: Sequence[Button], gap: float, size: int) -> None:
    for cell, button in zip(split_columns(rect, len(buttons), gap), buttons, strict=True):
        ui.button(cell, button, size)


def draw_dialog_buttons(
    ui: Ui, buttons: Sequence[Button], centre: float, top: float, w: float, h: float
) -> None:
    width = (w + 12) * len(buttons) - 12
    draw_button_row(ui, FRect(centre - width / 2, top, width, h), buttons, 12, 19)


def fit_text(ui: Ui, wordings: Sequence[str], room: float, size: int, face: Face = "Medium") -> str:
    """Return the first wording that fits at one size smaller, or else the last."""
    return next((each for each in wordings if ui.width(each, size - 1, face) <= room), wordings[-1])


def list_summaries(text: str) -> list[str]:
    """Return a comma-separated list, followed by ever shorter summaries of it."""
    items = text.split(", ")
    fewer = (f"{', '.join(items[:n])} and {len(items) - n} more" for n in range(len(items) - 1, 0, -1))
    return [text, *fewer, *[f"{len(items)} kinds"] * (len(items) > 1)]
