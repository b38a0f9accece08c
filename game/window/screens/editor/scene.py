"""The scenario editor."""

import math
from functools import partial

import pygame
from pygame import FRect

from game.editing.scenario.document import ScenarioDocument
from game.match.setup import Match
from game.window.art.brush import CREAM, DIM, Point
from game.window.gui.arena import Arena
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import COMMAND, Action
from game.window.keys.commands import ARROWS, EDITOR, SHIFTS, ZOOM_KEYS
from game.window.screens.battle.session import fresh_seed, thinker
from game.window.screens.editor.canvas import Easel
from game.window.screens.editor.file_actions import Filing
from game.window.screens.editor.mouse import Strokes, square_of
from game.window.screens.editor.odds_panel import OddsPanel
from game.window.screens.editor.problem_list import Troubles
from game.window.screens.editor.selection_actions import Selection
from game.window.screens.editor.sidebar import Sidebar
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.editor.status_strip import Ledge
from game.window.screens.editor.toolbox import WIDEST_BRUSH, Toolbox
from game.window.screens.editor.top_bar import Bar

_BAR, _LEFT, _RIGHT, _BOTTOM, _HINT = 56, 250, 412, 178, 28  # the room kept round the mat
_WIDTHS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}
_BACKGROUND = "#1b120c"


