"""The cursor: a mouse that is worked with keys. It makes real mouse events, so no scene need know of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import pygame
from pygame import FRect

from game.window.art.brush import CREAM, INK, Point
from game.window.gui.arena import MatCamera
from game.window.gui.widgets import COMMAND, Spot, Typist, Ui
from game.window.keys.commands import ARROWS

_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.06  # seconds
_WHEEL = {pygame.K_PAGEUP: 1, pygame.K_PAGEDOWN: -1}
_MARKS = {pygame.K_PERIOD: 1, pygame.K_COMMA: -1}
_NOWHERE = (-1000, -1000)


@dataclass(slots=True)
class _Where:
    on_mat: bool
    place: Point  # in squares on the mat, and in the design's units on the buttons
    over: Typist | None  # what had the keys when the cursor was called up; any other takes them from it


class Cursor:
    def __init__(self, ui: Ui, send: Callable[[pygame.Event], object]) -> None:
        self.ui, self._send = ui, send
        self._by_scene: WeakKeyDictionary[object, _Where] = WeakKeyDictionary()
        self._scene: object = self
        self._held: tuple[int, int] | None = None  # an arrow, with its modifiers
        self._repeat_in = 0.0
        self._pressing = False
        self._area = ui.area
        self._keyed = False  # a key has been pressed since the mouse was last used
        self._moused = False  # it has been clicked at some time, so there is one

    @property
    def _where(self) -> _Where | None:
        where = self._by_scene.get(self._scene)
        usable = where and self.ui.focus in (None, where.over) and (self.ui.arena or not where.on_mat)
        return where if usable else None

    def follow(self, scene: object) -> None:
        """Each scene keeps its own, so that it is where it was after a dialog."""
        if scene is not self._scene:
            if where := self._by_scene.get(self._scene):
                self.ui.pointer = _NOWHERE
                if where.on_mat and type(scene) is type(self._scene):  # the next player has the same table
                    self._by_scene[scene] = where
            self._scene, self._held, self._pressing = scene, None, False
            self.ui.cursor_on_mat = False

    def take(self, event: pygame.Event) -> bool:
        """True if the cursor has used the event."""
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):  # the real mouse is back
            self._by_scene.clear()
            self.ui.cursor_on_mat = self._keyed = False
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._moused = True
        if event.type == pygame.WINDOWFOCUSLOST:
            self._held, self._pressing = None, False
        if event.type == pygame.KEYUP:
            self._held = None if self._held and self._held[0] == event.key else self._held
            if event.key == pygame.K_RETURN:
                self._release()
        if event.type != pygame.KEYDOWN:
            return False
        where, self._keyed = self._where, True
        return self._call_up(event.key, where) or bool(where and self._work(event, where))

    def _call_up(self, key: int, where: _Where | None) -> bool:
        ui, arena = self.ui, None if self.ui.focus else self.ui.arena
        if arena and (key == pygame.K_k or key in _MARKS):
            on_mat = bool(where and where.on_mat)
            if key == pygame.K_k and on_mat:
                self._put_away()
                return True
            here = where.place if where and on_mat else arena.start() or arena.camera.centre
            self._go(True, _next_mark(arena.marks(), here, _MARKS[key]) if key in _MARKS else _middle(here))
            return True
        if key == pygame.K_F6 and where and not where.on_mat:
            self._put_away()
            return True
        idle = not where and not ui.arena and not ui.focus
        free = key == pygame.K_TAB or (key in ARROWS and ui.arrows_are_free)
        if (key == pygame.K_F6 or (idle and free)) and (buttons := self._stops(tips=False)):
            main = next((spot for spot in buttons if spot.button and spot.button.main), buttons[0])
            self._go(False, main.rect.center)
            return key not in ARROWS or self._step(key, 0)
        return False

    def _work(self, event: pygame.Event, where: _Where) -> bool:
        key = event.key
        if key in ARROWS:
            self._held, self._repeat_in = (key, event.mod), _REPEAT_AFTER
            return self._step(key, event.mod)
        if key == pygame.K_RETURN:
            self._press(where)
        elif key in _WHEEL:
            self._send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=_WHEEL[key]))
        elif key == pygame.K_TAB and not where.on_mat:
            self._tab(where, -1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif key == pygame.K_ESCAPE and self.ui.arena and not self._pressing:
            self._put_away()
        else:
            return False
        return True

    # Moving.

    def _stops(self, tips: bool) -> list[Spot]:
        """The buttons that a click would reach, and with `tips` whatever explains itself."""
        spots = self.ui.spots
        return [
            spot
            for i, spot in enumerate(spots)
            if (spot.button or (tips and spot.tip))
            and not any(over.rect.collidepoint(spot.rect.center) for over in spots[i + 1 :])
        ]

    def _tab(self, where: _Where, by: int) -> None:
        if places := [spot.rect.center for spot in self._stops(tips=False)]:
            now = min(range(len(places)), key=lambda i: math.dist(places[i], where.place))
            self._go(False, places[(now + by) % len(places)])

    def _step(self, key: int, mod: int) -> bool:
        where, (dx, dy) = self._where, ARROWS[key]
        if where and where.on_mat:
            half = mod & (COMMAND | pygame.KMOD_ALT)  # for doors and walls, which are on the edges
            x, y = where.place
            self._go(True, (x + dx / 2, y + dy / 2) if half else (x + dx, y + dy))
        elif where:
            spot = self.ui.under_mouse()
            here = spot.rect if spot and (spot.button or spot.tip) else FRect(where.place, (0, 0))
            ahead = [(_effort(here, each.rect, dx, dy), each.rect.center) for each in self._stops(tips=True)]
            effort, place = min(ahead, default=(math.inf, where.place))
            self._go(False, place if effort < math.inf else where.place)
        return True

    def _go(self, on_mat: bool, place: Point) -> None:
        ui = self.ui
        if on_mat and ui.arena:
            camera = ui.arena.camera
            x, y = (max(-0.5, min(camera.size[i] + 0.5, place[i])) for i in (0, 1))  # off the map is to leave
            place = x, y
            _bring_into_view(camera, place)
        self._by_scene[self._scene] = where = _Where(on_mat, place, ui.focus)
        self._point(where)

    def _point(self, where: _Where) -> None:
        ui = self.ui
        ui.cursor_on_mat = where.on_mat
        x, y = (
            ui.arena.camera.pixel(where.place)
            if where.on_mat and ui.arena
            else (where.place[0] * ui.scale, where.place[1] * ui.scale)
        )
        if (pixel := (round(x), round(y))) != ui.pointer:
            self._send(pygame.Event(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0)))

    def _put_away(self) -> None:
        self._release()
        del self._by_scene[self._scene]
        self.ui.pointer, self.ui.cursor_on_mat, self._held = _NOWHERE, False, None

    # Clicking. The button is down for as long as the key is, so the arrows can drag.

    def _press(self, where: _Where) -> None:
        if not self._pressing:
            self._go(where.on_mat, where.place)
            self._pressing = True
            self._send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.ui.pointer, button=pygame.BUTTON_LEFT))

    def _release(self) -> None:
        if self._pressing:
            self._pressing = False
            self._send(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.ui.pointer, button=pygame.BUTTON_LEFT))

    # Each frame, once the scene is drawn.

    def frame(self, seconds: float) -> None:
        self._stretch()
        if not (where := self._where):
            self.ui.cursor_on_mat = False
            if self._keyed and not self._moused and not self.ui.focus:
                self._offer()
            return
        self._repeat_in -= seconds
        if self._held and self._repeat_in <= 0:
            self._repeat_in = _REPEAT_EVERY
            self._step(*self._held)
            where = self._where or where
        elif not self._pressing:  # the camera may have moved
            self._point(where)
        self._draw(where)

    def _stretch(self) -> None:
        """When the interface changes its size, the cursor keeps its place in the window, as a mouse does."""
        old, new = self._area, self.ui.area
        self._area = new
        if old != new and (where := self._where) and not where.on_mat:
            where.place = where.place[0] * new.w / old.w, where.place[1] * new.h / old.h

    def _draw(self, where: _Where) -> None:
        ui, spot = self.ui, self.ui.under_mouse()
        if where.on_mat and ui.arena:
            camera = ui.arena.camera
            w, h = (camera.square / ui.scale * (1 if each % 1 == 0.5 else 0.3) for each in where.place)
            rect = FRect(0, 0, w, h).move_to(center=ui.mouse)
            ui.screen.set_clip(camera.viewport)
        else:
            on_one = spot and (spot.button or spot.tip)
            rect = spot.rect if spot and on_one else FRect(0, 0, 14, 14).move_to(center=where.place)
        ui.fill(rect.inflate(10, 10), INK, 8, 7)
        ui.fill(rect.inflate(6, 6), CREAM, 7, 3)
        ui.screen.set_clip(None)
        self._explain(where.on_mat)

    def _offer(self) -> None:
        name = self.ui.key_name
        self._draw_legend(
            f"No mouse? {name(pygame.K_k)}: cursor on the mat",
            f"{name(pygame.K_PERIOD)}: to a figure",
            f"{name(pygame.K_F6)}: to the buttons",
        )

    def _explain(self, on_mat: bool) -> None:
        name = self.ui.key_name
        mat = f"{name(pygame.K_PERIOD)}: next figure", "Ctrl: half steps", f"{name(pygame.K_F6)}: buttons"
        buttons = "Page Up and Down scroll", f"{name(pygame.K_k)}: mat"
        clicks = f"{name(pygame.K_RETURN)} clicks"
        self._draw_legend("Arrows move", clicks, *(mat if on_mat else buttons), "Esc: done")

    def _draw_legend(self, *parts: str) -> None:
        """Only over a mat, and never over the odds."""
        ui, legend = self.ui, "   ·   ".join(parts)
        if not ui.arena:
            return
        middle = ui.arena.camera.viewport.centerx / ui.scale
        rect = FRect(0, 58, ui.width(legend, 15) + 32, 30).move_to(centerx=middle)
        if rect.collidelist(ui.floating) < 0:
            ui.panel(rect, solid=False)
            ui.text(legend, middle, rect.top + 20, 15, align=0.5)


def _middle(place: Point) -> Point:
    return math.floor(place[0]) + 0.5, math.floor(place[1]) + 0.5


def _next_mark(marks: Sequence[Point], here: Point, by: int) -> Point:
    places = list(dict.fromkeys(map(_middle, marks))) or [_middle(here)]
    return places[(places.index(here) + by) % len(places) if here in places else min(0, by)]


def _bring_into_view(camera: MatCamera, place: Point) -> None:
    inner, (x, y) = camera.viewport.scale_by(0.8, 0.6), camera.pixel(place)
    camera.pan(x - max(inner.left, min(inner.right, x)), y - max(inner.top, min(inner.bottom, y)))


def _effort(here: FRect, there: FRect, dx: int, dy: int) -> float:
    """How far it is that way. What is in line comes before what is nearer but off to one side."""
    across = there.left - here.right, here.left - there.right
    down = there.top - here.bottom, here.top - there.bottom
    ahead, aside = (across[dx < 0], max(down)) if dx else (down[dy < 0], max(across))
    if ahead < -4 or there == here:
        return math.inf
    return ahead + (60 + 3 * aside) * (aside >= 0) + math.dist(here.center, there.center) / 100
