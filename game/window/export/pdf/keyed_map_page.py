"""Draws one page's part of the keyed map: the picture, its figures, and the key's numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect
from reportlab.pdfgen.canvas import Canvas

from game.content.scenario.scenario import Scenario
from game.window.art.miniatures.counters import letters_of
from game.window.export.pdf.key_entries import KeyEntry, KeyKind, MapPoint
from game.window.export.pdf.map_pictures import (
    SquareMask,
    map_picture,
    painting_seconds,
)
from game.window.export.pdf.pages import INCH, Drawn, ink_on, jpeg, side_colour
from game.window.export.pdf.roster_entries import PrintedSide
from game.window.export.pdf.text import (
    BOLD,
    GREY,
    INK,
    RULE,
    draw_text,
)

AXIS, GAP = 14, 6  # the room for the squares' numbers, and below the map
_DOTS = 170  # an inch
_RADIUS = 5.6  # of a marker
_MAX_RINGS = 6  # of places round its subject in which a marker is tried
_ZONE_OPACITY = 0.4
_SECRET = "#6a3fb5"
_COLOURS = {KeyKind.TRAP: "#b3261e", KeyKind.TRIGGER: "#b3261e", KeyKind.GOAL: "#1f6b3a"}


def _colour(entry: KeyEntry) -> str:
    if entry.side_style is not None:
        return side_colour(entry.side_style)
    return _SECRET if entry.secret else _COLOURS.get(entry.kind, INK)


def draw_marker(canvas: Canvas, number: int, entry: KeyEntry, x: float, y: float) -> None:
    """It is square, so that it is not taken for a figure."""
    canvas.setFillColor("#ffffff")
    canvas.setStrokeColor(_colour(entry))
    canvas.setLineWidth(1.2)
    canvas.roundRect(x - _RADIUS, y - _RADIUS, 2 * _RADIUS, 2 * _RADIUS, 1.5, fill=1)
    draw_text(canvas, str(number), (x, y - 2.6), 8 if number < 1000 else 7, BOLD, INK, 0.5, 2 * _RADIUS - 1.4)


@dataclass(frozen=True, slots=True)
class MapSheet:
    scenario: Scenario
    sides: Sequence[PrintedSide]
    key: Sequence[KeyEntry]
    inked: SquareMask
    area: Rect  # in squares
    scale: float

    @property
    def _pixels(self) -> int:
        return math.ceil(self.scale * _DOTS / INCH)

    @property
    def _size(self) -> tuple[float, float]:
        return self.area.w * self.scale, self.area.h * self.scale

    def drawn(self) -> Drawn:
        width, height = self._size
        seconds = painting_seconds(self.area, self._pixels)
        return Drawn(width + AXIS, height + AXIS + GAP - 0.01, self._draw, seconds)

    def _point(self, at: MapPoint) -> MapPoint:
        return (at[0] - self.area.left) * self.scale, (self.area.bottom - at[1]) * self.scale

    def _shows(self, at: MapPoint) -> bool:
        """A door may be on the map's very edge."""
        layout = self.scenario.layout
        return self.area.collidepoint(min(int(at[0]), layout.width - 1), min(int(at[1]), layout.height - 1))

    def _draw(self, canvas: Canvas) -> None:
        canvas.translate(AXIS, GAP)
        picture = map_picture(self.scenario, self.inked, self.area, self._pixels)
        canvas.drawImage(jpeg(picture, 80), 0, 0, *self._size)
        self._draw_axes(canvas)
        self._draw_zones(canvas)
        self._draw_places(canvas)
        self._draw_markers(canvas, self._draw_figures(canvas))

    def _draw_axes(self, canvas: Canvas) -> None:
        area, step = self.area, 1 if self.scale >= 11 else 5
        canvas.setStrokeColor(RULE)
        canvas.setLineWidth(0.5)
        canvas.rect(0, 0, *self._size)
        for x in (each for each in range(area.left, area.right) if each % step == 0):
            draw_text(
                canvas, str(x), (self._point((x + 0.5, 0))[0], self._size[1] + 3), 6.5, colour=GREY, align=0.5
            )
        for y in (each for each in range(area.top, area.bottom) if each % step == 0):
            draw_text(canvas, str(y), (-3, self._point((0, y + 0.5))[1] - 2), 6.5, colour=GREY, align=1)

    def _draw_zones(self, canvas: Canvas) -> None:
        canvas.saveState()
        for side in self.sides:
            canvas.setFillColor(side_colour(side.style), alpha=_ZONE_OPACITY)
            for x, y in sorted(filter(self.area.collidepoint, side.force.zone)):
                canvas.rect(*self._point((x, y + 1)), self.scale, self.scale, stroke=0, fill=1)
        canvas.restoreState()

    def _draw_places(self, canvas: Canvas) -> None:
        canvas.saveState()
        frame = canvas.beginPath()
        frame.rect(0, 0, *self._size)
        canvas.clipPath(frame, stroke=0)
        canvas.setDash(3, 2)
        for entry in self.key:
            if place := entry.place:
                inset = 0.2 if entry.secret else 0.08  # a room may have a note of each kind
                left, top = self._point((place.start[0] + inset, place.start[1] + inset))
                right, bottom = self._point((place.to[0] + 1 - inset, place.to[1] + 1 - inset))
                for colour, width in (("#ffffff", 2.3), (_colour(entry), 0.9)):  # white shows on a dark map
                    canvas.setStrokeColor(colour)
                    canvas.setLineWidth(width)
                    canvas.rect(left, bottom, right - left, top - bottom)
        canvas.restoreState()

    def _draw_figures(self, canvas: Canvas) -> list[MapPoint]:
        """Returns where they are."""
        points = []
        for side in self.sides:
            colour = side_colour(side.style)
            for recruit in (each for each in side.force.recruits if self.area.collidepoint(each.at)):
                half = recruit.profile.span / 2
                (x, y), radius = (
                    self._point((recruit.at[0] + half, recruit.at[1] + half)),
                    0.8 * half * self.scale,
                )
                fill = "#ffffff" if recruit.arrives else colour
                canvas.setFillColor(fill)
                canvas.setStrokeColor(colour if recruit.arrives else INK)
                canvas.setLineWidth(1.2 if recruit.arrives else 0.4)
                canvas.circle(x, y, radius, fill=1)
                if radius > 4:
                    size = min(9, 1.15 * radius)
                    draw_text(
                        canvas,
                        _tag(recruit.name),
                        (x, y - size / 3),
                        size,
                        BOLD,
                        ink_on(fill),
                        0.5,
                        1.8 * radius,
                    )
                points.append((x, y))
        return points

    def _draw_markers(self, canvas: Canvas, figures: Sequence[MapPoint]) -> None:
        """Each is beside its subject, clear of other subjects and markers if it can be."""
        shown = [
            (number, entry, self._point(entry.at))
            for number, entry in enumerate(self.key, 1)
            if entry.at and self._shows(entry.at)
        ]
        taken = _TakenPoints([*figures, *(at for _, entry, at in shown if entry.kind is not KeyKind.NOTE)])
        placed = []
        for number, entry, at in shown:
            tries = list(self._places_round(at, on_it=entry.kind is KeyKind.NOTE and not entry.secret))
            spot = next(filter(taken.is_clear, tries), at)
            taken.add(spot)
            placed.append(partial(draw_marker, canvas, number, entry, *spot))
            canvas.setStrokeColor(INK)
            canvas.setLineWidth(0.7)
            gap = min(1, 0.35 * self.scale / max(1, math.dist(at, spot)))
            canvas.line(*spot, at[0] + gap * (spot[0] - at[0]), at[1] + gap * (spot[1] - at[1]))
        for draw in placed:  # over all the lines
            draw()

    def _places_round(self, at: MapPoint, on_it: bool) -> Iterator[MapPoint]:
        if on_it:
            yield at
        width, height = self._size
        for ring in range(_MAX_RINGS):
            reach, count = (
                max(0.45 * self.scale + 1.7 * _RADIUS, 2.9 * _RADIUS) + 2 * _RADIUS * ring,
                8 * (ring + 1),
            )
            for angle in (math.tau * (1 / 8 + i / count) for i in range(count)):
                x, y = at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)
                if _RADIUS <= x <= width - _RADIUS and _RADIUS <= y <= height - _RADIUS:
                    yield x, y


class _TakenPoints:
    """The points that a marker must not cover, in cells so that a thousand are quick to check."""

    _APART = 2 * _RADIUS + 1.5

    def __init__(self, points: Sequence[MapPoint]) -> None:
        self._cells: dict[MapPoint, list[MapPoint]] = {}
        for point in points:
            self.add(point)

    def add(self, at: MapPoint) -> None:
        self._cells.setdefault((at[0] // self._APART, at[1] // self._APART), []).append(at)

    def is_clear(self, at: MapPoint) -> bool:
        cells = ((at[0] // self._APART + i, at[1] // self._APART + j) for i in (0, -1, 1) for j in (0, -1, 1))
        near = (point for cell in cells for point in self._cells.get(cell, ()))
        return all(max(abs(x - at[0]), abs(y - at[1])) >= self._APART for x, y in near)


def _tag(name: str) -> str:
    """Such as "Br" for Brokk, and "O12" for Orc 12."""
    stem, _, number = name.rpartition(" ")
    return stem[0] + number if stem and number.isdecimal() else letters_of(name)
