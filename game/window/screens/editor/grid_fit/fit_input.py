"""The mouse and the keys over a picture whose grid is being fitted."""

import math
from dataclasses import dataclass
from enum import StrEnum

import pygame

from game.content.importers.picture_grid import Pair, PictureGrid
from game.window.keys.commands import ARROWS, CTRL_OR_CMD, ZOOM_KEYS
from game.window.screens.editor.grid_fit.fitting import GridFitting
from game.window.screens.editor.grid_fit.picture_view import PictureView

_NUDGE_KEYS = {pygame.K_a: (0, -1), pygame.K_d: (0, 1), pygame.K_w: (1, -1), pygame.K_s: (1, 1)}
_SIZE_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}
_REPEATING = {*ARROWS, *_NUDGE_KEYS, *_SIZE_KEYS}
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.03  # seconds
_MIN_DRAG = 6  # screen pixels
_CORNERS = ((1, 1), (0, 1), (0, 0), (1, 0))


class FitTool(StrEnum):
    MEASURE = "Measure"
    PULL = "Pull a corner"
    SLIDE = "Slide"
    CROP = "Crop"


@dataclass(slots=True)
class _PictureDrag:
    before: PictureGrid
    guesses_count: bool
    start: Pair
    end: Pair


class FitInput:
    def __init__(self, fitting: GridFitting, view: PictureView) -> None:
        self.fitting, self.view, self.tool = fitting, view, FitTool.MEASURE
        self.hides_grid = False
        self.drag: _PictureDrag | None = None
        self.crosshair: Pair | None = None  # the point that the arrow keys move
        self._held: pygame.Event | None = None
        self._repeat_in, self._corners_shown = 0.0, 0

    def press(self, point: Pair) -> None:
        self.hides_grid = False
        self.fitting.remember()
        self.drag = _PictureDrag(self.fitting.grid, self.fitting.can_guess_count, point, point)
        self._drag_to(point)

    def _drag_to(self, point: Pair) -> None:
        if not (drag := self.drag):
            return
        fitting, start, drag.end = self.fitting, drag.start, point
        is_long = math.dist(start, point) * self.view.scale >= _MIN_DRAG
        match self.tool:
            case FitTool.MEASURE if is_long:
                fitting.measure(drag.before, start, point, drag.guesses_count)
            case FitTool.PULL:
                fitting.pull(drag.before, start, point)
            case FitTool.SLIDE:
                fitting.slide(drag.before, start, point)
            case FitTool.CROP:
                fitting.crop(drag.before, start, point if is_long else start)

    def end_drag(self) -> None:
        self.drag = None

    def cancel_drag(self) -> None:
        self.drag = None
        self.fitting.undo()

    def show_next_corner(self) -> None:
        """The far corner comes first, since an error in the size is largest there."""
        grid, corner = self.fitting.grid, _CORNERS[self._corners_shown % len(_CORNERS)]
        x, y = (max(0, count - 2) if far else 2 for count, far in zip(grid.map_size, corner, strict=True))
        self.view.show_close(grid.pixel((x, y)), 6 * grid.square[1])
        self._corners_shown += 1
        self.crosshair = self.crosshair and self.view.centre

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION if any(event.buttons[1:]):
                self.view.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEMOTION if not (self.drag and self.crosshair):
                self.crosshair = None
                self._drag_to(self.view.point_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.end_drag()
            case pygame.WINDOWFOCUSLOST:
                self.drag = self._held = None
            case pygame.KEYUP if self._held and event.key == self._held.key:
                self._held = None
            case pygame.KEYDOWN:
                self._held, self._repeat_in = event if event.key in _REPEATING else None, _REPEAT_AFTER
                self._handle_key(event.key, event.mod)

    def repeat_held_key(self, seconds: float) -> None:
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            self._handle_key(self._held.key, self._held.mod)

    def _handle_key(self, key: int, mod: int) -> None:
        fitting, view, steps = self.fitting, self.view, 10 if mod & pygame.KMOD_SHIFT else 1
        if key in ARROWS:
            self._move_crosshair(ARROWS[key], 1 if mod & (CTRL_OR_CMD | pygame.KMOD_ALT) else 5 * steps)
        elif key in ZOOM_KEYS:
            view.zoom(ZOOM_KEYS[key], view.pixel(self.crosshair or view.centre))
        elif key == pygame.K_SPACE and self.drag:
            self.end_drag()
        elif key == pygame.K_SPACE and self.crosshair:
            self.press(self.crosshair)
        elif key == pygame.K_SPACE:
            self.crosshair = view.centre
        elif pygame.K_1 <= key <= pygame.K_9:
            fitting.set_count(key - pygame.K_0)
        elif self.drag or mod & CTRL_OR_CMD:
            return
        elif key in _NUDGE_KEYS:
            axis, sign = _NUDGE_KEYS[key]
            fitting.nudge(axis, sign * steps)
        elif key in _SIZE_KEYS:
            fitting.nudge_size(_SIZE_KEYS[key] * steps)

    def _move_crosshair(self, direction: Pair, pixels: int) -> None:
        view = self.view
        x, y = view.pixel(self.crosshair or view.centre)
        self.crosshair = view.on_picture(
            view.point_at((x + direction[0] * pixels, y + direction[1] * pixels))
        )
        view.reveal(self.crosshair)
        self._drag_to(self.crosshair)
