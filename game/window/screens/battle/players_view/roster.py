"""The party's health in numbers, and the foes in sight in words."""

import math
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.battle.components import Fate, Life
from game.window.art.brush import CREAM, DIM, WOUND
from game.window.art.miniatures import MiniatureRenderer, Outfit
from game.window.gui.widgets import Ui
from game.window.screens.battle.hud.gauge import Gauge, draw_gauge, gauge_of
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.stage.components import Actor
from game.window.stage.event_player import EventPlayer

_ROW_HEIGHTS = (25, 40)  # the least and the most
_MARGIN, _GAP, _SIZE = 8, 8, 16


class _RosterRow(NamedTuple):
    name: str
    outfit: Outfit
    side_style: int
    gauge: Gauge
    is_up: bool


def _fallen_text(actor: Actor) -> str:
    return str(actor.life) if actor.life is Life.DEAD else f"{actor.life}, {actor.hp}".replace("-", "−")


class PlayersRoster:
    def __init__(self, ui: Ui, miniatures: MiniatureRenderer, playback: EventPlayer) -> None:
        self.ui, self.miniatures, self.playback = ui, miniatures, playback
        self._portraits = PortraitCache(ui, miniatures)
        self._listed_for: object = None
        self.friends: list[_RosterRow] = []
        self.foes: list[_RosterRow] = []

    def draw(self, rect: FRect) -> None:
        stage, view = self.playback.stage, self.playback.view
        # An actor can change after its event is announced, so the stage is read again when it comes to rest.
        if (state := (self.playback.change_token, stage.busy)) != self._listed_for:
            self._listed_for = state
            seen = (each for each in stage.actors.values() if each.in_sight)
            listed = [each for each in seen if each.fate is Fate.FIGHTING or each.life]
            own = sorted(
                (each for each in listed if view.is_friendly(each.side)),
                key=lambda each: (each.side != view.side, not each.profile.hero),
            )
            self.friends = list(map(self._row, own))
            foes = (each for each in listed if not view.is_friendly(each.side) and not each.life)
            self.foes = sorted(map(self._row, foes), key=lambda row: (row.side_style, row.name))
        self._portraits.keep("roster", rect, (self.friends, self.foes), partial(self._draw, rect))

    def _row(self, actor: Actor) -> _RosterRow:
        gauge = gauge_of(self.playback.view, actor)
        if actor.life:
            gauge = gauge._replace(text=_fallen_text(actor))
        return _RosterRow(actor.name, actor.outfit, actor.side_style, gauge, actor.fate is Fate.FIGHTING)

    def _draw(self, rect: FRect) -> None:
        """The party has the first claim on the rows."""
        self.ui.panel(rect)
        inner = rect.inflate(-2 * _MARGIN, -2 * _MARGIN)
        room = math.floor((inner.h - _GAP) / _ROW_HEIGHTS[0])
        for_friends = min(len(self.friends), room - bool(self.foes))
        for_foes = min(len(self.foes), room - for_friends)
        height = min(_ROW_HEIGHTS[1], (inner.h - _GAP) / max(1, for_friends + for_foes))
        self._draw_rows(self.friends, for_friends, inner.move_to(h=height))
        if self.foes:
            top = inner.top + for_friends * height + _GAP
            self.ui.hline(inner.left, top - _GAP / 2, inner.w)
            self._draw_rows(self.foes, for_foes, inner.move_to(top=top, h=height))

    def _draw_rows(self, rows: list[_RosterRow], room: int, first: FRect) -> None:
        ui, shown = self.ui, rows if len(rows) <= room else rows[: room - 1]
        for i, row in enumerate(shown):
            cell = first.move(0, i * first.h)
            radius = min(16, cell.h / 2 - 1.5)
            left, y = cell.left + 2 * radius + 6, cell.centery + 3
            chip = self.miniatures.chip(row.outfit, ui.px(radius), row.side_style)
            ui.blit(chip, cell.left + radius, cell.centery)
            ui.text(row.gauge.text, cell.right, y, _SIZE, CREAM if row.is_up else WOUND, "Bold", 1)
            name_room = cell.right - left - ui.width(row.gauge.text, _SIZE, "Bold") - 6
            ui.text(row.name, left, y, _SIZE, CREAM if row.is_up else DIM, "Bold", room=name_room)
            draw_gauge(ui, FRect(left, y + 4, cell.right - left, 3.5), row.gauge, row.side_style)
        if more := len(rows) - len(shown):
            y = first.centery + len(shown) * first.h + 5
            ui.text(f"and {more} more", first.centerx, y, _SIZE, DIM, "MediumItalic", 0.5)
