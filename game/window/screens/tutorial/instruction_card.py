"""Draws a lesson's instruction card: its text, what to do next, and the buttons that leave the lesson."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import BRASS, CREAM, DIM, GOLD
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Button, Ui

WIDTH = 340
_PAD, _SIZE, _LINE = 20, 22, 27
_ROOM = WIDTH - 2 * _PAD


def draw_card(
    ui: Ui,
    space: FRect,
    heading: tuple[str, str],
    progress: float,
    text: str,
    how: Button | tuple[str, str],
    exits: Sequence[Button],
) -> None:
    """Centre the card in `space`. `how` is a button that continues, or hints for the mouse and the keys."""
    lines = ui.wrap(text, _ROOM, _SIZE, "Bold")
    rect = FRect(0, 0, WIDTH, 234 + _LINE * max(5, len(lines))).move_to(center=space.center)
    left, top = rect.left + _PAD, rect.top
    ui.panel(rect, GOLD)
    ui.text(heading[0], left, top + 30, 15, DIM, "MediumItalic", room=_ROOM)
    ui.hotspot(FRect(left, top + 14, _ROOM, 62), tip="The bar shows how far through this lesson you are.")
    ui.text(heading[1], left, top + 56, 20, GOLD, "Title", room=_ROOM)
    ui.fill(FRect(left, top + 68, _ROOM, 5), "#453826", 2)
    ui.fill(FRect(left, top + 68, max(5, _ROOM * progress), 5), GOLD, 2)
    for i, line in enumerate(lines):
        ui.text(line, left, top + 106 + _LINE * i, _SIZE, CREAM, "Bold")
    box = FRect(left, rect.bottom - 122, _ROOM, 50)
    if isinstance(how, Button):
        ui.button(box, how, 20)
    else:
        ui.fill(box, "#2c2115", 6)
        ui.text(how[0], box.centerx, box.top + (23 if how[1] else 32), 21, GOLD, "Bold", 0.5, _ROOM - 16)
        ui.text(how[1], box.centerx, box.top + 42, 15, DIM, "Medium", 0.5, _ROOM - 16)
    ui.hline(left, rect.bottom - 60, _ROOM, BRASS)
    draw_button_row(ui, FRect(left, rect.bottom - 48, _ROOM, 30), exits, 6, 15)
