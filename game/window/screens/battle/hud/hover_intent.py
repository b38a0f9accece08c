"""Tells whether the mouse is on its way from a figure to the buttons on that figure's card."""

from collections.abc import Sequence
from math import dist

from pygame import FRect, Vector2

from game.window.art.brush import Point

_GRACE = 15  # frames for which a mouse may rest on the way
_LONGEST_FIRST_STRIDE = 45  # units; a pointer that starts with more has jumped to something else
_WOBBLE = 3  # units; a slow mouse moves along one axis at a time
_MIN_GAIN = 0.4  # of a stride
_MIN_COURSE = 12  # units that the mouse must have gone for its direction to be known


class HoverIntent:
    def __init__(self) -> None:
        self._mouse: Point = (0, 0)
        self._start: Point = (0, 0)  # where it last was on the figure
        self._was_nearing = False
        self._frames_left = 0

    @property
    def holding(self) -> bool:
        return self._frames_left > 0

    def follow(self, mouse: Point, goal: FRect | None, on_figure: bool, figures: Sequence[FRect]) -> bool:
        """Call it once a frame. Returns whether the mouse is at or nearing `goal`.

        It is not while it is on a figure, or is heading for one of the other `figures`.
        """
        before, self._mouse = self._mouse, mouse
        stride, nearing = dist(before, mouse), False
        if goal and stride:
            nearest = FRect(before, (0, 0)).clamp(goal).topleft
            nearing = dist(before, nearest) - dist(mouse, nearest) > _MIN_GAIN * stride
            nearing &= stride <= _LONGEST_FIRST_STRIDE or self._was_nearing or self.holding
        self._was_nearing = nearing
        if on_figure:
            self._start = mouse
        if not goal or on_figure or self._heads_for(figures, goal):
            self._frames_left = 0
        elif nearing or goal.collidepoint(mouse):
            self._frames_left = _GRACE
        else:
            self._frames_left = max(0, self._frames_left - 1) if stride < _WOBBLE else 0
        return self.holding

    def _heads_for(self, figures: Sequence[FRect], goal: FRect) -> bool:
        """Whether its course meets one of them before it meets `goal`."""
        mouse, course = self._mouse, Vector2(self._mouse) - self._start
        if goal.collidepoint(mouse) or course.length() < _MIN_COURSE:
            return False
        end = course.normalize() * dist(mouse, goal.center) + mouse
        entry = goal.clipline(mouse, end)
        return any(each.clipline(mouse, entry[0] if entry else end) for each in figures)
