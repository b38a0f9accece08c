"""Poses a paper doll: which parts, in what order, and where each one goes."""

import math
from dataclasses import dataclass

import numpy as np
import pygame
from numpy.typing import NDArray

from game.window.art.brush import Point
from game.window.art.miniatures.outfit import Outfit, Pose
from game.window.art.miniatures.outfit_data import Stance, UnitLook, costume, outfit_data
from game.window.art.miniatures.parts import bounds, drawing, part_names, recolour

Matrix = NDArray[np.float64]  # 3 by 3; in a product, the rightmost acts first

# From back to front.
SLOTS = (
    *("back", "pack", "legs", "arm", "body", "armour", "tabard", "offarm", "held", "offhand", "mantle"),
    *("wing", "head", "face", "features", "hat", "ears", "shield", "weapon", "hand"),
)
SHOULDER, GRIP = (14, -58), (29, -44)
OFF_SHOULDER, OFF_GRIP = (-17, -58), (-21, -35)
SHIELD = (-19, -43)


@dataclass(frozen=True)
class DollLayer:
    slot: str
    part: str
    matrix: Matrix
    colours: dict[str, str]

    def shapes(self) -> str:
        numbers = " ".join(f"{number:.4f}" for number in self.matrix[:2].T.flat)
        return f'<g transform="matrix({numbers})">{recolour(drawing(self.part), self.colours)}</g>'

    def box(self, scale: float) -> pygame.Rect:
        """The pixels that the layer can cover, measured from the feet."""
        part = bounds(self.part)
        corners = [(x, y, 1) for x in (part.left, part.right) for y in (part.top, part.bottom)]
        xs, ys, _ = self.matrix @ np.transpose(corners) * scale
        left, top = math.floor(xs.min()), math.floor(ys.min())
        return pygame.Rect(left, top, math.ceil(xs.max()) - left, math.ceil(ys.max()) - top)


def layers(outfit: Outfit, pose: Pose) -> list[DollLayer]:
    """The doll from back to front, before it is scaled to the unit's size."""
    worn = costume(outfit)
    stance = outfit_data().stance(pose, worn.grip)
    parts = {slot: _in_form(part, stance) for slot, part in worn.parts.items() if slot not in stance.hidden}
    if "hand" in parts:
        parts["offhand"] = parts["hand"]
    if "weapon" in parts and "hand" in parts:
        parts["hand"] = worn.parts["hand"]  # a hand cannot open while it holds something

    joints = _joints(stance, worn.unit)
    whole = _move(*stance.shift) @ _turn(stance.topple)
    order = sorted((slot for slot in SLOTS if slot in parts), key=lambda slot: slot not in stance.behind)
    return [DollLayer(slot, parts[slot], whole @ joints[slot], worn.colours) for slot in order]


def _in_form(part: str, stance: Stance) -> str:
    return next((name for form in stance.forms if (name := f"{part}_{form}") in part_names()), part)


def _joints(stance: Stance, unit: UnitLook) -> dict[str, Matrix]:
    """Where each slot goes. Only the trunk is slanted and squashed; the other parts only move with it."""
    slant = np.array([[1, -math.tan(math.radians(stance.lean)), 0], [0, 1, 0], [0, 0, 1]])
    build = _stretch(*unit.build)
    trunk = slant @ _stretch(1, stance.crouch) @ build
    head = _move(*stance.nod) @ _pinned(unit.neck, trunk, _turn(stance.head))
    arm = _pinned(SHOULDER, trunk, _turn(stance.arm) @ _lengthen(SHOULDER, GRIP, stance.reach))
    offarm_reach = _lengthen(OFF_SHOULDER, OFF_GRIP, stance.reach)
    offarm = _pinned(OFF_SHOULDER, trunk, _turn(stance.offarm) @ offarm_reach)
    hand = _pinned(GRIP, arm, _turn(stance.weapon))
    # The other hand is the same drawing, mirrored and carried to the end of the other arm.
    mirrored = _move(*OFF_GRIP) @ _stretch(-1, 1) @ _move(-GRIP[0], -GRIP[1])
    return dict.fromkeys(SLOTS, trunk) | {
        "legs": build if "sitting" in stance.forms else trunk,
        "armour": trunk @ _stretch(unit.girth, 1),
        "mantle": _pinned(OFF_SHOULDER, trunk, np.identity(3)),
        "head": head,
        "face": head,
        "features": head,
        "hat": head,
        "ears": head,
        "arm": arm,
        "hand": hand,
        "weapon": hand @ _move(0, -stance.slide),
        "offarm": offarm,
        "held": _pinned(OFF_GRIP, offarm, np.identity(3)),
        "offhand": _pinned(OFF_GRIP, offarm, _turn(stance.offarm - 60)) @ mirrored,
        "shield": _move(*stance.guard) @ _pinned(SHIELD, trunk, _turn(stance.lean)),
    }


def _pinned(pivot: Point, parent: Matrix, change: Matrix) -> Matrix:
    """Change a part about its pivot, then put the pivot wherever the parent has taken it."""
    x, y, _ = parent @ np.array([*pivot, 1])
    return _move(x, y) @ change @ _move(-pivot[0], -pivot[1])


def _lengthen(start: Point, end: Point, factor: float) -> Matrix:
    """Make a limb longer but no thicker."""
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return _turn(angle) @ _stretch(factor, 1) @ _turn(-angle)


def _move(x: float, y: float) -> Matrix:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def _stretch(x: float, y: float) -> Matrix:
    return np.array([[x, 0, 0], [0, y, 0], [0, 0, 1]], float)


def _turn(degrees: float) -> Matrix:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], float)
