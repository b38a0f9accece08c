"""While a long step of a huge battle is played in another thread, the mat can still be panned and zoomed.

Until the step is over, the battle is half changed and its world is esper's current one. So nothing here
looks at a view or enters the stage's world, and all other input is deferred.
"""

import time

import pygame

from game.match.history import BattleHistory
from game.window import display
from game.window.gui.widgets import Hotspot
from game.window.screens.battle.control.mouse import MatInput
from game.window.stage import draw_goals
from game.window.stage.renderer import StageRenderer

MIN_FIGURES = 300  # figures; with fewer, no step takes long enough to need a thread


class BackgroundStep:
    def __init__(self, renderer: StageRenderer, mat_input: MatInput) -> None:
        self.renderer, self.input = renderer, mat_input
        self.ui, self.camera = mat_input.ui, mat_input.camera
        self.panels: list[Hotspot] = []  # those that covered the mat in the last frame
        self._deferred: list[pygame.Event] = []
        self._last_frame: pygame.Surface | None = None
        self._frame_began = 0.0

    def play(self, history: BattleHistory) -> None:
        if len(history.battle.figures) < MIN_FIGURES:
            history.step()
            return
        self._frame_began = time.perf_counter()
        try:
            history.step_in_thread(self._frame)
        finally:
            if self._deferred:
                for event in [*self._deferred, *pygame.event.get()]:
                    pygame.event.post(event)
            self._deferred, self._last_frame = [], None

    def _frame(self) -> None:
        camera, now = self.camera, time.perf_counter()
        seconds, self._frame_began = now - self._frame_began, now
        before = camera.origin, camera.exact_square
        for event in pygame.event.get():
            clicked = any(each.type == pygame.MOUSEBUTTONDOWN for each in self._deferred)
            is_ours = display.is_for_main_window(event)  # and not the players' window's
            if is_ours and self.input.is_camera_event(event) and not clicked:  # or it slides under a click
                event = self.input.decoded(event)
                self.ui.pointer = getattr(event, "pos", self.ui.pointer)
                self.input.handle(event)
            else:
                self._deferred.append(event)
        self.input.update(seconds)
        camera.update(seconds)
        if (camera.origin, camera.exact_square) != before:
            self._draw()
        display.flip()

    def _draw(self) -> None:
        """Redraw the mat, and copy the panels from the last full frame."""
        screen, renderer = self.ui.screen, self.renderer
        last = self._last_frame = self._last_frame or screen.copy()
        renderer.app.image_cache.pump()
        renderer.draw_ground()
        draw_goals.draw_ground(screen, self.camera, renderer.stage)
        renderer.figure_renderer.draw_without_effects(screen)
        renderer.finish()
        below = screen.get_rect(top=self.camera.viewport.bottom)
        for rect in (below, *(self.ui.pixels(spot.rect) for spot in self.panels)):
            screen.blit(last, rect, rect)
