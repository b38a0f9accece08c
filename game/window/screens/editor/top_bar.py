"""An editor's top bar: file commands, undo and redo, the document's name, and the play button."""

from functools import partial
from typing import Any

import pygame
from pygame import FRect

from game.content.files.errors import printable
from game.window.art.brush import DIM, GOLD
from game.window.gui.responsive_layout import fit_text, fit_w
from game.window.gui.rows import button_width
from game.window.gui.widgets import Action, Button, Ui
from game.window.keys.mac import shortcut_name
from game.window.screens.editor.file_actions_base import FileActionsBase


def play_button(action: Action, tip: str) -> Button:
    return Button("Play it", action, pygame.K_F9, "play", tip, main=True)


class EditorTopBar:
    def __init__(
        self, ui: Ui, file_actions: FileActionsBase[Any], leave: Action, play: Button, *others: Button
    ) -> None:
        """`others` stand beside the play button."""
        self.ui, self.file_actions, self._leave, self._play = ui, file_actions, leave, play
        self._others = others

    def leave(self) -> None:
        self.file_actions.leave(self._leave)

    def draw(self, rect: FRect) -> None:
        document = self.file_actions.document
        name = document.name
        cache_key = document, name, document.path, document.unsaved, document.undo_name, document.redo_name
        self.ui.cached("editor's bar", rect, cache_key, partial(self._draw, rect, name))

    def _draw(self, rect: FRect, name: str) -> None:
        ui, x, width = self.ui, rect.left + 10, fit_w(self.ui, 88, 66)
        ui.panel(rect)
        for group in self._buttons():
            for button in group:
                ui.button(FRect(x, rect.top + 7, width - 4, 32), button)
                x += width
            x += fit_w(ui, 12, 6)
        play = FRect(0, rect.top + 6, fit_w(ui, 146, 116), 34).move_to(right=rect.right - 10)
        right = play.left
        for button in self._others:
            width = max(fit_w(ui, 96, 0), button_width(ui, button))
            right -= width + 8
            ui.button(FRect(right, rect.top + 7, width, 32), button)
        self._draw_name(FRect(x + 8, rect.top, right - 20 - x, rect.h), name)
        ui.button(play, self._play, 18)

    def _buttons(self) -> list[list[Button]]:
        file_actions, document = self.file_actions, self.file_actions.document
        undo, redo = document.undo_name, document.redo_name
        no_undo, no_redo = None if undo else "Nothing to undo.", None if redo else "Nothing to redo."
        return [
            [Button("Leave", self.leave, tip="Esc does it too, when there is nothing to cancel.")],
            file_actions.buttons(),
            [
                Button("Undo", document.undo, tip=f"{shortcut_name('Z')} undoes {undo}.", refusal=no_undo),
                Button("Redo", document.redo, tip=f"{shortcut_name('Y')} redoes {redo}.", refusal=no_redo),
            ],
        ]

    def _draw_name(self, rect: FRect, name: str) -> None:
        ui, path = self.ui, self.file_actions.document.path
        left = (
            ui.text(name, rect.left, rect.top + 30, 19, GOLD, "Title", room=rect.w - fit_w(ui, 84, 70)) + 12
        )
        status = "not saved" if self.file_actions.document.unsaved else "saved" * bool(path)
        notes = [f"{printable(path.name)} · {status}", status] if path else [status]
        note = fit_text(ui, notes, rect.right - left, 16, "MediumItalic")
        ui.text(note, left, rect.top + 30, 16, DIM, "MediumItalic", room=rect.right - left)
        ui.hotspot(rect, tip=f"Kept in {printable(path.name)}." if path else "It has no file yet.")
