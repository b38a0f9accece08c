"""Switches the system's text input, and shows what an input method is composing.

While it is on, an input method takes the letter keys. So it is on only while there is somewhere to type.
"""

from collections.abc import Iterator, Sequence

import pygame
from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.input.window_units import in_window_units
from game.window.gui.widgets import Ui
from game.window.keys import mac
from game.window.keys.commands import CTRL_OR_CMD
from game.window.keys.keyboard_layout import is_character

_TEXT_EVENTS = (pygame.TEXTINPUT, pygame.TEXTEDITING)
_PAD_DIGITS = {getattr(pygame, f"K_KP{n}"): str(n) for n in range(10)}
_PAD_SIGNS = {pygame.K_KP_MINUS: "-", pygame.K_KP_PLUS: "+", pygame.K_KP_PERIOD: "."}
_SIZE = 19


def _text_of(key: pygame.Event) -> str:
    """As far as the key alone tells, which is not what Shift makes of punctuation."""
    shift = bool(key.mod & pygame.KMOD_SHIFT)
    if key.mod & (CTRL_OR_CMD | pygame.KMOD_ALT):
        return ""
    if key.key in _PAD_DIGITS:
        return _PAD_DIGITS[key.key] if key.mod & pygame.KMOD_NUM or mac.IS_MAC else ""
    if not is_character(key.key):
        return _PAD_SIGNS.get(key.key, "")
    letter = chr(key.key)
    if shift and not letter.isalnum():
        return ""
    return letter.upper()[0] if shift != bool(key.mod & pygame.KMOD_CAPS) else letter


class TextInput:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui
        self.is_on = False
        self.composition = ""
        self._must_switch = True  # SDL starts with it on, and switches only the window that has the keyboard
        self._composed_for: object = None  # the focus
        self._window: pygame.Window | None = None
        self._rect: pygame.Rect | None = None

    def with_text(self, events: Sequence[pygame.Event]) -> Iterator[pygame.Event]:
        """While it is off, follow each real key with its text, so that typing can begin at any time."""
        for event, following in zip(events, [*events[1:], None], strict=False):
            is_bare = event.type == pygame.KEYDOWN and not (following and following.type in _TEXT_EVENTS)
            if is_bare and not self.is_on and hasattr(event, "scancode") and (text := _text_of(event)):
                yield pygame.Event(event.type, event.dict | {"unicode": text})
                yield pygame.Event(pygame.TEXTINPUT, text=text, window=getattr(event, "window", None))
            else:
                yield event

    def handle(self, event: pygame.Event) -> bool:
        """Returns True for a key that belongs to the input method, such as the Enter that ends a word."""
        self._window = getattr(event, "window", None) or self._window
        self._must_switch |= event.type == pygame.WINDOWFOCUSGAINED
        if event.type == pygame.TEXTEDITING:
            self.composition, self._composed_for = event.text, self.ui.focus
        elif event.type in (pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST):
            self.composition = ""
        return event.type == pygame.KEYDOWN and bool(self.composition)

    def switch(self, on: bool) -> None:
        abandoned = bool(self.composition) and (not on or self.ui.focus is not self._composed_for)
        if abandoned or (not on and (self.is_on or self._must_switch)):
            pygame.key.stop_text_input()  # which also empties the input method
            self.composition, self.is_on = "", False
        if on:
            self._place_candidates()
        if on and (self._must_switch or not self.is_on):
            pygame.key.start_text_input()
        self.is_on, self._must_switch = on, False

    @property
    def _caret(self) -> FRect:
        return self.ui.caret or FRect(self.ui.area.center, (2, _SIZE))

    def _place_candidates(self) -> None:
        rect = in_window_units(self.ui.pixels(self._caret.inflate(0, 12)), self._window)
        if rect != self._rect or not self.is_on:
            self._rect = rect
            pygame.key.set_text_input_rect(rect)

    def draw(self) -> None:
        if not self.composition:
            return
        ui = self.ui
        box = FRect(0, 0, ui.width(self.composition, _SIZE) + 8, _SIZE + 8)
        box = box.move_to(midleft=self._caret.midleft).clamp(ui.area)
        ui.fill(box, "#30261f", 3)
        ui.text(self.composition, box.left + 4, box.bottom - 8, _SIZE)
        ui.hline(box.left + 4, box.bottom - 4, box.w - 8, GOLD)
