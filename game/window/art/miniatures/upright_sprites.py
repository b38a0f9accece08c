"""The pictures of a figure that is upright and opaque, which can be kept from frame to frame."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from game.window.art.miniatures.figure_on_base import FigureOnBase
from game.window.art.miniatures.sprite import Sprite


@dataclass
class UprightSprites:
    based_figure: FigureOnBase
    pointer: list[Sprite]
    has_improved: Callable[[], bool] | None  # only for a stand-in; calling it requests the picture

    @cached_property
    def whole(self) -> list[Sprite]:
        return [self.based_figure.still, *self.pointer]

    @cached_property
    def shadow(self) -> list[Sprite]:
        """What stays on the mat when the figure is lifted."""
        return [self.based_figure.shadows] if self.based_figure.base_width else []

    @cached_property
    def lifted(self) -> list[Sprite]:
        return [self.based_figure.body, *self.pointer]
