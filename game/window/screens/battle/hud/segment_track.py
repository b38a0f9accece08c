"""The ten segments: friends above the numbered rule, foes below it."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.battle.components import SEGMENTS
from game.battle.ruleset import TrackMark
from game.window.art.brush import ARCANE, CREAM, DIM, GOLD, INK, PANEL, PAPER, SKY, box, mix, path
from game.window.art.miniatures import MiniatureRenderer
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons, rows
from game.window.gui.side_icons import side_colour
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud import tooltips
from game.window.screens.battle.hud.portrait_cache import PortraitCache
from game.window.screens.battle.hud.side_tints import panel_tint
from game.window.stage.components import Actor
from game.window.stage.event_player import TrackAction

STEP = 90  # the width of a column that has room for everything
_CLOSE, _BESIDE = 28, 26  # from the middle of a chip to the next in a crowd, and to its words
_MAX_LABEL, _MAX_CAPTION = 150, 200  # at their widest
_FLIP, _FALL = 0.25, 0.9  # seconds for a "?" to turn over, and for a spoiled spell to drop away
_DARK, _PAST_ARROW = "#120c08", "#75674e"
_UNROLLED = "Their segments will show here once all the dice are rolled"
_PLAYHEAD = path("M10 6V128", line=_DARK, w=6) + path("M10 6V128", line=GOLD, w=2.5)
_PLAYHEAD += path("M1 1h18v8l-9 10-9-10z", GOLD, _DARK, 1.5)
_CHEVRONS = [path("M2 2l5 5-5 5", line=SKY, w=2, a=1 - i * 0.22) for i in range(3)]
_STOP = path(box(1, 1, 16, 16, 4), "#c4312a", _DARK, 1.2) + path("M6.5 5.5v7M11.5 5.5v7", line="#ffffff", w=2)


@dataclass(frozen=True, slots=True)
class TrackChip:
    side: str
    who: str | None
    mark: TrackMark | None = None
    action: TrackAction | None = None
    selected: bool = False


@dataclass(frozen=True, slots=True)
class TrackCell:
    """What one row shows in one segment."""

    segment: int
    friendly: bool
    chips: tuple[TrackChip, ...]
    rest: tuple[str | None, ...]  # the figures whose chips do not fit
    room: float  # for words beside a chip that is alone
    name: str  # the key of its cached image
    place: FRect


class SegmentTrack:
    def __init__(self, ui: Ui, miniatures: MiniatureRenderer, selection: FigureSelection) -> None:
        self.ui, self.miniatures = ui, miniatures
        self.selection, self.playback = selection, selection.playback
        self.friendly = {side.name for side in selection.view.sides if side.team == selection.view.team}
        self.rect = FRect()  # as it was last drawn
        foes = [side.name for side in selection.view.sides if side.name not in self.friendly]
        # Onlookers have no side, so the rows go by name.
        self._row_names = ("yours", "theirs")
        if not isinstance(self.playback.viewer, str):
            self._row_names = (selection.view.side, foes[0] if len(foes) == 1 else "the others")
        # The upper row's and the lower row's. A row of several foes has no side's colour.
        styles = self.playback.side_styles
        row_styles = styles[selection.view.side], styles[foes[0]] if len(foes) == 1 else None
        self._word_colours = [DIM if each is None else side_colour(each) for each in row_styles]
        self._tints = [panel_tint(DIM if each is None else SIDE_STYLES[each].colour) for each in row_styles]
        self._cells: list[TrackCell] = []
        self._captions: list[bool] = []  # the rows that have room for a caption
        self._cells_key: object = None
        self._portraits = PortraitCache(ui, miniatures)
        self._filled: set[str] = set()  # the cells whose cached images are not empty
        self._playhead = 0.0  # in segments

    @property
    def columns(self) -> int:
        return SEGMENTS

    @property
    def step(self) -> float:
        return (self.rect.w - 20) / self.columns

    def _x(self, segment: float) -> float:
        """The middle of a segment."""
        return self.rect.left + 10 + (segment - 0.5) * self.step

    def _y(self, side: str) -> float:
        return self._row(side in self.friendly)

    def _row(self, friendly: bool) -> float:
        return self.rect.top + (31 if friendly else 99)

    def draw_panel(self, rect: FRect) -> None:
        playback, self.rect = self.playback, rect
        state = playback, playback.round, playback.segment, playback.over, set(playback.stops)
        self.ui.cached("track", rect, state, self._draw_columns)

    def draw_progress(self, seconds: float) -> None:
        """The playhead, the bars and the chips, which go over the panel."""
        ui, playback, rect = self.ui, self.playback, self.rect
        goal = max(0, playback.segment - (0.94 if playback.waiting else 0.06))
        still = ui.settings.reduced_motion
        jumps = still or goal < self._playhead - 1
        self._playhead = goal if jumps else self._playhead + (goal - self._playhead) * min(1, seconds * 9)
        marks, actions = playback.marks, playback.actions
        key = marks, len(actions), actions[:1], list(self.selection.selected), tuple(rect), ui.scale
        if self._cells_key != key:
            self._cells_key = list(marks), *key[1:]
            with ui.occasional_work():
                self._build_cells()
        if playback.segment:
            ui.blit(
                icons.from_svg(_PLAYHEAD, 20, 130, ui.scale), self._x(self._playhead + 0.5), rect.top + 58
            )
        self._draw_bars()
        for action in playback.actions:
            if action.spoiled and not still:
                self._draw_broken_bar(action, action.spoiled)
        self._draw_captions()
        # Each cell is cached separately, because in a crowd one or another changes in almost every frame.
        for cell in (each for each in self._cells if each.chips or each.name in self._filled):
            turning = [self._flip_progress(token.action) for token in cell.chips if token.action]
            state = (playback, cell, turning, cell.segment < playback.segment)
            self._portraits.keep(cell.name, cell.place, state, partial(self._draw_cell, cell), rim=4)

    def _build_cells(self) -> None:
        playback, selected = self.playback, set(self.selection.selected)
        tokens = defaultdict[tuple[int, bool], list[TrackChip]](list)
        for action in playback.actions:
            side = playback.stage.actors[action.who].side
            token = TrackChip(side, action.who, None, action, action.who in selected)
            tokens[action.segment, side in self.friendly].append(token)
        for mark in playback.marks:
            token = TrackChip(mark.side, mark.who, mark, None, mark.who in selected)
            tokens[mark.segment, mark.side in self.friendly].append(token)
        old, self._cells, self._captions = {cell.name: cell for cell in self._cells}, [], []
        for friendly in (True, False):
            taken = sorted(segment for segment, row in tokens if row == friendly)
            end = self._end_of_row(friendly, max(taken, default=0))
            for segment in range(1, SEGMENTS + 1):
                right = next((self._x(each - 0.5) for each in taken if each > segment), end)
                cell = self._cell(segment, friendly, tokens[segment, friendly], right)
                # Reusing an equal cell lets later frames compare it by identity, which is faster.
                self._cells.append(old[cell.name] if old.get(cell.name) == cell else cell)

    def _end_of_row(self, friendly: bool, last: int) -> float:
        """Returns the row's right edge, and reserves a caption if the chips leave room for one."""
        word = self._row_names[not friendly]
        left = self.rect.right - 26 - min(_MAX_CAPTION, self.ui.width(word, 15, "MediumItalic"))
        spanned = friendly and any(mark.until >= SEGMENTS for mark in self.playback.marks)
        if spanned or last >= SEGMENTS - 1 or left < self._x(last + 0.5):
            return self.rect.right - 12
        self._captions.append(friendly)
        return left

    def _cell(self, segment: int, friendly: bool, tokens: list[TrackChip], right: float) -> TrackCell:
        # Where there is no room for all, the selected and the casters are the ones shown.
        tokens.sort(key=lambda token: (not token.selected, not (token.mark and token.mark.spell)))
        limit = 3 if self.step >= 3 * _CLOSE else 2
        shown = len(tokens) if len(tokens) <= limit else limit - 1
        room = 0.0
        if len(tokens) == 1 and (mark := tokens[0].mark) and mark.who:
            marks = self.playback.marks
            if not any(each.spell and each.start and each.start <= segment < each.segment for each in marks):
                room = min(_MAX_LABEL, right - self._x(segment) - _BESIDE - 3)
        left, y = self._x(segment) - self.step / 2, self._row(friendly)
        place = FRect(left, y - 21, max(self.step, self.step / 2 + _BESIDE + room), 42)
        chips, rest = tuple(tokens[:shown]), tuple(each.who for each in tokens[shown:])
        return TrackCell(segment, friendly, chips, rest, room, f"cell {segment} {friendly}", place)

    def _flip_progress(self, action: TrackAction) -> float:
        """How far the chip has turned over, from 0 to 1. It goes in quarters, as each costs a redraw."""
        if self.ui.settings.reduced_motion:
            return 1
        return round(4 * min(1, (self.playback.stage.time - action.shown_at) / _FLIP)) / 4

    def _draw_columns(self) -> None:
        self.ui.panel(self.rect)
        for segment in range(1, SEGMENTS + 1):
            self._draw_segment(segment)

    def draw_column(self, column: int, label: str, past: bool, now: bool, tip: str) -> FRect:
        """Returns the rectangle of the column's number."""
        ui, step, top = self.ui, self.step, self.rect.top
        left = self._x(column) - step / 2
        toward, share, fill = (
            (GOLD, 0.15, GOLD) if now else (PANEL, 0.55 * past, _PAST_ARROW if past else PAPER)
        )
        upper, lower = (mix(tint, toward, share) for tint in self._tints)
        ui.fill(FRect(left + 1, top + 8, step - 2, 46), upper, 3)
        ui.fill(FRect(left + 1, top + 78, step - 2, 42), lower, 3)
        arrow = path(f"M1 1h{step - 7:.1f}l7 11-7 11H1l7-11z", fill, _DARK, 1)
        ui.blit(icons.from_svg(arrow, step + 2, 24, ui.scale), self._x(column) + 1, top + 66)
        ui.text(label, self._x(column), top + 73, 19, INK, "Title", 0.5)
        ui.hotspot(number := FRect(left, top + 55, step, 22), tip=tip)
        return number

    def _draw_segment(self, segment: int) -> None:
        ui, playback = self.ui, self.playback
        past, now = segment < playback.segment, segment == playback.segment
        tip = f"Segment {segment}{' is over' * past}{' is the present one' * now}. {tooltips.SEGMENT}"
        number = self.draw_column(segment, str(segment), past, now, tip)
        if segment > playback.segment and not playback.in_surprise and not playback.over:
            toggle = partial(playback.stops.symmetric_difference_update, {segment})
            tip += " Click to pause before this one."
            ui.hotspot(number, Button(f"Segment {segment}", toggle, tip=tip))
            if segment in playback.stops:
                x, y = number.center
                ui.blit(icons.from_svg(_STOP, 18, 18, ui.scale), x - 0.27 * self.step, y)

    def _draw_captions(self) -> None:
        ui, rect, clock = self.ui, self.rect, self.playback.view.clock
        left = rect.right
        for friendly in self._captions:
            word = self._row_names[not friendly]
            colour, y = self._word_colours[not friendly], 36 if friendly else 104
            ui.text(word, rect.right - 20, rect.top + y, 15, colour, "MediumItalic", 1, room=_MAX_CAPTION)
            left = rect.right - 30 - min(_MAX_CAPTION, ui.width(word, 15, "MediumItalic"))
        unrolled = (
            (clock.declaring or clock.planner)
            and self.playback.round == clock.round
            and not clock.in_surprise
        )
        if unrolled and all(cell.friendly for cell in self._cells if cell.chips):
            x = min(rect.centerx, left - ui.width(_UNROLLED, 16, "MediumItalic") / 2)
            ui.text(_UNROLLED, x, rect.top + 104, 16, self._word_colours[1], "MediumItalic", 0.5)

    def _draw_bars(self) -> None:
        """Spells and charges under way and, before the dice, the span of the selected figure's score."""
        ui, lanes, runs = self.ui, Counter[bool](), set[tuple[float, float]]()
        for mark in sorted((m for m in self.playback.marks if m.start or m.until), key=lambda m: not m.spell):
            y, end = self._y(mark.side), self._x(mark.segment)
            if mark.until > mark.segment and [mark.who] == self.selection.selected:
                span = FRect(end, y + 19, self._x(mark.until) - end + self.step / 3, 4)
                ui.fill(span, ARCANE if mark.spell else SKY, 2)
            elif mark.spell and mark.start:
                start, friendly = self._x(mark.start) - self.step / 2 + 4, mark.side in self.friendly
                taken = (cell.segment for cell in self._cells if cell.chips and cell.friendly == friendly)
                first_chip = min(segment for segment in taken if segment >= mark.start)
                if lanes[friendly]:  # the first spell has the middle, and the others thin lanes
                    bar = FRect(start, y + 22 - 7 * (lanes[friendly] % 7), end - start, 7)
                    self._draw_spell_bar(bar, "", 0)
                else:
                    bar = FRect(start, y - 13, end - start, 26)
                    self._draw_spell_bar(bar, mark.label, self._x(first_chip) - start - 35 - self.step / 2)
                lanes[friendly] += 1
            elif mark.start and mark.segment > mark.start:
                runs.add((end, y))
        for end, y in runs:
            for i, chevron in enumerate(_CHEVRONS):
                ui.blit(icons.from_svg(chevron, 10, 14, ui.scale), end - 30 - i * 11, y)

    def _draw_spell_bar(self, bar: FRect, label: str, room: float) -> None:
        ui = self.ui
        ui.fill(bar, "#47307c", bar.h / 2)
        cast = min(bar.w, self._x(self._playhead + 0.5) - bar.left)
        if cast > 4:
            ui.fill(FRect(bar.left, bar.top, cast, bar.h), ARCANE, bar.h / 2)
        ui.fill(bar, "#cdb0ff", bar.h / 2, 1.4)
        if label and rows.fits(ui, label, room, 16, "Bold"):
            x, y = bar.left + 12, bar.centery + 5
            right = ui.text(label, x, y, 16, "#ffffff", "Bold", room=room)
            if x + room - right > 100:
                ui.text("spoiled if hit", right + 14, y, 15, "#e6d6ff", "MediumItalic")

    def _draw_broken_bar(self, action: TrackAction, mark: TrackMark) -> None:
        t = (self.playback.stage.time - action.shown_at) / _FALL
        if t < 1:
            start, crack = self._x(max(1, mark.start)) - self.step / 2, self._x(action.segment)
            for left, right, drop in ((start, crack - 4, 50), (crack + 4, self._x(mark.segment), 75)):
                y = self._y(mark.side) - 8 + drop * t * t
                self.ui.fill(FRect(left, y, max(1, right - left), 16 * (1 - t)), "#8d7aa8", 4)

    def _draw_cell(self, cell: TrackCell) -> None:
        ui, middle, y = self.ui, self._x(cell.segment), self._row(cell.friendly)
        (self._filled.add if cell.chips else self._filled.discard)(cell.name)
        places = len(cell.chips) + bool(cell.rest)
        apart = _CLOSE if places > 2 else min(38, self.step / 2)
        radius = 19 if places == 1 and cell.friendly else 12 if places > 1 and apart < 36 else 15
        for i, token in enumerate(cell.chips):
            self._draw_chip(token, middle + (i - (places - 1) / 2) * apart, y, radius)
        if rest := cell.rest:
            x, size = middle + (places - 1) / 2 * apart, 18 if len(rest) < 100 else 14
            ui.text(f"+{len(rest)}", x, y + 6, size, "#ffffff", "ExtraBold", 0.5, 30, INK)
            names = ", ".join([who for who in rest if who][:20])
            ending = f": {names}." if names else ". Who is secret till then."
            ui.hotspot(FRect(x - 14, y - 14, 28, 28), tip=f"{len(rest)} more in this segment{ending}")
        if cell.room and (mark := cell.chips[0].mark):
            self._draw_label(mark, middle + radius + 7, y, cell.room)

    def _draw_label(self, mark: TrackMark, x: float, y: float, room: float) -> None:
        """Text that does not fit is left to the tooltip."""
        ui, die = self.ui, 18 * bool(mark.die)
        if not rows.fits(ui, mark.label, room, 16, "Bold"):
            return
        right = ui.text(mark.label, x, y - 4, 16, "#ffffff", "Bold", room=room)
        if rows.fits(ui, mark.breakdown, room - die, 15, "Medium"):
            if mark.die:
                ui.blit(icons.die(6, mark.die, ui.scale * 0.9), x + 7, y + 9)
            right = max(right, ui.text(mark.breakdown, x + die, y + 14, 15, SKY, room=room - die))
        ui.hotspot(FRect(x, y - 19, right - x, 38), tip=_mark_tip(mark))

    def _draw_chip(self, token: TrackChip, x: float, y: float, radius: int) -> None:
        ui, playback = self.ui, self.playback
        actor = playback.stage.actors[token.who] if token.who else None
        outfit = actor.outfit if actor else None
        chip = self.miniatures.chip(outfit, ui.px(radius), playback.side_styles[token.side])
        if token.action:
            turned = self._flip_progress(token.action)
            chip = pygame.transform.scale(chip, (math.ceil(chip.width * turned), chip.height))
            chip.set_alpha(170 if token.action.segment < playback.segment else 255)
        if token.selected and token.mark:
            ui.blit(icons.disc(GOLD, ui.px(radius + 4.5)), x, y)
        ui.blit(chip, x, y)
        place = FRect(x - radius, y - radius, 2 * radius, 2 * radius)
        if not actor:
            ui.text("?", x, y + radius * 0.45, round(radius * 1.5), CREAM, "Black", 0.5)
            tip = f"One of {token.side} will act in this segment. Who, and how, is secret till then."
            ui.hotspot(place, tip=tip)
        elif token.action:
            ui.hotspot(place, tip=f"{actor.name}: {token.action.label}.")
        elif mark := token.mark:
            ui.hotspot(place, self._select_button(actor), _mark_tip(mark))

    def _select_button(self, actor: Actor) -> Button | None:
        select = partial(self.selection.select, [actor.name])
        return Button(actor.name, select) if self.playback.controls(actor.side) else None


def _mark_tip(mark: TrackMark) -> str:
    unsure = mark.until > mark.segment
    when = f"segments {mark.segment} to {mark.until}" if unsure else f"segment {mark.segment}"
    working = f"rolled {mark.die} {mark.breakdown}" if mark.die else mark.breakdown
    tip = f"{mark.who}: {mark.label.lower()}, {when}" + (f" ({working})." if working else ".")
    if mark.die:
        return f"{tip} A six-sided die, plus the time that the action takes, gives its segment."
    return tip + " The dice will settle which. Lower is sooner." * unsure
