"""The rows that a card on the mat is made of, and how they are drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.analysis.shown_odds import bar_share, chance_text
from game.battle.ruleset import Odds
from game.content.phrases import capital
from game.window.art.brush import CREAM, DIM, GOLD, SKY
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Ui

WIDTH, PAD = 350, 14
INNER = WIDTH - 2 * PAD
ALARM, ASIDE = "#ff9a86", "#9fb4c8"


class Detail(IntEnum):
    """Where there is no room for a whole card, the rows of the highest levels are left out."""

    ESSENTIAL = 0
    IMPORTANT = 1
    USEFUL = 2
    WORKING = 3


class CardRow(NamedTuple):
    height: float
    draw: Callable[[float, float], object]  # at x and y
    detail: Detail
    clickable: bool


class CardRows:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.rows: list[CardRow] = []
        self.width = 0.0  # of the contents
        self.lines: list[str] = []  # all of its text
        self._detail = Detail.ESSENTIAL

    @contextmanager
    def at_detail(self, detail: Detail) -> Iterator[None]:
        outer, self._detail = self._detail, max(self._detail, detail)
        yield
        self._detail = outer

    def add_row(self, height: float, draw: Callable[[float, float], object], clickable: bool = False) -> None:
        self.rows.append(CardRow(height, draw, self._detail, clickable))

    def text(self, text: str, size: int = 15, colour: str = DIM, face: Face = "MediumItalic") -> None:
        self.lines += [text] * bool(text)
        for line in self.ui.wrap(text, INNER, size, face) if text else ():
            self.width = max(self.width, self.ui.width(line, size, face))
            self.add_row(size + 3, partial(self._draw_text, line, size, colour, face))

    def warn(self, text: str, size: int = 16) -> None:
        self.text(text, size, ALARM, "Bold")

    def working(self, text: str) -> None:
        with self.at_detail(Detail.WORKING):
            self.text(text)

    def gap(self, ruled: bool = False) -> None:
        if self.rows and ruled:
            self.add_row(9, lambda x, y: self.ui.hline(x, y + 5, self.width))
        elif self.rows:
            self.add_row(3, lambda x, y: None)

    def odds(self, odds: Odds, rough: bool) -> None:
        self.width, chance = INNER, chance_text(odds.chance, rough)
        self.lines.append(f"{odds.label} {chance}")
        self.gap()
        self.add_row(20, partial(self._draw_odds, odds, chance))
        self.working(odds.breakdown)

    def headline(self, odds: Odds, rough: bool, needs: int | None) -> None:
        colon = ":" * (rough or odds.label[-1:].isdigit())  # or a name's number would run into the chance
        self.width, words = INNER, f"{odds.label}{colon} {chance_text(odds.chance, rough)}"
        aside = "" if needs is None else f"needs {max(1, needs)} or more"
        self.lines += [words, *[aside] * bool(aside)]
        self.add_row(46, partial(self._draw_headline, words, aside, bar_share(odds.chance, rough)))
        self.working(odds.breakdown)

    def size(self, detail: Detail) -> tuple[float, float]:
        return self.width + 2 * PAD, sum(
            row.height for row in self.rows if row.detail <= detail
        ) + 2 * PAD - 4

    def buttons_rect(self, detail: Detail) -> FRect | None:
        """The rows that take a click, from the card's top left corner."""
        y, rects = PAD - 3.0, []
        for row in (each for each in self.rows if each.detail <= detail):
            if row.clickable:
                rects.append(FRect(0, y, self.width + 2 * PAD, row.height + 4))
            y += row.height
        return rects[0].unionall(rects) if rects else None

    def draw_at(self, rect: FRect, detail: Detail) -> None:
        self.ui.panel(rect, solid=False)
        y = rect.top + PAD - 3
        for row in (each for each in self.rows if each.detail <= detail):
            row.draw(rect.left + PAD, y)
            y += row.height

    def _draw_text(self, text: str, size: int, colour: str, face: Face, x: float, y: float) -> None:
        self.ui.text(text, x, y + size - 1, size, colour, face)

    def _draw_odds(self, odds: Odds, chance: str, x: float, y: float) -> None:
        ui, size = self.ui, 20 if len(chance) < 5 else 17
        room = INNER - 8 - ui.width(chance, size, "ExtraBold")
        ui.text(odds.label, x, y + 16, 17, ALARM if odds.risk and odds.chance else CREAM, room=room)
        ui.text(chance, x + INNER, y + 16, size, ALARM if odds.risk else SKY, "ExtraBold", 1)

    def _draw_headline(self, words: str, aside: str, share: float, x: float, y: float) -> None:
        ui = self.ui
        room = INNER - (ui.width(aside, 16, "Bold") + 8 if aside else 0)
        size = next((each for each in (32, 26) if ui.width(words, each, "ExtraBold") <= room), 21)
        ui.text(capital(words), x, y + 29, size, GOLD, "ExtraBold", room=room)
        if aside:
            ui.text(aside, x + INNER, y + 28, 16, CREAM, "Bold", 1)
        ui.fill(FRect(x, y + 37, INNER, 6), "#43362b", 3)
        if share:
            ui.fill(FRect(x, y + 37, INNER * share, 6), GOLD, 3)
