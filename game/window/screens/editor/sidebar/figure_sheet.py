"""The character sheet of the selected figures, over the editor."""

from contextlib import suppress

import pygame
from pygame import FRect

from game.editing.warband.member import WarbandMember
from game.window.art.brush import DIM
from game.window.gui.overlay import Overlay, frozen_backdrop
from game.window.gui.widgets import Action, Button
from game.window.screens.editor.sidebar.selected_figures import SelectedFigures
from game.window.screens.sheet.edits import Edit, SheetEdits
from game.window.screens.sheet.view import SheetView

_SIZE = (1280, 840)
# These are not merged for undo.
_STEPS = ("gear", "spells", "traits", "under", "conditions", "rolled figure", "random figure")


class SelectionEdits(SheetEdits):
    """The sheet shows the first figure, and a change is made to them all."""

    def __init__(self, selection: SelectedFigures) -> None:
        super().__init__(selection.state.context)
        self.selection = selection
        self.variant, self.side_style = selection.variant, min(selection.sides)
        self._name_before = self.name

    @property
    def member(self) -> WarbandMember:
        self.selection.refresh()
        return self.selection.members[0]

    def apply(self, name: str, edit: Edit) -> None:
        self.selection.edit(name, edit, merge=name not in _STEPS)

    def dress(self, member: WarbandMember) -> None:
        """A scenario's figure has no fixed look: the battle gives it one that suits its race."""

    @property
    def name(self) -> str:
        return str(self.selection.state.selected_figures[0].keys.get("name", ""))

    def rename(self, name: str) -> None:
        """While the typed name is taken, the figure has the one that it had."""
        try:
            self.selection.rename(" ".join(name.split()))
            self.ui.hide_notice()
        except ValueError as error:
            self.ui.notify(str(error))
            with suppress(ValueError):
                self.selection.rename(self._name_before)

    def note_name(self) -> None:
        self._name_before = self.name


class FigureSheetScene(Overlay):
    def __init__(self, edits: SelectionEdits) -> None:
        super().__init__(edits.context, frozen_backdrop(edits.context))
        self._edits, self._selection = edits, edits.selection
        self.sheet = SheetView(edits.context, edits)

    def _go_to(self, step: Action) -> None:
        """Undo or redo. That may take the figure off the mat."""
        step()
        self._selection.refresh()
        if not self._selection.members:
            self.close()

    def frame(self, seconds: float) -> None:
        ui, document = self.ui, self._selection.state.document
        if not ui.focus:
            self._edits.note_name()
        rect = self.begin_panel(min(_SIZE[0], ui.area.w - 16), min(_SIZE[1], ui.area.h - 16), "")
        self.sheet.draw(FRect(rect.left + 10, rect.top + 10, rect.w - 20, rect.h - 72), self._edits.facts)
        row = FRect(rect.left + 28, rect.bottom - 58, 140, 42)
        ui.button(row, Button("Undo", lambda: self._go_to(document.undo), pygame.K_z, ctrl=True), 18)
        redo = Button("Redo", lambda: self._go_to(document.redo), pygame.K_y, ctrl=True)
        ui.button(row.move(148, 0), redo, 18)
        if (count := len(self._selection.ids)) > 1:
            note = f"This is the first of {count} figures. Any change but a name is made to them all."
            ui.text(note, rect.centerx + 40, row.centery + 6, 18, DIM, "MediumItalic", 0.5)
        back = Button("Done", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(rect.right - 228, row.top, 200, row.h), back, 18)
