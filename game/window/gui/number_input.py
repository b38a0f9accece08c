"""Typing a number in place of the control that shows it."""

import re
import unicodedata
from collections.abc import Callable

import pygame
from pygame import FRect

from game.content.phrases import capital
from game.window.gui.key_receivers import TypingTarget
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Ui

Limits = tuple[int, int]
_MAX_LENGTH = 9


def _with_minus_sign(number: int) -> str:
    return str(number).replace("-", "−")


class NumberInput(TypingTarget):
    """The number is set when typing ends, since its first digit alone could drop spells or crop a map."""

    def __init__(
        self, ui: Ui, rect: FRect, name: str, limits: Limits, change: Callable[[int], object]
    ) -> None:
        self.ui, self.rect, self.name, self.limits, self._change = ui, rect, name, limits, change
        self._field = TextField(ui, "", _MAX_LENGTH, owner=self)
        self._refused: str | None = None  # the notice of the last refusal

    @property
    def allowed(self) -> str:
        return "from {} to {}".format(*map(_with_minus_sign, self.limits))

    def apply(self, text: str) -> bool:
        """Set the number. Returns False if the text is not one that is allowed."""
        low, high = self.limits
        valid = bool(re.fullmatch(r"[-+]?[0-9]+", text)) and low <= int(text) <= high
        if valid:
            self._change(int(text))
        return valid

    def starts_with(self, letter: str) -> bool:
        return letter.isdecimal() or (letter in "-−" and self.limits[0] < 0)

    def begin(self) -> None:
        self._field.focus_empty(str)

    def handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if key == pygame.K_ESCAPE:
            self._field.text = ""
        if key == pygame.K_RETURN and not self._finish():
            self._field.caret, self._field.selected = len(self._field.text), True
        else:
            self._field.handle(event)

    def on_blur(self) -> None:
        self._finish()

    def _finish(self) -> bool:
        typed = self._field.text.strip()
        self._field.text = ""
        if typed and not self.apply(unicodedata.normalize("NFKC", typed).replace("−", "-")):
            self.ui.notify(f"{capital(self.name)} cannot be {typed}. Type a number {self.allowed}.")
            self._field.text, self._refused = typed, self.ui.notice
            return False
        if self.ui.notice == self._refused:
            self.ui.hide_notice()
        return True

    def draw_input(self) -> None:
        self._field.draw(self.rect, "", str, 18)
        self.ui.tag(f"{capital(self.allowed)}, then Enter", self.rect)
