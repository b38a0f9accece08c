"""The referee's dialog for the players' view: the second window, and which side is the party."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.window.art.brush import DIM, GOLD
from game.window.gui import rows
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.widgets import Button

_Buttons = Callable[[], Sequence[Button]]
_ABOUT = (
    "The players see what the party has seen: fog, no secrets, and rough numbers for foes. "
    "While they watch, whatever the party cannot see takes no time and makes no sound."
)


class PlayersDialog(Dialog):
    def __init__(self, context: Context, sides: _Buttons, window: _Buttons) -> None:
        """The buttons are made in each frame."""
        super().__init__(context, "The players' window")
        self._sides, self._window = sides, window

    def frame(self, seconds: float) -> None:
        ui, lines = self.ui, self.ui.wrap(_ABOUT, 600, 17, "MediumItalic")
        rect = self.begin_panel(680, 272 + 22 * len(lines), self.title)
        ui.arrows_are_free = True
        for i, line in enumerate(lines):
            ui.text(line, rect.centerx, rect.top + 90 + 22 * i, 17, DIM, "MediumItalic", 0.5)
        top = rect.top + 100 + 22 * len(lines)
        ui.text("The party is", rect.centerx, top + 10, 17, GOLD, "Title", 0.5)
        last = list(map(self.closing, [Button("Back", lambda: None, pygame.K_ESCAPE), *self._window()]))
        for y, h, buttons in ((top + 24, 40, self._sides()), (top + 94, 46, last)):
            for place, button in rows.fit_buttons(ui, FRect(rect.left + 36, y, rect.w - 72, h), buttons, 18):
                ui.button(place, button, 18)