class EditorScene(Scene):
    def __init__(self, context: Context, manuscript: ScenarioDocument | None = None) -> None:
        self.context, self.ui, manuscript = context, context.ui, manuscript or ScenarioDocument()
        self.filing, self.odds = Filing(context, manuscript, self._turn_to), OddsPanel(context)
        self._bar = Bar(self.ui, self.filing, partial(context.scenes.remove, self), self._play)
        self._panning = False
        self._set_desk(manuscript)

    def _set_desk(self, manuscript: ScenarioDocument) -> None:
        self.desk = desk = EditorState(self.context, manuscript)
        self.strokes, self.selection, self.sidebar = Strokes(desk), Selection(desk), Sidebar(desk)
        self.easel, self.toolbox = Easel(desk, self.strokes), Toolbox(desk, self.selection)
        self.camera = self.easel.camera
        self.troubles = Troubles(desk, self.camera.keep_in_view)
        self._ledge, self._pointed_at = Ledge(self.ui, self.troubles, self.odds), ""
        if any(desk.sheet.figures):
            desk.take_up(Tool.SELECT)
        elif manuscript.path:  # such as an imported map, on which a first click should not plant a tree
            desk.take_up(Tool.FIGURE)

    def _turn_to(self, manuscript: ScenarioDocument) -> None:
        copied = self.selection.copied  # so that it can go from one scenario to another
        self._set_desk(manuscript)
        self.selection.copied = copied
        self.context.scenes.pop_to(self)
        self.on_show()

    # Going elsewhere.

    @property
    def holds_work(self) -> bool:
        return True

    def confirm_leaving(self, go_on: Action) -> None:
        self.filing.leave(go_on)

    def on_show(self) -> None:
        thinker.close()
        self._panning = self.desk.shift = False
        self.strokes.release()
        self.odds.pause(False)

    def on_remove(self) -> None:
        """After a bug it is removed with its work unsaved, and the next editor offers that back."""
        self.filing.drafter.release()
        self.odds.close()

    def _play(self) -> None:
        if self.troubles.update(math.inf):
            self._tell_odds()
        findings = self.troubles.findings
        if not findings.scenario:
            trouble = next(each for each in findings.problems if each.blocks_play)
            self.troubles.go_to(trouble)
            self.ui.say(trouble.text)
            return
        self.filing.drafter.wait()
        self.filing.drafter.update(self.desk.manuscript)
        self.odds.pause(True)
        self.context.navigator.try_out(Match(findings.scenario, fresh_seed()))

    # The mouse and keys.

    def handle(self, event: pygame.Event) -> None:
        camera = self.camera
        on_mat = camera.viewport.collidepoint(self.ui.pointer)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT and on_mat:
                self.strokes.press(camera.point_at(event.pos), self.desk.shift)
            case pygame.MOUSEBUTTONDOWN if event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
                self._panning = on_mat
            case pygame.MOUSEMOTION if self._panning:
                camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEMOTION:
                self.strokes.drag(camera.point_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.strokes.release()
            case pygame.MOUSEBUTTONUP:
                self._panning = False
            case pygame.MOUSEWHEEL if event.y and on_mat:
                camera.zoom(1 if event.y > 0 else -1, self.ui.pointer)
            case pygame.KEYDOWN | pygame.KEYUP if event.key in SHIFTS:
                self.desk.shift = event.type == pygame.KEYDOWN
            case pygame.KEYDOWN if self.strokes.stroke:
                if event.key == pygame.K_ESCAPE:
                    self.strokes.abandon()
            case pygame.KEYDOWN if event.mod & COMMAND:
                self._command(event.key, bool(event.mod & pygame.KMOD_SHIFT))
            case pygame.KEYDOWN:
                self._key(event.key)
            case pygame.WINDOWFOCUSLOST:
                self.strokes.release()
                self._panning = self.desk.shift = False
        self.selection.keep_true()

    def _command(self, key: int, shift: bool) -> None:
        manuscript, selection, filing = self.desk.manuscript, self.selection, self.filing
        commands: dict[int, Action] = {
            pygame.K_z: manuscript.redo if shift else manuscript.undo,
            pygame.K_y: manuscript.redo,
            pygame.K_c: selection.copy,
            pygame.K_x: selection.cut,
            pygame.K_v: selection.paste,
            pygame.K_a: selection.everyone,
            pygame.K_s: filing.save_as if shift else filing.save,
            pygame.K_o: filing.browse,
            pygame.K_n: filing.new,
        }
        commands.get(key, lambda: None)()

    def _key(self, key: int) -> None:
        desk, camera = self.desk, self.camera
        if key in ARROWS and (desk.selected or desk.area):
            self.selection.nudge(ARROWS[key])
        elif key in ARROWS:
            camera.pan(*(3 * camera.square * each for each in ARROWS[key]))
        elif key in ZOOM_KEYS:
            camera.zoom(ZOOM_KEYS[key], camera.viewport.center)
        elif key in _WIDTHS:
            desk.width = max(1, min(WIDEST_BRUSH, desk.width + _WIDTHS[key]))
        elif key == pygame.K_w:
            camera.show_all()
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self.selection.delete()
        elif key == pygame.K_ESCAPE:
            desk.take_up(desk.tool if desk.request or desk.floating or desk.area else Tool.SELECT)
            desk.selected = set()

    # Each frame.

    def _marks(self) -> list[Point]:
        return [piece.at for piece in self.desk.sheet.figures]

    def _tell_odds(self) -> None:
        self.odds.consider(self.troubles.findings.scenario, "The odds come once it can be played.")

    def frame(self, seconds: float) -> None:
        ui, area, live = self.ui, self.ui.area, self.context.scenes.top is self
        ui.arena = Arena(EDITOR, self.camera, self._marks)
        self.selection.keep_true()
        if not self.strokes.stroke:
            self.desk.report_losses()
            self.filing.update(seconds)
            if live:
                self.filing.offer_recovery()
            if self.troubles.update():
                self._tell_odds()
        mat = FRect(_LEFT, _BAR, area.w - _LEFT - _RIGHT, area.h - _BAR - _BOTTOM - _HINT)
        ui.notice_area = mat
        self.easel.fit(viewport := ui.pixels(mat))
        pointer = ui.pointer if live and viewport.collidepoint(ui.pointer) else None
        ui.screen.fill(_BACKGROUND)
        self.easel.draw(seconds, pointer, self.troubles.findings.problems)
        if pointer and self.desk.sheet.layout.contains(square := square_of(self.camera.point_at(pointer))):
            self._pointed_at = f"{square[0]}, {square[1]}"
        self._draw_hint(FRect(mat.left + 8, mat.bottom, mat.w - 16, _HINT))
        self._bar.draw(FRect(6, 4, area.w - 12, _BAR - 10))
        self.toolbox.draw(FRect(6, _BAR, _LEFT - 12, area.h - _BAR - 6))
        self.sidebar.draw(FRect(mat.right + 6, _BAR, _RIGHT - 12, area.h - _BAR - 6))
        self._ledge.draw(FRect(mat.left, area.h - _BOTTOM + 2, mat.w, _BOTTOM - 8))
        if self.strokes.stroke:  # no key takes up another tool in the middle of it
            ui.spots.clear()

    def _draw_hint(self, rect: FRect) -> None:
        ui, where = self.ui, FRect(rect.right - 60, rect.top, 60, rect.h)
        ui.text(self.toolbox.hint, rect.left, rect.top + 21, 17, CREAM, room=rect.w - where.w)
        if self._pointed_at:
            ui.text(self._pointed_at, where.right, rect.top + 21, 16, DIM, align=1)
            ui.spot(where, tip="The column and row last pointed at. The north-west square is 0, 0.")
