"""Draws a threat map on the mat: numbered bands, squares in reach and under fire, and lanes."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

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
_LABEL_SPACING = 340  # pixels between two labels of one band
_HATCH = path("M0 32L32 0M0 64L64 0M32 64L64 32", line=_DEEP, w=2.4, a=0.55)
_DOT = path(oval(12, 12, 3.6), _VIOLET, a=0.7)


class ThreatOverlay:
    """Keeps its picture until the threat or the camera changes."""

    def __init__(self, camera: Camera, actors: Mapping[str, Actor]) -> None:
        self.camera, self.actors = camera, actors
        self._threat: ThreatMap | None = None
        self._drawn_for: object = None
        self.labelled: list[Square] = []  # the squares that have a number
        self._picture = pygame.Surface((1, 1))

    def draw(self, screen: pygame.Surface, threat: ThreatMap, route: set[Square]) -> None:
        """The numbers keep off `route`."""
        camera = self.camera
        key = camera.origin, camera.square, tuple(camera.viewport), route
        if threat is not self._threat or key != self._drawn_for:
            self._threat, self._drawn_for = threat, key
            if self._picture.size != camera.viewport.bottomright:
                self._picture = pygame.Surface(camera.viewport.bottomright, pygame.SRCALPHA)
            self._paint(self._picture, threat, route)
        screen.blit(self._picture, (0, 0))

    def _paint(self, picture: pygame.Surface, threat: ThreatMap, route: set[Square]) -> None:
        camera = self.camera
        (left, top), (right, bottom) = map(camera.square_at, (camera.viewport.topleft, picture.size))
        shown = [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        bands = {square: threat.bands[square] for square in shown if square in threat.bands}
        picture.fill(0)
        self._paint_bands(picture, threat, bands)
        self._tile(picture, _HATCH, threat.in_reach.intersection(shown))
        self._tile(picture, _DOT, threat.under_fire.intersection(shown))
        for lane in threat.lanes:
            (self._paint_charge if lane.path else self._paint_shot)(picture, lane)
        labels = self._labels(bands, route.union(*(lane.path for lane in threat.lanes)))
        self.labelled = [square for square, _ in labels]
        for square, band in labels:
            self._paint_label(picture, square, band)

    def _paint_bands(self, picture: pygame.Surface, threat: ThreatMap, bands: dict[Square, int]) -> None:
        (left, top), side, everywhere = self.camera.origin, self.camera.square, threat.bands
        colours = [(*pygame.Color(BLOOD)[:3], round(255 * each)) for each in _OPACITIES]
        edges, thick = [], max(1, round(side / 22))
        for (x, y), band in bands.items():
            px, py = left + x * side, top + y * side
            colour = colours[min(band - threat.first_band, len(colours) - 1)]
            pygame.draw.rect(picture, colour, (px, py, side, side))
            # Each band draws its own outer edge.
            if everywhere.get((x - 1, y), math.inf) > band:
                edges.append((px, py, thick, side))
            if everywhere.get((x + 1, y), math.inf) > band:
                edges.append((px + side - thick, py, thick, side))
            if everywhere.get((x, y - 1), math.inf) > band:
                edges.append((px, py, side, thick))
            if everywhere.get((x, y + 1), math.inf) > band:
                edges.append((px, py + side - thick, side, thick))
        line = (*pygame.Color(_DEEP)[:3], 200)
        for edge in edges:
            pygame.draw.rect(picture, line, edge)

    def _tile(self, picture: pygame.Surface, drawing: str, squares: Iterable[Square]) -> None:
        tile = icons.from_svg(drawing, 64, 64, self.camera.square / 64)
        picture.fblits([(tile, self.camera.pixel(square)) for square in squares])

    def _labels(self, bands: dict[Square, int], lanes: set[Square]) -> list[tuple[Square, int]]:
        """A few squares of each band, well apart, where no figure or lane hides them."""
        camera, standing = self.camera, [a for a in self.actors.values() if a.in_sight and a.hp > 0]
        spans = ((round(a.at[0]), round(a.at[1]), a.span) for a in standing)
        hidden = {(x + dx, y + dy) for x, y, span in spans for dx in range(span) for dy in range(-1, span)}
        hidden |= lanes
        inner = camera.viewport.inflate(-camera.square, -camera.square - 130)
        by_band = defaultdict(list)
        for (x, y), band in bands.items():
            if (x, y) not in hidden and inner.collidepoint(camera.pixel((x + 0.5, y + 0.5))):
                by_band[band].append((x, y))
        labels: list[tuple[Square, int]] = []
        apart, close = _LABEL_SPACING / camera.square, 24 / camera.square
        for band, squares in sorted(by_band.items()):
            # Squares in line with the labels before come first, so that the numbers read in rows.
            row = labels[0][0][1] if labels else sorted(y for _, y in squares)[len(squares) // 4]
            own: list[Square] = []
            for square in sorted(squares, key=lambda at: (abs(at[1] - row), -_kin(bands, at))):
                if all(math.dist(square, other) >= apart for other in own) and all(
                    math.dist(square, other) >= close for other, _ in labels
                ):
                    own.append(square)
            labels += [(square, band) for square in own]
        return labels

    def _paint_label(self, picture: pygame.Surface, square: Square, band: int) -> None:
        scale, at = max(0.62, self.camera.square / 72), self.camera.pixel((square[0] + 0.5, square[1] + 0.5))
        plate = icons.from_svg(path(box(2, 2, 28, 28, 6), _DEEP, CREAM, 2), 32, 32, scale)
        picture.blit(plate, plate.get_rect(center=at))
        baseline = at[0], at[1] + 7 * scale
        text_rendering.draw(picture, str(band), baseline, round(21 * scale), CREAM, "ExtraBold", 0.5)

    def _middle(self, actor: Actor, square: Point | None = None) -> Point:
        x, y = square or actor.at
        return self.camera.pixel((x + actor.span / 2, y + actor.span / 2))

    def _paint_charge(self, picture: pygame.Surface, lane: Lane) -> None:
        foe, thick = self.actors[lane.foe], max(3, round(self.camera.square * 0.09))
        points = [self._middle(foe, square) for square in (foe.at, *lane.path)]
        for colour, extra in ((INK, 3), (ORANGE, 0)):
            for a, b in pairwise(points):
                pygame.draw.line(picture, colour, a, b, thick + extra)
                pygame.draw.circle(picture, colour, b, (thick + extra) / 2)
        self._paint_head(picture, points[-1], self._middle(self.actors[lane.target]), ORANGE, 0.4)

    def _paint_shot(self, picture: pygame.Surface, lane: Lane) -> None:
        start, end = (pygame.Vector2(self._middle(self.actors[name])) for name in (lane.foe, lane.target))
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


def _kin(bands: dict[Square, int], at: Square) -> int:
    """How many of a square's neighbours are in its band."""
    (x, y), band = at, bands[at]
    return sum(bands.get(each) == band for each in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))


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
