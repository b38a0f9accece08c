"""Draws a threat map on the mat: numbered bands, squares in reach and under fire, and lanes."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise

import numpy as np
import numpy.typing as npt
import pygame
from pygame import FRect

from game.analysis.danger.reach import Lane, ThreatMap
from game.board.layout import Square
from game.window.art.brush import BLOOD, CREAM, DIM, INK, ORANGE, Point, box, oval, path
from game.window.gui import icons, text_rendering
from game.window.gui.widgets import Ui
from game.window.stage.camera import Camera
from game.window.stage.components import Actor

_DEEP, _VIOLET = "#7a1712", "#5b2a86"
_OPACITIES = (0.40, 0.27, 0.18, 0.12, 0.08, 0.05)  # of each band, the soonest first; the last is for the rest
_NO_BAND = 10**6  # later than any
_LABEL_SPACING = 340  # pixels between two labels of one band
_HATCH = path("M0 32L32 0M0 64L64 0M32 64L64 32", line=_DEEP, w=2.4, a=0.55)
_DOT = path(oval(12, 12, 3.6), _VIOLET, a=0.7)


class _BandGrid:
    """The bands of the squares in view and just beyond it, as an array by x and y."""

    def __init__(self, threat: ThreatMap, camera: Camera) -> None:
        view = camera.viewport
        (left, top), (right, bottom) = map(camera.square_at, (view.topleft, view.bottomright))
        squares = np.fromiter(chain.from_iterable(threat.bands), int).reshape(-1, 2)
        bands = np.fromiter(threat.bands.values(), int)
        near = ((squares >= (left - 1, top - 1)) & (squares <= (right + 1, bottom + 1))).all(axis=1)
        squares = squares[near] if near.any() else np.array([(left, top)])
        self.corner = squares.min(axis=0)  # the square at [0, 0] of `bands`
        self._rimmed = np.full(squares.max(axis=0) - self.corner + 3, _NO_BAND)
        self.bands = self.neighbours(0, 0)
        self.bands[tuple((squares - self.corner).T)] = bands[near] if near.any() else _NO_BAND

    def neighbours(self, dx: int, dy: int) -> npt.NDArray[np.int_]:
        w, h = self._rimmed.shape
        return self._rimmed[1 + dx : w - 1 + dx, 1 + dy : h - 1 + dy]


class ThreatOverlay:
    """Keeps its picture until the threat or the camera changes."""

    def __init__(self, camera: Camera, actors: Mapping[str, Actor]) -> None:
        self.camera, self.actors = camera, actors
        self._threat: ThreatMap | None = None
        self._grid: _BandGrid | None = None
        self._drawn_for: object = None
        self._labelled_for: object = None
        self._labels: list[tuple[Square, int]] = []
        self._picture = pygame.Surface((1, 1))
        self._painted = pygame.Rect()  # the part of the picture that is in use

    @property
    def labelled(self) -> list[Square]:
        """The squares that have a number."""
        return [square for square, _ in self._labels]

    def update(self, threat: ThreatMap, route: set[Square]) -> None:
        """The numbers keep off `route`."""
        camera = self.camera
        view = camera.origin, camera.exact_square, tuple(camera.viewport)
        if threat is not self._threat:
            self._threat, self._grid, self._labels, self._labelled_for = threat, None, [], None
        if not self._grid or view != self._drawn_for:
            self._grid, self._drawn_for = _BandGrid(threat, camera), view
            if self._picture.size != camera.viewport.bottomright:
                self._picture = pygame.Surface(camera.viewport.bottomright, pygame.SRCALPHA)
            self._paint(self._picture, threat, self._grid)
        if self._labelled_for != (view, route) and not camera.is_steered:  # or they would hop about
            self._labelled_for = view, route
            self._labels = self._place_labels(self._grid, route.union(*(each.path for each in threat.lanes)))

    def draw(self, screen: pygame.Surface) -> None:
        screen.blit(self._picture, self._painted, self._painted)
        for square, band in self._labels:
            self._paint_label(screen, square, band)

    def _paint(self, picture: pygame.Surface, threat: ThreatMap, grid: _BandGrid) -> None:
        self._painted = self.camera.viewport.clip(self._map_rect())
        picture.fill(0, self._painted)
        self._paint_bands(picture, grid, threat.first_band)
        self._tile(picture, _HATCH, threat.in_reach)
        self._tile(picture, _DOT, threat.under_fire)
        for lane in threat.lanes:
            (self._paint_charge if lane.path else self._paint_shot)(picture, lane)

    def _map_rect(self) -> pygame.Rect:
        """With a margin for the heads of arrows."""
        camera = self.camera
        size = camera.size[0] * camera.exact_square, camera.size[1] * camera.exact_square
        return pygame.Rect(camera.origin, size).inflate(4 * camera.square, 4 * camera.square)

    def _paint_bands(self, picture: pygame.Surface, grid: _BandGrid, first_band: int) -> None:
        camera, bands = self.camera, grid.bands
        xs, ys = (  # the pixels of the lines between the squares
            np.rint(camera.origin[i] + (grid.corner[i] + np.arange(bands.shape[i] + 1)) * camera.exact_square)
            .astype(int)
            .tolist()
            for i in (0, 1)
        )
        colours = [(*pygame.Color(BLOOD)[:3], round(255 * each)) for each in _OPACITIES]
        line, thick = (*pygame.Color(_DEEP)[:3], 200), max(1, round(camera.square / 22))
        for y, left, right, band in _runs(np.where(bands == _NO_BAND, 0, bands - first_band + 1).T):
            place = xs[left], ys[y], xs[right] - xs[left], ys[y + 1] - ys[y]
            pygame.draw.rect(picture, colours[min(band, len(colours)) - 1], place)
        for far in (0, 1):  # each band draws its own outer edge
            for x, top, bottom, _ in _runs(grid.neighbours(2 * far - 1, 0) > bands):
                place = xs[x + far] - thick * far, ys[top], thick, ys[bottom] - ys[top]
                pygame.draw.rect(picture, line, place)
            for y, left, right, _ in _runs((grid.neighbours(0, 2 * far - 1) > bands).T):
                place = xs[left], ys[y + far] - thick * far, xs[right] - xs[left], thick
                pygame.draw.rect(picture, line, place)

    def _tile(self, picture: pygame.Surface, drawing: str, squares: Iterable[Square]) -> None:
        tile = icons.from_svg(drawing, 64, 64, self.camera.square / 64)
        inked, side = tile.get_bounding_rect(), self.camera.exact_square
        tile, (left, top) = tile.subsurface(inked), inked.move(self.camera.origin).topleft
        picture.fblits([(tile, (left + x * side, top + y * side)) for x, y in squares])

    def _place_labels(self, grid: _BandGrid, lanes: set[Square]) -> list[tuple[Square, int]]:
        """A few squares of each band, well apart, where no figure or lane hides them."""
        camera, standing = self.camera, [a for a in self.actors.values() if a.in_sight and a.hp > 0]
        spans = ((round(a.at[0]), round(a.at[1]), a.span) for a in standing)
        hidden = {(x + dx, y + dy) for x, y, span in spans for dx in range(span) for dy in range(-1, span)}
        inner = camera.viewport.inflate(-camera.square, -camera.square - 130)
        (left, top), (right, bottom) = camera.point_at(inner.topleft), camera.point_at(inner.bottomright)
        xs, ys = np.indices(grid.bands.shape) + grid.corner[:, None, None]
        free = (left <= xs + 0.5) & (xs + 0.5 < right) & (top <= ys + 0.5) & (ys + 0.5 < bottom)
        taken = np.fromiter(chain.from_iterable(hidden | lanes), int).reshape(-1, 2) - grid.corner
        free[tuple(taken[((taken >= 0) & (taken < free.shape)).all(axis=1)].T)] = False
        kin = np.sum(
            [grid.neighbours(*to) == grid.bands for to in ((-1, 0), (1, 0), (0, -1), (0, 1))], axis=0
        )
        places = xs + 1j * ys
        labels: list[tuple[Square, int]] = []
        apart, close = _LABEL_SPACING / camera.square, 24 / camera.square
        for band in sorted(set(grid.bands[free].tolist()) - {_NO_BAND}):
            own = free & (grid.bands == band)
            # Squares in line with the labels before come first, so that the numbers read in rows.
            row = labels[0][0][1] if labels else np.sort(ys[own])[own.sum() // 4]
            left_over = places[own][np.lexsort((ys[own], -kin[own], abs(ys[own] - row)))]
            others = np.array([complex(*square) for square, _ in labels])
            left_over = left_over[(abs(left_over[:, None] - others) >= close).all(axis=1)]
            while left_over.size:
                labels.append(((int(left_over[0].real), int(left_over[0].imag)), band))
                left_over = left_over[abs(left_over - left_over[0]) >= apart]
        return labels

    def _paint_label(self, picture: pygame.Surface, square: Square, band: int) -> None:
        scale, at = max(0.62, self.camera.square / 72), self.camera.pixel((square[0] + 0.5, square[1] + 0.5))
        plate = icons.from_svg(path(box(2, 2, 28, 28, 6), _DEEP, CREAM, 2), 32, 32, scale)
        picture.blit(plate, plate.get_rect(center=at))
        baseline = at[0], at[1] + 7 * scale
        text_rendering.draw(picture, str(band), baseline, round(21 * scale), CREAM, "ExtraBold", 0.5)

    def _paint_charge(self, picture: pygame.Surface, lane: Lane) -> None:
        foe, thick = self.actors[lane.foe], max(3, round(self.camera.square * 0.09))
        points = [self.camera.pixel(foe.middle(square)) for square in (foe.at, *lane.path)]
        for colour, extra in ((INK, 3), (ORANGE, 0)):
            for a, b in pairwise(points):
                pygame.draw.line(picture, colour, a, b, thick + extra)
                pygame.draw.circle(picture, colour, b, (thick + extra) / 2)
        self._paint_head(
            picture, points[-1], self.camera.pixel(self.actors[lane.target].middle()), ORANGE, 0.4
        )

    def _paint_shot(self, picture: pygame.Surface, lane: Lane) -> None:
        start, end = (
            pygame.Vector2(self.camera.pixel(self.actors[name].middle())) for name in (lane.foe, lane.target)
        )
        side = self.camera.square
        tip, dash = end.move_towards(start, side * 0.75), max(6, side // 4)
        for along in range(0, int(start.distance_to(tip)), 2 * dash):
            a, b = start.move_towards(tip, along), start.move_towards(tip, along + dash)
            pygame.draw.line(picture, CREAM, a, b, max(4, side // 9))
            pygame.draw.line(picture, _VIOLET, a, b, max(2, side // 16))
        self._paint_head(picture, (tip.x, tip.y), (end.x, end.y), _VIOLET, 0.3)

    def _paint_head(
        self, picture: pygame.Surface, at: Point, toward: Point, colour: str, size: float
    ) -> None:
        angle = math.degrees(math.atan2(toward[1] - at[1], toward[0] - at[0]))
        ahead = pygame.Vector2(max(8, self.camera.square * size), 0).rotate(angle)
        corners = [ahead + at, ahead.rotate(110) * 0.6 + at, ahead.rotate(-110) * 0.6 + at]
        pygame.draw.polygon(picture, colour, corners)
        pygame.draw.aalines(picture, INK if colour == ORANGE else CREAM, True, corners)


def _runs(rows: npt.NDArray[np.int_] | npt.NDArray[np.bool_]) -> Iterator[tuple[int, int, int, int]]:
    """The row, start, end and value of each run of equal values, other than 0."""
    padded = np.zeros((rows.shape[0], rows.shape[1] + 2), int)
    padded[:, 1:-1] = rows
    row, start = np.nonzero(padded[:, 1:] != padded[:, :-1])
    runs = zip(
        row.tolist(), start.tolist(), start[1:].tolist(), padded[row, start + 1].tolist(), strict=False
    )
    return (run for run in runs if run[3])


def legend_spots(within: FRect) -> list[FRect]:
    legend = FRect(0, 0, 204, 100)
    left = legend.move_to(bottomleft=(within.left, within.bottom - 44))  # above the figure card's buttons
    return [legend.move_to(bottomright=within.bottomright), left, left.move_to(centery=within.centery)]


def draw_legend(ui: Ui, rect: FRect, move_name: str, shows_reach: bool) -> None:
    ui.panel(rect, solid=False)
    entries = [
        (path(box(8, 8, 48, 48, 10), _DEEP, CREAM, 4), f"{move_name} to get there"),
        *[(path(box(2, 2, 60, 60, 0), "#e0b49a") + _HATCH * 3, "In reach of a blow now")] * shows_reach,
        (path("M4 26h32V12l24 20l-24 20V38H4z", ORANGE, INK, 2), "Could charge"),
        (path(oval(32, 32, 18), _VIOLET, CREAM, 5), "Could shoot"),
    ]
    pitch = (rect.h - 20) / len(entries)
    for i, (drawing, words) in enumerate(entries):
        middle = rect.top + 10 + pitch * (i + 0.5)
        ui.blit(icons.from_svg(drawing, 64, 64, ui.scale * 18 / 64), rect.left + 24, middle)
        ui.text(words, rect.left + 42, middle + 5, 15, DIM, room=rect.w - 52)
    ui.text("2", rect.left + 24, rect.top + 14 + pitch / 2, 12, CREAM, "ExtraBold", 0.5)
