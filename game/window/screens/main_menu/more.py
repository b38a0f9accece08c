"""The main menu's second page, with what a new player does not need first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Action, Button

_HEADING, _ROW = 36, 47  # heights


class MoreMenuScene(Overlay):
    def __init__(self, context: Context, backdrop: Action, groups: Mapping[str, Sequence[Button]]) -> None:
        """Each button's tip is written beside it."""
        super().__init__(context, backdrop)
        self._groups = groups

    def _choose(self, button: Button) -> None:
        self.close()
        button.action()

    def frame(self, seconds: float) -> None:
        ui = self.ui
        height = 140 + sum(_HEADING + _ROW * len(buttons) for buttons in self._groups.values())
        rect = self.begin_panel(660, height, "More")
        ui.arrows_are_free = True
        left, y = rect.left + 40, rect.top + 60
        for heading, buttons in self._groups.items():
            end = ui.text(heading, left, y + 25, 18, DIM, "Bold")
            ui.hline(end + 12, y + 19, rect.right - end - 52)
            y += _HEADING
            for button in buttons:
                shown = replace(button, action=partial(self._choose, button), tip="")
                ui.button(FRect(left, y, 250, _ROW - 6), shown, 19)
                ui.text(button.tip, left + 270, y + 27, 19, room=rect.w - 350)
                y += _ROW
        back = Button("Back", self.close, pygame.K_ESCAPE)
        ui.button(FRect(rect.centerx - 90, rect.bottom - 66, 180, 42), back, 19)
