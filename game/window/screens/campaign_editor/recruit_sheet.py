"""The character sheet of a figure that joins the company, over the campaign editor."""

import pygame
from pygame import FRect

from game.content.scenario.character_form import Character
from game.editing.campaign.draft import KeyPath
from game.editing.warband.member import WarbandMember
from game.window.gui.overlay import Overlay, frozen_backdrop
from game.window.gui.widgets import Button
from game.window.screens.campaign_editor.state import CampaignEditorState
from game.window.screens.sheet.edits import Edit, SheetEdits
from game.window.screens.sheet.view import SheetView

_SIZE = (1280, 840)


class RecruitEdits(SheetEdits):
    def __init__(self, state: CampaignEditorState, path: KeyPath) -> None:
        """Raises ValueError if there is no such figure, or its unit is unknown."""
        super().__init__(state.context)
        self._state, self._path = state, path
        form = Character.model_validate(state.draft.get(path))
        self._member = WarbandMember(form, state.files.catalogue(), state.document.folder)

    @property
    def member(self) -> WarbandMember:
        return self._member

    def apply(self, name: str, edit: Edit) -> None:
        edit(self._member)
        self._state.put(self._path, self._member.form.file_keys())

    def dress(self, member: WarbandMember) -> None:
        """It keeps the look that its author gives it."""


class RecruitSheetScene(Overlay):
    def __init__(self, edits: RecruitEdits) -> None:
        super().__init__(edits.context, frozen_backdrop(edits.context))
        self._edits, self.sheet = edits, SheetView(edits.context, edits)

    def frame(self, seconds: float) -> None:
        ui = self.ui
        rect = self.begin_panel(min(_SIZE[0], ui.area.w - 16), min(_SIZE[1], ui.area.h - 16), "")
        self.sheet.draw(FRect(rect.left + 10, rect.top + 10, rect.w - 20, rect.h - 72), self._edits.facts)
        done = Button("Done", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(rect.right - 228, rect.bottom - 58, 200, 42), done, 18)


def open_recruit_sheet(state: CampaignEditorState, path: KeyPath) -> None:
    """The sheet can add a token picture, so the campaign needs its own folder."""

    def show() -> None:
        try:
            RecruitSheetScene(RecruitEdits(state, path)).show()
        except ValueError:
            state.ui.notify("Its unit is unknown. Define the unit, or remove the figure.")

    state.with_own_folder(show)
