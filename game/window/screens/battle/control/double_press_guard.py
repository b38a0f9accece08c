"""Keeps the second half of a doubled press from acting for the player who has just been given the screen."""

from dataclasses import replace

import pygame
from pygame import FRect

from game.window.gui.widgets import Button, Ui

DOUBLE_PRESS = 0.5  # seconds within which a second press counts as a slip
_TURN_ENDING_KEYS = (pygame.K_SPACE, pygame.K_RETURN)
_SLIP = 24  # how far the mouse may drift between the halves of a double click


class DoublePressGuard:
    def __init__(self, ui: Ui) -> None:
        self._ui, self._time_left, self._recapping = ui, 0.0, False
        self._clicked = FRect()

    def begin(self) -> None:
        ui, self._time_left = self._ui, DOUBLE_PRESS
        self._clicked = FRect(0, 0, _SLIP, _SLIP).move_to(center=ui.mouse) if ui.mouse_down else FRect()

    def update(self, seconds: float, recapping: bool) -> None:
        """Call it before the scene is drawn. A recap does not count, since its Skip may be doubled too."""
        self._recapping = recapping
        if self._time_left > 0 and self._clicked:
            self._ui.hotspot(self._clicked)  # so that the click does not reach the mat
        self._time_left -= 0 if recapping else seconds

    def restrict(self, button: Button) -> Button:
        """The button, which does nothing while a press could be a slip, if it is one that ends a turn."""

        def press() -> None:
            if self._time_left <= 0 or self._recapping:
                button.action()

        return replace(button, action=press) if button.key in _TURN_ENDING_KEYS else button
