"""The camera's glide from one size of square to another. It rests only at `levels`, which are in order."""

from dataclasses import dataclass

from game.window.art.brush import Point

_MEAN_STEP = 1.18
_SLIP = 1.03  # a pinch that passes a level by less than this goes back to it
_GLIDE_SECONDS = 0.18


def size_after(size: float, steps: float, levels: list[int]) -> float:
    """Whole steps go from level to level. A fraction may end between two."""
    if steps % 1:
        return max(min(size, levels[0]), min(levels[-1], size * float(_MEAN_STEP**steps)))
    ahead = sorted((each for each in levels if (each - size) * steps > 0), reverse=steps < 0)
    return [size, *ahead][min(abs(int(steps)), len(ahead))]


@dataclass(slots=True)
class ZoomGlide:
    size: float  # at its end
    centre: Point  # of the view at its end, in squares
    about: Point  # the pixel that stays still
    direction: int  # 1 for in and -1 for out
    seconds_left: float = _GLIDE_SECONDS

    def advance(self, seconds: float) -> float:
        """Returns the share of the remaining way to go now. It starts quickly, and slows to a stop."""
        before, self.seconds_left = self.seconds_left, max(0, self.seconds_left - seconds)
        return 1 - (self.seconds_left / before) ** 2

    def resting_size(self, levels: list[int]) -> int:
        """The next level in its direction, so that a slow pinch is not undone."""
        ordered = levels[:: self.direction]
        passed = self.size / _SLIP**self.direction
        return next((each for each in ordered if (each - passed) * self.direction > 0), ordered[-1])
