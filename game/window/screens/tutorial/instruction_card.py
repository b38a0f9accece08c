"""The coach's card: what it says, what to do next, and the ways out of the lesson."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import BRASS, CREAM, DIM, GOLD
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
    """In the middle of its `space`. `how` is the button that goes on, or words for the mouse and the keys."""
    lines = ui.wrap(text, _ROOM, _SIZE, "Bold")
    rect = FRect(0, 0, WIDTH, 234 + _LINE * max(5, len(lines))).move_to(center=space.center)
    left, top = rect.left + _PAD, rect.top
    ui.panel(rect, GOLD)
    ui.text(heading[0], left, top + 30, 15, DIM, "MediumItalic", room=_ROOM)
    ui.spot(FRect(left, top + 14, _ROOM, 62), tip="The bar shows how far through this lesson you are.")
    ui.text(heading[1], left, top + 56, 20, GOLD, "Title", room=_ROOM)
    ui.fill(FRect(left, top + 68, _ROOM, 5), "#453826", 2)
    ui.fill(FRect(left, top + 68, max(5, _ROOM * progress), 5), GOLD, 2)
    for i, line in enumerate(lines):
        ui.text(line, left, top + 106 + _LINE * i, _SIZE, CREAM, "Bold")
    place = FRect(left, rect.bottom - 122, _ROOM, 50)
    if isinstance(how, Button):
        ui.button(place, how, 20)
    else:
        ui.fill(place, "#2c2115", 6)
        ui.text(how[0], place.centerx, place.top + (23 if how[1] else 32), 21, GOLD, "Bold", 0.5, _ROOM - 16)
        ui.text(how[1], place.centerx, place.top + 42, 15, DIM, "Medium", 0.5, _ROOM - 16)
    ui.rule(left, rect.bottom - 60, _ROOM, BRASS)
    each = (_ROOM + 6) / len(exits)
    for i, button in enumerate(exits):
        ui.button(FRect(left + each * i, rect.bottom - 48, each - 6, 30), button, 15)
