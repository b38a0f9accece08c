"""The log. Its short form tells what happened, and its tall form adds every roll with its sum."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.battle import events as ev
from game.text.log_line import Die, LineKind, LogLine
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, PAPER, SKY, WOUND, path
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons, text_rendering
from game.window.gui.side_icons import side_colour
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Button, Hotspot, Ui
from game.window.screens.battle.hud.log_entries import LogEntry, LogWriter, append_entry
from game.window.screens.battle.hud.side_tints import text_colour_on
from game.window.stage.event_player import EventPlayer

PAGE_KEYS = {pygame.K_PAGEUP: 1, pygame.K_PAGEDOWN: -1}
_LINE, _INDENT, _HEAD, _SIZE, _DIE = 19, 24, 34, 15, 20
_MAX_BRIEFING = 900
_BEFORE_SPACE = re.compile("(?= )")
_RESULT_COLOURS = {LineKind.HIT: GOLD, LineKind.WOUND: "#ffb3a3", LineKind.LOSS: WOUND, LineKind.RELIEF: SKY}


class _Run(NamedTuple):
    """Words of one style, or a die, at a distance from the page's left edge."""

    x: float
    what: str | Die
    colour: str = CREAM
    face: Face = "Medium"


_Rows = list[list[_Run]]  # an entry's lines of text


