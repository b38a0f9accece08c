"""A single-line text input."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import BRASS, DIM, GOLD
from game.window.gui.key_receivers import TypingTarget
from game.window.gui.widgets import Button, Ui, is_shortcut

_FINISH_KEYS = (pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_TAB)
_JOINERS = "\u200c\u200d"  # invisible, but some scripts need them
_INSET = 12
SELECTION_FILL = "#5a4524"


class TextField:
    """Shows the `value` passed to `draw`. While it has the focus, it calls `change` after every edit."""

    def __init__(self, ui: Ui, label: str, max_length: int = 80, owner: TypingTarget | None = None) -> None:
        """An `owner` holds the focus in the field's place, and passes it the keys that edit."""
        self.ui, self.label, self.max_length, self._owner = ui, label, max_length, owner
        self.text, self.caret = "", 0
        self.selected = False  # the selection is all or nothing
        self.tip = ""
        self._first = 0  # index of the first visible character
        self._change: Callable[[str], object] = str
        self.next: TextField | None = None  # Tab moves the focus to it

    def draw(self, rect: FRect, value: str, change: Callable[[str], object], size: int = 21) -> None:
        ui, focused, room = self.ui, self.ui.focus is (self._owner or self), rect.w - 2 * _INSET
        self._change = change
        if not focused:
            self.text, self.caret, self._first, self.selected = value, 0, 0, False
        self._first = min(self._first, max(0, self.caret - 1))
        while ui.width(self.text[self._first : self.caret], size) > room:
            self._first += 1
        shown = self.text[self._first :]
        while ui.width(shown, size) > room:
            shown = shown[:-1]
        left, baseline = rect.left + _INSET, rect.centery + size * 0.32
        click = Button(self.label, partial(self._click, left, size), tip=self.tip)
        hovered = ui.hotspot(rect, click, typing=self._owner)
        ui.fill(rect, "#100b08", 6)
        ui.fill(rect, GOLD if focused or hovered else BRASS, 6, 2 if focused else 1)
        if self.selected:
            ui.fill(FRect(left, rect.centery - size * 0.6, ui.width(shown, size), size * 1.2), SELECTION_FILL)
        if shown.strip(_JOINERS):
            ui.text(shown, left, baseline, size)
        else:
            ui.text(self.label, left + 4, baseline, size, DIM, "MediumItalic", room=room)
        if focused:
            x = left + ui.width(self.text[self._first : self.caret], size)
            ui.caret = FRect(x, rect.centery - size * 0.55, 2, size * 1.1)
            ui.fill(ui.caret, GOLD)

    def focus_empty(self, change: Callable[[str], object]) -> None:
        """Take the focus, with empty text."""
        self.text, self.caret, self._change = "", 0, change
        self.selected = False
        self.ui.focus_on(self._owner or self)

    def _click(self, left: float, size: int) -> None:
        ui, x = self.ui, self.ui.mouse[0] - left
        gaps = range(self._first, len(self.text) + 1)
        self.caret = min(gaps, key=lambda gap: abs(ui.width(self.text[self._first : gap], size) - x))
        self.selected = False
        ui.focus_on(self._owner or self)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._replace(self.caret, self.caret, event.text)
            return
        caret, end = self.caret, len(self.text)
        command = is_shortcut(event)
        moves = {pygame.K_LEFT: caret - 1, pygame.K_RIGHT: caret + 1, pygame.K_HOME: 0, pygame.K_END: end}
        if self.selected or command:
            moves[pygame.K_LEFT] = 0
        if command:  # a Mac laptop has no Home or End
            moves[pygame.K_RIGHT] = end
        if event.key == pygame.K_TAB and self.next:
            self.next.caret = len(self.next.text)
            self.ui.focus_on(self.next)
        elif event.key in _FINISH_KEYS:
            self.ui.focus_on(None)
        elif event.key in moves:
            self.caret, self.selected = max(0, min(end, moves[event.key])), False
        elif event.key == pygame.K_BACKSPACE:
            self._replace(0 if command else max(0, caret - 1), caret, "")
        elif event.key == pygame.K_DELETE:
            self._replace(caret, caret + 1, "")
        elif event.key == pygame.K_v and command:
            self._replace(caret, caret, pygame.scrap.get_text()[:10_000])
        elif event.key == pygame.K_a and command:
            self.caret, self.selected = end, bool(self.text)
        elif event.key in (pygame.K_c, pygame.K_x) and command and self.selected:
            pygame.scrap.put_text(self.text)
            if event.key == pygame.K_x:
                self._replace(0, end, "")

    def _cleaned(self, typed: str) -> str:
        letters = (" " if c.isspace() else c for c in typed)
        return "".join(c for c in letters if c.isprintable() or c in _JOINERS)

    def _replace(self, start: int, end: int, typed: str) -> None:
        before, after = ("", "") if self.selected else (self.text[:start], self.text[end:])
        self.selected = False
        typed = self._cleaned(typed)
        before += typed[: max(0, self.max_length - len(before) - len(after))]
        self.text, self.caret = before + after, len(before)
        self._change(self.text)
