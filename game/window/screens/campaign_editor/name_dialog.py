"""A dialog that asks for one name."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.content.files.toml_reader import tidy_name
from game.content.phrases import capital
from game.window.art.brush import DIM, WOUND
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button


class NameDialog(Dialog):
    def __init__(
        self,
        context: Context,
        title: str,
        note: str,
        accept: Callable[[str], object],
        name: str = "",
        check: Callable[[str], object] = str,
        max_length: int = 80,
    ) -> None:
        """`check` raises ValueError, with a sentence, for a name that will not do."""
        super().__init__(context, title)
        self._note, self._accept, self._check, self._fault = note, accept, check, ""
        self._field = field = TextField(context.ui, "Type a name", max_length)
        field.text, field.caret, field.selected = name, len(name), bool(name)

    def capture_key(self, key: int) -> bool:
        if key == pygame.K_RETURN:
            self._finish()
        elif key == pygame.K_ESCAPE:
            self.cancel.action()
        return key in (pygame.K_RETURN, pygame.K_ESCAPE)

    def _finish(self) -> None:
        try:
            self._check(name := tidy_name(self._field.text))
        except ValueError as error:
            self._fault = capital(str(error)) if self._field.text.strip() else "Type a name first."
        else:
            self._answer(lambda: self._accept(name))

    def frame(self, seconds: float) -> None:
        ui, lines = self.ui, self.ui.wrap(self._fault or self._note, 600, 18, "MediumItalic")[:3]
        rect = self.begin_panel(680, 300, self.title)
        if self.context.scenes.top is self:  # not sooner, or the key that opened it would be typed
            ui.focus_on(self._field)
        box = FRect(rect.left + 40, rect.top + 80, rect.w - 80, 44)
        self._field.draw(box, self._field.text, lambda _: setattr(self, "_fault", ""))
        for i, line in enumerate(lines):
            colour = WOUND if self._fault else DIM
            ui.text(line, rect.centerx, box.bottom + 30 + 22 * i, 18, colour, "MediumItalic", 0.5)
        done = Button("Done", self._finish, pygame.K_RETURN, main=True)
        draw_dialog_buttons(ui, [self.cancel, done], rect.centerx, rect.bottom - 72, 208, 46)
