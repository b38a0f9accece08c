"""The ten segments: friends above the numbered rule, foes below it."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.battle.components import SEGMENTS
from game.battle.ruleset import Mark
from game.window.painting.brush import ARCANE, GOLD, INK, PAPER, SKY, box, path
from game.window.painting.miniatures import Miniatures
from game.window.stage.playhead import Deed
from game.window.table.desk import Desk
from game.window.ui import ornaments
from game.window.ui.kit import Button, Ui

STEP = 90
_MOST_CHIPS = 3
_FLIP, _FALL = 0.25, 0.9  # seconds for a "?" to turn over, and for a spoiled spell to drop away
_HEAD = (
    path("M10 6V128", line="#120c08", w=6)
    + path("M10 6V128", line=GOLD, w=2.5)
    + path("M1 1h18v8l-9 10-9-10z", GOLD, "#120c08", 1.5)
)
_CHEVRONS = [path("M2 2l5 5-5 5", line=SKY, w=2, a=1 - i * 0.22) for i in range(3)]
_STOP = path(box(1, 1, 16, 16, 4), "#c4312a", "#120c08", 1.2) + path(
    "M6.5 5.5v7M11.5 5.5v7", line="#ffffff", w=2
)


@dataclass(frozen=True, slots=True)
class Token:
    side: str
    who: str | None
    mark: Mark | None = None
    deed: Deed | None = None


class Track:
    def __init__(self, ui: Ui, miniatures: Miniatures, desk: Desk) -> None:
        self.ui, self.miniatures, self.desk, self.seat = ui, miniatures, desk, desk.seat
        self.friendly = {side.name for side in desk.view.sides if side.team == desk.view.team}
        self.rect = FRect()
        foes = [side.name for side in desk.view.sides if side.name not in self.friendly]
        # Onlookers have no side, so the rows go by name.
        self._rows = ("yours", "theirs")
        if not isinstance(self.seat.viewer, str):
            self._rows = (desk.view.side, foes[0] if len(foes) == 1 else "the others")
        self._cells: dict[tuple[int, bool], list[Token]] = {}
        self._sorted_for: object = None
        self._edition = 0
        self._head = 0.0  # in segments

    def _x(self, segment: float) -> float:
        """The middle of a segment."""
        return self.rect.left + 10 + (segment - 0.5) * STEP

    def _y(self, side: str) -> float:
        return self.rect.top + (31 if side in self.friendly else 99)

    def draw(self, rect: FRect, seconds: float) -> None:
        ui, seat, self.rect = self.ui, self.seat, rect
        goal = max(0, seat.segment - (0.94 if seat.waiting else 0.06))
        self._head = goal if goal < self._head - 1 else self._head + (goal - self._head) * min(1, seconds * 9)
        if self._sorted_for != (told := (seat.marks, len(seat.deeds), seat.deeds[:1])):
            self._sorted_for = (list(seat.marks), *told[1:])
            self._sort()
        cells = self._cells
        ui.keep("track", rect, (seat, seat.round, seat.segment, seat.over, set(seat.stops)), self._board)
        if seat.segment:
            ui.put(ornaments.drawing(_HEAD, 20, 130, ui.scale), self._x(self._head + 0.5), rect.top + 58)
        self._bars(cells)
        for deed in seat.deeds:
            if deed.spoiled:
                self._broken_bar(deed, deed.spoiled)
        # Of a crowd's deeds only the first few have chips, so the rest need not be watched as they turn.
        turning = [self._turned(t.deed) for cell in cells.values() for t in cell[:_MOST_CHIPS] if t.deed]
        clock = seat.view.clock
        shown = (seat, self._edition, turning, seat.segment, clock.declaring, clock.planner)
        state = (*shown, list(self.desk.selected), self.miniatures.blanks)
        ui.keep("chips", rect, state, partial(self._chips, cells))

    def _sort(self) -> None:
        seat, self._cells, self._edition = self.seat, defaultdict(list), self._edition + 1
        for deed in seat.deeds:
            side = seat.stage.actors[deed.who].side
            self._cells[deed.segment, side in self.friendly].append(Token(side, deed.who, deed=deed))
        for mark in seat.marks:
            self._cells[mark.segment, mark.side in self.friendly].append(Token(mark.side, mark.who, mark))

    def _turned(self, deed: Deed) -> float:
        """How far its chip has turned over. It goes in steps, each of which costs a redrawing."""
        return round(4 * min(1, (self.seat.stage.time - deed.shown_at) / _FLIP)) / 4

    def _board(self) -> None:
        self.ui.panel(self.rect)
        for segment in range(1, SEGMENTS + 1):
            self._column(segment)

    def _chips(self, cells: dict[tuple[int, bool], list[Token]]) -> None:
        self._captions(cells)
        for (segment, friendly), tokens in cells.items():
            self._cell(segment, tokens, roomy=segment < SEGMENTS and (segment + 1, friendly) not in cells)

    def draw_column(self, column: int, label: str, past: bool, now: bool) -> None:
        ui, left, top = self.ui, self._x(column) - STEP / 2, self.rect.top
        ui.fill(
            FRect(left + 1, top + 8, STEP - 2, 46), "#3f474b" if now else "#1e242c" if past else "#223349", 3
        )
        ui.fill(
            FRect(left + 1, top + 78, STEP - 2, 42), "#55401f" if now else "#281e18" if past else "#3b2719", 3
        )
        arrow = path(
            f"M1 1h{STEP - 7}l7 11-7 11H1l7-11z", GOLD if now else "#75674e" if past else PAPER, "#120c08", 1
        )
        ui.put(ornaments.drawing(arrow, STEP + 2, 24, ui.scale), self._x(column) + 1, top + 66)
        ui.text(label, self._x(column), top + 73, 19, INK, "Title", 0.5)

    def _column(self, segment: int) -> None:
        ui, seat, left, top = self.ui, self.seat, self._x(segment) - STEP / 2, self.rect.top
        self.draw_column(segment, str(segment), segment < seat.segment, segment == seat.segment)
        if segment > seat.segment and seat.round and not seat.over:
            toggle = partial(seat.stops.symmetric_difference_update, {segment})
            ui.spot(
                FRect(left, top + 55, STEP, 22),
                Button(f"Segment {segment}", toggle, tip="Click to pause before this segment."),
            )
            if segment in seat.stops:
                ui.put(ornaments.drawing(_STOP, 18, 18, ui.scale), left + 21, top + 66)

    def _captions(self, cells: dict[tuple[int, bool], list[Token]]) -> None:
        ui, rect = self.ui, self.rect
        clock = self.seat.view.clock
        unrolled = (clock.declaring or clock.planner) and self.seat.round == clock.round > 0
        if unrolled and all(row for _, row in cells):
            ui.text(
                "Their segments will show here once all the dice are rolled",
                rect.centerx,
                rect.top + 104,
                16,
                "#c08d62",
                "MediumItalic",
                0.5,
            )
        reaches_end = any(mark.until >= SEGMENTS for mark in self.seat.marks)
        for friendly, word, colour, y in (
            (True, self._rows[0], "#7f9fc4", 36),
            (False, self._rows[1], "#c08d62", 104),
        ):
            if not any((segment, friendly) in cells for segment in (SEGMENTS - 1, SEGMENTS)) and not (
                friendly and reaches_end
            ):
                ui.text(word, rect.right - 20, rect.top + y, 15, colour, "MediumItalic", 1, room=160)

    def _bars(self, cells: dict[tuple[int, bool], list[Token]]) -> None:
        """Spells and charges under way and, before the dice, the span of the selected figure's score."""
        ui, lanes, runs = self.ui, Counter[bool](), set[tuple[float, float]]()
        for mark in sorted((m for m in self.seat.marks if m.start or m.until), key=lambda m: not m.spell):
            y, end = self._y(mark.side), self._x(mark.segment)
            if mark.until > mark.segment and [mark.who] == self.desk.selected:
                span = FRect(end, y + 19, self._x(mark.until) - end + 30, 4)
                ui.fill(span, ARCANE if mark.spell else SKY, 2)
            elif mark.spell and mark.start:
                start, friendly = self._x(mark.start) - STEP / 2 + 4, mark.side in self.friendly
                first_chip = min(each for each, row in cells if row == friendly and each >= mark.start)
                if lanes[friendly]:  # the first spell has the middle, and the others thin lanes
                    self._spell_bar(FRect(start, y + 22 - 7 * (lanes[friendly] % 7), end - start, 7), "", 0)
                else:
                    bar = FRect(start, y - 13, end - start, 26)
                    self._spell_bar(bar, mark.label, self._x(first_chip) - start - 80)
                lanes[friendly] += 1
            elif mark.start and mark.segment > mark.start:
                runs.add((end, y))
        for end, y in runs:
            for i, chevron in enumerate(_CHEVRONS):
                ui.put(ornaments.drawing(chevron, 10, 14, ui.scale), end - 30 - i * 11, y)

    def _spell_bar(self, bar: FRect, label: str, room: float) -> None:
        ui = self.ui
        ui.fill(bar, "#47307c", bar.h / 2)
        cast = min(bar.w, self._x(self._head + 0.5) - bar.left)
        if cast > 4:
            ui.fill(FRect(bar.left, bar.top, cast, bar.h), ARCANE, bar.h / 2)
        ui.fill(bar, "#cdb0ff", bar.h / 2, 1.4)
        if room > 50:
            x, y = bar.left + 12, bar.centery + 5
            right = ui.text(label, x, y, 16, "#ffffff", "Bold", room=room)
            if x + room - right > 100:
                ui.text("spoiled if hit", right + 14, y, 15, "#e6d6ff", "MediumItalic")

    def _broken_bar(self, deed: Deed, mark: Mark) -> None:
        t = (self.seat.stage.time - deed.shown_at) / _FALL
        if t < 1:
            start, crack, y = (
                self._x(max(1, mark.start)) - STEP / 2,
                self._x(deed.segment),
                self._y(mark.side),
            )
            for left, right, drop in ((start, crack - 4, 50), (crack + 4, self._x(mark.segment), 75)):
                self.ui.fill(
                    FRect(left, y - 8 + drop * t * t, max(1, right - left), 16 * (1 - t)), "#8d7aa8", 4
                )

    def _cell(self, segment: int, tokens: list[Token], roomy: bool) -> None:
        ui = self.ui
        # Where there is no room for all, the selected and the casters are the ones shown.
        tokens = sorted(
            tokens, key=lambda t: (t.who not in self.desk.selected, not (t.mark and t.mark.spell))
        )
        places, y = min(len(tokens), _MOST_CHIPS), self._y(tokens[0].side)
        shown = tokens if len(tokens) == places else tokens[: places - 1]
        radius = 12 if places > 2 else 19 if places == 1 and tokens[0].side in self.friendly else 15
        apart = 28 if places > 2 else 38
        for i, token in enumerate(shown):
            self._chip(token, self._x(segment) + (i - (places - 1) / 2) * apart, y, radius)
        if rest := tokens[len(shown) :]:
            x = self._x(segment) + apart
            ui.text(f"+{len(rest)}", x, y + 6, 18, "#ffffff", "ExtraBold", 0.5, 30, INK)
            ui.spot(
                FRect(x - 14, y - 14, 28, 28),
                tip=f"Also: {', '.join(each.who or '?' for each in rest[:20])}.",
            )
        mark = tokens[0].mark
        barred = any(
            each.spell and each.start and each.start <= segment < each.segment for each in self.seat.marks
        )
        if len(tokens) == 1 and roomy and mark and mark.who and not barred:
            x = self._x(segment) + radius + 7
            ui.text(mark.label, x, y - 4, 16, "#ffffff", "Bold", room=106)
            if mark.die:
                ui.put(ornaments.die(6, mark.die, ui.scale * 0.9), x + 7, y + 9)
            ui.text(mark.working, x + 18 * bool(mark.die), y + 14, 15, SKY, room=106 - 18 * bool(mark.die))

    def _chip(self, token: Token, x: float, y: float, radius: int) -> None:
        ui, seat = self.ui, self.seat
        actor = seat.stage.actors[token.who] if token.who else None
        chip = self.miniatures.chip(actor.outfit if actor else None, ui.px(radius), seat.liveries[token.side])
        if token.deed:
            turned = self._turned(token.deed)
            chip = pygame.transform.scale(chip, (math.ceil(chip.width * turned), chip.height))
            chip.set_alpha(170 if token.deed.segment < seat.segment else 255)
        if token.who in self.desk.selected and token.mark:
            pygame.draw.aacircle(ui.screen, GOLD, (ui.px(x), ui.px(y)), ui.px(radius + 4.5))
        ui.put(chip, x, y)
        place = FRect(x - radius, y - radius, 2 * radius, 2 * radius)
        if not actor:
            ui.text("?", x, y + radius * 0.45, round(radius * 1.5), "#ffc98a", "Black", 0.5)
            ui.spot(
                place, tip=f"One of {token.side} will act in this segment. Who, and how, is secret till then."
            )
        elif token.deed:
            ui.spot(place, tip=f"{actor.name}: {token.deed.label}.")
        elif mark := token.mark:
            when = (
                f"segments {mark.segment} to {mark.until}"
                if mark.until > mark.segment
                else f"segment {mark.segment}"
            )
            working = f"rolled {mark.die} {mark.working}" if mark.die else mark.working
            tip = f"{actor.name}: {mark.label.lower()}, {when} ({working})."
            own = seat.playing and seat.view.commands(actor.side)
            ui.spot(place, Button(actor.name, partial(self.desk.select, [actor.name])) if own else None, tip)
