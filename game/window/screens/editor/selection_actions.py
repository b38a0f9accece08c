"""Commands on the selected figures, feature or area."""

from contextlib import suppress
from dataclasses import replace

from game.board.layout import Square
from game.content.files.errors import BadInput
from game.editing.scenario import clipboard, features, figures
from game.editing.scenario.shapes import Area
from game.window.screens.editor.state import EditorState, Tool

NOTHING_SELECTED = "Select something, or mark an area, first."


class SelectionActions:
    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.copied: clipboard.Clip | None = None

    @property
    def area(self) -> Area | None:
        """The selected area, or else the bounds of what is selected."""
        state = self.state
        if state.feature and state.feature.kind in features.ON_SQUARES:
            keys = features.keys_of(state.draft, state.feature)
            return features.area_of(keys) if keys else None
        if state.area or not state.selected:
            return state.area
        return clipboard.bounds(state.draft, state.selected, state.span_of)

    def prune(self) -> None:
        """Deselect whatever an undo or a resize has removed."""
        state = self.state
        state.selected &= {figure.id for figure in state.draft.figures}
        if state.feature and features.keys_of(state.draft, state.feature) is None:
            state.feature = None
        if state.area and not all(map(state.draft.layout.contains, state.area)):
            state.area = None

    def _clip(self, area: Area) -> clipboard.Clip:
        state = self.state
        if state.feature:
            return clipboard.copy_feature(state.draft, state.feature, area)
        clip = (
            clipboard.copy_area(state.draft, area)
            if state.area
            else clipboard.copy_figures(state.draft, state.selected, area)
        )
        return replace(clip, folder=state.document.folder)

    def select_all(self) -> None:
        self.state.set_tool(Tool.SELECT)
        self.state.select({figure.id for figure in self.state.draft.figures})

    def copy(self) -> None:
        if area := self.area:
            self.copied = self._clip(area)

    def cut(self) -> None:
        if area := self.area:
            self.copied = replace(self._clip(area), was_cut=True)
            self.delete()

    def paste(self) -> None:
        """The clip follows the mouse until a click places it."""
        if self.copied:
            with suppress(BadInput):  # the list of problems names a picture that is missing
                self.copied = clipboard.with_tokens_copied(self.copied, self.state.document.folder)
            self.state.set_tool(Tool.AREA if self.copied.layout else Tool.SELECT)
            self.state.pasting = self.copied

    def delete(self) -> None:
        state, draft = self.state, self.state.draft
        if state.area:
            inside = clipboard.figure_ids_in(draft, state.area)
            draft = figures.remove(clipboard.clear_area(draft, state.area), inside)
            draft = features.change_inside(draft, state.area, lambda _: None)
        elif state.feature:
            draft = features.put(draft, state.feature, None)
        state.change("a deletion", figures.remove(draft, state.selected))
        state.select(set())

    def nudge(self, offset: Square) -> None:
        state = self.state
        if state.area:
            draft, state.area = clipboard.move_area(state.draft, state.area, offset)
            state.change("a move", draft)
        elif state.feature:
            state.change("a move", features.move(state.draft, state.feature, offset))
        else:
            state.change("a move", figures.move(state.draft, state.selected, offset))

    def mirror(self, axis: int) -> None:
        """Mirror the clip being pasted, or else the selection, or else the whole map."""
        state, draft = self.state, self.state.draft
        if state.pasting:
            state.pasting = clipboard.mirror(state.pasting, axis, state.span_of)
        elif state.area:
            state.change("mirroring", clipboard.mirror_area(draft, state.area, axis, state.span_of))
        elif state.selected and (area := self.area):
            clip = clipboard.mirror(self._clip(area), axis, state.span_of)
            state.change("mirroring", clipboard.paste(draft, clip, area[0], same_figures=True))
        elif "picture" in draft.map_keys:
            state.ui.notify(
                "The map's picture cannot be mirrored. Select figures or an area to mirror those."
            )
        else:
            state.change("mirroring", clipboard.mirror_map(draft, axis, state.span_of))
