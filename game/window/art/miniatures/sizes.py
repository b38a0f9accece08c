"""How large a miniature is drawn, so that it hides no other figure."""

import functools
import math
from typing import NamedTuple

from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.outfit_data import costume
from game.window.art.miniatures.paper_doll import layers
from game.window.art.miniatures.parts import SQUARE

_GROWTH = 0.3  # a figure grows by this much for each further square that it spans
# For a figure that is alone, beside another, and in front of another:
_LARGEST = (0.82, 0.74, 0.72)  # its scale
_SIDEWAYS = (0.45, 0.04, 0.04)  # squares by which it may overhang its own
_UPWARD = (0.9, 0.9, 0.05)
_FEET = 0.75  # of the way down its own squares
_PAINTING_STEP = 60  # pixels a square; a man is painted at 120 and shrunk, so these waste nothing


class Extent(NamedTuple):
    """Distances from the feet, in squares."""

    to_head: float
    to_hat: float
    to_side: float
    head_ahead: float


def growth(span: int) -> float:
    return 1 + _GROWTH * (span - 1)


@functools.lru_cache(1024)
def extent(outfit: Outfit, span: int) -> Extent:
    boxes = {layer.slot: layer.box(1) for layer in layers(outfit, Pose.STAND)}
    head, body = boxes["head"], boxes["head"].union(boxes["body"])
    scale = costume(outfit).unit.size * growth(span) / SQUARE
    hat = head.union(boxes.get("hat", head))
    return Extent(
        -head.top * scale, -hat.top * scale, max(-body.left, body.right) * scale, head.centerx * scale
    )


@functools.lru_cache(4096)
def miniature_square(outfit: Outfit, span: int, square: int, crowding: float = 0) -> int:
    """The size of square to draw it for. `crowding` runs from 0, alone, to 2, in front of another."""
    reach = extent(outfit, span)
    height = reach.to_head + (reach.to_hat - reach.to_head) / 2  # a hat's tip hides little

    def scale(level: int) -> float:
        across, up = span / 2 + _SIDEWAYS[level], span * _FEET + _UPWARD[level]
        return min(_LARGEST[level], across / reach.to_side, up / height)

    roomy, tight = scale(math.floor(crowding)), scale(math.ceil(crowding))
    return max(1, round(square * (roomy + (tight - roomy) * (crowding % 1))))


def painting_square(square: int) -> int:
    """One painting serves several zooms and every crowding. It is the largest, so it scales crisply."""
    return _PAINTING_STEP * math.ceil(square / _PAINTING_STEP)