class LogPanel:
    def __init__(self, ui: Ui, playback: EventPlayer, briefing: str) -> None:
        self.ui, self.player, self.writer = ui, playback, LogWriter(playback)
        briefing = textwrap.shorten(briefing, _MAX_BRIEFING, placeholder="…")
        self._briefing = LogEntry(0, LogLine("", briefing), tip=briefing)
        self.entries = [self._briefing] if briefing else []
        self.scrolled = 0  # entries scrolled back from the latest
        self.tall = False
        self.exploring = False  # then the present round's heading is not listed
        self.save: Button | None = None  # saves the log as text
        self.rect = FRect()
        self.shown: list[LogEntry] = []  # as last drawn
        self._rows: dict[LogEntry, _Rows] = {}  # of the entries last laid out
        self._laid_out_for: object = None
        self._whole = True  # nothing that is shown is abridged
        playback.listeners.append(self.on_event)

    def on_event(self, event: ev.Event) -> None:
        actor = self.player.stage.actors.get(getattr(event, "who", ""))
        if entry := self.writer.entry(event, actor.side if actor else ""):
            append_entry(self.entries, entry)
        self.scrolled = 0

    def set_entries(self, entries: list[LogEntry]) -> None:
        self.entries, self.scrolled = entries, 0

    def scroll(self, entries: int) -> None:
        """Back, or forward if negative, counting only the entries that this form of the log lists."""
        listed = list(self._listed(len(self.entries) - 1))
        now = sum(i >= len(self.entries) - self.scrolled for i in listed)
        at_top = entries > 0 and listed and self.shown[:1] == [self.entries[listed[-1]]] and self._whole
        wanted = max(0, min(len(listed) - 1, now + entries * (not at_top)))
        self.scrolled = len(self.entries) - 1 - listed[wanted] if wanted else 0

    def turn_page(self, key: int) -> None:
        self.scroll(PAGE_KEYS[key] * max(1, len(self.shown) - 1))

    def _toggle(self) -> None:
        self.tall = not self.tall

    def _listed(self, last: int) -> Iterator[int]:
        """Indexes from `last` back. The short form leaves initiative to the track."""
        entries = self.entries
        headings = (i for i in range(len(entries) - 1, -1, -1) if entries[i].heading)
        begun = next(headings, None) if self.exploring else None
        listed = (i for i in range(last, -1, -1) if i != begun)
        return (i for i in listed if self.tall or entries[i].line.kind is not LineKind.TIMING)

    # Laying out.

    def _page(self, w: float, room: int) -> list[tuple[LogEntry, _Rows]]:
        """As many whole entries as fit. Only the briefing, or an entry longer than a page, is abridged."""
        known = self._rows if self._laid_out_for == (key := (w, self.ui.scale, self.tall)) else {}
        self._laid_out_for, self._rows, self._whole = key, {}, True
        page: list[tuple[LogEntry, _Rows]] = []
        for i in self._listed(len(self.entries) - 1 - self.scrolled):
            entry = self.entries[i]
            rows = self._rows[entry] = known.get(entry) or self._lay_out(entry, w)
            if len(rows) > room:
                if room > 1 and (not page or entry is self._briefing):
                    more = _Run(_INDENT, "… point here to read on", DIM, "MediumItalic")
                    page.append((entry, [*rows[: room - 1], [more]]))
                    self._whole = False
                break
            page.append((entry, rows))
            room -= len(rows)
        return page[::-1]

    def name_colour(self, entry: LogEntry) -> str:
        """That of the side's bases, whoever is looking."""
        return side_colour(self.player.side_styles[entry.side]) if entry.side else CREAM

    def _lay_out(self, entry: LogEntry, w: float) -> _Rows:
        line, rows = entry.line, [list[_Run]()]
        if entry.heading:
            return rows
        x = self._flow(rows, _INDENT, w, [line.who], self.name_colour(entry), "Bold")
        x = self._flow(rows, x, w, [" " * bool(line.who) + line.action], CREAM)
        x = self._flow(rows, x, w, [f" ({line.reason})" * bool(line.reason)], DIM)
        if line.result:
            left = w - self.ui.width(line.result, _SIZE, "Bold")
            rows += [[]] if x + 6 > left else []
            rows[-1].append(_Run(left, line.result, _RESULT_COLOURS.get(line.kind, DIM), "Bold"))
        if self.tall and line.breakdown:
            rows.append([])
            self._flow(rows, _INDENT, w, line.breakdown, DIM)
        return rows

    def _flow(
        self, rows: _Rows, x: float, w: float, pieces: Iterable[str | Die], colour: str, face: Face = "Medium"
    ) -> float:
        """Add the pieces to `rows`, wrapping between words. Returns where they end."""
        ui = self.ui
        for piece in pieces:
            words: Sequence[str | Die] = [piece] if isinstance(piece, Die) else _BEFORE_SPACE.split(piece)
            run: _Run | None = None
            for word in filter(None, words):
                if x > _INDENT and x + (_DIE if isinstance(word, Die) else ui.width(word, _SIZE, face)) > w:
                    x, run = _INDENT, None
                    rows.append([])
                if isinstance(word, Die):
                    rows[-1].append(_Run(x, word))
                    x += _DIE
                    continue
                if run:  # one text is quicker to draw than its words
                    text, x = f"{rows[-1].pop().what}{word}", run.x
                else:
                    text = word.lstrip() if x == _INDENT else word
                    text = text_rendering.clipped(text, ui.px(_SIZE), face, ui.px(w - _INDENT))
                rows[-1].append(run := _Run(x, text, colour, face))
                x += ui.width(text, _SIZE, face)
        return x

    # Drawing.

    def draw(self, rect: FRect) -> None:
        self.rect = rect
        self.ui.cached(
            "chronicle",
            self.rect,
            (self, len(self.entries), self.entries[-1:], self.scrolled, self.exploring),
            self._draw,
        )

    def _draw(self) -> None:
        ui, rect = self.ui, self.rect
        ui.panel(rect)
        ui.hotspots.append(Hotspot(rect, wheel=self.scroll))
        self._draw_head()
        page = FRect(rect.left + 10, rect.top + _HEAD, rect.w - 26, rect.h - _HEAD - 8)
        shown, y = self._page(page.w, int(page.h // _LINE)), page.top
        self.shown = [entry for entry, _ in shown]
        for entry, rows in shown:
            place = FRect(page.left, y, page.w, _LINE * len(rows))
            self._draw_entry(place, entry, rows)
            ui.hotspot(place, tip=entry.full_tip)
            y = place.bottom
        if self.scrolled or (self.shown and self.shown[0] is not self.entries[0]):
            down = 1 - self.scrolled / (len(self.entries) - 1)
            ui.fill(FRect(page.right + 4, page.top + (page.h - 24) * down, 4, 24), BRASS, 2)

    def _draw_head(self) -> None:
        ui, rect = self.ui, self.rect
        tip = "The tall log shows every roll. The wheel, Page Up and Page Down scroll it."
        toggle = Button("Shorter" if self.tall else "Taller", self._toggle, pygame.K_l, tip=tip)
        ui.button(FRect(rect.right - 96, rect.top + 8, 86, 23), toggle, 14)
        save = FRect(rect.right - 150, rect.top + 8, 50, 23)
        if self.save:
            ui.button(save, replace(self.save, label="Save", key=None), 14)
            ui.hotspots[-1] = replace(ui.hotspots[-1], button=self.save)  # its key has no room on the button
        if self.scrolled:
            latest = Button("Back to the present", partial(setattr, self, "scrolled", 0), on=True)
            place = FRect(rect.left + 12, rect.top + 8, min(150, save.left - rect.left - 16), 23)
            ui.button(place, latest if place.w >= 136 else replace(latest, label="Latest"), 14)
        else:
            ui.text("Chronicle", rect.left + 16, rect.top + 25, 16, GOLD, "Title")

    def _draw_entry(self, place: FRect, entry: LogEntry, rows: _Rows) -> None:
        ui = self.ui
        if entry.heading:
            right = ui.text(entry.line.action, place.left + _INDENT, place.top + 14.5, 14, GOLD, "Title")
            ui.hline(right + 8, place.centery, max(0, place.right - right - 8), BRASS)
        elif entry.segment or entry.side:
            self._draw_badge(entry, place.left + 11, place.top + _LINE / 2)
        for i, row in enumerate(rows):
            y = place.top + _LINE * i + 14.5
            for x, what, colour, face in row:
                if isinstance(what, Die):
                    ui.blit(
                        icons.die(what.sides, what.face, ui.scale * 0.85), place.left + x + _DIE / 2, y - 5
                    )
                else:
                    ui.text(what, place.left + x, y, _SIZE, colour, face)

    def _draw_badge(self, entry: LogEntry, x: float, y: float) -> None:
        """The badge has the shape and the colour of the side's bases."""
        ui, style = self.ui, SIDE_STYLES[self.player.side_styles.get(entry.side or "", 0) % len(SIDE_STYLES)]
        fill = style.colour if entry.side else PAPER
        shape = path(style.outline(8 if entry.segment else 5), fill, self.name_colour(entry), 1)
        ui.blit(icons.from_svg(f'<g transform="translate(12 12)">{shape}</g>', 24, 24, ui.scale), x, y)
        if entry.segment:
            ui.text(str(entry.segment), x, y + 4.2, 13, text_colour_on(fill), "ExtraBold", 0.5)
