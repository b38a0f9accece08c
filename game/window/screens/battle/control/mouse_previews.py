"""What a click would do where the mouse is, as far as that is to be shown."""

from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.exploring.order_bar import TaskButton
from game.window.screens.battle.control.exploring.task_preview import TaskPreview
from game.window.screens.battle.control.mouse import MatInput
from game.window.screens.battle.control.order_preview import OrderPreview


class MousePreviews:
    def __init__(self, mat_input: MatInput) -> None:
        self.input, self.tools, self.party = mat_input, mat_input.tools, mat_input.party
        self.selection, self.playback = mat_input.selection, mat_input.playback
        self._pointed_button = ""

    def note_button(self) -> None:
        """Call once the panels are drawn. The mat is drawn before them, and so a frame later."""
        spot = self.input.ui.under_mouse()
        self._pointed_button = spot.button.id if spot and spot.button else ""

    def task(self, at: MouseTarget | None) -> TaskPreview | None:
        """What a click would have an exploring party do, on the mat or on the Search button."""
        party, board = self.party, self.playback.view.board
        if not self.playback.exploring or not party.file or self.selection.confirmations.open:
            return None
        if not at:
            return party.search if self._pointed_button == TaskButton.SEARCH else None
        is_rock = at.door is None and board.layout.contains(at.square) and board.solid(at.square)
        if is_rock or self.tools.tool or self.input.selects(at) or (party.is_busy and self.input.resting):
            return None
        return party.preview(at, self.input.adding)

    def orders(self, at: MouseTarget, task: TaskPreview | None) -> list[OrderPreview]:
        """The orders that a click would give. Solid rock and the table round the mat get no refusal card."""
        selection, board, adding = self.selection, self.playback.view.board, self.input.adding
        if not self.playback.takes_orders or self.tools.tool or self.input.selects(at):
            return []
        if selection.mode:
            return selection.previews(at, adding)
        if self.playback.exploring and (not at.figure or selection.task or task):
            return []
        on_mat = board.layout.contains(at.square)
        if selection.menu or (on_mat and at.door is None and not at.figure and board.solid(at.square)):
            return []
        return [each for each in selection.previews(at, adding) if on_mat or not each.intent.refusal]
