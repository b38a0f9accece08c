"""The editor's scene, which lays out the panels and routes input."""

import math
from functools import partial

import pygame
from pygame import FRect

from game.board.layout import Square
from game.editing.scenario import features, shapes, terrain
from game.editing.scenario.document import ScenarioDocument
from game.match.setup import Match
from game.window.art.brush import CREAM, DIM
from game.window.gui.context import Context
from game.window.gui.mat_for_cursor import ActiveMat
from game.window.gui.scenes import Scene
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Action, Button
from game.window.keys.commands import ARROWS, CTRL_OR_CMD, EDITOR, SHIFTS, ZOOM_KEYS
from game.window.screens.battle.session import ai_search, fresh_seed
from game.window.screens.editor.canvas import EditorCanvas
from game.window.screens.editor.export_button import export_button
from game.window.screens.editor.file_actions import FileActions
from game.window.screens.editor.mouse import MouseTools
from game.window.screens.editor.odds_panel import OddsPanel
from game.window.screens.editor.problem_list import ProblemList
from game.window.screens.editor.selection_actions import SelectionActions
from game.window.screens.editor.sidebar import Sidebar
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.editor.status_strip import StatusStrip
from game.window.screens.editor.strokes import square_of
from game.window.screens.editor.toolbox import MAX_BRUSH_WIDTH, Toolbox
from game.window.screens.editor.top_bar import EditorTopBar, play_button

_BAR, _LEFT, _RIGHT, _BOTTOM, _HINT = 56, 250, 412, 178, 28  # margins around the mat
_BRUSH_WIDTH_KEYS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}
_BACKGROUND = "#1b120c"


