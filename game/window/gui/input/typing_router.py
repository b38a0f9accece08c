"""Sends what is typed, when nothing has the focus, to a number or to a list's search."""

import pygame

from game.window.gui.input.text_input import TextInput
from game.window.gui.key_receivers import TypingTarget
from game.window.gui.widgets import Ui, is_shortcut

_EDITING_KEYS = (pygame.K_a, pygame.K_c, pygame.K_v, pygame.K_x, pygame.K_y, pygame.K_z)  # with Ctrl


class TypingRouter:
    """What is pointed at comes first, then a button's key, then the screen's main list."""

    def __init__(self, ui: Ui, text_input: TextInput) -> None:
        self.ui, self._text_input = ui, text_input
        self._text_is_spent = False  # the key behind the next TEXTINPUT event has had its turn

    @property
    def wants_text(self) -> bool:
        """Whether letters would be typed, and none is a button's key. A number needs no input method."""
        if self.ui.focus or any(each.starts_with("a") for each in self._pointed_at()):
            return True
        keys = (spot.button.key for spot in self.ui.hotspots if spot.button and not spot.button.ctrl)
        has_main_list = any(each.main for each in self._targets())
        return has_main_list and not any(key and pygame.K_a <= key <= pygame.K_z for key in keys)

    def skip_text_of(self, key: pygame.Event) -> None:
        """Call for every key press, so that a key that was a command does not also start a search."""
        text = getattr(key, "unicode", "")
        self._text_is_spent = bool(text) and text.isprintable()

    def handle(self, event: pygame.Event) -> bool:
        """Returns True if the event is used up. The text of a key follows it, and goes to the new focus."""
        if event.type == pygame.TEXTEDITING and event.text and not self.ui.focus:
            if target := self._target("a", None):  # whatever is being composed will be a letter
                target.begin()
            return False
        if event.type == pygame.TEXTINPUT:
            spent, self._text_is_spent = self._text_is_spent, False
            if not spent and not self.ui.focus and (target := self._target(event.text[:1], None)):
                target.begin()
            return False
        if event.type != pygame.KEYDOWN:
            return False
        if self.ui.focus:
            if self._ends_typing(event):
                self.ui.focus_on(None)
            return False
        if is_shortcut(event):
            target = self._list_to_find_in() if event.key == pygame.K_f else None
        else:
            target = self._target(getattr(event, "unicode", ""), event.key)
        if target:
            target.begin()
        return bool(target)

    def _ends_typing(self, key: pygame.Event) -> bool:
        """Whether the key is a command that works in the middle of a text: Ctrl+S, or a button's."""
        if not is_shortcut(key):
            return pygame.K_F1 <= key.key <= pygame.K_F12 and bool(self.ui.button_for(key.key))
        is_command = key.key == pygame.K_s or bool(self.ui.button_for(key.key, ctrl=True))
        return is_command and key.key not in _EDITING_KEYS

    def _targets(self) -> list[TypingTarget]:
        return [spot.typing for spot in self.ui.hotspots if spot.typing]

    def _pointed_at(self) -> list[TypingTarget]:
        ui = self.ui
        spots = [] if ui.cursor_on_mat else reversed(ui.hotspots)
        return [spot.typing for spot in spots if spot.typing and spot.rect.collidepoint(ui.mouse)]

    def _target(self, letter: str, key: int | None) -> TypingTarget | None:
        if not letter.isprintable() or not letter.strip():
            return None
        if pointed := next((each for each in self._pointed_at() if each.starts_with(letter)), None):
            return pointed
        if key and self.ui.button_for(key):
            return None
        return next((each for each in self._targets() if each.main and letter.isalnum()), None)

    def _list_to_find_in(self) -> TypingTarget | None:
        targets = self._pointed_at() + sorted(self._targets(), key=lambda each: not each.main)
        return next((each for each in targets if each.is_list), None)

    def draw(self) -> None:
        """Draw over the scene, so that a cached panel need not be redrawn for each letter."""
        if isinstance(focus := self.ui.focus, TypingTarget):
            focus.draw_input()
        elif not focus and (pointed := self._pointed_at()):
            pointed[0].draw_hint()
        self._text_input.draw()
