"""What can be done to the selected figures, or to the selected area."""

from dataclasses import replace

from game.board.layout import Square
from game.editing.scenario import clipboard, figures
from game.window.screens.editor.state import EditorState, Tool

NOTHING = "Select some figures or an area first."


class Selection:
    def __init__(self, desk: EditorState) -> None:
        self.desk = desk
        self.copied: clipboard.Clip | None = None

    @property
    def area(self) -> clipboard.Area | None:
        """That it covers."""
        desk = self.desk
        return desk.area or (
            clipboard.bounds(desk.sheet, desk.selected, desk.span_of) if desk.selected else None
        )

    def keep_true(self) -> None:
        """An undo or a resize may have taken some of it away."""
        desk = self.desk
        desk.selected &= {piece.id for piece in desk.sheet.figures}
        if desk.area and not all(map(desk.sheet.layout.contains, desk.area)):
            desk.area = None

    def _clip(self, area: clipboard.Area) -> clipboard.Clip:
        desk = self.desk
        return (
            clipboard.copy_area(desk.sheet, area)
            if desk.area
            else clipboard.copy_figures(desk.sheet, desk.selected, area)
        )

    def everyone(self) -> None:
        self.desk.take_up(Tool.SELECT)
        self.desk.select({piece.id for piece in self.desk.sheet.figures})

    def copy(self) -> None:
        if area := self.area:
            self.copied = self._clip(area)

    def cut(self) -> None:
        if area := self.area:
            self.copied = replace(self._clip(area), was_cut=True)
            self.delete()

    def paste(self) -> None:
        """It follows the mouse until a click sets it down."""
        if self.copied:
            self.desk.take_up(Tool.AREA if self.copied.layout else Tool.SELECT)
            self.desk.floating = self.copied

    def delete(self) -> None:
        desk, sheet = self.desk, self.desk.sheet
        if desk.area:
            sheet = figures.remove(
                clipboard.clear_area(sheet, desk.area), clipboard.figure_ids_in(sheet, desk.area)
            )
        desk.change("a deletion", figures.remove(sheet, desk.selected))
        desk.select(set())

    def nudge(self, by: Square) -> None:
        desk = self.desk
        if desk.area:
            sheet, desk.area = clipboard.move_area(desk.sheet, desk.area, by)
            desk.change("a move", sheet)
        else:
            desk.change("a move", figures.move(desk.sheet, desk.selected, by))

    def mirror(self, axis: int) -> None:
        """What is being pasted, or else what is selected, or else everything."""
        desk, sheet = self.desk, self.desk.sheet
        if desk.floating:
            desk.floating = clipboard.mirror(desk.floating, axis, desk.span_of)
        elif desk.area:
            desk.change("mirroring", clipboard.mirror_area(sheet, desk.area, axis, desk.span_of))
        elif area := self.area:
            clip = clipboard.mirror(self._clip(area), axis, desk.span_of)
            desk.change("mirroring", clipboard.paste(sheet, clip, area[0], same_figures=True))
        elif "picture" in sheet.map_keys:
            desk.ui.say("The map's picture cannot be mirrored. Select figures or an area to mirror those.")
        else:
            desk.change("mirroring", clipboard.mirror_map(sheet, axis, desk.span_of))
