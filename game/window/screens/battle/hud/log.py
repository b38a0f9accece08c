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
from game.window.screens.battle.hud.tooltips import gloss
from game.window.stage.event_player import EventPlayer

FOE = "#ffb066"
_LINE, _INDENT, _SPACE = 19, 28, 4
_MAX_BRIEFING, _MAX_LINES = 900, 36
_BREAK = re.compile("(?<!AC)(?= )")  # a line may end before any space, except in "AC 5"
_RESULT_COLOURS = {"hit": GOLD, "down": WOUND, "spoiled": WOUND, "fails": WOUND, "evades": SKY}


@dataclass(slots=True)
class Entry:
    segment: int
    telling: LogLine
    colour: str
    heading: bool = False
    side: str | None = None  # of the figure that the entry is about
    gloss: str = ""  # what its numbers mean


class Chronicle:
    def __init__(self, ui: Ui, playback: EventPlayer, briefing: str) -> None:
        self.ui, self.seat = ui, playback
        briefing = textwrap.shorten(briefing, _MAX_BRIEFING, placeholder="…")
        self.entries = [Entry(0, LogLine("", briefing), CREAM, gloss=briefing)] if briefing else []
        self.back = 0  # entries scrolled back from the latest
        self.tall = False
        self.rect = FRect()
        self._images: dict[int, pygame.Surface] = {}
        self._drawn_for = (0.0, 0.0)
        self._page = Ui(pygame.Surface((0, 0)), ui.settings)  # a scratch surface for rendering entries
        self._friendly = {side.name for side in playback.view.sides if side.team == playback.view.team}
        playback.listeners.append(self.hear)

    def entry(self, event: ev.Event, side: str) -> Entry | None:
        """`side` is the side of the figure that the event is about."""
        if isinstance(event, ev.RoundStarted):
            title = f"Round {event.round}" if event.round else f"Surprise, segment {event.segment}"
            return Entry(0, LogLine("", title), GOLD, heading=True, gloss=gloss(event))
        if (line := narrate(event)) and not line.minor:
            whose = next((each for each in (side, line.who) if each in self.seat.side_styles), None)
            colour = SKY if whose in self._friendly else FOE
            return Entry(event.segment, line, colour, side=whose, gloss=gloss(event))
        return None

    def hear(self, event: ev.Event) -> None:
        actor = self.seat.stage.actors.get(getattr(event, "who", ""))
        if entry := self.entry(event, actor.side if actor else ""):
            self.entries.append(entry)
            self.back += bool(self.back)  # a reader who has scrolled back keeps their place

    def rewrite(self, entries: list[Entry]) -> None:
        self.entries, self.back, self._images = entries, 0, {}

    def scroll(self, entries: int) -> None:
        self.back = max(0, min(len(self.entries) - 1, self.back + entries))

    def _toggle(self) -> None:
        self.tall = not self.tall

    def draw(self, rect: FRect) -> None:
        self.rect = rect
        self.ui.keep("chronicle", self.rect, (self, len(self.entries), self.back), self._draw)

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
        for i in range(len(self.entries) - 1 - self.back, -1, -1):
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
            ui.spot(row.clip(page), tip=self._tip(self.entries[i]))
            y += image.height
        ui.screen.set_clip(None)
        if len(shown) < len(self.entries):
            down = 1 - self.back / (len(self.entries) - 1)
            ui.fill(FRect(page.right + 4, page.top + (page.h - 24) * down, 4, 24), BRASS, 2)

    def _tip(self, entry: Entry) -> str:
        who, side = entry.telling.who, entry.side
        facts = [f"{who} fights for {side}." if side and who and who != side else "", entry.gloss]
        return " ".join(filter(None, [f"In segment {entry.segment}." * bool(entry.segment), *facts]))

    def _image(self, entry: Entry, w: float) -> pygame.Surface:
        """Render an entry on the scratch surface, copy it, and clear the surface for the next."""
        page = self._page.screen
        used = pygame.Rect(0, 0, page.width, self.ui.px(self._render(entry, w))).clip(page.get_rect())
        image = page.subsurface(used).copy()
        page.fill(0, used.inflate(0, self.ui.px(_LINE)))
        return image

    def _draw_badge(self, entry: Entry) -> None:
        """The badge has the shape of the side's bases: pale for a friend, and dark for a foe."""
        page, foe = self._page, bool(entry.side) and entry.side not in self._friendly
        side_style = SIDE_STYLES[self.seat.side_styles.get(entry.side or "", 0) % len(SIDE_STYLES)]
        outline = side_style.outline(9 if entry.segment else 5.5)
        shape = path(outline, "#120c08", FOE, 1.6) if foe else path(outline, PAPER, PAPER, 1)
        page.put(icons.drawing(f'<g transform="translate(12 12)">{shape}</g>', 24, 24, page.scale), 11, 13)
        if entry.segment:
            page.text(str(entry.segment), 11, 17.5, 14, CREAM if foe else INK, "ExtraBold", 0.5)

    def _render(self, entry: Entry, w: float) -> float:
        """Returns the entry's height."""
        page, line = self._page, entry.telling
        page.rule(0, 0, w)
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
                    page.put(icons.die(word.sides, word.face, page.scale * 0.92), x + 10, y - 5)
                    x += 21
                else:
                    gap = _SPACE * (word[0] == " " and x > _INDENT)
                    x = page.text(word.strip(), x + gap, y, size, colour)
        return x, y
