"""What the keyboard's cursor needs to know of a mat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import pygame

from game.window.art.brush import Point


class MatCamera(Protocol):
    viewport: pygame.Rect
    size: tuple[int, int]
    centre: Point

    @property
    def square(self) -> int: ...
    def pixel(self, place: Point, /) -> Point: ...
    def pan(self, dx: float, dy: float, /) -> None: ...


@dataclass(frozen=True, slots=True)
class Arena:
    """A scene with a mat gives one to the interface in every frame."""

    keys: str  # its group of commands
    camera: MatCamera
    marks: Callable[[], Sequence[Point]]  # the places worth jumping to, the likeliest first
    start: Callable[[], Point | None] = lambda: None
