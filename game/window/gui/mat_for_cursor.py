"""The description of a scene's mat that the keyboard cursor needs."""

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
    def pixel(self, point: Point, /) -> Point: ...
    def bring_into_view(self, point: Point, /) -> None: ...


@dataclass(frozen=True, slots=True)
class ActiveMat:
    """A scene with a mat sets `Ui.mat` to one of these in every frame."""

    key_group: str  # its group in COMMANDS
    camera: MatCamera
    jump_targets: Callable[[], Sequence[Point]]  # the likeliest first
    start: Callable[[], Point | None] = lambda: None
