"""The dialog that saves a battle under a name."""

from functools import partial

import pygame
from pygame import FRect

from game.content.files.errors import BadInput
from game.content.files.file_kinds import SAVE
from game.content.files.writing import UserFile
from game.saves import listing
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.dialog_field import DialogField
from game.window.gui.dialogs import MessageBox
from game.window.gui.overlay import Overlay
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Action, Button


class SaveAsDialog(Overlay):
    def __init__(self, context: Context, backdrop: Action, suggested: str, on_saved: Action) -> None:
        super().__init__(context, backdrop)
        self.name, self._suggested, self._on_saved = "", suggested, on_saved
        keys = {pygame.K_RETURN: self._save, pygame.K_ESCAPE: self.close}
        self._field = DialogField(context.ui, suggested, keys)

    def _save(self) -> None:
        name = " ".join(self.name.split()) or self._suggested
        if path := next(iter(listing.saves_named(name)), None):
            answer = Button("Replace it", partial(self._write, name, UserFile(path, SAVE)), pygame.K_RETURN)
            text = f"There is already one called “{name}”. If you replace it, it is kept as a backup."
            MessageBox(self.context, "Replace that save?", text, answer).show()
        else:
            self._write(name, None)

    def _write(self, name: str, replaced: UserFile | None) -> None:
        try:
            self.context.saver.save_as(name, replaced)
        except BadInput as error:
            MessageBox(self.context, "The battle was not saved", str(error)).show()
        else:
            self._on_saved()
            self.ui.notify(f"Saved as “{name}”.", is_good=True)

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(620, 270, "Save the battle")
        field = FRect(rect.left + 40, rect.top + 86, 540, 46)
        self._field.draw(field, self.name, partial(setattr, self, "name"))
        if self.context.scenes.top is self:
            ui.focus_on(self._field)
        hint = "" if self.name else "Type a name, or take this one."
        ui.text(hint, rect.centerx, rect.top + 162, 17, DIM, "MediumItalic", 0.5)
        cancel = Button("Cancel", self.close, pygame.K_ESCAPE)
        save = Button("Save", self._save, pygame.K_RETURN, main=True)
        draw_button_row(ui, FRect(rect.centerx - 214, rect.bottom - 76, 428, 46), (cancel, save), 12, 19)
