"""Decodes the wheel, two fingers on a trackpad and a pinch, for every mat and list.

A decoded MOUSEWHEEL event has `y`, the whole notches by which a list scrolls up; `zoom`, the steps by which a
mat zooms in; and `pan`, the pixels by which its view moves.
"""

import math
import time
from typing import Protocol

import pygame

from game.window.art.brush import Point
from game.window.keys.commands import CTRL_OR_CMD
from game.window.settings import Settings

_NOTCH = 80  # design units that a notch pans
_FINE_DRIVERS, _FINE_UNIT = ("cocoa", "wayland"), 0.15  # there, a trackpad's unit is this much of a notch
_SMOOTH_WHEEL_STEP = 1 / 8  # of a notch, the least that a high-resolution mouse wheel reports
_GESTURE_GAP = 1.0  # seconds of quiet that end a gesture
_SHARE_A_FRAME, _LEAST_JUMP = 0.4, 6  # a coarse pan is spread over frames, down to this many pixels
_PINCH_SLACK, _PINCH_STEPS = 0.04, 25  # widths of the trackpad before a pinch counts; steps for each width
_NOT_A_PINCH = (pygame.MOUSEMOTION, pygame.MOUSEWHEEL, pygame.FINGERDOWN, pygame.FINGERUP)


class Zoomable(Protocol):
    def zoom(self, steps: float, about: Point, /) -> None: ...
    def pan(self, dx: float, dy: float, /) -> None: ...


def move_view(view: Zoomable, wheel: pygame.Event, about: Point) -> None:
    if wheel.zoom:
        view.zoom(wheel.zoom, about)
    view.pan(*wheel.pan)


def wheel_event(
    notches: int = 0, zoom: float = 0, pan: Point = (0, 0), window: pygame.Window | None = None
) -> pygame.Event:
    return pygame.Event(pygame.MOUSEWHEEL, y=notches, zoom=zoom, pan=pan, window=window)


def is_wheel_click(event: pygame.Event) -> bool:
    """pygame adds a click for each unit of a MOUSEWHEEL event, which from a trackpad is hundreds a second."""
    is_click = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return is_click and event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)


class WheelDecoder:
    """SDL does not name the device. A wheel turns by even steps, and fingers do not."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.clock = settings, time.monotonic
        self._fingers_until = -math.inf
        self._had_fingers = False  # since the last whole notch of a wheel
        self._passed_on = [0.0, 0.0]  # fractions that SDL will report again, as part of a whole unit
        self._notches = 0.0  # too few to scroll a list yet
        self._pinched, self._is_pinching = 0.0, False
        self._window: pygame.Window | None = None  # under the pointer, since a pinch names none

    def decode(self, event: pygame.Event, scale: float) -> pygame.Event:
        """Any other event is returned as it is. `scale` is the interface's."""
        window = getattr(event, "window", None)
        if event.type in _NOT_A_PINCH:
            self._pinched, self._is_pinching, self._window = 0, False, window or self._window
        if event.type == pygame.MULTIGESTURE and event.num_fingers == 2:
            return self._pinch(event)
        if event.type != pygame.MOUSEWHEEL:
            return event
        if hasattr(event, "pan"):
            return wheel_event(pan=self._first_part(event.pan, window), window=window)
        (x, precise_x), (y, precise_y) = self._travel(event, 0), self._travel(event, 1)
        fingers = self._is_from_fingers(precise_x, precise_y)
        is_fine = fingers and pygame.display.get_driver() in _FINE_DRIVERS
        x, y = (x * _FINE_UNIT, y * _FINE_UNIT) if is_fine else (x, y)
        self._notches, notches = math.modf(y + self._notches * (self._notches * y >= 0))
        pans = {"automatic": fingers, "zoom": False, "pan": True}[self.settings.wheel]
        if not pans or pygame.key.get_mods() & CTRL_OR_CMD:
            return wheel_event(int(notches), y if fingers else max(-1, min(1, notches)), window=window)
        pan = x * _NOTCH * scale, -y * _NOTCH * scale
        return wheel_event(int(notches), 0, pan if is_fine else self._first_part(pan, window), window)

    def _travel(self, event: pygame.Event, axis: int) -> tuple[float, float]:
        """How far one axis has moved since the last event, and this event's own precise part of that.

        pygame drops an event in which neither axis completes a whole unit, so the precise parts fall short.
        """
        whole = getattr(event, "xy"[axis], 0)
        precise = getattr(event, f"precise_{'xy'[axis]}", whole)
        before = self._passed_on[axis] * (self._passed_on[axis] * precise >= 0)
        self._passed_on[axis] = 0 if whole else before + precise
        return whole - before if whole else precise, precise

    def _is_from_fingers(self, x: float, y: float) -> bool:
        now, is_mac = self.clock(), pygame.display.get_driver() == "cocoa"  # which rounds every wheel
        uneven = bool(y % (1 if is_mac or self._had_fingers else _SMOOTH_WHEEL_STEP))
        fingers = uneven or bool(x) or now < self._fingers_until
        self._had_fingers = uneven or (fingers and self._had_fingers)
        if fingers:
            self._fingers_until = now + _GESTURE_GAP
        return fingers

    def _first_part(self, pan: Point, window: pygame.Window | None) -> Point:
        """The rest comes back as an event in the next frame, which also keeps the frame loop awake."""
        if self.settings.reduced_motion or math.hypot(*pan) <= _LEAST_JUMP:
            return pan
        x, y = pan[0] * _SHARE_A_FRAME, pan[1] * _SHARE_A_FRAME
        pygame.event.post(wheel_event(pan=(pan[0] - x, pan[1] - y), window=window))
        return x, y

    def _pinch(self, gesture: pygame.Event) -> pygame.Event:
        """Fingers that scroll also drift apart a little, so a pinch must first go some way."""
        self._pinched += gesture.pinched
        if self._is_pinching:
            return wheel_event(zoom=gesture.pinched * _PINCH_STEPS, window=self._window)
        self._is_pinching = abs(self._pinched) > _PINCH_SLACK
        return gesture
