"""Which part of the mat is on the screen, and how large."""

import math
from collections.abc import Iterable

import pygame

from game.board.layout import Layout, Square
from game.window.art.brush import Point
from game.window.art.mat import MARGIN, ZOOMS
from game.window.gui import icons
from game.window.stage.components import Flight

BEST_SQUARE, LEAST_SQUARE = 64, 32  # at the start, before the interface's scale
FIGURE_SCALE = 0.86
PAN = 900  # pixels a second, by the arrow keys
DRAG = 8  # pixels that make a click a drag
_GLIDE = 6.0  # the share of the way left that is covered in a second
_OVERSHOOT = 1.0  # squares of table that may show beyond the mat


class Camera:
    def __init__(self, layout: Layout) -> None:
        self.size = (layout.width, layout.height)
        self.viewport = pygame.Rect(0, 0, 1, 1)
        self.square = BEST_SQUARE
        self.centre: Point = (layout.width / 2, layout.height / 2)
        self.origin = (0, 0)  # the pixel of the map's top left corner
        self.glides = True  # or else it cuts
        self._bound_for: Point | None = None

    @property
    def figure_square(self) -> int:
        """Figures are drawn a little small for their squares, so that one hides less of the one behind."""
        return round(self.square * FIGURE_SCALE)

    def pixel(self, place: Point) -> Point:
        x, y = self.origin
        return x + place[0] * self.square, y + place[1] * self.square

    def place(self, pixel: Point) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.square, (pixel[1] - y) / self.square

    def square_at(self, pixel: Point) -> Square:
        x, y = self.place(pixel)
        return math.floor(x), math.floor(y)

    def tint(self, screen: pygame.Surface, squares: Iterable[Square], colour: str, opacity: float) -> None:
        veil = icons.veil(self.square, self.square, colour, opacity)
        screen.blits([(veil, self.pixel(square)) for square in squares], doreturn=False)

    def resize(self, viewport: pygame.Rect, growth: float) -> None:
        """The mat grows as the panels do."""
        wanted = self.square * growth
        self.viewport, self.square = viewport, min(ZOOMS, key=lambda zoom: abs(zoom - wanted))
        self._look_at(self.centre)

    def frame(self, places: list[Point], own: list[Point] | None, scale: float) -> None:
        """Show every figure, if that leaves them large enough or none is `own`, and else the player's."""
        least = 0 if own is None else LEAST_SQUARE * scale
        for each in (places, own or places):
            xs, ys = zip(*each, strict=True)
            fits = min(self.viewport.w / (max(xs) - min(xs) + 3), self.viewport.h / (max(ys) - min(ys) + 4))
            if fits >= least:
                break
        self.square = _zoom_under(max(least, min(fits, BEST_SQUARE * scale * 1.05)))
        middle, half = (min(ys) + max(ys)) / 2 - 0.3, self.viewport.h / self.square / 2
        # The mat looks best with its edge in sight, if that can be had without crowding the figures.
        if half < middle and max(ys) + 1.2 < 2 * half:
            middle = max(half - MARGIN, max(ys) + 1.2 - half)
        self._look_at(((min(xs) + max(xs)) / 2, middle))

    def follow(self, other: "Camera") -> None:
        self.square = other.square
        self._look_at(other.centre)

    def show_all(self) -> None:
        w, h = (each + 2 * MARGIN for each in self.size)
        self.square = _zoom_under(min(self.viewport.w / w, self.viewport.h / h))
        self._look_at((self.size[0] / 2, self.size[1] / 2))

    def zoom(self, steps: int, about: Point) -> None:
        before = self.place(about)
        self.square = ZOOMS[max(0, min(len(ZOOMS) - 1, ZOOMS.index(self.square) + steps))]
        self._look_at(self.centre)
        after = self.place(about)
        self._look_at((self.centre[0] + before[0] - after[0], self.centre[1] + before[1] - after[1]))

    def pan(self, dx: float, dy: float) -> None:
        """In pixels."""
        self._look_at((self.centre[0] + dx / self.square, self.centre[1] + dy / self.square))

    def keep_in_sight(self, place: Point) -> None:
        """It glides just far enough. A cut goes further, so that there are fewer of them."""
        leeway = 1 if self.glides else 0.4
        spare = [max(0, side / self.square / 2 - 3) * leeway for side in self.viewport.size]
        now = self._bound_for or self.centre
        x, y = (max(place[i] - spare[i], min(place[i] + spare[i], now[i])) for i in (0, 1))
        if not self.viewport.inflate(-self.square, -self.viewport.h // 3).collidepoint(self.pixel(place)):
            self._bound_for = self._clamped((x, y))

    def update(self, seconds: float) -> None:
        if goal := self._bound_for:
            share = min(1, seconds * _GLIDE) if self.glides else 1
            self._look_at(Flight(self.centre, goal).at(share))
            self._bound_for = goal if math.dist(goal, self.centre) > 0.02 else None

    def _look_at(self, centre: Point) -> None:
        self.centre, self._bound_for = self._clamped(centre), None
        x, y = self.viewport.center
        self.origin = round(x - self.centre[0] * self.square), round(y - self.centre[1] * self.square)

    def _clamped(self, centre: Point) -> Point:
        """A mat that fits stays in the middle, and one that does not cannot be lost from sight."""

        def along(axis: int) -> float:
            middle, half = self.size[axis] / 2, self.viewport.size[axis] / self.square / 2
            play = middle + MARGIN + _OVERSHOOT - half if middle > half - MARGIN else 0
            return max(middle - play, min(middle + play, centre[axis]))

        return along(0), along(1)


def _zoom_under(pixels: float) -> int:
    return max((zoom for zoom in ZOOMS if zoom <= pixels), default=ZOOMS[0])
