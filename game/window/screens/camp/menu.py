"""The camp's menu."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.campaign.run import CampRefusal
from game.content.files.errors import BadInput
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog, MessageBox
from game.window.gui.widgets import Button
from game.window.keys.keymap import key_names
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.roll_of_honour import RollOfHonourScene

_IRON = "An iron company has one save, and cannot go back."
_SAVED = "The company is saved after every change."
_CAMP_HELP = (
    "Choose a job, press Make ready, and then March. All else is optional.\n \n"
    "Make ready does the sensible thing for everyone, and shows its plan first. Rest heals wounds and "
    "brings back spells, but each day costs wages, and jobs expire.\n \n"
    "Click a figure to see its story, to train it or to choose its spells. On the Gear page, drag a thing "
    "to a figure, the stash or the shop, or click it for a list.\n \n"
    "Without a mouse, Tab and the arrows move a cursor, and Enter presses. {} change the member."
)


class MenuDialog(Dialog):
    def __init__(self, context: Context, title: str, buttons: Sequence[Button]) -> None:
        super().__init__(context, title)
        self._buttons = [
            replace(self.cancel, label="Back to the camp", main=True),
            *map(self.closing, buttons),
        ]

    def frame(self, seconds: float) -> None:
        rect = self.begin_panel(440, 110 + 50 * len(self._buttons), self.title)
        self.ui.arrows_are_free = True
        for i, button in enumerate(self._buttons):
            self.ui.button(FRect(rect.left + 40, rect.top + 84 + 50 * i, 360, 44), button, 19)


def show_camp_menu(model: CampModel) -> None:
    context, save, navigator = model.context, model.save, model.context.navigator
    iron = _IRON if model.run.state.iron else None

    def keep_copy() -> None:
        try:
            context.ui.notify(f"A copy is kept as “{save.keep_copy().stem}”.", is_good=True)
        except (CampRefusal, BadInput) as error:
            context.ui.notify(str(error))

    def go_back() -> None:
        try:
            save.go_back()
        except (CampRefusal, BadInput) as error:
            context.ui.notify(str(error))
        model.has_changed = True

    def ask_to_go_back() -> None:
        text = "That battle and all that you have done since are undone. It will have new dice."
        MessageBox(
            context, "Go back to before the last battle?", text, Button("Go back", go_back, pygame.K_y)
        ).show()

    def show_help() -> None:
        battles = Button("How to play", navigator.show_help)
        MessageBox(
            context,
            "The camp",
            _CAMP_HELP.format(key_names(pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET)),
            battles,
        ).show()

    no_battle = None if save.can_go_back else "There is no battle to go back on."
    buttons = [
        Button("Roll of honour", lambda: RollOfHonourScene(context, model.run).show()),
        Button(
            "Keep a copy", keep_copy, tip="A save of today, which later play does not change.", refusal=iron
        ),
        Button("Go back to before the last battle", ask_to_go_back, refusal=iron or no_battle),
        Button("Help", show_help),
        Button("Settings", navigator.show_settings, pygame.K_F10),
        Button("Leave the camp", partial(context.scenes.remove, context.scenes.top), tip=_SAVED),
        Button("Quit the game", navigator.quit, tip=_SAVED),
    ]
    MenuDialog(context, model.run.state.name, buttons).show()
