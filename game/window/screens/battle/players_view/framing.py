"""Moves the players' camera: by itself, from what the party sees, or by the mouse and the keys."""

import pygame
from pygame import FRect

from game.battle import events as ev
from game.battle.components import Fate
from game.window.frame_requests import request_frame
from game.window.gui.wheel import move_view
from game.window.gui.widgets import Ui
from game.window.keys.commands import ARROWS, ZOOM_KEYS
from game.window.stage.camera import PAN_SPEED, ZOOMS, Camera
from game.window.stage.event_player import EventPlayer

_READABLE, _CLOSEST = 24, 56  # the size of a square, in the interface's units
_MARGIN = 1.0  # squares round the figures
_WORTH_ZOOMING_IN = 1.25  # each new size has to be painted, and a jump is distracting


class PartyFraming:
    """It reads only the party's stage, so it cannot point to anything unseen."""

    def __init__(self, ui: Ui, camera: Camera, playback: EventPlayer) -> None:
        self.ui, self.camera, self.playback = ui, camera, playback
        self.automatic = True  # until someone pans or zooms
        self._held: set[int] = set()
        self._dragging = False
        self._framed_for: object = None
        self._viewport: pygame.Rect | None = None  # None before the first framing
        self._sight: tuple[int, FRect | None] = (-1, None)  # the fog's revision, and the box of what is seen

    def handle(self, event: pygame.Event) -> None:
        camera, before = self.camera, (self.camera.zooming, self.camera.square, self.camera.centre)
        match event.type:
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._dragging = event.type == pygame.MOUSEBUTTONDOWN
            case pygame.MOUSEMOTION:
                self.ui.pointer = event.pos
                if self._dragging:
                    camera.pan(-event.rel[0], -event.rel[1])
            case pygame.MOUSEWHEEL:
                on_mat = camera.viewport.collidepoint(self.ui.pointer)
                self.automatic = False
                move_view(camera, event, self.ui.pointer if on_mat else camera.viewport.center)
            case pygame.KEYDOWN if event.key in ZOOM_KEYS:
                self.automatic = False
                camera.zoom(ZOOM_KEYS[event.key], camera.viewport.center)
            case pygame.KEYDOWN if event.key in ARROWS:
                self._held.add(event.key)
                self.automatic = False
            case pygame.KEYDOWN if event.key == pygame.K_w:
                self.automatic, self._viewport = True, None
            case pygame.KEYUP:
                self._held.discard(event.key)
            case pygame.WINDOWFOCUSLOST:
                self.release_all()
        self.automatic &= before == (camera.zooming, camera.square, camera.centre)

    def release_all(self) -> None:
        self._held, self._dragging = set(), False

    def on_event(self, event: ev.Event) -> None:
        """Whatever the framing, a blow is shown, and so is the party's way."""
        actors, leader = self.playback.stage.actors, self.playback.stage.march_leader
        if isinstance(event, ev.Attacked) and actors[event.target].in_sight:
            self.camera.keep_in_view(actors[event.target].feet)
        elif isinstance(event, ev.Moved) and event.marching and event.who == leader and not self.automatic:
            self.camera.keep_in_view(event.to)

    def update(self, seconds: float) -> None:
        for key in self._held:
            request_frame()
            self.camera.pan(*(each * PAN_SPEED * self.ui.scale * seconds for each in ARROWS[key]))
        playback = self.playback
        state = playback.change_token, playback.caught_up, self.camera.viewport
        if self.automatic and (state != self._framed_for or not self._viewport):
            self._framed_for = state
            self._frame()
        self.camera.update(seconds)

    def _frame(self) -> None:
        camera, at_rest = self.camera, self.playback.caught_up
        if not (boxes := self._boxes()):
            return
        readable = max(camera.tokens_below, _READABLE * self.ui.scale)
        box = next((each for each in boxes if self._fitting(each) >= readable), boxes[-1])
        most = min(self._fitting(box), _CLOSEST * self.ui.scale)
        square = max((each for each in ZOOMS if each <= most), default=camera.whole_map_square)
        if self._viewport != camera.viewport:
            self._viewport = camera.viewport
            camera.show(box.center, square)
            return
        crowded = self._fitting(box if at_rest else boxes[-1]) < camera.square
        if crowded or (at_rest and square > camera.square * _WORTH_ZOOMING_IN):
            camera.show(camera.centre, square)
        if self._fitting(box) < camera.square:
            box = next((each for each in boxes if self._fitting(each) >= camera.square), box)
        if not camera.visible_area.contains(box):
            camera.glide_to(box.center)

    def _boxes(self) -> list[FRect]:
        """What to show, from the most to the least: all that is seen, the figures, and the party alone."""
        stage, view = self.playback.stage, self.playback.view
        seen = [each for each in stage.actors.values() if each.in_sight and each.fate is not Fate.FLED]
        seen = [each for each in seen if each.fate is Fate.FIGHTING or each.life] or seen
        if not seen:
            return []
        own = [each for each in seen if view.is_friendly(each.side)] or seen
        figures, party = (
            _union([FRect(each.at, (each.span, each.span)) for each in actors]).inflate(
                2 * _MARGIN, 2 * _MARGIN
            )
            for actors in (seen, own)
        )
        return [figures.union(self._in_sight() or figures), figures, party]

    def _in_sight(self) -> FRect | None:
        fog = self.playback.stage.fog
        if fog and fog.revision != self._sight[0]:
            squares = [FRect(at, (1, 1)) for at in fog.in_sight]
            self._sight = fog.revision, _union(squares) if squares else None
        return self._sight[1]

    def _fitting(self, box: FRect) -> float:
        """The size of a square at which the box just fits."""
        return min(self.camera.viewport.w / box.w, self.camera.viewport.h / box.h)


def _union(boxes: list[FRect]) -> FRect:
    return boxes[0].unionall(boxes)
