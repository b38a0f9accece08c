"""The order bar with its menus, and the strip along the top: the title, the clock and the speed of play."""

import math
from collections.abc import Sequence

import pygame
from pygame import FRect

from game.window.art.brush import CREAM, GOLD, WOUND
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui import rows
from game.window.gui.context import Context
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.order_bar import OrderBar
from game.window.screens.battle.control.playback import SPEEDS, Playback
from game.window.screens.battle.control.shot_clock import ShotClock
from game.window.screens.battle.hud.layout import FULL_TRACK, TAB
from game.window.stage.camera import Camera

_MENU_WIDTH, _MENU_ROW, _MENU_ROWS = 330, 35, 12
_MAIN_WIDTH, _MIN_MAIN_WIDTH = 154, 138


def _order_buttons(ui: Ui, bar: FRect, order_bar: OrderBar) -> list[tuple[FRect, Button]]:
    if bar.w < FULL_TRACK:
        return rows.fit_buttons(
            ui, FRect(bar.topleft, (bar.w - _MIN_MAIN_WIDTH - 5, bar.h)), order_bar.buttons
        )
    row = FRect(bar.topleft, (bar.w - _MAIN_WIDTH - 7, bar.h))
    return list(zip(rows.split(row, [1] * len(order_bar.buttons)), order_bar.buttons, strict=True))


def draw_order_bar(ui: Ui, rect: FRect, order_bar: OrderBar, main: Button) -> None:
    for slot, button in _order_buttons(ui, rect, order_bar):
        ui.button(slot, button)
    w, size = (_MIN_MAIN_WIDTH, 17) if rect.w < FULL_TRACK else (_MAIN_WIDTH, 19)
    ui.button(FRect(rect.right - w, rect.top, w, rect.h), main, size)


def draw_tabs(ui: Ui, card: FRect, order_bar: OrderBar) -> None:
    for i, tab in enumerate(order_bar.tabs()):
        ui.button(FRect(card.left + i * TAB, card.top - 44, TAB - 4, 30), tab, 15)


def draw_menu(ui: Ui, bar: FRect, lane: FRect, order_bar: OrderBar) -> None:
    """Draw the open menu above its button."""
    if not (menu := order_bar.menu):
        return
    slots = _order_buttons(ui, bar, order_bar)
    opener = next(slot for slot, each in slots if each.id == order_bar.selection.menu)
    w = max(_MENU_WIDTH, min(440, max(rows.button_width(ui, button) for button in menu)))
    columns = min(math.ceil(len(menu) / _MENU_ROWS), max(1, int((lane.right - 28) / _MENU_WIDTH)))
    w = min(w, (lane.right - 28) / columns)
    down = max(min(_MENU_ROWS, len(menu)), math.ceil(len(menu) / columns))
    h = min(_MENU_ROW, (lane.h - 20) / down)
    rect = FRect(0, 0, w * columns + 20, down * h + 20)
    rect.bottomleft = (min(opener.left - 10, lane.right - rect.w), lane.bottom)
    ui.panel(rect)
    for i, button in enumerate(menu):
        ui.button(FRect(rect.left + 10 + i // down * w, rect.top + 11 + i % down * h, w - 1, h - 3), button)


def draw_corner(context: Context, camera: Camera, last: Sequence[tuple[int, Button]]) -> FRect:
    """Draw the buttons at the top right. `last` holds the caller's own, each with its width."""
    ui, speed = context.ui, f"Speed: {SPEEDS[context.speed][0]}"

    def next_speed() -> None:
        context.speed += 1

    panning = "The wheel zooms. Drag with the right button to pan."
    whole_map = Button("Whole map", camera.show_all, pygame.K_w, tip=panning)
    faster = Button(speed, next_speed, pygame.K_t, tip="Slow, normal, fast or instant.")
    buttons = [(118, whole_map), (142, faster), *last]
    widths = [w for w, _ in buttons]
    rect = FRect(0, 8, sum(widths) + 5 * (len(widths) - 1), 32).move_to(right=ui.area.right - 8)

    def draw() -> None:
        for slot, (_, button) in zip(rows.split(rect, widths, 5), buttons, strict=True):
            ui.button(slot, button, 15)

    ui.cached("corner", rect, (camera, speed), draw, rim=4)
    return rect


def title_rect(ui: Ui, width: float, corner: FRect) -> FRect:
    """The title is centred, unless the buttons in the corner push it aside."""
    return FRect(min(ui.area.centerx - width / 2, corner.left - 8 - width), 4, width, 42)


def draw_time(ui: Ui, title: FRect, when: str, room: float, tip: str) -> None:
    ui.text(when, title.right - 20, 31, 18, CREAM, "Bold", 1, room=room)
    ui.hotspot(FRect(title.right - 20 - room, title.top, room + 20, title.h), tip=tip)


def draw_title(
    ui: Ui, miniatures: MiniatureRenderer, title: str, playback: Playback, corner: FRect, tip: str
) -> FRect:
    seated = playback.viewer if playback.player and isinstance(playback.viewer, str) else None
    words, indent = playback.player or title, 50 if seated else 20
    rect = title_rect(ui, max(480, min(580, ui.width(words, 15, "Title") + indent + 194)), corner)
    ui.panel(rect)
    if seated:
        ui.blit(miniatures.chip(None, ui.px(12), playback.side_styles[seated]), rect.left + 28, rect.centery)
    ui.text(words, rect.left + indent, 31, 17, GOLD, "Title", room=rect.w - indent - 190)
    ui.hotspot(rect, tip=f"{words} has the seat, in {title}." if seated else "")
    draw_time(ui, rect, playback.time_text, 170, tip)
    return rect


def draw_shot_clock(ui: Ui, clock: ShotClock, middle: float) -> None:
    if clock.who and clock.limit:
        rect = FRect(middle - 150, 52, 300, 46)
        ui.panel(rect)
        ui.hotspot(rect, tip=f"The seconds left, out of {clock.limit:g}, to give this figure its orders.")
        ui.text(f"{clock.who}: {math.ceil(clock.left)} s", middle, rect.top + 25, 18, CREAM, "Bold", 0.5, 270)
        bar = FRect(rect.left + 16, rect.top + 32, max(2, 268 * clock.left / clock.limit), 5)
        ui.fill(bar, WOUND if clock.left < 3 else GOLD, 2)
