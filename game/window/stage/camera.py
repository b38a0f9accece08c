"""Which part of the mat is on the screen, and how large."""

import math
from collections.abc import Iterable

import pygame

from game.board.layout import Layout, Square
from game.window.art.brush import Point
from game.window.art.mat import MARGIN
from game.window.gui import icons

DEFAULT_SQUARE, MIN_SQUARE = 64, 32  # pixels at the start, before the interface's scale
ZOOMS = (12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 56, 64, 80, 96, 112, 128, 160, 192)  # pixels a square
FIGURE_SCALE = 0.86
PAN_SPEED = 900  # pixels a second, by the arrow keys
DRAG_THRESHOLD = 8  # pixels that make a click a drag
_GLIDE_RATE = 6.0  # times the remaining distance, per second
_OVERSHOOT = 1.0  # squares of table that may show beyond the mat


class Camera:
    def __init__(self, layout: Layout) -> None:
        self.size = (layout.width, layout.height)
        self.viewport = pygame.Rect(0, 0, 1, 1)
        self.square = DEFAULT_SQUARE
        self.centre: Point = (layout.width / 2, layout.height / 2)
        self.origin = (0, 0)  # the pixel of the map's top left corner
        self.glides = True  # if False, the camera cuts
        self._target: Point | None = None

    @property
    def figure_square(self) -> int:
        """Figures are drawn a little small for their squares, so that one hides less of the one behind."""
        return round(self.square * FIGURE_SCALE)

    def pixel(self, point: Point) -> Point:
        x, y = self.origin
        return x + point[0] * self.square, y + point[1] * self.square

    def point_at(self, pixel: Point) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.square, (pixel[1] - y) / self.square

    def square_at(self, pixel: Point) -> Square:
        x, y = self.point_at(pixel)
        return math.floor(x), math.floor(y)

    def tint(self, screen: pygame.Surface, squares: Iterable[Square], colour: str, opacity: float) -> None:
        tile = icons.tint(self.square, self.square, colour, opacity)
        screen.blits([(tile, self.pixel(square)) for square in squares], doreturn=False)

    def resize(self, viewport: pygame.Rect, growth: float) -> None:
        """`growth` is how much the interface's scale has changed. The zoom changes to match."""
        wanted = self.square * growth
        self.viewport, self.square = viewport, min(ZOOMS, key=lambda zoom: abs(zoom - wanted))
        self._look_at(self.centre)

    def frame(self, points: list[Point], own: list[Point] | None, scale: float) -> None:
        """Show every figure. If that makes them too small and `own` is given, show the player's only."""
        min_square = 0 if own is None else MIN_SQUARE * scale
        for each in (points, own or points):
            xs, ys = zip(*each, strict=True)
            fits = min(self.viewport.w / (max(xs) - min(xs) + 3), self.viewport.h / (max(ys) - min(ys) + 4))
            if fits >= min_square:
                break
        self.square = _largest_zoom_within(max(min_square, min(fits, DEFAULT_SQUARE * scale * 1.05)))
        middle, half = (min(ys) + max(ys)) / 2 - 0.3, self.viewport.h / self.square / 2
        # Show the mat's top edge, if that leaves room for the figures.
        if half < middle and max(ys) + 1.2 < 2 * half:
            middle = max(half - MARGIN, max(ys) + 1.2 - half)
        self._look_at(((min(xs) + max(xs)) / 2, middle))

    def copy_view(self, other: "Camera") -> None:
        self.square = other.square
        self._look_at(other.centre)

    def show_all(self) -> None:
        w, h = (each + 2 * MARGIN for each in self.size)
        self.square = _largest_zoom_within(min(self.viewport.w / w, self.viewport.h / h))
        self._look_at((self.size[0] / 2, self.size[1] / 2))

    def zoom(self, steps: int, about: Point) -> None:
        before = self.point_at(about)
        self.square = ZOOMS[max(0, min(len(ZOOMS) - 1, ZOOMS.index(self.square) + steps))]
        self._look_at(self.centre)
        after = self.point_at(about)
        self._look_at((self.centre[0] + before[0] - after[0], self.centre[1] + before[1] - after[1]))

    def pan(self, dx: float, dy: float) -> None:
        """In pixels."""
        self._look_at((self.centre[0] + dx / self.square, self.centre[1] + dy / self.square))

    def keep_in_view(self, point: Point) -> None:
        """Glide just far enough. A cut goes further, so that there are fewer cuts."""
        leeway = 1 if self.glides else 0.4
        spare = [max(0, side / self.square / 2 - 3) * leeway for side in self.viewport.size]
        now = self._target or self.centre
        x, y = (max(point[i] - spare[i], min(point[i] + spare[i], now[i])) for i in (0, 1))
        if not self.viewport.inflate(-self.square, -self.viewport.h // 3).collidepoint(self.pixel(point)):
            self._target = self._clamped((x, y))

    def update(self, seconds: float) -> None:
        if target := self._target:
            share = min(1, seconds * _GLIDE_RATE) if self.glides else 1
            x, y = self.centre
            self._look_at((x + (target[0] - x) * share, y + (target[1] - y) * share))
            self._target = target if math.dist(target, self.centre) > 0.02 else None

    def _look_at(self, centre: Point) -> None:
        self.centre, self._target = self._clamped(centre), None
        x, y = self.viewport.center
        self.origin = round(x - self.centre[0] * self.square), round(y - self.centre[1] * self.square)

    def _clamped(self, centre: Point) -> Point:
        """A mat that fits the viewport stays centred, and a larger one cannot be scrolled out of view."""

        def clamp(axis: int) -> float:
            middle, half = self.size[axis] / 2, self.viewport.size[axis] / self.square / 2
            slack = middle + MARGIN + _OVERSHOOT - half if middle > half - MARGIN else 0
            return max(middle - slack, min(middle + slack, centre[axis]))

        return clamp(0), clamp(1)


def _largest_zoom_within(pixels: float) -> int:
    return max((zoom for zoom in ZOOMS if zoom <= pixels), default=ZOOMS[0])
