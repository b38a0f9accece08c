"""Tells whether the mouse is on its way from a figure to the buttons on that figure's card."""

from math import dist

from pygame import FRect

from game.window.art.brush import Point

_GRACE = 15  # frames for which a mouse may rest on the way
_LONGEST_FIRST_STRIDE = 45  # units; a pointer that starts with more has jumped to something else
_WOBBLE = 3  # units; a slow mouse moves along one axis at a time
_MIN_GAIN = 0.4  # of a stride


class MouseApproach:
    def __init__(self) -> None:
        self._mouse: Point = (0, 0)
        self._was_nearing = False
        self._frames_left = 0

    @property
    def holding(self) -> bool:
        return self._frames_left > 0

    def follow(self, mouse: Point, goal: FRect | None, at_start: bool) -> bool:
        """Call it once a frame. Returns whether the mouse has left the start, and is at or nearing `goal`."""
        before, self._mouse = self._mouse, mouse
        stride, nearing = dist(before, mouse), False
        if goal and stride:
            nearest = FRect(before, (0, 0)).clamp(goal).topleft
            nearing = dist(before, nearest) - dist(mouse, nearest) > _MIN_GAIN * stride
            nearing &= stride <= _LONGEST_FIRST_STRIDE or self._was_nearing or self.holding
        self._was_nearing = nearing
        if not goal or at_start:
            self._frames_left = 0
        elif nearing or goal.collidepoint(mouse):
            self._frames_left = _GRACE
        else:
            self._frames_left = max(0, self._frames_left - 1) if stride < _WOBBLE else 0
        return self.holding
