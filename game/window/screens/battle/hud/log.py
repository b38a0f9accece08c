"""The log: every roll with its sum."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

import pygame
from pygame import FRect

from game.battle import events as ev
from game.text.narration import Die, LogLine, narrate
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, INK, PAPER, SKY, WOUND, path
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.hud.tooltips import event_tip
from game.window.stage.event_player import EventPlayer

FOE = "#ffb066"
_LINE, _INDENT, _SPACE = 19, 28, 4
_MAX_BRIEFING, _MAX_LINES = 900, 36
_BREAK = re.compile("(?<!AC)(?= )")  # a line may end before any space, except in "AC 5"
_RESULT_COLOURS = {"hit": GOLD, "down": WOUND, "spoiled": WOUND, "fails": WOUND, "evades": SKY}


@dataclass(slots=True)
class LogEntry:
    segment: int
    line: LogLine
    colour: str
    heading: bool = False
    side: str | None = None  # of the figure that the entry is about
    tip: str = ""  # what its numbers mean


class LogPanel:
    def __init__(self, ui: Ui, playback: EventPlayer, briefing: str) -> None:
        self.ui, self.player = ui, playback
        briefing = textwrap.shorten(briefing, _MAX_BRIEFING, placeholder="…")
        self.entries = [LogEntry(0, LogLine("", briefing), CREAM, tip=briefing)] if briefing else []
        self.scrolled = 0  # entries scrolled back from the latest
        self.tall = False
        self.rect = FRect()
        self._images: dict[int, pygame.Surface] = {}
        self._drawn_for = (0.0, 0.0)
        self._page = Ui(pygame.Surface((0, 0)), ui.settings)  # a scratch surface for rendering entries
        self._friendly = {side.name for side in playback.view.sides if side.team == playback.view.team}
        playback.listeners.append(self.on_event)

    def entry(self, event: ev.Event, side: str) -> LogEntry | None:
        """`side` is the side of the figure that the event is about."""
        if isinstance(event, ev.RoundStarted):
            title = f"Round {event.round}" if event.round else f"Surprise, segment {event.segment}"
            return LogEntry(0, LogLine("", title), GOLD, heading=True, tip=event_tip(event))
        if (line := narrate(event)) and not line.minor:
            whose = next((each for each in (side, line.who) if each in self.player.side_styles), None)
            colour = SKY if whose in self._friendly else FOE
            return LogEntry(event.segment, line, colour, side=whose, tip=event_tip(event))
        return None

    def on_event(self, event: ev.Event) -> None:
        actor = self.player.stage.actors.get(getattr(event, "who", ""))
        if entry := self.entry(event, actor.side if actor else ""):
            self.entries.append(entry)
            self.scrolled += bool(self.scrolled)  # a reader who has scrolled back keeps their place

    def set_entries(self, entries: list[LogEntry]) -> None:
        self.entries, self.scrolled, self._images = entries, 0, {}

    def scroll(self, entries: int) -> None:
        self.scrolled = max(0, min(len(self.entries) - 1, self.scrolled + entries))

    def _toggle(self) -> None:
        self.tall = not self.tall

    def draw(self, rect: FRect) -> None:
        self.rect = rect
        self.ui.cached("chronicle", self.rect, (self, len(self.entries), self.scrolled), self._draw)

    def _draw(self) -> None:
        ui, rect = self.ui, self.rect
        ui.panel(rect)
        ui.text("Chronicle", rect.left + 16, rect.top + 26, 16, GOLD, "Title")
        tip = "The mouse wheel scrolls the log."
        toggle = Button("Shorter" if self.tall else "Taller", self._toggle, pygame.K_l, tip=tip)
        ui.button(FRect(rect.right - 96, rect.top + 8, 86, 24), toggle, 14)
        page = FRect(rect.left + 14, rect.top + 36, rect.w - 30, rect.h - 44)
        if self._drawn_for != (page.w, ui.scale):
            self._images, self._drawn_for = {}, (page.w, ui.scale)
            self._page.screen = pygame.Surface((ui.px(page.w), ui.px(_MAX_LINES * _LINE)), pygame.SRCALPHA)
            self._page.scale = ui.scale
        room, shown, height = ui.pixels(page), dict[int, pygame.Surface](), 0
        for i in range(len(self.entries) - 1 - self.scrolled, -1, -1):
            shown[i] = self._images.get(i) or self._image(self.entries[i], page.w)
            if (height := height + shown[i].height) > room.h:
                break
        self._images = shown
        from_the_top = len(shown) == 1 or (len(self.entries) == 2 and self.entries[-1].heading)  # a briefing
        y = room.top if from_the_top else min(room.top, room.bottom - height)
        ui.screen.set_clip(room)
        for i, image in reversed(shown.items()):
            if self.entries[i].heading and y + image.height > room.bottom:
                break  # half a title looks like a bug
            ui.screen.blit(image, (room.left, y))
            row = FRect(page.left, y / ui.scale, page.w, image.height / ui.scale)
            ui.hotspot(row.clip(page), tip=self._tip(self.entries[i]))
            y += image.height
        ui.screen.set_clip(None)
        if len(shown) < len(self.entries):
            down = 1 - self.scrolled / (len(self.entries) - 1)
            ui.fill(FRect(page.right + 4, page.top + (page.h - 24) * down, 4, 24), BRASS, 2)

    def _tip(self, entry: LogEntry) -> str:
        who, side = entry.line.who, entry.side
        facts = [f"{who} fights for {side}." if side and who and who != side else "", entry.tip]
        return " ".join(filter(None, [f"In segment {entry.segment}." * bool(entry.segment), *facts]))

    def _image(self, entry: LogEntry, w: float) -> pygame.Surface:
        """Render an entry on the scratch surface, copy it, and clear the surface for the next."""
        page = self._page.screen
        used = pygame.Rect(0, 0, page.width, self.ui.px(self._render(entry, w))).clip(page.get_rect())
        image = page.subsurface(used).copy()
        page.fill(0, used.inflate(0, self.ui.px(_LINE)))
        return image

    def _draw_badge(self, entry: LogEntry) -> None:
        """The badge has the shape of the side's bases: pale for a friend, and dark for a foe."""
        page, foe = self._page, bool(entry.side) and entry.side not in self._friendly
        side_style = SIDE_STYLES[self.player.side_styles.get(entry.side or "", 0) % len(SIDE_STYLES)]
        outline = side_style.outline(9 if entry.segment else 5.5)
        shape = path(outline, "#120c08", FOE, 1.6) if foe else path(outline, PAPER, PAPER, 1)
        page.blit(icons.from_svg(f'<g transform="translate(12 12)">{shape}</g>', 24, 24, page.scale), 11, 13)
        if entry.segment:
            page.text(str(entry.segment), 11, 17.5, 14, CREAM if foe else INK, "ExtraBold", 0.5)

    def _render(self, entry: LogEntry, w: float) -> float:
        """Returns the entry's height."""
        page, line = self._page, entry.line
        page.hline(0, 0, w)
        if entry.heading:
            page.text(line.action, w / 2, 17, 15, GOLD, "Title", 0.5)
            return 24
        if entry.segment or entry.side:
            self._draw_badge(entry)
        x = page.text(line.who, _INDENT, 17, 16, entry.colour, "Bold", room=w - _INDENT)
        x, y = self._draw_wrapped(page, [" " * bool(line.who) + line.action], x, 17, w, CREAM, 16)
        if x + page.width(line.result, 16, "ExtraBold") + 8 > w and line.result:
            y += _LINE  # never in the middle of the sentence
        page.text(line.result, w, y, 16, _RESULT_COLOURS.get(line.result, DIM), "ExtraBold", 1)
        if line.breakdown:
            x, y = self._draw_wrapped(page, list(line.breakdown), _INDENT, y + _LINE, w, DIM, 15)
        return y + 8

    def _draw_wrapped(
        self, page: Ui, pieces: list[str | Die], x: float, y: float, right: float, colour: str, size: int
    ) -> tuple[float, float]:
        for piece in pieces:
            words: Sequence[str | Die] = [piece] if isinstance(piece, Die) else _BREAK.split(piece)
            for word in filter(None, words):
                if x + (22 if isinstance(word, Die) else page.width(word, size)) > right and x > _INDENT:
                    x, y = _INDENT, y + _LINE
                if isinstance(word, Die):
                    page.blit(icons.die(word.sides, word.face, page.scale * 0.92), x + 10, y - 5)
                    x += 21
                else:
                    gap = _SPACE * (word[0] == " " and x > _INDENT)
                    x = page.text(word.strip(), x + gap, y, size, colour)
        return x, y
