"""The pictures of a figure that is upright and opaque, which can be kept from frame to frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from game.window.art.miniatures.figure_on_base import FigureOnBase
from game.window.art.miniatures.sprite import Sprite


@dataclass
class Cutout:
    standee: FigureOnBase
    pointer: list[Sprite]
    bettered: Callable[[], bool] | None  # only for a placeholder; calling it requests the picture

    @cached_property
    def whole(self) -> list[Sprite]:
        return [self.standee.still, *self.pointer]

    @cached_property
    def shadow(self) -> list[Sprite]:
        """What stays on the mat when the figure is lifted."""
        return [self.standee.shadows] if self.standee.base_width else []

    @cached_property
    def lifted(self) -> list[Sprite]:
        return [self.standee.body, *self.pointer]
