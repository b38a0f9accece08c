"""How any code tells the frame loop not to sleep. `FramePacer` acts on it.

The loop keeps going by itself while there is input or the picture changes, so an animation needs nothing
from here. Work that shows nothing yet, and a change that is due later, call `request_frame`. If one is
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


def wake() -> None:
    """Ask for a frame from another thread, once its result is stored."""
    requests.woken = True
    if requests.sleeping:
        pygame.event.post(pygame.Event(WAKE_EVENT))


def ambient(seconds: float) -> float:
    """The time step for an endless animation, such as a flame. It falls to 0 when nothing else happens."""
    return seconds * requests.ambient_speed