class EditorScene(Scene):
    def __init__(self, context: Context, document: ScenarioDocument | None = None) -> None:
        self.context, self.ui, document = context, context.ui, document or ScenarioDocument()
        self.file_actions = FileActions(context, document, self._switch_document)
        self.odds, leave = OddsPanel(context), partial(context.scenes.remove, self)
        campaigns = Button("Campaign", self._edit_campaign, tip="Link battles into a story.")
        play = play_button(self._play, "The same key comes back, with nothing lost.")
        export = export_button(context, lambda: self.state.document, partial(self.odds.pause, True))
        self._top_bar = EditorTopBar(self.ui, self.file_actions, leave, play, campaigns, export)
        self._panning = False
        self._load(document)

    def _load(self, document: ScenarioDocument) -> None:
        self.state = state = EditorState(self.context, document)
        self.mouse, self.selection, self.sidebar = MouseTools(state), SelectionActions(state), Sidebar(state)
        self.canvas, self.toolbox = EditorCanvas(state, self.mouse), Toolbox(state, self.selection)
        self.camera = self.canvas.camera
        self.problem_list = ProblemList(state, self.camera.keep_in_view)
        self._status_strip, self._pointer_label = StatusStrip(self.ui, self.problem_list, self.odds), ""
        if any(state.draft.figures):
            state.set_tool(Tool.SELECT)
        elif document.picture and not shapes.barriers(state.draft.layout):  # its walls are yet to be traced
            state.material = terrain.WALL
        elif document.path:  # such as an imported map, on which a first click should not plant a tree
            state.set_tool(Tool.FIGURE)

    def _switch_document(self, document: ScenarioDocument) -> None:
        copied = self.selection.copied  # so that it can go from one scenario to another
        self._load(document)
        self.selection.copied = copied
        self.context.scenes.pop_to(self)
        self.on_show()

    # Leaving the editor.

    @property
    def has_unsaved_work(self) -> bool:
        return True

    def confirm_leaving(self, proceed: Action) -> None:
        self.file_actions.leave(proceed)

    def on_show(self) -> None:
        ai_search.close()
        self._panning = self.state.shift = False
        self.mouse.release()
        self.odds.pause(False)

    def keep_work(self) -> None:
        self.file_actions.keep_work_now()

    def on_remove(self) -> None:
        """A crash removes the scene with its work unsaved. The next editor offers to recover the work."""
        self.file_actions.recovery_writer.release()
        self.odds.close()

    def _edit_campaign(self) -> None:
        self.file_actions.keep_work_now()
        self.odds.pause(True)
        self.context.navigator.show_campaign_editor()

    def _play(self) -> None:
        if self.problem_list.update(math.inf):
            self._update_odds()
        result = self.problem_list.result
        if not result.scenario:
            problem = next(each for each in result.problems if each.blocks_play)
            self.problem_list.go_to(problem)
            self.ui.notify(problem.text)
            return
        self.file_actions.keep_work_now()
        self.odds.pause(True)
        self.context.navigator.try_out(Match(result.scenario, fresh_seed()))

    # The mouse and keys.

    def handle(self, event: pygame.Event) -> None:
        camera = self.camera
        on_mat = camera.viewport.collidepoint(self.ui.pointer)
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT and on_mat:
                self.mouse.press(camera.point_at(event.pos), self.state.shift)
            case pygame.MOUSEBUTTONDOWN if event.button in (pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT):
                self._panning = on_mat
            case pygame.MOUSEMOTION if self._panning:
                camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEMOTION:
                self.mouse.drag(camera.point_at(event.pos))
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self.mouse.release()
            case pygame.MOUSEBUTTONUP:
                self._panning = False
            case pygame.MOUSEWHEEL if on_mat:
                move_view(camera, event, self.ui.pointer)
            case pygame.KEYDOWN | pygame.KEYUP if event.key in SHIFTS:
                self.state.shift = event.type == pygame.KEYDOWN
            case pygame.KEYDOWN if self.mouse.stroke:
                if event.key == pygame.K_ESCAPE:
                    self.mouse.cancel()
            case pygame.KEYDOWN if event.mod & CTRL_OR_CMD:
                self._handle_shortcut(event.key, bool(event.mod & pygame.KMOD_SHIFT))
            case pygame.KEYDOWN:
                self._handle_key(event.key)
            case pygame.WINDOWFOCUSLOST:
                self.mouse.release()
                self._panning = self.state.shift = False
        self.selection.prune()

    def _handle_shortcut(self, key: int, shift: bool) -> None:
        document, selection, file_actions = self.state.document, self.selection, self.file_actions
        commands: dict[int, Action] = {
            pygame.K_z: document.redo if shift else document.undo,
            pygame.K_y: document.redo,
            pygame.K_c: selection.copy,
            pygame.K_x: selection.cut,
            pygame.K_v: selection.paste,
            pygame.K_a: selection.select_all,
            pygame.K_s: file_actions.save_as if shift else file_actions.save,
            pygame.K_o: file_actions.browse,
            pygame.K_n: file_actions.new,
        }
        if key in commands:
            commands[key]()

    def _handle_key(self, key: int) -> None:
        state, camera = self.state, self.camera
        if key in ARROWS and (state.selected or state.area or state.feature):
            self.selection.nudge(ARROWS[key])
        elif key in ARROWS:
            camera.pan(*(3 * camera.square * each for each in ARROWS[key]))
        elif key in ZOOM_KEYS:
            camera.zoom(ZOOM_KEYS[key], camera.viewport.center)
        elif key in _BRUSH_WIDTH_KEYS:
            state.brush_width = max(1, min(MAX_BRUSH_WIDTH, state.brush_width + _BRUSH_WIDTH_KEYS[key]))
        elif key == pygame.K_w:
            camera.show_all()
        elif key in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self.selection.delete()
        elif key == pygame.K_ESCAPE and state.is_idle:
            self._top_bar.leave()
        elif key == pygame.K_ESCAPE:
            kept = state.feature if state.request else None
            state.set_tool(state.tool if state.request or state.pasting or state.area else Tool.SELECT)
            state.selected, state.feature = set(), kept

    # Each frame.

    def _update_odds(self) -> None:
        self.odds.set_scenario(self.problem_list.result.scenario)

    def _jump_targets(self) -> list[Square]:
        draft = self.state.draft
        areas = (features.area_of(keys) for _, keys in features.each_of(draft, *features.ON_SQUARES))
        return list(dict.fromkeys([*(figure.at for figure in draft.figures), *(x[0] for x in areas if x)]))

    def frame(self, seconds: float) -> None:
        ui, area, active = self.ui, self.ui.area, self.context.scenes.top is self
        ui.mat = ActiveMat(EDITOR, self.camera, self._jump_targets)
        self.selection.prune()
        if at := self.state.look_at:
            self.state.look_at = None
            self.camera.keep_in_view((at[0] + 0.5, at[1] + 0.5))
        if not self.mouse.stroke:
            self.state.report_losses()
            self.file_actions.update(seconds)
            if active:
                self.file_actions.offer_recovery()
            if self.problem_list.update():
                self._update_odds()
        mat = FRect(_LEFT, _BAR, area.w - _LEFT - _RIGHT, area.h - _BAR - _BOTTOM - _HINT)
        ui.notice_area = mat
        self.canvas.fit(viewport := ui.pixels(mat))
        pointer = ui.pointer if active and viewport.collidepoint(ui.pointer) else None
        ui.screen.fill(_BACKGROUND)
        self.canvas.draw(seconds, pointer, self.problem_list.result.problems)
        if pointer and self.state.draft.layout.contains(square := square_of(self.camera.point_at(pointer))):
            self._pointer_label = f"{square[0]}, {square[1]}"
        self._draw_hint(FRect(mat.left + 8, mat.bottom, mat.w - 16, _HINT))
        self._top_bar.draw(FRect(6, 4, area.w - 12, _BAR - 10))
        self.toolbox.draw(FRect(6, _BAR, _LEFT - 12, area.h - _BAR - 6))
        self.sidebar.draw(FRect(mat.right + 6, _BAR, _RIGHT - 12, area.h - _BAR - 6))
        self._status_strip.draw(FRect(mat.left, area.h - _BOTTOM + 2, mat.w, _BOTTOM - 8))
        if self.mouse.stroke:  # so that no shortcut changes the tool during a stroke
            ui.hotspots.clear()

    def _draw_hint(self, rect: FRect) -> None:
        ui, coordinates = self.ui, FRect(rect.right - 60, rect.top, 60, rect.h)
        ui.text(self.toolbox.hint, rect.left, rect.top + 21, 17, CREAM, room=rect.w - coordinates.w)
        if self._pointer_label:
            ui.text(self._pointer_label, coordinates.right, rect.top + 21, 16, DIM, align=1)
            ui.hotspot(coordinates, tip="The column and row last pointed at. The north-west square is 0, 0.")
