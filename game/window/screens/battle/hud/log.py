"""The log: every roll with its sum."""

import re
import textwrap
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
_LONGEST_BRIEFING, _MOST_LINES = 900, 36
_BREAK = re.compile("(?<!AC) ")  # where a line may end
_RESULTS = {"hit": GOLD, "down": WOUND, "spoiled": WOUND, "fails": WOUND, "evades": SKY}


@dataclass(slots=True)
class Entry:
    segment: int
    telling: LogLine
    colour: str
    heading: bool = False
    side: str | None = None  # of whoever it is about
    gloss: str = ""  # what its numbers mean


class Chronicle:
    def __init__(self, ui: Ui, seat: EventPlayer, briefing: str) -> None:
        self.ui, self.seat = ui, seat
        briefing = textwrap.shorten(briefing, _LONGEST_BRIEFING, placeholder="…")
        self.entries = [Entry(0, LogLine("", briefing), CREAM, gloss=briefing)] if briefing else []
        self.back = 0  # entries scrolled back from the latest
        self.tall = False
        self.rect = FRect()
        self._pictures: dict[int, pygame.Surface] = {}
        self._drawn_for = (0.0, 0.0)
        self._page = Ui(pygame.Surface((0, 0)), ui.settings)  # on which each entry is set
        self._friendly = {side.name for side in seat.view.sides if side.team == seat.view.team}
        seat.listeners.append(self.hear)

    def entry(self, event: ev.Event, side: str) -> Entry | None:
        """`side` is that of whoever the event is about."""
        if isinstance(event, ev.RoundStarted):
            title = f"Round {event.round}" if event.round else f"Surprise, segment {event.segment}"
            return Entry(0, LogLine("", title), GOLD, heading=True, gloss=gloss(event))
        if (telling := narrate(event)) and not telling.minor:
            whose = next((each for each in (side, telling.who) if each in self.seat.side_styles), None)
            colour = SKY if whose in self._friendly else FOE
            return Entry(event.segment, telling, colour, side=whose, gloss=gloss(event))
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
        self.rect = rect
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
        if self._drawn_for != (page.w, ui.scale):
            self._pictures, self._drawn_for = {}, (page.w, ui.scale)
            self._page.screen = pygame.Surface((ui.px(page.w), ui.px(_MOST_LINES * _LINE)), pygame.SRCALPHA)
            self._page.scale = ui.scale
        room, shown, height = ui.pixels(page), dict[int, pygame.Surface](), 0
        for i in range(len(self.entries) - 1 - self.back, -1, -1):
            shown[i] = self._pictures.get(i) or self._picture(self.entries[i], page.w)
            if (height := height + shown[i].height) > room.h:
                break
        self._pictures = shown
        from_the_top = len(shown) == 1 or (len(self.entries) == 2 and self.entries[-1].heading)  # a briefing
        y = room.top if from_the_top else min(room.top, room.bottom - height)
        ui.screen.set_clip(room)
        for i, picture in reversed(shown.items()):
            if self.entries[i].heading and y + picture.height > room.bottom:
                break  # half a title looks like a fault
            ui.screen.blit(picture, (room.left, y))
            place = FRect(page.left, y / ui.scale, page.w, picture.height / ui.scale)
            ui.spot(place.clip(page), tip=self._tip(self.entries[i]))
            y += picture.height
        ui.screen.set_clip(None)
        if len(shown) < len(self.entries):
            down = 1 - self.back / (len(self.entries) - 1)
            ui.fill(FRect(page.right + 4, page.top + (page.h - 24) * down, 4, 24), BRASS, 2)

    def _tip(self, entry: Entry) -> str:
        who, side = entry.telling.who, entry.side
        facts = [f"{who} fights for {side}." if side and who and who != side else "", entry.gloss]
        return " ".join(filter(None, [f"In segment {entry.segment}." * bool(entry.segment), *facts]))

    def _picture(self, entry: Entry, w: float) -> pygame.Surface:
        """An entry is set once, and the page is wiped for the next."""
        page = self._page.screen
        used = pygame.Rect(0, 0, page.width, self.ui.px(self._set(entry, w))).clip(page.get_rect())
        picture = page.subsurface(used).copy()
        page.fill(0, used.inflate(0, self.ui.px(_LINE)))
        return picture

    def _badge(self, entry: Entry) -> None:
        """In the shape of its side's bases: pale for a friend, and dark for a foe."""
        page, foe = self._page, bool(entry.side) and entry.side not in self._friendly
        livery = SIDE_STYLES[self.seat.side_styles.get(entry.side or "", 0) % len(SIDE_STYLES)]
        outline = livery.outline(9 if entry.segment else 5.5)
        shape = path(outline, "#120c08", FOE, 1.6) if foe else path(outline, PAPER, PAPER, 1)
        page.put(icons.drawing(f'<g transform="translate(12 12)">{shape}</g>', 24, 24, page.scale), 11, 13)
        if entry.segment:
            page.text(str(entry.segment), 11, 17.5, 14, CREAM if foe else INK, "ExtraBold", 0.5)

    def _set(self, entry: Entry, w: float) -> float:
        """Returns its height."""
        page, telling = self._page, entry.telling
        page.rule(0, 0, w)
        if entry.heading:
            page.text(telling.action, w / 2, 17, 15, GOLD, "Title", 0.5)
            return 24
        if entry.segment or entry.side:
            self._badge(entry)
        x = page.text(telling.who, _INDENT, 17, 16, entry.colour, "Bold", room=w - _INDENT)
        x, y = self._flow(page, [" " * bool(telling.who) + telling.action], x, 17, w, CREAM, 16)
        if x + page.width(telling.result, 16, "ExtraBold") + 8 > w and telling.result:
            y += _LINE  # never in the middle of the sentence
        page.text(telling.result, w, y, 16, _RESULTS.get(telling.result, DIM), "ExtraBold", 1)
        if telling.breakdown:
            x, y = self._flow(page, list(telling.breakdown), _INDENT, y + _LINE, w, DIM, 15)
        return y + 8

    def _flow(
        self, page: Ui, pieces: list[str | Die], x: float, y: float, right: float, colour: str, size: int
    ) -> tuple[float, float]:
        for piece in pieces:
            words: list[str | Die] = (
                [piece]
                if isinstance(piece, Die)
                else [" " * bool(i) + word for i, word in enumerate(_BREAK.split(piece))]
            )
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
