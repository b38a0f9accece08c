"""The one text field of a dialog that asks for a name."""

from collections.abc import Mapping

import pygame

from game.window.gui.text_field import TextField
from game.window.gui.widgets import Action, Ui


class DialogField(TextField):
    """A text field that always has the focus, so it must handle the keys of its dialog."""

    def __init__(self, ui: Ui, label: str, keys: Mapping[int, Action]) -> None:
        super().__init__(ui, label, 60)
        self._keys = keys

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in self._keys:
            self._keys[event.key]()
        else:
            super().handle(event)
