"""How any code tells the frame loop not to sleep. `FramePacer` acts on it.

The loop keeps going by itself while there is input or the picture changes, so an animation needs nothing
from here. Work that shows nothing yet calls `request_frame`, and a timer uses `count_down`. If either is
forgotten, frames still come once a second.
"""

import math
from dataclasses import dataclass

import pygame

WAKE_EVENT = pygame.event.custom_type()


@dataclass
class FrameRequests:
    delay: float = math.inf  # the shortest that this frame has asked for
    ambient_speed: float = 1
    woken: bool = False
    sleeping: bool = False


requests = FrameRequests()


def request_frame(after: float = 0) -> None:
    """Ask for the next frame at once, or within `after` seconds. Ask again in each frame."""
    requests.delay = min(requests.delay, max(0, after))


def count_down(left: float, seconds: float) -> float:
    """Returns the time left after this frame, and asks for a frame at its end.

    A scene under a dialog is drawn with `seconds` at 0. Its timers stand still, and need no frame.
    """
    if seconds and left > seconds:
        request_frame(after=left - seconds)
    return left - seconds


def wake() -> None:
    """Ask for a frame from another thread, once its result is stored."""
    requests.woken = True
    if requests.sleeping:
        pygame.event.post(pygame.Event(WAKE_EVENT))


def ambient(seconds: float) -> float:
    """The time step for an endless animation, such as a flame. It falls to 0 when nothing else happens."""
    return seconds * requests.ambient_speed
