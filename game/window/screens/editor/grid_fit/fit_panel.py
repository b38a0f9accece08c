"""The tools and numbers beside a picture whose grid is being fitted."""

import re
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.content.importers.picture_grid import MIN_SQUARES, PictureGrid
from game.content.scenario.form import MAX_SQUARES
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.gui.number_input import Limits, NumberInput
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.stepper import OnStep, number_stepper, typed_stepper
from game.window.gui.widgets import Button, Ui
from game.window.keys.keymap import key_names
from game.window.screens.editor.grid_fit.fit_input import FitInput, FitTool

TOOLS = {
    FitTool.MEASURE: (pygame.K_m, "Drag across a few squares, from one corner to another."),
    FitTool.PULL: (pygame.K_p, "Drag a corner of the grid, far from the gold ring, on to the picture's."),
    FitTool.SLIDE: (pygame.K_g, "Drag to move the whole grid."),
    FitTool.CROP: (pygame.K_c, "Drag round the map, to leave out a margin. A click takes the whole picture."),
}
_ROW, _LABEL_WIDTH = 36, 160


class _DecimalInput(NumberInput):
    def __init__(self, ui: Ui, rect: FRect, name: str, limits: Limits, change: Callable[[float], object]):
        super().__init__(ui, rect, name, limits, change)
        self._change_decimal = change

    def apply(self, text: str) -> bool:
        text, (low, high) = text.replace(",", "."), self.limits
        valid = bool(re.fullmatch(r"[-+]?[0-9]+\.?[0-9]*", text)) and low <= float(text) <= high
        if valid:
            self._change_decimal(float(text))
        return valid


def _shown(pixels: float) -> str:
    return f"{round(pixels, 2) + 0:.2f}".rstrip("0").rstrip(".")


class FitPanel:
    def __init__(self, ui: Ui, fit_input: FitInput) -> None:
        self.ui, self._input, self._fitting = ui, fit_input, fit_input.fitting
        self._next_row = FRect()

    def _row(self, label: str = "") -> FRect:
        """The next row, or what is left of it beside its label."""
        row, self._next_row = self._next_row, self._next_row.move(0, _ROW)
        if not label:
            return row
        self.ui.text(label, row.left, row.centery + 6, 17, room=_LABEL_WIDTH - 6)
        return FRect(row.left + _LABEL_WIDTH, row.top, row.w - _LABEL_WIDTH, row.h)

    def _decimal(
        self,
        label: str,
        shown: str,
        limits: Limits,
        change: Callable[[float], object],
        step: OnStep,
        tip: str,
    ) -> None:
        typed_stepper(_DecimalInput(self.ui, self._row(label), label, limits, change), shown, step, tip)

    def draw(self, rect: FRect, result: PictureGrid, note: str) -> None:
        """`result` is the grid that the map would get."""
        ui, fit_input = self.ui, self._input
        ui.text("{} by {} squares".format(*result.map_size), rect.left, rect.top + 18, 20, GOLD, "Bold")
        size = "{} by {} pixels".format(*result.picture_size)
        ui.text(size, rect.right, rect.top + 18, 16, DIM, align=1)
        self._next_row = FRect(rect.left, rect.top + 32, rect.w, _ROW - 5)
        tools = [
            Button(tool, partial(setattr, fit_input, "tool", tool), key, tip=tip, on=tool is fit_input.tool)
            for tool, (key, tip) in TOOLS.items()
        ]
        for pair in (tools[:2], tools[2:]):
            draw_button_row(ui, self._row(), pair, 5, 16)
        self._draw_numbers()
        self._draw_switches()
        top = self._next_row.top + 16
        lines = ui.wrap(result.fault or note, rect.w, 17)
        for i, line in enumerate(lines[: int((rect.bottom - top) // 21) + 1]):
            ui.text(line, rect.left, top + 21 * i, 17, WOUND if result.fault else CREAM)

    def _draw_numbers(self) -> None:
        ui, fitting, grid = self.ui, self._fitting, self._fitting.grid
        tip = "How many squares your drag crossed, along its longer side. The keys 1 to 9 set it too."
        label = "Squares dragged"
        number_stepper(
            ui, self._row(label), label, fitting.count, (1, MAX_SQUARES), fitting.set_count, tip=tip
        )
        for axis, label in enumerate(("Squares across", "Squares down")):
            change, tip = partial(fitting.set_squares, axis), "It divides the picture, or the cropped part."
            limits = MIN_SQUARES, MAX_SQUARES
            number_stepper(ui, self._row(label), label, grid.map_size[axis], limits, change, tip=tip)
        sides = " × ".join(map(_shown, grid.square[: 1 if fitting.even else 2]))
        keys = key_names(pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET)
        limits, tip = (1, max(grid.picture_size)), f"It need not be a whole number. {keys} nudge it."
        self._decimal("Pixels a square", sides, limits, fitting.set_side, fitting.nudge_size, tip)
        for axis, (label, keys) in enumerate((("Left edge", "A and D"), ("Top edge", "W and S"))):
            tip, length = f"The pixel at which the map starts. {keys} nudge it.", grid.picture_size[axis]
            move, nudge = partial(fitting.set_origin, axis), partial(fitting.nudge, axis)
            self._decimal(label, _shown(grid.origin[axis]), (-length, length), move, nudge, tip)

    def _draw_switches(self) -> None:
        fitting, fit_input = self._fitting, self._input
        no_lines = None if fitting.lines else "No evenly spaced lines were found on this picture."
        snap_tip = "A measured grid moves on to the lines of the picture, if they are near."
        even_tip = "Turn it off for a picture whose squares are wider than they are high, or narrower."
        snaps = fitting.snaps and not no_lines
        switches = [
            Button("Snap to lines", fitting.toggle_snapping, pygame.K_l, None, snap_tip, no_lines, snaps),
            Button("Equal sides", fitting.toggle_even, pygame.K_e, tip=even_tip, on=fitting.even),
        ]
        corner_tip = "Look closely at each corner of the map, where an error shows most."
        views = [
            Button("Next corner", fit_input.show_next_corner, pygame.K_n, tip=corner_tip),
            Button("Whole picture", fit_input.view.show_all, pygame.K_0),
        ]
        hide = partial(setattr, fit_input, "hides_grid", not fit_input.hides_grid)
        hide_tip = "See the bare picture, until your next drag."
        others = [
            Button("Hide the grid", hide, pygame.K_h, tip=hide_tip, on=fit_input.hides_grid),
            Button("Undo", fitting.undo, pygame.K_z, ctrl=True),
        ]
        for pair in (switches, views, others):
            draw_button_row(self.ui, self._row(), pair, 5, 16)
