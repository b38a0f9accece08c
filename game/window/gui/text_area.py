"""A multi-line text input."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import FRect

from game.window.art.brush import BRASS, DIM, GOLD
from game.window.gui import text_rendering
from game.window.gui.lists import Scroller
from game.window.gui.text_field import SELECTION_FILL, TextField
from game.window.gui.widgets import Button, Ui, is_shortcut

_INSET, _BAR_WIDTH = 10, 14


@lru_cache(maxsize=4)
def _line_starts(text: str, pixels: int, room: int) -> tuple[int, ...]:
    """Every character belongs to a line, even trailing spaces, so that the caret can be anywhere."""
    starts = [0]
    for word in re.finditer(r"\n|[^ \n]+", text):
        if word[0] == "\n":
            starts.append(word.end())
        elif text_rendering.width(text[starts[-1] : word.end()], pixels, "Medium") > room:
            if word.start() > starts[-1]:
                starts.append(word.start())
            for end in range(word.start() + 2, word.end() + 1):  # a word may be longer than a line
                if text_rendering.width(text[starts[-1] : end], pixels, "Medium") > room:
                    starts.append(end - 1)
    return tuple(starts)


class TextArea(TextField):
    """Enter starts a new line. Esc, Tab or a click elsewhere ends the editing."""

    def __init__(self, ui: Ui, label: str, hint: str, max_length: int = 4000) -> None:
        super().__init__(ui, label, max_length)
        self.hint, self.scroller = hint, Scroller(ui)
        self._size, self._room = 18, 100.0
        self._scrolled_for: object = None

    @property
    def _starts(self) -> tuple[int, ...]:
        return _line_starts(self.text, self.ui.px(self._size), self.ui.px(self._room))

    def _line(self, index: int) -> tuple[int, str]:
        """A line's start index and its text, without the space or newline that ends it."""
        starts = self._starts
        end = starts[index + 1] if index + 1 < len(starts) else len(self.text)
        line = self.text[starts[index] : end]
        return starts[index], line[:-1] if index + 1 < len(starts) and line[-1:].isspace() else line

    def _caret_line_and_x(self) -> tuple[int, float]:
        index = bisect_right(self._starts, self.caret) - 1
        return index, self.ui.width(self.text[self._starts[index] : self.caret], self._size)

    def _move_caret(self, index: int, x: float) -> None:
        start, line = self._line(max(0, min(len(self._starts) - 1, index)))
        gaps, self.selected = range(len(line) + 1), False
        self.caret = start + min(gaps, key=lambda gap: abs(self.ui.width(line[:gap], self._size) - x))

    def draw(self, rect: FRect, value: str, change: Callable[[str], object], size: int = 18) -> None:
        ui, focused, height = self.ui, self.ui.focus is self, size + 4
        inside = rect.inflate(-2 * _INSET, -_INSET)
        self._change, self._size, self._room = change, size, inside.w - _BAR_WIDTH
        if not focused:
            self.text, self.caret, self.selected = value, 0, False
        caret_line, x = self._caret_line_and_x()
        if focused and self._scrolled_for != (self.text, self.caret):
            self._scrolled_for = self.text, self.caret
            self.scroller.reveal(caret_line)
        hovered = ui.hotspot(rect, Button(self.label, partial(self._click_in, inside, height)))
        ui.fill(rect, "#100b08", 6)
        ui.fill(rect, GOLD if focused or hovered else BRASS, 6, 2 if focused else 1)
        for i, line in enumerate(() if self.text else ui.wrap(self.hint, inside.w, size, "MediumItalic")):
            ui.text(line, inside.left + 4, inside.top + size + i * height, size, DIM, "MediumItalic")
        for index, row in self.scroller.rows(inside, len(self._starts), height):
            if line := self._line(index)[1].rstrip():
                if self.selected:
                    ui.fill(row.move_to(w=ui.width(line, size)).move(0, 1), SELECTION_FILL)
                ui.text(line, row.left, row.top + size, size)
            if focused and index == caret_line:
                ui.caret = FRect(min(row.left + x, inside.right), row.top + 3, 2, size)
                ui.fill(ui.caret, GOLD)

    def _click_in(self, inside: FRect, height: float) -> None:
        x, y = self.ui.mouse
        self._move_caret(self.scroller.first + int((y - inside.top) // height), x - inside.left)
        self.ui.focus_on(self)

    def handle(self, event: pygame.Event) -> None:
        key, (line, x) = event.key if event.type == pygame.KEYDOWN else 0, self._caret_line_and_x()
        moves = {
            pygame.K_UP: (line - 1, x),
            pygame.K_DOWN: (line + 1, x),
            pygame.K_HOME: (line, 0),
            pygame.K_END: (line, 10 * self._room),
        }
        if key and is_shortcut(event):
            moves |= {pygame.K_LEFT: moves[pygame.K_HOME], pygame.K_RIGHT: moves[pygame.K_END]}
        if key in moves:
            self._move_caret(*moves[key])
        elif key == pygame.K_RETURN:
            self._replace(self.caret, self.caret, "\n")
        elif key == pygame.K_BACKSPACE and is_shortcut(event):
            self._replace(len(re.sub(r"\S*\s*$", "", self.text[: self.caret])), self.caret, "")
        else:
            super().handle(event)

    def _cleaned(self, typed: str) -> str:
        lines = map(super()._cleaned, typed.replace("\r\n", "\n").split("\n"))
        return "\n".join("".join(filter(str.isprintable, line)) for line in lines)
