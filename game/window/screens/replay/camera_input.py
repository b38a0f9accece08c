"""Mouse and key input for a replay's mat: panning, zooming and hovering."""

import pygame

from game.battle.components import STANDING, Fate
from game.window.art.brush import Point
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Ui
from game.window.keys.commands import ARROWS, ZOOM_KEYS
from game.window.stage.camera import PAN_SPEED
from game.window.stage.components import Actor
from game.window.stage.renderer import StageRenderer


class CameraInput:
    def __init__(self, ui: Ui, renderer: StageRenderer) -> None:
        self.ui, self.renderer, self.camera = ui, renderer, renderer.camera
        self._dragging = False
        self._held: set[int] = set()

    def release(self) -> None:
        self._dragging = False
        self._held.clear()

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._dragging = event.type == pygame.MOUSEBUTTONDOWN
            case pygame.MOUSEMOTION if self._dragging:
                self.camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEWHEEL:
                move_view(self.camera, event, self.ui.pointer)
            case pygame.KEYDOWN if event.key in ZOOM_KEYS:
                self.camera.zoom(ZOOM_KEYS[event.key], self.camera.viewport.center)
            case pygame.KEYDOWN if event.key in ARROWS:
                self._held.add(event.key)
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.WINDOWFOCUSLOST:
                self.release()

    def update(self, seconds: float) -> None:
        for key in self._held:
            self.camera.pan(*(each * PAN_SPEED * self.ui.scale * seconds for each in ARROWS[key]))
        self.camera.update(seconds)

    def jump_targets(self) -> list[Point]:
        actors = self.renderer.stage.actors.values()
        return [actor.feet for actor in actors if actor.in_sight and actor.fate is Fate.FIGHTING]

    def hovered_actor(self) -> Actor | None:
        """The figure that shows under the mouse, or else one that stands or has fallen on that square."""
        ui = self.ui
        if self._dragging or not ui.mouse_is_free or not self.camera.viewport.collidepoint(ui.pointer):
            return None
        figures, square = self.renderer.figure_renderer, self.camera.square_at(ui.pointer)
        shown = None if ui.cursor_on_mat else figures.actor_drawn_at(ui.pointer)
        return shown or figures.actor_on(square, (*STANDING, Fate.DOWN))
