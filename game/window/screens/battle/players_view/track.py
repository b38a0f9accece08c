"""The round, the segment, and who acts when, as far as the party may know."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.battle.components import SEGMENTS
from game.window.art.brush import CREAM, GOLD, INK, PAPER
from game.window.art.miniatures import MiniatureRenderer
from game.window.gui.widgets import Ui
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.screens.battle.players_view.playback import PlayersPlayback

_HEAD, _RULE, _RADIUS = 38, 22, 14
_PAST = ("#1e242c", "#281e18", "#75674e")  # a column's upper row, lower row and number
_PRESENT = ("#3f474b", "#55401f", GOLD)
_FUTURE = ("#223349", "#3b2719", PAPER)


class _Chip(NamedTuple):
    column: int
    side: str
    who: str | None  # None for a foe who has yet to act


class PlayersTrack:
    """Friends are above the numbers and foes below. Where the sides take turns, it has the latest turns."""

    def __init__(self, ui: Ui, miniatures: MiniatureRenderer, playback: PlayersPlayback) -> None:
        self.ui, self.miniatures, self.playback = ui, miniatures, playback
        self._portraits = PortraitCache(ui, miniatures)

    @property
    def titles(self) -> tuple[str, str]:
        playback = self.playback
        if playback.over:
            return playback.round_text, "The battle is over"
        if playback.exploring:
            return playback.round_text, ""
        if not playback.has_segments:
            return playback.round_text, self._whose_turn()
        return playback.round_text, f"Segment {playback.segment}" if playback.segment else "Orders"

    def _whose_turn(self) -> str:
        playback = self.playback
        if playback.caught_up and (side := playback.awaited_side):
            return f"{side} to play"
        return playback.turns[-1] if playback.turns else ""

    def draw(self, rect: FRect) -> None:
        playback = self.playback
        now = 0 if playback.exploring else playback.segment if playback.has_segments else len(playback.turns)
        state = self.titles, now, [] if playback.exploring else self._chips()
        self._portraits.keep("track", rect, state, partial(self._draw, rect, *state))

    def _chips(self) -> list[_Chip]:
        playback, actors = self.playback, self.playback.stage.actors
        if not playback.has_segments:
            return [_Chip(i, actors[name].side, name) for i, name in enumerate(playback.turns, 1)]
        rolled = (each for each in playback.marks if each.until <= each.segment)
        done = (_Chip(each.segment, actors[each.who].side, each.who) for each in playback.actions)
        return [*done, *(_Chip(each.segment, each.side, each.who) for each in rolled)]

    def _draw(self, rect: FRect, titles: tuple[str, str], now: int, chips: list[_Chip]) -> None:
        ui, cells = self.ui, defaultdict[tuple[int, bool], list[_Chip]](list)
        ui.panel(rect)
        right = ui.text(titles[0], rect.left + 14, rect.top + 29, 22, GOLD, "Title")
        ui.text(titles[1], rect.right - 14, rect.top + 29, 22, CREAM, "Bold", 1, rect.right - right - 30)
        for chip in chips:
            cells[chip.column, self.playback.view.is_friendly(chip.side)].append(chip)
        step, row, first = (rect.w - 20) / SEGMENTS, (rect.h - _HEAD - _RULE - 10) / 2, max(0, now - SEGMENTS)
        for column in range(first + 1, first + SEGMENTS + 1):
            upper = FRect(rect.left + 11 + (column - first - 1) * step, rect.top + _HEAD, step - 2, row)
            number, lower = FRect(upper.bottomleft, (upper.w, _RULE)), upper.move(0, row + _RULE)
            colours = _PRESENT if column == now else _PAST if column < now else _FUTURE
            for part, colour in zip((upper, lower, number), colours, strict=True):
                ui.fill(part, colour, 2)
            ui.text(str(column), number.centerx, number.bottom - 5, 18, INK, "Title", 0.5)
            self._draw_cell(upper, cells[column, True])
            self._draw_cell(lower, cells[column, False])

    def _draw_cell(self, cell: FRect, chips: list[_Chip]) -> None:
        if not chips:
            return
        ui, playback, (_, side, who) = self.ui, self.playback, chips[0]
        actor = playback.stage.actors.get(who or "")
        image = self.miniatures.chip(
            actor.outfit if actor else None, ui.px(_RADIUS), playback.side_styles[side]
        )
        ui.blit(image, *cell.center)
        if not actor:
            ui.text("?", cell.centerx, cell.centery + 6.5, 20, "#ffc98a", "Black", 0.5)
        if more := len(chips) - 1:
            ui.text(f"+{more}", cell.right, cell.bottom - 2, 15, "#ffffff", "ExtraBold", 1, edge=INK)
