"""A map as Universal VTT: its walls, doors and lights, measured in squares, and then its picture."""

import base64
import json
import math
from collections.abc import Iterator, Set

from game.board.geometry import SQUARE
from game.board.layout import Door, Edge, Ground, Layout, Light
from game.content.importers.snapping import Point, joined_runs
from game.content.scenario.map_reader import runs_of
from game.content.scenario.scenario import Scenario

_FLAME, _DAYLIGHT, _DARKNESS = "ffffc860", "ffffffff", "ff1a1a26"  # as AARRGGBB
_BASE64_PIECE = 3 * 2**20  # bytes; any but a multiple of three would be padded


def uvtt_parts(scenario: Scenario, square: int, picture: bytes) -> Iterator[bytes]:
    """The pieces of the file. The picture comes last, on its own line, so that it is easy to cut out."""
    fields = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in uvtt_data(scenario, square).items())
    yield ("{" + ",\n".join([*fields, '"image": "'])).encode()
    for start in range(0, len(picture), _BASE64_PIECE):
        yield base64.b64encode(picture[start : start + _BASE64_PIECE])
    yield b'"}\n'


def uvtt_data(scenario: Scenario, square: int) -> dict[str, object]:
    """Foundry's importer needs every list, even if it is empty."""
    layout = scenario.layout
    doorways = {edge for door in layout.doors for edge in door.edges}
    walls = (layout.walls | _outline(layout, Ground.ROCK)) - doorways
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": _point((0, 0)),
            "map_size": _point((layout.width, layout.height)),
            "pixels_per_grid": square,
        },
        "line_of_sight": _lines(walls),
        "objects_line_of_sight": _lines(_outline(layout, Ground.TREE) - walls - doorways),
        "portals": [portal for door in layout.doors for portal in _portals(door)],
        "environment": {"baked_lighting": False, "ambient_light": _DARKNESS if scenario.dark else _DAYLIGHT},
        "lights": [_light(each) for each in scenario.lights],
    }


def _outline(layout: Layout, ground: Ground) -> set[Edge]:
    """The edges between this ground and any other."""
    rows, edges = layout.rows, set[Edge]()
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if x and (letter == ground) != (row[x - 1] == ground):
                edges.add(((x - 1, y), (x, y)))
            if y and (letter == ground) != (rows[y - 1][x] == ground):
                edges.add(((x, y - 1), (x, y)))
    return edges


def _lines(edges: Set[Edge]) -> list[list[dict[str, float]]]:
    """They depend on the edges alone, so no break in a line shows where a secret door was."""
    return [[_point(corner) for corner in line] for line in joined_runs(runs_of(edges))]


def _portals(door: Door) -> Iterator[dict[str, object]]:
    """One for each straight part. Only the game's own importer reads `joins_previous`."""
    for number, ((x0, y0), (x1, y1)) in enumerate(door.runs):
        yield {
            "position": _point(((x0 + x1) / 2, (y0 + y1) / 2)),
            "bounds": [_point((x0, y0)), _point((x1, y1))],
            "rotation": round(math.atan2(y1 - y0, x1 - x0), 6),
            "closed": not door.open,
            "freestanding": False,
            **({"joins_previous": True} if number else {}),
        }


def _light(light: Light) -> dict[str, object]:
    middle = _point((light.at[0] + 0.5, light.at[1] + 0.5))
    return {
        "position": middle,
        "range": light.feet / SQUARE,
        "intensity": 1,
        "color": _FLAME,
        "shadows": True,
    }


def _point(point: Point) -> dict[str, float]:
    return {"x": point[0], "y": point[1]}
