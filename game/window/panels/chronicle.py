"""The log: every roll with its sum."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from game.battle import events as ev
from game.battle.narration import Die, Telling, tell
from game.window.painting.brush import BRASS, CREAM, DIM, GOLD, INK, PAPER, SKY, WOUND, oval, path
from game.window.stage.playhead import Playhead
from game.window.ui import ornaments
from game.window.ui.kit import Button, Ui

FOE = "#ffb066"
_LINE, _INDENT, _SPACE = 19, 28, 4
_RESULTS = {"hit": GOLD, "down": WOUND, "spoiled": WOUND, "fails": WOUND, "evades": SKY}


@dataclass(slots=True)
class Entry:
    segment: int
    telling: Telling
    colour: str
    heading: bool = False


class Chronicle:
    def __init__(self, ui: Ui, seat: Playhead, briefing: str) -> None:
        self.ui, self.seat = ui, seat
        self.entries = [Entry(0, Telling("", " ".join(briefing.split())[:400]), CREAM)] if briefing else []
        self.back = 0  # entries scrolled back from the latest
        self.tall = False
        self.rect = FRect()
        self._pictures: dict[int, pygame.Surface] = {}
        self._drawn_for = (0.0, 0.0)
        self._friendly = {side.name for side in seat.view.sides if side.team == seat.view.team}
        seat.listeners.append(self.hear)

    def entry(self, event: ev.Event, side: str) -> Entry | None:
        """`side` is that of whoever the event is about."""
        if isinstance(event, ev.Began):
            title = f"Round {event.round}" if event.round else f"Surprise, segment {event.segment}"
            return Entry(0, Telling("", title), GOLD, heading=True)
        if (telling := tell(event)) and not telling.minor:
            friendly = side in self._friendly or telling.who in self._friendly
            return Entry(event.segment, telling, SKY if friendly else FOE)
        return None

    def hear(self, event: ev.Event) -> None:
        actor = self.seat.stage.actors.get(getattr(event, "who", ""))
        if entry := self.entry(event, actor.side if actor else ""):
            self.entries.append(entry)
            self.back += bool(self.back)  # a reader who has scrolled back keeps their place

    def rewrite(self, entries: list[Entry]) -> None:
        self.entries, self.back, self._pictures = entries, 0, {}

    def scroll(self, entries: int) -> None:
        self.back = max(0, min(len(self.entries) - 1, self.back + entries))

    def _toggle(self) -> None:
        self.tall = not self.tall

    def draw(self, rect: FRect) -> None:
        self.rect = FRect(rect.left, 56, rect.w, rect.bottom - 56) if self.tall else rect
        self.ui.keep("chronicle", self.rect, (self, len(self.entries), self.back), self._draw)

    def _draw(self) -> None:
        ui, rect = self.ui, self.rect
        ui.panel(rect)
        ui.text("Chronicle", rect.left + 16, rect.top + 26, 16, GOLD, "Title")
        tip = "The mouse wheel scrolls the log."
        ui.button(
            FRect(rect.right - 96, rect.top + 8, 86, 24),
            Button("Shorter" if self.tall else "Taller", self._toggle, pygame.K_l, tip=tip),
            14,
        )
        page = FRect(rect.left + 14, rect.top + 36, rect.w - 30, rect.h - 44)
        if self._drawn_for != (page.w, ui.scale) or len(self._pictures) > 200:
            self._pictures, self._drawn_for = {}, (page.w, ui.scale)
        room, shown = ui.pixels(page), list[pygame.Surface]()
        for i in range(len(self.entries) - 1 - self.back, -1, -1):
            if i not in self._pictures:
                self._pictures[i] = self._picture(self.entries[i], page.w)
            shown.append(self._pictures[i])
            if sum(each.height for each in shown) > room.h:
                break
        y = min(room.top, room.bottom - sum(each.height for each in shown))
        ui.screen.set_clip(room)
        for picture in reversed(shown):
            ui.screen.blit(picture, (room.left, y))
            y += picture.height
        ui.screen.set_clip(None)
        if len(shown) < len(self.entries):
            place = 1 - self.back / (len(self.entries) - 1)
            ui.fill(FRect(page.right + 4, page.top + (page.h - 24) * place, 4, 24), BRASS, 2)

    def _picture(self, entry: Entry, w: float) -> pygame.Surface:
        """An entry is set once, on a page of its own."""
        page = Ui(pygame.Surface((self.ui.px(w), self.ui.px(14 * _LINE)), pygame.SRCALPHA), self.ui.settings)
        page.scale, telling = self.ui.scale, entry.telling
        page.rule(0, 0, w)
        if entry.heading:
            page.text(telling.deed, w / 2, 17, 15, GOLD, "Title", 0.5)
            return page.screen.subsurface(0, 0, page.screen.width, page.px(24))
        if entry.segment:
            page.put(ornaments.drawing(path(oval(10, 10, 9.5), PAPER), 20, 20, page.scale), 11, 13)
            page.text(str(entry.segment), 11, 17.5, 14, INK, "ExtraBold", 0.5)
        x = page.text(telling.who, _INDENT, 17, 16, entry.colour, "Bold", room=w - _INDENT)
        x, y = self._flow(page, [" " * bool(telling.who) + telling.deed], x, 17, w, CREAM, 16)
        if x + page.width(telling.result, 16, "ExtraBold") + 8 > w and telling.result:
            y += _LINE  # never in the middle of the sentence
        page.text(telling.result, w, y, 16, _RESULTS.get(telling.result, DIM), "ExtraBold", 1)
        if telling.working:
            x, y = self._flow(page, list(telling.working), _INDENT, y + _LINE, w, DIM, 15)
        return page.screen.subsurface(0, 0, page.screen.width, min(page.screen.height, page.px(y + 8)))

    def _flow(
        self, page: Ui, pieces: list[str | Die], x: float, y: float, right: float, colour: str, size: int
    ) -> tuple[float, float]:
        for piece in pieces:
            words: list[str | Die] = (
                [piece]
                if isinstance(piece, Die)
                else [" " * bool(i) + word for i, word in enumerate(piece.split(" "))]
            )
            for word in filter(None, words):
                if x + (22 if isinstance(word, Die) else page.width(word, size)) > right and x > _INDENT:
                    x, y = _INDENT, y + _LINE
                if isinstance(word, Die):
                    page.put(ornaments.die(word.sides, word.face, page.scale * 0.92), x + 10, y - 5)
                    x += 21
                else:
                    gap = _SPACE * (word[0] == " " and x > _INDENT)
                    x = page.text(word.strip(), x + gap, y, size, colour)
        return x, y
