"""An object's outline, and the squares and edges that an outline occupies."""

import math
from itertools import pairwise

from game.content.importers import snapping
from game.content.importers.snapping import Point, Size
from game.content.importers.terrain_candidates import Footprint
from game.content.importers.tiled.forms import TiledObject
from game.content.importers.tiled.tile_transform import rotated

_ELLIPSE_SIDES = 24
_THIN_WIDTH = 0.45  # of a square
_NUDGES = ((-0.25, -0.25), (0.25, 0.25), (-0.25, 0.25), (0.25, -0.25))


def outline(obj: TiledObject, origin: Point = (0, 0)) -> list[Point]:
    """In pixels. The last point equals the first, unless the object is an open line."""
    w, h = obj.width, obj.height
    if obj.polyline or obj.polygon:
        points = [(p.x, p.y) for p in obj.polyline or [*obj.polygon, obj.polygon[0]]]
    elif obj.ellipse or obj.capsule:
        rx, ry = (abs(w) / 2, abs(h) / 2) if obj.ellipse else (min(abs(w), abs(h)) / 2,) * 2
        points = []
        for quarter, (side_x, side_y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
            x, y = w / 2 + side_x * (abs(w) / 2 - rx), h / 2 + side_y * (abs(h) / 2 - ry)
            angles = (math.tau * (quarter / 4 + n / _ELLIPSE_SIDES) for n in range(_ELLIPSE_SIDES // 4 + 1))
            points += [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]
        points.append(points[0])
    else:
        points = [(0, 0), (w, 0), (w, h), (0, h), (0, 0)]
    left, top = obj.x + origin[0], obj.y + origin[1]
    return [(left + x, top + y) for x, y in (rotated(point, obj.rotation) for point in points)]


def cost(line: list[Point], size: Size) -> float:
    """An upper bound on the squares that the line covers plus the edges that it crosses."""
    xs, ys = zip(*line, strict=True)
    area = min(size[0], max(xs) - min(xs)) * min(size[1], max(ys) - min(ys)) * (line[0] == line[-1])
    return float(len(line) + area + sum(min(sum(size), abs(a - b)) for n in (xs, ys) for a, b in pairwise(n)))


def as_wall(line: list[Point], is_open: bool, size: Size) -> Footprint:
    """`line` is in squares. A thin shape over squares' centres is moved to their edges, like a line."""
    inside = set() if is_open else snapping.enclosed_squares(line, size)
    if inside and _is_thin(line):
        for dx, dy in _NUDGES:
            moved = [(x + dx, y + dy) for x, y in line]
            if not snapping.enclosed_squares(moved, size):
                return Footprint(set(), snapping.crossed_edges(moved, size))
    return Footprint(inside, {edge for edge in snapping.crossed_edges(line, size) if inside.isdisjoint(edge)})


def as_door(line: list[Point], is_open: bool, size: Size) -> Footprint:
    if not is_open and (inside := snapping.enclosed_squares(line, size)):
        return Footprint(inside, set())
    edges = snapping.doorway_edges(*_long_axis(line, is_open), size) if len(set(line)) > 1 else set()
    return Footprint(set(), edges)


def _is_thin(line: list[Point]) -> bool:
    """Judged by the sides of the rectangle that has the same area and perimeter."""
    area = abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(line))) / 2
    half = sum(math.dist(a, b) for a, b in pairwise(line)) / 2
    width = (half - math.sqrt(max(0, half**2 - 4 * area))) / 2
    return width < _THIN_WIDTH and half - width >= 2 * width


def _long_axis(line: list[Point], is_open: bool) -> tuple[Point, Point]:
    if is_open:
        return line[0], line[-1]
    if len(line) == 5:  # four sides, which may be at a slant
        top, right, bottom, left = (((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairwise(line))
        return max((left, right), (top, bottom), key=lambda ends: math.dist(*ends))
    (x0, *_, x1), (y0, *_, y1) = (sorted(each) for each in zip(*line, strict=True))
    x, y = (x0 + x1) / 2, (y0 + y1) / 2
    return ((x0, y), (x1, y)) if x1 - x0 >= y1 - y0 else ((x, y0), (x, y1))
