"""The pictures of a figure that is upright and solid, which can be kept from frame to frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from game.window.art.miniatures.figure_on_base import Standee
from game.window.art.miniatures.sprite import Sprite


@dataclass
class Cutout:
    standee: Standee
    pointer: list[Sprite]
    bettered: Callable[[], bool] | None  # for a stand-in: is there a better picture yet? Asking orders one

    @cached_property
    def whole(self) -> list[Sprite]:
        return [self.standee.still, *self.pointer]

    @cached_property
    def shadow(self) -> list[Sprite]:
        """What stays on the mat when it is lifted."""
        return [self.standee.shadows] if self.standee.base_width else []

    @cached_property
    def lifted(self) -> list[Sprite]:
        return [self.standee.body, *self.pointer]
