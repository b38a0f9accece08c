"""The order bar, and the strip along the top: the roster, the title and the speed of play."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.battle.components import Fate
from game.rules.segments.timing import pending
from game.window.painting.brush import CREAM, GOLD, INK, SKY, WOUND, oval, path
from game.window.painting.miniatures import Miniatures
from game.window.table.choices import Choices
from game.window.table.desk import Desk
from game.window.table.seat import Seat
from game.window.table.shot_clock import ShotClock
from game.window.ui import ornaments
from game.window.ui.kit import Button, Ui

_MENU_WIDTH, _MENU_ROW, _MENU_ROWS = 330, 35, 12
ROSTER = FRect(8, 4, 542, 80)  # at its largest
_ROSTER_ROW, _MOST_IN_ROSTER = 16, 32


def draw_order_bar(ui: Ui, rect: FRect, choices: Choices, go: Button) -> None:
    for i, button in enumerate(choices.bar):
        ui.button(FRect(rect.left + i * 109, rect.top, 105, rect.h), button)
    ui.button(FRect(rect.right - 154, rect.top, 154, rect.h), go, 19)


def draw_choices(ui: Ui, bar: FRect, choices: Choices) -> None:
    """The open menu, above its button."""
    if not choices.menu:
        return
    column = next(i for i, button in enumerate(choices.bar) if button.label == choices.desk.menu)
    rows, columns = min(_MENU_ROWS, len(choices.menu)), 1 + (len(choices.menu) - 1) // _MENU_ROWS
    rect = FRect(0, 0, _MENU_WIDTH * columns + 20, rows * _MENU_ROW + 20)
    rect.bottomleft = (bar.left + column * 109 - 10, bar.top - 8)
    rect.clamp_ip(ui.area)
    ui.panel(rect)
    for i, button in enumerate(choices.menu):
        x, y = rect.left + 10 + i // rows * _MENU_WIDTH, rect.top + 11 + i % rows * _MENU_ROW
        ui.button(FRect(x, y, _MENU_WIDTH - 1, _MENU_ROW - 3), button)


def draw_title(ui: Ui, miniatures: Miniatures, title: str, seat: Seat) -> None:
    rect = FRect(ui.area.centerx - 240, 4, 480, 42)
    when = f"Round {seat.round}" if seat.round else "Surprise"
    if seat.view.rules.by_turns:
        when = f"Round {max(1, seat.round)}" + " · Your turn" * bool(seat.decision) + " · Over" * seat.over
    else:
        when += " · Over" if seat.over else f" · Segment {seat.segment}" if seat.segment else " · Orders"
    ui.panel(rect)
    left = rect.left + 20
    if seat.player and isinstance(seat.viewer, str):
        ui.put(miniatures.chip(None, ui.px(12), seat.liveries[seat.viewer]), left + 8, rect.centery)
        left += 30
    ui.text(seat.player or title, left, 31, 17, GOLD, "Title", room=rect.left + 290 - left)
    ui.text(when, rect.right - 20, 31, 18, CREAM, "Bold", 1, room=170)


def draw_shot_clock(ui: Ui, clock: ShotClock) -> None:
    if clock.who and clock.allowed:
        rect = FRect(ui.area.centerx - 150, 52, 300, 46)
        ui.panel(rect, solid=False)
        ui.text(
            f"{clock.who}: {math.ceil(clock.left)} s",
            rect.centerx,
            rect.top + 25,
            18,
            CREAM,
            "Bold",
            0.5,
            270,
        )
        bar = FRect(rect.left + 16, rect.top + 32, max(2, 268 * clock.left / clock.allowed), 5)
        ui.fill(bar, WOUND if clock.left < 3 else GOLD, 2)


def draw_roster(ui: Ui, miniatures: Miniatures, desk: Desk, pick: Callable[[str], None]) -> None:
    """A chip for each of the player's figures, badged with what it has been told to do."""
    seat, view = desk.seat, desk.view
    actors = [a for a in seat.stage.actors.values() if view.commands(a.side) and a.fate is Fate.FIGHTING]
    if len(actors) > _MOST_IN_ROSTER:  # an army's is for its officers first
        actors.sort(key=lambda a: (not a.profile.leader, not a.profile.caster, -a.full))
    actors = actors[:_MOST_IN_ROSTER] if seat.playing else []
    if actors:
        ui.panel(
            FRect(
                8, 4, 14 + 33 * min(len(actors), _ROSTER_ROW), 8 + 36 * (1 + (len(actors) - 1) // _ROSTER_ROW)
            )
        )
    for i, actor in enumerate(actors):
        x, y, figure = 31 + i % _ROSTER_ROW * 33, 26 + i // _ROSTER_ROW * 36, view.figure(actor.name)
        if actor.name in desk.selected:
            pygame.draw.aacircle(ui.screen, GOLD, (ui.px(x), ui.px(y)), ui.px(17))
        ui.put(miniatures.chip(actor.outfit, ui.px(13), actor.livery), x, y)
        act, go = pending(view, figure), view.march(figure).go
        icon, doing = (
            (act.verb.value, f"{act.verb} {' and '.join(dict.fromkeys(act.targets))}")
            if act
            else (None, "no orders")
        )
        if view.counsel(figure).delegated:
            icon, doing = "dice", "played by the AI"
        elif not act and (go or figure.status.spent):
            icon, doing = ("move", "moving") if go else ("tick", "has acted")
        if icon:
            ui.put(ornaments.drawing(path(oval(9, 9, 8), INK, SKY, 1), 18, 18, ui.scale), x + 9, y + 10)
            ui.put(ornaments.icon(icon, GOLD, ui.px(11)), x + 9, y + 10)
        ui.spot(
            FRect(x - 16, y - 17, 32, 34),
            Button(actor.name, partial(pick, actor.name), tip=f"{actor.name}: {doing.strip()}."),
        )
