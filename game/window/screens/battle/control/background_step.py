"""While a long step of a huge battle is played in another thread, the mat can still be panned and zoomed.

Until the step is over, the battle is half changed and its world is esper's current one. So nothing here
looks at a view or enters the stage's world, and all other input is put off.
"""

import time

import pygame

from game.match.history import BattleHistory
from game.window.gui.widgets import Spot
from game.window.screens.battle.control.mouse import Hands
from game.window.stage import draw_goals
from game.window.stage.renderer import StageRenderer

HUGE = 300  # with fewer, no step takes long enough for this to matter


class Interlude:
    def __init__(self, tabletop: StageRenderer, hands: Hands) -> None:
        self.tabletop, self.hands, self.ui, self.camera = tabletop, hands, hands.ui, hands.camera
        self.panels: list[Spot] = []  # that lay over the mat in the last frame
        self._put_off: list[pygame.Event] = []
        self._last_frame: pygame.Surface | None = None
        self._since = 0.0

    def play(self, record: BattleHistory) -> None:
        """One step."""
        if len(record.battle.figures) < HUGE:
            record.step()
            return
        self._since = time.perf_counter()
        try:
            record.step_in_thread(self._frame)
        finally:
            if self._put_off:
                for event in [*self._put_off, *pygame.event.get()]:
                    pygame.event.post(event)
            self._put_off, self._last_frame = [], None

    def _frame(self) -> None:
        camera, now = self.camera, time.perf_counter()
        seconds, self._since, before = now - self._since, now, (camera.origin, camera.square)
        for event in pygame.event.get():
            clicked = any(each.type == pygame.MOUSEBUTTONDOWN for each in self._put_off)
            if self.hands.only_steers(event) and not clicked:  # the mat must not slide from under a click
                self.ui.pointer = getattr(event, "pos", self.ui.pointer)
                self.hands.handle(event)
            else:
                self._put_off.append(event)
        self.hands.update(seconds)
        camera.update(seconds)
        if (camera.origin, camera.square) != before:
            self._draw()
        pygame.display.flip()

    def _draw(self) -> None:
        """The panels are as the last frame left them."""
        screen, tabletop = self.ui.screen, self.tabletop
        last = self._last_frame = self._last_frame or screen.copy()
        tabletop.app.studio.pump()
        tabletop.draw_ground()
        draw_goals.draw_ground(screen, self.camera, tabletop.stage)
        tabletop.figure_renderer.draw_without_effects(screen)
        tabletop.finish()
        below = screen.get_rect(top=self.camera.viewport.bottom)
        for place in (below, *(self.ui.pixels(spot.rect) for spot in self.panels)):
            screen.blit(last, place, place)
