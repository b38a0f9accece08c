"""The bar along the editor's top: files, undoing, the scenario's name, and playing it."""

from functools import partial

import pygame
from pygame import FRect

from game.content.files.errors import printable
from game.window.art.brush import DIM, GOLD
from game.window.gui.widgets import Action, Button, Ui
from game.window.screens.builder.layout import fullest, wide
from game.window.screens.editor.file_actions import Filing


class Bar:
    def __init__(self, ui: Ui, filing: Filing, leave: Action, play: Action) -> None:
        self.ui, self.filing, self._leave, self._play = ui, filing, leave, play

    def draw(self, rect: FRect) -> None:
        manuscript = self.filing.manuscript
        name = manuscript.draft.keys.get("name", "Untitled")
        state = (
            manuscript,
            name,
            manuscript.path,
            manuscript.unsaved,
            manuscript.undo_name,
            manuscript.redo_name,
        )
        self.ui.keep("editor's bar", rect, state, partial(self._draw, rect, name))

    def _draw(self, rect: FRect, name: str) -> None:
        ui, x, each = self.ui, rect.left + 10, wide(self.ui, 88, 72)
        ui.panel(rect)
        for group in self._buttons():
            for button in group:
                ui.button(FRect(x, rect.top + 7, each - 4, 32), button)
                x += each
            x += 12
        self._draw_name(FRect(x + 8, rect.top, rect.right - 176 - x, rect.h), name)
        tip = "The same key comes back, with nothing lost."
        play = Button("Play it", self._play, pygame.K_F9, "play", tip, main=True)
        ui.button(FRect(rect.right - 156, rect.top + 6, 146, 34), play, 18)

    def _buttons(self) -> list[list[Button]]:
        filing, manuscript = self.filing, self.filing.manuscript
        undo, redo = manuscript.undo_name, manuscript.redo_name
        no_undo, no_redo = None if undo else "Nothing to undo.", None if redo else "Nothing to redo."
        importing = "Universal VTT, One Page Dungeon or Tiled. Or drop the file on the window."
        return [
            [Button("Leave", partial(filing.leave, self._leave))],
            [
                Button("New", filing.new, tip="Ctrl+N"),
                Button("Open", filing.browse, tip="Ctrl+O"),
                Button("Import", partial(filing.browse, True), tip=importing),
                Button("Save", filing.save, tip="Ctrl+S"),
                Button("Save as", filing.save_as, tip="Ctrl+Shift+S"),
            ],
            [
                Button("Undo", manuscript.undo, tip=f"Ctrl+Z undoes {undo}.", refusal=no_undo),
                Button("Redo", manuscript.redo, tip=f"Ctrl+Y redoes {redo}.", refusal=no_redo),
            ],
        ]

    def _draw_name(self, rect: FRect, name: str) -> None:
        ui, path = self.ui, self.filing.manuscript.path
        left = ui.text(name, rect.left, rect.top + 30, 19, GOLD, "Title", room=rect.w - 84) + 14
        state = "not saved" if self.filing.manuscript.unsaved else "saved" * bool(path)
        notes = [f"{printable(path.name)} · {state}", state] if path else [state]
        note = fullest(ui, notes, rect.right - left, 16, "MediumItalic")
        ui.text(note, left, rect.top + 30, 16, DIM, "MediumItalic", room=rect.right - left)
        ui.spot(rect, tip=f"Kept in {printable(path.name)}." if path else "It has no file yet.")
