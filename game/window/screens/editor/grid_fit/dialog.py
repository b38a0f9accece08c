"""The dialogs that fit a grid to a picture: for a new scenario, or again for the one that is open."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from game.content.files import images
from game.content.files.errors import printable
from game.content.importers.bare_picture import BarePicture, check_bare_picture
from game.content.importers.picture_grid import PictureGrid
from game.content.phrases import counted
from game.content.scenario.map_reader import runs_of
from game.editing import map_import
from game.editing.scenario import shapes
from game.editing.scenario.picture_fit import PictureRefit
from game.window.art.brush import CREAM, DIM
from game.window.gui.context import Context
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Button, Hotspot
from game.window.keys.commands import ZOOM_KEYS
from game.window.keys.keymap import key_names
from game.window.screens.editor.file_task_dialog import WorkingDialog
from game.window.screens.editor.grid_fit.fit_input import FitInput, FitTool
from game.window.screens.editor.grid_fit.fit_panel import TOOLS, FitPanel
from game.window.screens.editor.grid_fit.fitting import GridFitting
from game.window.screens.editor.grid_fit.open_picture import load_picture
from game.window.screens.editor.grid_fit.picture_view import PictureView
from game.window.screens.editor.state import EditorState

_PANEL_WIDTH = 340
_KEYS = "The wheel, {} zoom, and right-drag pans. No mouse? Arrows move, Space starts and ends a drag."
_CHECK = "Check the far corner with Next corner. If the grid has drifted there, use Pull a corner."


class GridFitDialog(WorkingDialog, ABC):
    picture: BarePicture  # these are set when the work of loading ends
    input: FitInput
    _panel: FitPanel

    def __init__(self, context: Context, path: Path, accept_label: str) -> None:
        super().__init__(context, f"Fit the grid to {printable(path.name)}", "This picture cannot be used")
        self._accept_label = accept_label
        self.start("Reading the picture…", partial(self._read, path), self._on_loaded)

    @abstractmethod
    def _accept(self) -> None: ...

    def _old_grid(self) -> PictureGrid | None:
        return None

    def _result(self) -> PictureGrid:
        """The grid that the map would get."""
        return self.input.fitting.grid

    def _draw_work(self, grid: PictureGrid) -> None:
        """Draw what is on the map already."""

    def _read(self, path: Path) -> tuple[BarePicture, PictureGrid | None, PictureView]:
        check_bare_picture(path)  # so that a refusal need not wait for a worker to start
        picture, lines = self.read_in_worker(load_picture, path)
        return picture, lines, PictureView(images.mipmaps(images.decode_image(picture.data)), picture.size)

    def _on_loaded(self, loaded: tuple[BarePicture, PictureGrid | None, PictureView]) -> None:
        self.picture, lines, view = loaded
        self.input = FitInput(
            GridFitting(self.picture.name, self.picture.size, lines, self._old_grid()), view
        )
        self._panel = FitPanel(self.ui, self.input)

    def handle(self, event: pygame.Event) -> None:
        if self.is_working:
            return
        if event.type == pygame.MOUSEWHEEL and self.input.view.viewport.collidepoint(self.ui.pointer):
            move_view(self.input.view, event, self.ui.pointer)
        self.input.handle(event)

    def draw_contents(self, seconds: float) -> None:
        ui, fit_input = self.ui, self.input
        fit_input.repeat_held_key(seconds)
        rect = self.begin_panel(ui.area.w - 24, ui.area.h - 20, self.title)
        room = FRect(rect.left + 24, rect.top + 72, rect.w - _PANEL_WIDTH - 68, rect.h - 138)
        self._draw_picture(room, result := self._result())
        ui.text(TOOLS[fit_input.tool][1], room.left, room.bottom + 25, 19, CREAM, "Bold", room=room.w)
        keys = _KEYS.format(key_names(*ZOOM_KEYS))
        ui.text(keys, room.left, room.bottom + 48, 16, DIM, "MediumItalic", room=room.w)
        side = FRect(room.right + 20, room.top, _PANEL_WIDTH, room.h - 12)
        self._panel.draw(side, result, self._note())
        cancel = self.cancel
        accept = Button(self._accept_label, self._accept, pygame.K_RETURN, refusal=result.fault, main=True)
        if fit_input.drag:  # Esc and Enter are for the drag, until it ends
            cancel = replace(cancel, action=fit_input.cancel_drag)
            accept = replace(accept, action=fit_input.end_drag, refusal=None)
        draw_button_row(ui, FRect(side.left, rect.bottom - 66, side.w, 44), (cancel, accept), 8, 18)

    def _note(self) -> str:
        fitting = self.input.fitting
        if fitting.has_measured:
            return f"If that was not {counted(fitting.count, 'square')}, press the right number. {_CHECK}"
        return f"{fitting.source} {_CHECK}"

    def _draw_picture(self, room: FRect, grid: PictureGrid) -> None:
        ui, fit_input, view = self.ui, self.input, self.input.view
        view.viewport, view.ui_scale = ui.pixels(room), ui.scale
        ui.screen.set_clip(view.viewport)
        view.draw_picture(ui.screen)
        if not fit_input.hides_grid:
            view.draw_grid(ui.screen, grid)
            self._draw_work(grid)
        if (drag := fit_input.drag) and fit_input.tool in (FitTool.MEASURE, FitTool.CROP):
            view.draw_box(ui.screen, drag.start, drag.end)
        if fit_input.crosshair:
            view.draw_marker(ui.screen, fit_input.crosshair, CREAM, 18)
        ui.screen.set_clip(None)
        press = Button("Picture", lambda: fit_input.press(view.point_at(ui.pointer)))
        ui.hotspots.append(Hotspot(room, press))


class PictureImportDialog(GridFitDialog):
    def __init__(self, context: Context, path: Path, opened: Callable[[Path], object]) -> None:
        super().__init__(context, path, "Import")
        self._opened = opened

    def _accept(self) -> None:
        write = partial(map_import.write_among_own, self.picture.as_map(self._result()))
        self.start("Saving…", write, lambda path: self._answer(partial(self._opened, path)), can_cancel=False)


class RefitDialog(GridFitDialog):
    _refit: PictureRefit

    def __init__(self, state: EditorState, path: Path) -> None:
        super().__init__(state.context, path, "Apply")
        self._state, self._runs = state, runs_of(shapes.barriers(state.draft.layout))

    def _old_grid(self) -> PictureGrid:
        self._refit = PictureRefit(self._state.draft, self._state.span_of, self.picture.size)
        return self._refit.grid

    def _result(self) -> PictureGrid:
        return self._refit.widened(self.input.fitting.grid)

    def _note(self) -> str:
        if self._result().map_size != self.input.fitting.grid.map_size:
            return "The map has more squares than you asked for, so that nothing on it is cut off."
        return super()._note()

    def _draw_work(self, grid: PictureGrid) -> None:
        shift = partial(shapes.shift, self._refit.shift(grid))
        self.input.view.draw_walls(self.ui.screen, grid, ([shift(a), shift(b)] for a, b in self._runs))

    def _accept(self) -> None:
        self.close()
        self._state.area = None
        self._state.change("fitting the grid", self._refit.apply(self.input.fitting.grid))
