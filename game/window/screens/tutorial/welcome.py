"""The dialog that offers the tutorial, once, to a new player."""

import pygame
from pygame import FRect

from game.content.files.errors import BadInput
from game.match.progress import read_progress, updating_progress
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.overlay import Overlay
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Action, Button


def is_newcomer() -> bool:
    return not read_progress().welcomed


class WelcomeScene(Overlay):
    def __init__(self, context: Context, backdrop: Action, accept: Action) -> None:
        super().__init__(context, backdrop)
        self._buttons = (
            Button("Not now", self.close, pygame.K_ESCAPE),
            Button("Teach me", accept, pygame.K_RETURN, main=True),
        )
        try:
            with updating_progress() as progress:
                progress.welcomed = True
        except BadInput as error:
            context.ui.notify(str(error))

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(620, 270, "Welcome to Telling Blow", 32)
        ui.arrows_are_free = True
        ui.text("New here? Win your first fight in a minute.", rect.centerx, rect.top + 112, 23, align=0.5)
        later = "The lessons are always under “Tutorial”, on the main menu."
        ui.text(later, rect.centerx, rect.top + 146, 18, DIM, "MediumItalic", 0.5)
        draw_button_row(ui, FRect(rect.centerx - 236, rect.bottom - 88, 472, 52), self._buttons, 12, 21)
