"""Which part of the mat is on the screen, and how large."""

import math
from collections.abc import Callable, Iterable
from itertools import product

import pygame

from game.board.layout import Layout, Square
from game.window.art.brush import Point
from game.window.art.mat import MARGIN
from game.window.frame_requests import request_frame
from game.window.gui import icons
from game.window.stage.zoom import ZoomGlide, size_after

DEFAULT_SQUARE, MIN_SQUARE = 64, 32  # pixels at the start, before the interface's scale
ZOOMS = (12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 56, 64, 80, 96, 112, 128, 160, 192)  # pixels a square
_CLOSER_ZOOMS = (224, 256, 320, 384)  # for a display with small pixels
_ORDINARY_HEIGHT = 900  # pixels of viewport; a taller one is taken to have smaller pixels
TOKENS_BELOW = 28  # pixels a square, under which miniatures are too small to tell apart
PAN_SPEED = 900  # pixels a second, by the arrow keys
DRAG_THRESHOLD = 8  # pixels that make a click a drag
_BORDER = 0.35  # squares of parchment round the whole map; the rest of its margin is shadow
_SMALLEST = 8  # pixels a square, for the whole of a huge map
_MIN_STEP = 1.04  # the least change of size for one step of zoom
_PAN_GAP = 0.06  # seconds; a trackpad does not report in every frame
_GLIDE_RATE = 6.0  # times the remaining distance, per second
_OVERSHOOT = 1.0  # squares of table that may show beyond the mat
_MOST_SHRINKING = 0.75  # of the mat's size, to bring figures out from under panels
# Squares by which the view may be nudged. It goes further up, since the deepest panels are at the top.
_ACROSS, _DOWN = range(-3, 4), [*(i / 8 for i in range(-12, 13)), *(i / 4 for i in range(-16, -6))]
_NUDGES = sorted(product(_ACROSS, _DOWN), key=lambda by: math.hypot(*by))


