"""Decides when the next frame is due, and sleeps until then."""

import ctypes
import gc
import math
import sys
from collections.abc import Sequence
from typing import Any

import pygame

from game.window.frame_requests import WAKE_EVENT, requests, wake
from game.workers import progress

FPS = 60
LONGEST_SLEEP = 1.0  # seconds; file watching and draft timers rely on it
AFTER_INPUT = 0.5  # seconds at the full rate, which cover short delays such as a tooltip's
AMBIENT_SECONDS = 3.0  # of waiting after the last input; the animations slow down in the last of them
_COLLECT_FROM = 0.25  # seconds of sleep
_MAX_STALL = 0.1  # seconds that a slow frame counts for, so that animations do not jump
_SHOWN = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN, pygame.WINDOWFOCUSGAINED)

# `pygame.event.wait` looks at the queue every millisecond, which takes 2% of a core. SDL's own wait blocks.
_SDL = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.event.__file__)


class FramePacer:
    """The loop sleeps for as long as the picture has already been still, so its sleeps double in length."""

    def __init__(self) -> None:
        self.minimised: set[pygame.Window] = set()
        self.delay = 0.0  # seconds from the last frame to the next
        self.requested = math.inf  # the delay that the last frame asked for
        self.holds_input = False  # this frame only lets a timer catch up, and the next takes the input
        self._since_input = self._waited = self._still_for = 0.0
        self._pictures: list[bytearray] = []  # of each window
        self._clock = pygame.Clock()
        requests.delay, requests.ambient_speed = math.inf, 1
        progress.listen(wake)

    @property
    def dormant(self) -> bool:
        """Whether no window can be seen, so that only input brings another frame."""
        return self.delay == math.inf

    def note_event(self, event: pygame.Event) -> None:
        self._since_input = self._waited = 0
        if event.type == pygame.WINDOWMINIMIZED:
            self.minimised.add(event.window)
        elif event.type in _SHOWN:
            self.minimised.discard(event.window)

    def end_frame(self, seconds: float, open_windows: Sequence[pygame.Window]) -> bool:
        """Returns whether what can be seen may have changed."""
        windows = [window for window in open_windows if window not in self.minimised]
        self.requested, requests.delay = requests.delay, math.inf
        if self._since_input < AFTER_INPUT or (windows and not self.requested):
            changed, self._pictures = True, []  # busy frames are spared the comparison
        else:
            changed = self._compare(windows)
        self._since_input += seconds
        self._waited += seconds if self.requested else 0  # so flames burn on while a battle plays
        self._still_for = 0 if changed else self._still_for + seconds
        requests.ambient_speed = max(0, min(1, AMBIENT_SECONDS - self._waited))
        self.delay = min(self._still_for, self.requested, LONGEST_SLEEP) if windows or changed else math.inf
        return changed

    def wait(self) -> float:
        """Wait until the next frame is due. Returns the seconds that it is to count."""
        if self.holds_input:
            self.holds_input = False
            return 0
        slept = self.delay if self.delay > 1 / FPS else 0
        if slept >= _COLLECT_FROM and gc.get_count()[2] > 30:  # see `App.run`
            gc.collect()
        if slept:
            self._sleep()
        requests.woken = False
        pygame.event.clear(WAKE_EVENT, pump=False)
        seconds = self._clock.tick(FPS) / 1000
        if slept and pygame.event.peek():  # the time slept must not count for what the input starts
            if self.requested == math.inf or self.dormant:
                return 1 / FPS
            self.holds_input = True
        return min(seconds, slept + _MAX_STALL)

    def _sleep(self) -> None:
        if self.dormant:
            while not _SDL.SDL_WaitEventTimeout(None, 1000):  # Python can act on Ctrl-C only between waits
                pass
            return
        requests.sleeping = True
        try:
            if not requests.woken:
                _SDL.SDL_WaitEventTimeout(None, math.ceil(self.delay * 1000))
        finally:
            requests.sleeping = False

    def _compare(self, windows: Sequence[pygame.Window]) -> bool:
        """Returns whether any pixel has changed since the last call."""
        pixels: list[Any] = [window.get_surface().get_buffer() for window in windows]  # not copies
        changed = self._pictures != pixels
        if changed:
            self._pictures = [bytearray(each) for each in pixels]
        return changed
