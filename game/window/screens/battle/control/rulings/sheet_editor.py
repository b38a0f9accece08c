"""The character sheet of a figure in a battle, for the referee to change."""

from functools import partial

import pygame
from pygame import FRect

from game.editing.warband.member import WarbandMember
from game.match.referee import sheets
from game.window.art.brush import DIM
from game.window.gui.dialogs import MessageBox
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Button
from game.window.screens.battle.control.rulings.menu import RulingMenus
from game.window.screens.sheet.edits import Edit, SheetEdits
from game.window.screens.sheet.view import SheetView

_SIZE = (1280, 840)
_KEPT = (
    "It keeps its wounds, its place, its conditions and what it has spent. A new level adds no hit points."
)
_BUILD = "These rules use only its power, shown as hit points, and its build, which is under Looks and more."


class BattleSheetEdits(SheetEdits):
    """The changes wait in `member` until they are applied, as one ruling."""

    def __init__(self, menus: RulingMenus, name: str) -> None:
        super().__init__(menus.context)
        self.original, actor = sheets.present_sheet(menus.battle, name), menus.playback.stage.actors[name]
        self.variant, self.side_style = actor.outfit.variant, actor.side_style
        self._member = WarbandMember(self.original, menus.battle.scenario.catalogue)

    @property
    def member(self) -> WarbandMember:
        return self._member

    @property
    def most_copies(self) -> int:
        return 1

    def apply(self, name: str, edit: Edit) -> None:
        before = self._member.form
        edit(self._member)
        self._member.restore(sheets.keeping_wounds(before, self._member.form))

    def rename(self, name: str) -> None:
        self.ui.focus_on(None)
        self.ui.notify("A figure keeps its name until the battle is over.")

    def dress(self, member: WarbandMember) -> None:
        """It has the usual look of its new unit or race."""


class SheetEditorScene(Overlay):
    def __init__(self, menus: RulingMenus, name: str) -> None:
        super().__init__(menus.context, partial(menus.context.scenes.top.frame, 0))
        self._menus, self._name, self.edits = menus, name, BattleSheetEdits(menus, name)
        self._sheet = SheetView(menus.context, self.edits)
        self._note = _BUILD if menus.battle.figure(name).turn_budget else _KEPT

    def _apply(self) -> None:
        """The sheet stays open if the ruling is refused, so that no change is lost."""
        form = self.edits.member.form
        if form == self.edits.original or self._menus.rule(partial(sheets.edit, name=self._name, form=form)):
            self.close()

    def _cancel(self) -> None:
        if self.edits.member.form == self.edits.original:
            self.close()
            return
        apply = Button("Apply", self._apply, pygame.K_RETURN, main=True)
        text = f"{self._name}'s sheet has changes that are not yet applied."
        MessageBox(self.context, "Apply the changes?", text, Button("Discard", self.close), apply).show()

    def frame(self, seconds: float) -> None:
        ui = self.ui
        rect = self.begin_panel(min(_SIZE[0], ui.area.w - 16), min(_SIZE[1], ui.area.h - 16), "")
        self._sheet.draw(FRect(rect.left + 10, rect.top + 10, rect.w - 20, rect.h - 72), self.edits.facts)
        ui.text(self._note, rect.left + 28, rect.bottom - 31, 17, DIM, "MediumItalic", room=rect.w - 480)
        apply = Button("Apply", self._apply, pygame.K_s, main=True, ctrl=True)
        for i, button in enumerate((Button("Cancel", self._cancel, pygame.K_ESCAPE), apply)):
            ui.button(FRect(rect.right - 440 + 212 * i, rect.bottom - 58, 200, 42), button, 18)
