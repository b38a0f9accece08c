"""The keyboard cursor. It sends ordinary mouse events, so scenes need no code for it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import pygame
from pygame import FRect

from game.window.art.brush import CREAM, INK, Point
from game.window.frame_requests import request_frame
from game.window.gui.key_receivers import KeyReceiver
from game.window.gui.wheel import wheel_event
from game.window.gui.widgets import Hotspot, Ui
from game.window.keys.commands import ARROWS, CTRL_OR_CMD
from game.window.keys.mac import ctrl_name

_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.06  # seconds
_WHEEL = {pygame.K_PAGEUP: 1, pygame.K_PAGEDOWN: -1}
_JUMPS = {pygame.K_PERIOD: 1, pygame.K_COMMA: -1}
_OFF_SCREEN = (-1000, -1000)


@dataclass(slots=True)
class _CursorState:
    on_mat: bool
    point: Point  # in squares on the mat, otherwise in design units
    focus: KeyReceiver | None  # the focus when the cursor appeared; any other focus suspends the cursor


class Cursor:
    def __init__(self, ui: Ui, send: Callable[[pygame.Event], object]) -> None:
        self.ui, self._send = ui, send
        self._by_scene: WeakKeyDictionary[object, _CursorState] = WeakKeyDictionary()
        self._scene: object = self
        self._held: tuple[int, int] | None = None  # an arrow, with its modifiers
        self._repeat_in = 0.0
        self._pressing = False
        self._area = ui.area
        self._using_keys = False  # a key has been pressed since the mouse was last used
        self._has_mouse = False  # a click has been seen, so the player has a mouse

    @property
    def _state(self) -> _CursorState | None:
        state = self._by_scene.get(self._scene)
        usable = state and self.ui.focus in (None, state.focus) and (self.ui.mat or not state.on_mat)
        return state if usable else None

    def follow(self, scene: object) -> None:
        """Each scene has its own cursor position, which a dialog does not disturb."""
        if scene is not self._scene:
            if state := self._by_scene.get(self._scene):
                self.ui.pointer = _OFF_SCREEN
                if state.on_mat and type(scene) is type(self._scene):  # in hotseat, the same mat again
                    self._by_scene[scene] = state
            self._scene, self._held, self._pressing = scene, None, False
            self.ui.cursor_on_mat = False

    def handle(self, event: pygame.Event) -> bool:
        """Returns True if the cursor used the event."""
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):  # the real mouse is back
            self._by_scene.clear()
            self.ui.cursor_on_mat = self._using_keys = False
        self._has_mouse |= event.type == pygame.MOUSEBUTTONDOWN
        if event.type == pygame.WINDOWFOCUSLOST:
            self._held, self._pressing = None, False
        if event.type == pygame.KEYUP:
            self._held = None if self._held and self._held[0] == event.key else self._held
            if event.key == pygame.K_RETURN:
                self._release()
        if event.type != pygame.KEYDOWN:
            return False
        state, self._using_keys = self._state, True
        return self._activate(event.key, state) or bool(state and self._handle_key(event, state))

    def _activate(self, key: int, state: _CursorState | None) -> bool:
        ui, mat = self.ui, None if self.ui.focus else self.ui.mat
        if mat and (key == pygame.K_k or key in _JUMPS):
            on_mat = bool(state and state.on_mat)
            if key == pygame.K_k and on_mat:
                self._hide()
                return True
            here = state.point if state and on_mat else mat.start() or mat.camera.centre
            point = _next_target(mat.jump_targets(), here, _JUMPS[key]) if key in _JUMPS else _centre(here)
            self._move_to(True, point)
            return True
        if key == pygame.K_F6 and state and not state.on_mat:
            self._hide()
            return True
        idle = not state and not ui.mat and not ui.focus
        free = key == pygame.K_TAB or (key in ARROWS and ui.arrows_are_free)
        if (key == pygame.K_F6 or (idle and free)) and (buttons := self._targets(tips=False)):
            main = next((spot for spot in buttons if spot.button and spot.button.main), buttons[0])
            self._move_to(False, main.rect.center)
            return key not in ARROWS or self._step(key, 0)
        return False

    def _handle_key(self, event: pygame.Event, state: _CursorState) -> bool:
        key = event.key
        if key in ARROWS:
            self._held, self._repeat_in = (key, event.mod), _REPEAT_AFTER
            return self._step(key, event.mod)
        if key == pygame.K_RETURN:
            self._press(state)
        elif key in _WHEEL:
            self._send(wheel_event(_WHEEL[key], zoom=_WHEEL[key]))
        elif key == pygame.K_TAB and not state.on_mat:
            self._tab(state, -1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif key == pygame.K_ESCAPE and self.ui.mat and not self._pressing:
            self._hide()
        else:
            return False
        return True

    # Moving.

    def _targets(self, tips: bool) -> list[Hotspot]:
        """The buttons that a click can reach. With `tips`, also the hotspots that have a tooltip."""
        spots = self.ui.hotspots
        return [
            spot
            for i, spot in enumerate(spots)
            if (spot.button or (tips and spot.tip))
            and not any(over.rect.collidepoint(spot.rect.center) for over in spots[i + 1 :])
        ]

    def _tab(self, state: _CursorState, by: int) -> None:
        if points := [spot.rect.center for spot in self._targets(tips=False)]:
            now = min(range(len(points)), key=lambda i: math.dist(points[i], state.point))
            self._move_to(False, points[(now + by) % len(points)])

    def _step(self, key: int, mod: int) -> bool:
        state, (dx, dy) = self._state, ARROWS[key]
        if state and state.on_mat:
            half = mod & (CTRL_OR_CMD | pygame.KMOD_ALT)  # for doors and walls, which are on the edges
            x, y = state.point
            self._move_to(True, (x + dx / 2, y + dy / 2) if half else (x + dx, y + dy))
        elif state:
            spot = self.ui.under_mouse()
            here = spot.rect if spot and (spot.button or spot.tip) else FRect(state.point, (0, 0))
            ahead = [(_distance(here, s.rect, dx, dy), s.rect.center) for s in self._targets(tips=True)]
            distance, point = min(ahead, default=(math.inf, state.point))
            self._move_to(False, point if distance < math.inf else state.point)
        return True

    def _move_to(self, on_mat: bool, point: Point) -> None:
        ui = self.ui
        if on_mat and ui.mat:
            camera, (w, h) = ui.mat.camera, ui.mat.camera.size
            # The cursor may go one square off the map, so that a figure can be ordered to leave.
            point = max(-0.5, min(w + 0.5, point[0])), max(-0.5, min(h + 0.5, point[1]))
            camera.bring_into_view(point)
        self._by_scene[self._scene] = state = _CursorState(on_mat, point, ui.focus)
        self._send_motion(state)

    def _send_motion(self, state: _CursorState) -> None:
        ui = self.ui
        ui.cursor_on_mat = state.on_mat
        x, y = state.point
        x, y = ui.mat.camera.pixel((x, y)) if state.on_mat and ui.mat else (x * ui.scale, y * ui.scale)
        if (pixel := (round(x), round(y))) != ui.pointer:
            self._send(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))

    def _hide(self) -> None:
        self._release()
        del self._by_scene[self._scene]
        self.ui.pointer, self.ui.cursor_on_mat, self._held = _OFF_SCREEN, False, None

    # Clicking. The button is down for as long as the key is, so the arrows can drag.

    def _press(self, state: _CursorState) -> None:
        if not self._pressing:
            self._move_to(state.on_mat, state.point)
            self._pressing = True
            self._send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.ui.pointer, button=pygame.BUTTON_LEFT))

    def _release(self) -> None:
        if self._pressing:
            self._pressing = False
            self._send(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.ui.pointer, button=pygame.BUTTON_LEFT))

    # Each frame, once the scene is drawn.

    def frame(self, seconds: float) -> None:
        self._follow_resize()
        if not (state := self._state):
            self.ui.cursor_on_mat = False
            if self._using_keys and not self._has_mouse and not self.ui.focus:
                self._draw_hint()
            return
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            self._step(*self._held)
            state = self._state or state
        elif not self._pressing:  # the camera may have moved
            self._send_motion(state)
        if self._held:
            request_frame(after=self._repeat_in)
        self._draw(state)

    def _follow_resize(self) -> None:
        """When the interface is resized, keep the cursor's position in the window, as with a mouse."""
        old, new = self._area, self.ui.area
        self._area = new
        if old != new and (state := self._state) and not state.on_mat:
            state.point = state.point[0] * new.w / old.w, state.point[1] * new.h / old.h

    def _draw(self, state: _CursorState) -> None:
        ui, spot = self.ui, self.ui.under_mouse()
        if state.on_mat and ui.mat:
            camera = ui.mat.camera
            w, h = (camera.square / ui.scale * (1 if each % 1 == 0.5 else 0.3) for each in state.point)
            rect = FRect(0, 0, w, h).move_to(center=ui.mouse)
            ui.screen.set_clip(camera.viewport)
        else:
            on_target = spot and (spot.button or spot.tip)
            rect = spot.rect if spot and on_target else FRect(0, 0, 14, 14).move_to(center=state.point)
        ui.fill(rect.inflate(10, 10), INK, 8, 7)
        ui.fill(rect.inflate(6, 6), CREAM, 7, 3)
        ui.screen.set_clip(None)
        self._draw_keys(state.on_mat)

    def _draw_hint(self) -> None:
        mat, figure, buttons = map(self.ui.key_name, (pygame.K_k, pygame.K_PERIOD, pygame.K_F6))
        offer = f"No mouse? {mat}: cursor on the mat"
        self._draw_legend(offer, f"{figure}: to a figure", f"{buttons}: to the buttons")

    def _draw_keys(self, on_mat: bool) -> None:
        name = self.ui.key_name
        half = f"{ctrl_name()}: half steps"
        mat = f"{name(pygame.K_PERIOD)}: next figure", half, f"{name(pygame.K_F6)}: buttons"
        buttons = "Page Up and Down scroll", f"{name(pygame.K_k)}: mat"
        clicks = f"{name(pygame.K_RETURN)} clicks"
        self._draw_legend("Arrows move", clicks, *(mat if on_mat else buttons), "Esc: done")

    def _draw_legend(self, *parts: str) -> None:
        """Drawn only over a mat, and never over a hover card."""
        ui, legend = self.ui, "   ·   ".join(parts)
        if not ui.mat:
            return
        middle = ui.mat.camera.viewport.centerx / ui.scale
        rect = FRect(0, 58, ui.width(legend, 15) + 32, 30).move_to(centerx=middle)
        if rect.collidelist(ui.floating) < 0:
            ui.panel(rect, solid=False)
            ui.text(legend, middle, rect.top + 20, 15, align=0.5)


def _centre(point: Point) -> Point:
    return math.floor(point[0]) + 0.5, math.floor(point[1]) + 0.5


def _next_target(targets: Sequence[Point], here: Point, by: int) -> Point:
    """A target in the middle of a square's edge, such as a door, is kept there."""
    stops = (each if {each[0] % 1, each[1] % 1} == {0, 0.5} else _centre(each) for each in targets)
    points = list(dict.fromkeys(stops)) or [_centre(here)]
    return points[(points.index(here) + by) % len(points) if here in points else min(0, by)]


def _distance(here: FRect, there: FRect, dx: int, dy: int) -> float:
    """The cost of moving in a direction. A target in line beats a nearer one that is off to one side."""
    across = there.left - here.right, here.left - there.right
    down = there.top - here.bottom, here.top - there.bottom
    ahead, aside = (across[dx < 0], max(down)) if dx else (down[dy < 0], max(across))
    if ahead < -4 or there == here:
        return math.inf
    return ahead + (60 + 3 * aside) * (aside >= 0) + math.dist(here.center, there.center) / 100
