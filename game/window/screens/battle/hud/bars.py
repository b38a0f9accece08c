"""The order bar, and the strip along the top: the title, the clock and the speed of play."""

import math
from collections.abc import Sequence
from dataclasses import replace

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

_MAIN_WIDTH, _MIN_MAIN_WIDTH = 154, 138
_MAX_SQUEEZE = 0.9  # of a button's width, before its words are dropped
_WIDEST_SPEED = max((name for name, _ in SPEEDS), key=len)
_TITLE_WIDTH = 480  # unless a long name needs more, or the screen has less


def order_buttons(ui: Ui, bar: FRect, order_bar: OrderBar) -> list[tuple[FRect, Button]]:
    """Each button's place and face. A bar that is short of room drops the icons, or the words and keys."""
    row = FRect(bar.topleft, (bar.w - _main_width(bar) - 6, bar.h))
    whole = order_bar.buttons
    words = [replace(each, icon=None) for each in whole]
    icons = list(map(_without_words, whole))
    bare_icons = [replace(each, key=None) for each in icons]
    for faces, squeeze in ((whole, 1), (words, _MAX_SQUEEZE), (icons, 1), (bare_icons, 0)):
        widths = [rows.button_width(ui, each) for each in faces]
        if sum(widths) * squeeze + 4 * (len(faces) - 1) <= row.w:
            break
    return list(zip(rows.split(row, widths), faces, strict=True))


def _main_width(bar: FRect) -> int:
    return _MIN_MAIN_WIDTH if bar.w < FULL_TRACK else _MAIN_WIDTH


def _without_words(button: Button) -> Button:
    return replace(button, label="") if button.icon else button


def _draw_button(ui: Ui, slot: FRect, face: Button, button: Button, size: int = 16) -> None:
    """Draw `face` in place of `button`. A label that it leaves out goes into the tooltip."""
    ui.button(slot, face, size)
    if face.label != button.label:
        ui.hotspots.pop()
        ui.hotspot(slot, button, f"{button.label}. {button.refusal or button.tip}".strip())


def draw_order_bar(ui: Ui, rect: FRect, order_bar: OrderBar, main: Button) -> None:
    for (slot, face), button in zip(order_buttons(ui, rect, order_bar), order_bar.buttons, strict=True):
        _draw_button(ui, slot, face, button)
    w = _main_width(rect)
    ui.button(FRect(rect.right - w, rect.top, w, rect.h), main, 17 if w < _MAIN_WIDTH else 19)


def draw_tabs(ui: Ui, card: FRect, order_bar: OrderBar) -> FRect:
    """Returns the rectangle that they cover."""
    tabs = order_bar.tabs()
    rect = FRect(card.left, card.top - 44, TAB * len(tabs), 30)

    def draw() -> None:
        for i, tab in enumerate(tabs):
            ui.button(FRect(rect.left + i * TAB, rect.top, TAB - 4, rect.h), tab, 15)

    faces = [(each.label, each.on, each.refusal) for each in tabs]
    ui.cached("tabs", rect, (order_bar, faces), draw, rim=4, at_once=True)
    return rect


def draw_offer(ui: Ui, offer: Button | None, right: float, top: float) -> FRect:
    """Returns its rectangle, which is empty if there is no offer."""
    if not offer:
        return FRect()
    rect = FRect(0, top, rows.button_width(ui, offer, 17) + 8, 36).move_to(right=right)
    ui.button(rect, offer, 17)
    return rect


def draw_corner(context: Context, camera: Camera, last: Sequence[Button], left: float) -> FRect:
    """Draw the buttons at the top right, ending with the caller's own. Returns the room left for a title."""
    ui, speed = context.ui, SPEEDS[context.speed][0]

    def next_speed() -> None:
        context.speed += 1

    panning = "The wheel zooms. Drag with the right button to pan."
    whole_map = Button("Whole map", camera.show_all, pygame.K_w, tip=panning)
    faster = Button(f"Speed: {speed}", next_speed, pygame.K_t, tip="Slow, normal, fast or instant.")
    flat = "Draw the figures as flat tokens. They become so anyway when you zoom far out."
    tokens = Button("Tokens", camera.toggle_tokens, pygame.K_v, tip=flat, on=camera.shows_tokens)
    buttons = [whole_map, faster, tokens, *last]
    plain = [replace(each, icon=None) for each in last]
    terse = [replace(whole_map, label="Map"), replace(faster, label=speed), tokens, *plain]
    for faces in (buttons, terse):
        widths = [rows.button_width(ui, each, 15) + 4 for each in faces]
        widths[1] += ui.width(_WIDEST_SPEED, 15, "Bold") - ui.width(speed, 15, "Bold")  # so it does not move
        rect = FRect(0, 8, sum(widths) + 5 * (len(widths) - 1), 32).move_to(right=ui.area.right - 8)
        if rect.left - left >= _TITLE_WIDTH + 16:
            break

    def draw() -> None:
        for slot, face, button in zip(rows.split(rect, widths, 5), faces, buttons, strict=True):
            _draw_button(ui, slot, face, button, 15)

    ui.cached("corner", rect, (camera, [(each.label, each.on, each.refusal) for each in faces]), draw, rim=4)
    return FRect(left + 8, 4, rect.left - left - 16, 42)


def title_rect(ui: Ui, width: float, room: FRect) -> FRect:
    """The title is centred, unless the roster or the buttons in the corner push it aside."""
    return room.move_to(w=min(width, room.w)).move_to(centerx=ui.area.centerx).clamp(room)


def draw_time(ui: Ui, title: FRect, when: str, room: float, tip: str) -> None:
    ui.text(when, title.right - 20, 31, 18, CREAM, "Bold", 1, room=room)
    ui.hotspot(FRect(title.right - 20 - room, title.top, room + 20, title.h), tip=tip)


def draw_title(
    ui: Ui, miniatures: MiniatureRenderer, title: str, playback: Playback, room: FRect, tip: str
) -> FRect:
    seated = playback.viewer if playback.player and isinstance(playback.viewer, str) else None
    words, indent = playback.player or title, 50 if seated else 20
    rect = title_rect(ui, max(_TITLE_WIDTH, min(580, ui.width(words, 15, "Title") + indent + 194)), room)
    ui.panel(rect)
    if seated:
        ui.blit(miniatures.chip(None, ui.px(12), playback.side_styles[seated]), rect.left + 28, rect.centery)
    ui.text(words, rect.left + indent, 31, 17, GOLD, "Title", room=rect.w - indent - 190)
    ui.hotspot(rect, tip=f"{words} has the seat, in {title}." if seated else "")
    draw_time(ui, rect, "Exploring" if playback.exploring else playback.time_text, 170, tip)
    return rect


def draw_shot_clock(ui: Ui, clock: ShotClock, middle: float) -> FRect:
    """Returns its rectangle, which is empty while no clock runs."""
    if not (clock.who and clock.limit):
        return FRect()
    rect = FRect(middle - 150, 52, 300, 46)
    ui.panel(rect)
    ui.hotspot(rect, tip=f"The seconds left, out of {clock.limit:g}, to give this figure its orders.")
    ui.text(f"{clock.who}: {math.ceil(clock.left)} s", middle, rect.top + 25, 18, CREAM, "Bold", 0.5, 270)
    bar = FRect(rect.left + 16, rect.top + 32, max(2, 268 * math.ceil(clock.left) / clock.limit), 5)
    ui.fill(bar, WOUND if clock.left <= 3 else GOLD, 2)
    return rect
