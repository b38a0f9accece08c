"""Asks which dice the referee will roll, and whether in secret."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.content.dice_expression import DiceExpression
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.dialog_field import DialogField
from game.window.gui.dialogs import Dialog
from game.window.gui.responsive_layout import draw_button_row, draw_dialog_buttons
from game.window.gui.widgets import Button

_USUAL = ("d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d%")
_SECRET_TIP = "Only the referee's own log shows a secret roll."


class _DiceField(DialogField):
    def handle(self, event: pygame.Event) -> None:
        """The key that opens the dialog also sends its sign, which no roll begins with."""
        is_first = event.type == pygame.TEXTINPUT and (self.selected or not self.text)
        if not is_first or event.text[:1].isalnum():
            super().handle(event)


class DiceDialog(Dialog):
    def __init__(
        self, context: Context, last: str, secret: bool, roll: Callable[[str, bool], object]
    ) -> None:
        super().__init__(context, "Roll dice")
        self.secret, self._roll = secret, roll
        keys = {pygame.K_RETURN: self._confirm, pygame.K_ESCAPE: self.close, pygame.K_TAB: self._switch}
        self._field = _DiceField(self.ui, "3d6+2", keys)
        self._field.text, self._field.caret, self._field.selected = last, len(last), bool(last)

    def show(self) -> None:
        super().show()
        self.ui.focus_on(self._field)

    def _switch(self) -> None:
        self.secret = not self.secret

    def _confirm(self, typed: str | None = None) -> None:
        """The dialog stays open after a slip, so that it can be corrected."""
        typed = typed or self._field.text
        try:
            DiceExpression.parse(typed)
        except ValueError as error:
            self.ui.notify(str(error))
            return
        self.close()
        self._roll(typed, self.secret)

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(640, 372, self.title)
        row = FRect(rect.left + 40, rect.top + 82, rect.w - 80, 46)
        ui.focus_on(self._field)
        self._field.draw(row, self._field.text, str)
        hint = "Type any dice, such as 3d6+2, 2d8+d6 or 3d6x10, or click one of these."
        ui.text(hint, rect.centerx, row.bottom + 26, 17, DIM, "MediumItalic", 0.5, row.w)
        usual = [Button(each, partial(self._confirm, each)) for each in _USUAL]
        draw_button_row(ui, row.move(0, 86).move_to(h=38), usual, 5, 17)
        ways = [
            Button(
                label,
                partial(setattr, self, "secret", secret),
                key,
                tip=_SECRET_TIP,
                on=secret == self.secret,
            )
            for label, secret in (("In the open", False), ("In secret", True))
            for key in [None if secret == self.secret else pygame.K_TAB]
        ]
        draw_button_row(ui, row.move(0, 142).move_to(h=40), ways, 5, 18)
        roll = Button("Roll", self._confirm, pygame.K_RETURN, main=True)
        draw_dialog_buttons(ui, [self.cancel, roll], rect.centerx, rect.bottom - 74, 208, 46)