class Camera:
    def __init__(self, layout: Layout) -> None:
        self.size = (layout.width, layout.height)
        self.viewport = pygame.Rect(0, 0, 1, 1)
        self.exact_square: float = DEFAULT_SQUARE  # pixels; it has a fraction only while `zooming`
        self.resting_square = DEFAULT_SQUARE  # as it was before any zoom that is under way
        self._zoom: ZoomGlide | None = None
        self._since_pan = math.inf  # seconds
        self._unspent_steps = 0.0  # of zoom; a camera that cuts takes only whole steps
        self.centre: Point = (layout.width / 2, layout.height / 2)
        self.origin = (0, 0)  # the pixel of the map's top left corner
        self.glides = True  # if False, the camera cuts
        self._target: Point | None = None
        self._chosen_tokens: bool | None = None  # None leaves it to the zoom
        self.figure_boxes: Callable[[], list[pygame.FRect]] = list  # in squares; no panel should hide these
        self._panels: list[pygame.Rect] = []
        self._awaits_panels = False  # the view was chosen before the panels had been drawn for it
        self._fitted: object = None  # the size and origin at which `show_all` left the mat

    @property
    def square(self) -> int:
        """The size to draw things at, in whole pixels. Setting it ends any zoom."""
        return round(self.exact_square)

    @square.setter
    def square(self, size: int) -> None:
        self.exact_square = self.resting_square = size
        self._zoom = None

    @property
    def zooming(self) -> bool:
        """Whether the size is only passing, and not worth painting."""
        return self._zoom is not None

    @property
    def _density(self) -> float:
        return max(1, self.viewport.h / _ORDINARY_HEIGHT)

    @property
    def _zooms(self) -> tuple[int, ...]:
        return *ZOOMS, *(each for each in _CLOSER_ZOOMS if each <= ZOOMS[-1] * self._density)

    @property
    def tokens_below(self) -> int:
        return round(TOKENS_BELOW * self._density)

    @property
    def is_steered(self) -> bool:
        """Whether the player is panning or zooming, and so is not pointing at what passes under the mouse."""
        return self.zooming or self._since_pan < _PAN_GAP

    @property
    def shows_tokens(self) -> bool:
        """Whether figures are drawn as flat tokens, and not as miniatures."""
        return self.resting_square < self.tokens_below if self._chosen_tokens is None else self._chosen_tokens

    def toggle_tokens(self) -> None:
        """A choice that differs from the zoom's own lasts until the next toggle."""
        wanted = not self.shows_tokens
        self._chosen_tokens = None if wanted == (self.resting_square < self.tokens_below) else wanted

    @property
    def whole_map_square(self) -> int:
        """The size of a square at which the mat just fills the viewport."""
        fits = min(
            room / (side + 2 * _BORDER) for room, side in zip(self.viewport.size, self.size, strict=True)
        )
        return max(_SMALLEST, min(self._zooms[-1], math.floor(fits)))

    def pixel(self, point: Point) -> Point:
        x, y = self.origin
        return x + point[0] * self.exact_square, y + point[1] * self.exact_square

    def origin_near(self, point: Point) -> tuple[int, int]:
        """For drawing something at `point` by the whole size `square`. At rest it is `origin`."""
        (x, y), spare = self.origin, self.exact_square - self.square
        return x + round(point[0] * spare), y + round(point[1] * spare)

    def point_at(self, pixel: Point) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.exact_square, (pixel[1] - y) / self.exact_square

    def square_at(self, pixel: Point) -> Square:
        x, y = self.point_at(pixel)
        return math.floor(x), math.floor(y)

    def tint(self, screen: pygame.Surface, squares: Iterable[Square], colour: str, opacity: float) -> None:
        tile = icons.tint(self.square, self.square, colour, opacity)
        screen.blits([(tile, self.pixel(square)) for square in squares], doreturn=False)

    def resize(self, viewport: pygame.Rect, growth: float) -> None:
        """`growth` is how much the interface's scale has changed. A mat that just fitted still does."""
        self._finish_zoom()
        before, self.viewport = self.whole_map_square, viewport
        if self.square == before or self._fitted == (self.square, self.origin):
            self._panels, self._awaits_panels = [], True
            self.show_all()
            return
        smallest = self.whole_map_square if self.square > before else _SMALLEST
        self.square = max(smallest, min(self._zooms[-1], round(self.square * growth)))
        self._look_at(self.centre)

    def frame(self, points: list[Point], own: list[Point] | None, scale: float, fog: bool = False) -> None:
        """Show the whole map, unless that is too small to play on or is mostly fog.

        Then show every figure, or only the player's `own` if they would still be too small.
        """
        whole, playable = self.whole_map_square, max(self.tokens_below, MIN_SQUARE * scale)
        self._awaits_panels = True
        min_square = 0 if own is None else playable
        for each in (points, own or points):
            xs, ys = zip(*each, strict=True)
            fits = min(self.viewport.w / (max(xs) - min(xs) + 3), self.viewport.h / (max(ys) - min(ys) + 4))
            if fits >= min_square:
                break
        close = math.floor(max(min_square, min(fits, DEFAULT_SQUARE * scale)))
        if close <= whole or (whole >= playable and not fog):
            self.show_all()
            return
        self.square = close
        self._look_at(self._clamped(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2 - 0.3), overshoot=0))

    def copy_view(self, other: "Camera") -> None:
        other._finish_zoom()
        self.square, self._chosen_tokens = other.square, other._chosen_tokens
        self._awaits_panels = False
        if self.viewport == other.viewport:  # it may have been moved out from under a panel
            self._fitted = other._fitted
            self._place(other.centre)
        else:
            self._look_at(other.centre)

    def show_all(self) -> None:
        self.square = self.whole_map_square
        self._look_at((self.size[0] / 2, self.size[1] / 2))
        if self.square < self.tokens_below:
            self._fit_below_top_panels()
        self._uncover_figures(max(_SMALLEST, math.floor(self.square * _MOST_SHRINKING)))
        self._fitted = self.square, self.origin

    def _fit_below_top_panels(self) -> None:
        """At this size the title and the buttons would hide whole rows, and any figure that walks there."""
        top, rows = self.viewport.top, self.size[1]
        bar = max((each.bottom - top for each in self._panels if each.top <= top), default=0)
        if self.origin[1] < top + bar and (fits := (self.viewport.h - bar) // rows) >= _SMALLEST:
            self.square = min(self.square, fits)
            self._place((self.size[0] / 2, rows / 2 - bar / 2 / self.square))

    def set_panels(self, panels: list[pygame.Rect]) -> None:
        """Those that lie over the mat, in pixels. Call it whenever they have been drawn."""
        awaited, self._panels, self._awaits_panels = self._awaits_panels, panels, False
        if awaited and self._fitted == (self.square, self.origin):
            self.show_all()
        elif awaited:
            self._uncover_figures(
                max(min(self.square, self.tokens_below), math.floor(self.square * _MOST_SHRINKING))
            )

    def refit_if_covered(self) -> None:
        """While the whole map is shown, fit it again if a figure has come to stand under a panel."""
        is_whole = self._shows_whole_map and self.square >= math.floor(
            self.whole_map_square * _MOST_SHRINKING
        )
        if is_whole and not self._zoom and self._covered(self.figure_boxes()):
            self.show_all()

    def _covered(self, boxes: list[pygame.FRect]) -> set[int]:
        return {i for each in self._panels for i in self._in_squares(each).collidelistall(boxes)}

    def _uncover_figures(self, smallest: int) -> None:
        """Nudge the mat, and shrink it if need be, until panels hide no figure, or else as few as may be."""
        if not self._panels:
            return
        (x, y), boxes, whole = self.centre, self.figure_boxes(), self._shows_whole_map
        tried = []
        for square, (dx, dy) in product(range(self.square, smallest - 1, -1), _NUDGES):
            self.square = square
            self._place((x + dx, y + dy) if whole else self._clamped((x + dx, y + dy)))
            if whole and not self._shows_whole_map:
                continue
            if not (hidden := self._covered(boxes)):
                return
            tried.append((len(hidden), square, self.centre))
        _, self.square, centre = min(tried, key=lambda each: each[0])
        self._place(centre)

    def _in_squares(self, pixels: pygame.Rect) -> pygame.FRect:
        return pygame.FRect(self.point_at(pixels.topleft), (pixels.w / self.square, pixels.h / self.square))

    @property
    def _shows_whole_map(self) -> bool:
        return self.viewport.contains(self.origin, [side * self.square for side in self.size])

    @property
    def _levels(self) -> list[int]:
        """The size that shows the whole map is one of them, in place of any that is nearly the same."""
        whole = self.whole_map_square
        return sorted(
            [whole, *(each for each in self._zooms if not whole / _MIN_STEP < each < whole * _MIN_STEP)]
        )

    def zoom(self, steps: float, about: Point) -> None:
        """Glide in, or out if negative, keeping the pixel `about` still. A pinch gives fractions."""
        if not self.glides:
            self._unspent_steps, steps = math.modf(self._unspent_steps + steps)
        start = self._zoom.size if self._zoom else self.exact_square
        if (size := size_after(start, steps, self._levels)) != start:
            self._target, self._awaits_panels = None, False
            self._zoom_to(size, about, 1 if steps > 0 else -1)
        if not self.glides:
            self._finish_zoom()

    def _zoom_to(self, size: float, about: Point, direction: int) -> None:
        change = 1 / self.exact_square - 1 / size
        x, y = (self.centre[i] + (about[i] - self.viewport.center[i]) * change for i in (0, 1))
        self._zoom = ZoomGlide(size, self._clamped((x, y), square=size), about, direction)

    def _advance_zoom(self, zoom: ZoomGlide, seconds: float) -> None:
        share, before, target = zoom.advance(seconds), self.exact_square, self._target
        self.exact_square = size = before * (1 - share) + zoom.size * share
        weight = share * zoom.size / size  # so that each point of the map moves in a straight line
        x, y = (self.centre[i] * (1 - weight) + zoom.centre[i] * weight for i in (0, 1))
        self._place((x, y))
        self._target = target and self._clamped(target, square=zoom.size)
        if zoom.seconds_left:
            return
        if size in (levels := self._levels):
            self.square = round(size)
        else:
            self._zoom_to(zoom.resting_size(levels), zoom.about, zoom.direction)

    def _finish_zoom(self) -> None:
        while self._zoom:
            self._advance_zoom(self._zoom, math.inf)

    def pan(self, dx: float, dy: float) -> None:
        """In pixels."""
        self._since_pan = 0 if dx or dy else self._since_pan
        self._shift(dx, dy)

    def _shift(self, dx: float, dy: float) -> None:
        if dx or dy:
            self._look_at((self.centre[0] + dx / self.exact_square, self.centre[1] + dy / self.exact_square))

    def bring_into_view(self, point: Point) -> None:
        """Cut just far enough for the keyboard's cursor."""
        if not self._shows_whole_map:
            inner, (x, y) = self.viewport.scale_by(0.8, 0.6), self.pixel(point)
            self._shift(x - max(inner.left, min(inner.right, x)), y - max(inner.top, min(inner.bottom, y)))
        if (centre := self._below_panels(point, self.centre)) != self.centre:
            self._look_at(centre)

    @property
    def _top_panels(self) -> list[pygame.Rect]:
        return [each for each in self._panels if each.bottom < self.viewport.centery]

    def _below_panels(self, point: Point, centre: Point) -> Point:
        """`centre`, or else the one that brings `point` down from under a panel."""
        x, y = (self.viewport.center[i] + (point[i] - centre[i]) * self.square for i in (0, 1))
        over = [each.bottom for each in self._top_panels if each.left < x < each.right and y < each.bottom]
        return (centre[0], centre[1] - (max(over) - y) / self.square - 1) if over else centre

    def keep_in_view(self, point: Point) -> None:
        """Glide just far enough. A cut goes further, so that there are fewer cuts."""
        covered = any(each.collidepoint(self.pixel(point)) for each in self._panels)
        if self._shows_whole_map and (not covered or self.square < self.tokens_below):
            return
        leeway = 1 if self.glides else 0.4
        spare = [max(0, side / self.square / 2 - 3) * leeway for side in self.viewport.size]
        now = self._target or self.centre
        x, y = (max(point[i] - spare[i], min(point[i] + spare[i], now[i])) for i in (0, 1))
        if not self.viewport.inflate(-self.square, -self.viewport.h // 3).collidepoint(self.pixel(point)):
            now = self._target = self._clamped((x, y))
        if (clear := self._below_panels(point, now)) != now:
            self._target = self._clamped(clear)

    def centre_on(self, box: pygame.FRect, leeway: Point) -> None:
        """Glide to the box's middle, unless it will be within `leeway` of the view's. Both are in squares."""
        allowed = pygame.FRect(self._target or self.centre, (0, 0)).inflate(2 * leeway[0], 2 * leeway[1])
        if not (self._shows_whole_map or allowed.contains(box)):
            self._target = self._clamped(box.center)

    @property
    def visible_area(self) -> pygame.FRect:
        """In squares, once any glide has ended."""
        return self._in_squares(self.viewport).move_to(center=self._target or self.centre)

    def show(self, centre: Point, square: int) -> None:
        self.square = square
        self._look_at(centre)

    def glide_to(self, centre: Point) -> None:
        self._target = self._clamped(centre)

    def update(self, seconds: float) -> None:
        self._since_pan += seconds
        if seconds and (self._zoom or self._target):
            request_frame()
        if self._zoom:
            self._advance_zoom(self._zoom, seconds)
        elif target := self._target:
            share = min(1, seconds * _GLIDE_RATE) if self.glides else 1
            x, y = self.centre
            self._place((x + (target[0] - x) * share, y + (target[1] - y) * share))
            self._target = target if math.dist(target, self.centre) > 0.02 else None

    def _look_at(self, centre: Point) -> None:
        if zoom := self._zoom:
            x, y = (zoom.centre[i] + centre[i] - self.centre[i] for i in (0, 1))
            zoom.centre = self._clamped((x, y), square=zoom.size)
        self._place(self._clamped(centre))

    def _place(self, centre: Point) -> None:
        self.centre, self._target = centre, None
        (x, y), square = self.viewport.center, self.exact_square
        self.origin = round(x - centre[0] * square), round(y - centre[1] * square)

    def _clamped(self, centre: Point, overshoot: float = _OVERSHOOT, square: float = 0) -> Point:
        """A mat with room to spare stays centred, and a larger one cannot be scrolled out of view.

        But any mat can be brought down until its top row is below the panels.
        """
        square = square or self.exact_square

        def clamp(axis: int) -> float:
            middle, half = self.size[axis] / 2, self.viewport.size[axis] / square / 2
            slack = max(0, middle + MARGIN + overshoot - half)
            return max(middle - slack, min(middle + slack, centre[axis]))

        depth = max((each.bottom for each in self._top_panels), default=-math.inf)
        highest = (self.viewport.centery - depth) / square
        return clamp(0), min(clamp(1), max(highest, centre[1]))
