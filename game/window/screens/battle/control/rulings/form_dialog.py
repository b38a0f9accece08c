"""A small dialog of numbers and choices, for the details of a ruling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.responsive_layout import draw_button_row, draw_dialog_buttons
from game.window.gui.stepper import stepper
from game.window.gui.widgets import Button, Ui

_WIDTH, _LABEL, _ROW, _LINE, _MAX_LINES = 820, 150, 52, 22, 4
_STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1}
_ROWS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_TAB: 1}


@dataclass(slots=True)
class NumberRow:
    label: str
    value: int
    low: int
    high: int
    zero: str = "0"  # how that value is shown
    typed: str = ""

    def step(self, by: int) -> None:
        self.value, self.typed = max(self.low, min(self.high, self.value + by)), ""

    def type(self, text: str) -> bool:
        """Take all that has been typed so far. Returns False if the number is too large."""
        number = int(text) if text.strip("+-") else 0
        if fits := min(0, self.low) <= number <= self.high:
            self.value, self.typed = max(self.low, number), text
        return fits

    def draw(self, ui: Ui, rect: FRect) -> None:
        shown = f"{self.value:+}".replace("-", "−") if self.low < 0 else str(self.value)
        box = rect.move_to(w=240)
        stepper(ui, box, self.label.lower(), shown if self.value else self.zero, self.step)
        ui.text("Type a number.", box.right + 14, box.centery + 6, 17, DIM, "MediumItalic")


@dataclass(slots=True)
class ChoiceRow:
    label: str
    options: Sequence[str]
    index: int = 0

    def step(self, by: int) -> None:
        self.index = (self.index + by) % len(self.options)

    def draw(self, ui: Ui, rect: FRect) -> None:
        buttons = [
            Button(each, partial(setattr, self, "index", i), on=i == self.index)
            for i, each in enumerate(self.options)
        ]
        draw_button_row(ui, rect, buttons, 5, 17)


class FormDialog(Dialog):
    """Up and Down pick a row, and Left and Right change it. Digits go to that row, or to the first number."""

    reads_text = True

    def __init__(
        self, context: Context, title: str, text: str, rows: Sequence[NumberRow | ChoiceRow], confirm: Button
    ) -> None:
        super().__init__(context, title)
        self.text, self.rows, self._current = text, rows, 0
        self._confirm = self.closing(Button(confirm.label, confirm.action, pygame.K_RETURN, main=True))

    @property
    def _number(self) -> NumberRow | None:
        rows = (self.rows[self._current], *self.rows)
        return next((each for each in rows if isinstance(each, NumberRow)), None)

    def handle(self, event: pygame.Event) -> None:
        number = self._number
        if event.type == pygame.TEXTINPUT and number:
            for letter in event.text.replace("−", "-"):
                self._type(number, letter)
        elif event.type != pygame.KEYDOWN:
            return
        elif event.key in _STEPS:
            self.rows[self._current].step(_STEPS[event.key])
        elif event.key in _ROWS:
            self._current = (self._current + _ROWS[event.key]) % len(self.rows)
        elif event.key == pygame.K_BACKSPACE and number:
            number.type((number.typed or str(number.value))[:-1])

    def _type(self, row: NumberRow, letter: str) -> None:
        if letter in "+-" and row.low < 0:
            row.type(letter)
        elif letter.isascii() and letter.isdigit() and not row.type(row.typed + letter):
            limits = f"{row.low} to {row.high}".replace("-", "−")
            self.ui.notify(f"{row.label} cannot be {row.typed}{letter}. Type a number from {limits}.")

    def frame(self, seconds: float) -> None:
        ui, lines = self.ui, self.ui.wrap(self.text, _WIDTH - 80, 18)[:_MAX_LINES]
        rect = self.begin_panel(_WIDTH, 214 + _LINE * len(lines) + _ROW * len(self.rows), self.title)
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, rect.top + 92 + _LINE * i, 18, align=0.5)
        top = rect.top + 92 + _LINE * len(lines)
        for i, row in enumerate(self.rows):
            place = FRect(rect.left + 40, top + _ROW * i, rect.w - 80, _ROW - 10)
            if i == self._current:
                ui.fill(FRect(place.left - 12, place.top + 6, 4, place.h - 12), GOLD, 2)
            colour = GOLD if i == self._current else CREAM
            ui.text(row.label, place.left, place.centery + 6, 19, colour, "Bold", room=_LABEL - 8)
            row.draw(ui, FRect(place.left + _LABEL, place.top, place.w - _LABEL, place.h))
        hint = "The arrow keys choose a line and change it." if self.rows[1:] else ""
        ui.text(hint, rect.centerx, rect.bottom - 92, 16, DIM, "MediumItalic", 0.5)
        draw_dialog_buttons(ui, [self.cancel, self._confirm], rect.centerx, rect.bottom - 74, 208, 46)
