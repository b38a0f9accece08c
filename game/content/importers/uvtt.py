"""The Universal VTT importer. Its maps are free-form walls, portals and lights over one picture."""

import math
import re
from itertools import chain, pairwise
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from pydantic import Field

from game.board.geometry import SQUARE
from game.board.layout import Edge, Ground, Layout, Light, Square
from game.content.files import images
from game.content.files.errors import bad_input, quoted
from game.content.importers import json_and_xml, snapping
from game.content.importers.imported_map import ImportedMap, report_lines, tidy_title
from game.content.importers.json_and_xml import EXPORT_AGAIN, JsonModel, JsonPoint, Number
from game.content.importers.snapping import Point, Size
from game.content.phrases import counted
from game.content.scenario.character_form import MAX_LIGHT_FEET
from game.content.scenario.form import MAX_LIGHTS

_MAX_WALL_LENGTH = 2_000_000  # in squares, for all walls together
_DARK_THRESHOLD = 0.35  # of full ambient light


class _Resolution(JsonModel):
    map_origin: JsonPoint | None = None
    map_size: JsonPoint


class _Portal(JsonModel):
    bounds: Annotated[list[JsonPoint], Field(max_length=100)] = []
    closed: bool = True
    joins_previous: bool = False  # the game's own export gives a bent door in straight parts


class _Light(JsonModel):
    position: JsonPoint
    range: Number = 6


class _Environment(JsonModel):
    ambient_light: str = ""


class _UvttFile(JsonModel):
    resolution: _Resolution
    line_of_sight: list[list[JsonPoint]] = []
    objects_line_of_sight: list[list[JsonPoint]] = []
    portals: Annotated[list[_Portal], Field(max_length=20_000)] = []
    lights: list[_Light] = []
    environment: _Environment | None = None
    image: str = ""

    def point(self, position: JsonPoint) -> Point:
        origin = self.resolution.map_origin
        return (position.x - origin.x, position.y - origin.y) if origin else (position.x, position.y)


def read_uvtt(data: dict[str, Any], path: Path) -> ImportedMap:
    file = json_and_xml.validate(_UvttFile, data, path)
    extent = file.resolution.map_size
    size = math.ceil(extent.x - 0.01), math.ceil(extent.y - 0.01)
    json_and_xml.check_size(path, "resolution, map_size", *size)
    lines = chain(file.line_of_sight, file.objects_line_of_sight, (each.bounds for each in file.portals))
    lengths = (abs(a.x - b.x) + abs(a.y - b.y) for line in lines for a, b in pairwise(line))
    if sum(min(length, sum(size)) for length in lengths) > _MAX_WALL_LENGTH:
        fault = f"it has far more wall than the map has room for. {EXPORT_AGAIN}"
        raise bad_input(path, "line_of_sight", fault)
    report: list[str] = []
    imported = ImportedMap("Universal VTT", tidy_title(path.stem), _layout(file, size, report), report)
    imported.lights = _lights(file, size, report)
    if file.environment and _is_dark(file.environment.ambient_light):
        imported.dark = True
        report.append("Its ambient light is low, so the map is dark and is played under fog.")
    try:
        whole = images.decode_image(_picture_bytes(file.image, path), images.MAX_IMPORTED_PIXELS)
    except ValueError as error:
        report.append(f"The picture is left out: {error}. The map is painted instead.")
    else:
        picture = images.shrink_to_pixels(whole, images.MAX_KEPT_PIXELS)
        if picture.size != whole.size:
            report.append(f"The picture is shrunk to {picture.width} by {picture.height} pixels.")
        imported.picture = images.encode_map_picture(picture)
        if math.dist(size, (extent.x, extent.y)) > 0.02:
            imported.picture_size = max(1, extent.x), max(1, extent.y)
    return imported


def _layout(file: _UvttFile, size: Size, report: list[str]) -> Layout:
    lines = [list(map(file.point, line)) for line in file.line_of_sight + file.objects_line_of_sight]
    walls, beyond, small = set(), 0, 0
    for line in lines:
        walls |= (edges := snapping.crossed_edges(line, size))
        if not all(snapping.on_map(point, size) for point in line):
            beyond += 1
        elif line and not edges and max(math.dist(line[0], point) for point in line) > 0.01:
            small += 1
    portals = [each for each in file.portals if len(each.bounds) > 1]
    doorways: list[tuple[set[Edge], bool]] = []
    for each in portals:
        edges = snapping.doorway_edges(file.point(each.bounds[0]), file.point(each.bounds[-1]), size)
        if each.joins_previous and doorways:
            doorways[-1][0].update(edges)
        else:
            doorways.append((edges, not each.closed))
    distinct = snapping.merge_doorways(doorways)
    doors = snapping.make_doors(distinct)
    outside = sum(not edges for edges, _ in doorways)
    walls -= {edge for door in doors for edge in door.edges}
    report += report_lines(
        (beyond, "wall", "clipped, for lying partly or wholly outside the map"),
        (small, "wall", "dropped, as too small to part two squares"),
        (outside, "portal", "dropped, for lying outside the map"),
        (len(doorways) - outside - len(distinct), "portal", "merged with another in the same place"),
        (len(file.portals) - len(portals), "portal", "dropped, for having no bounds"),
        (sum(door.open for door in doors), "door", "left open: the file does not tell one from a window"),
    )
    if not walls:
        report.append("The map has no walls. Draw any that it needs in the editor.")
    elif isolated := snapping.walled_in(walls, size):
        places = ", ".join(str(list(each)) for each in isolated[:4]) + ", ..." * (len(isolated) > 4)
        report.append(f"{counted(len(isolated), 'square')} cut off by walls on every side: {places}")
    return Layout((Ground.OPEN * size[0],) * size[1], "dungeon", frozenset(walls), doors=doors)


def _lights(file: _UvttFile, size: Size, report: list[str]) -> tuple[Light, ...]:
    radii: dict[Square, int] = {}
    outside = far = 0
    for light in file.lights:
        x, y = file.point(light.position)
        if snapping.on_map((x, y), size):
            at = min(size[0] - 1, int(x)), min(size[1] - 1, int(y))
            exact = SQUARE * max(1, light.range)  # kept if it is whole feet, as in the game's own export
            feet = round(exact) if math.isclose(exact, round(exact)) else int(SQUARE * round(exact / SQUARE))
            far += feet > MAX_LIGHT_FEET
            radii[at] = max(radii.get(at, 0), min(MAX_LIGHT_FEET, feet))
        else:
            outside += 1
    report += report_lines(
        (outside, "light", "dropped, for lying outside the map"),
        (len(file.lights) - outside - len(radii), "light", "merged with another on the same square"),
        (far, "light", f"cut to a reach of {MAX_LIGHT_FEET} feet"),
        (max(0, len(radii) - MAX_LIGHTS), "light", f"dropped: the limit is {MAX_LIGHTS}"),
    )
    if radii:
        report.append("Lights keep their place and reach, but not their colour or brightness.")
    brightest = sorted(radii, key=lambda at: -radii[at])[:MAX_LIGHTS]
    return tuple(Light(at, radii[at]) for at in sorted(brightest))


def _is_dark(colour: str) -> bool:
    found = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", colour.lower())
    return found is not None and max(bytes.fromhex(found[1])) < 255 * _DARK_THRESHOLD


def _picture_bytes(image: str, path: Path) -> bytes:
    if not (image := image.strip()):
        raise ValueError("the file has none")
    if len(image) < 1000 and "." in image:  # base64 has no full stop
        found = json_and_xml.find_named_file(path, image)
        # Only from the map's own folder, or a stranger's map could copy any picture on the disk.
        if not found or not found.resolve().is_relative_to(path.parent.resolve()):
            raise ValueError(f"{quoted(PureWindowsPath(image).name)} is not in the map's folder")
        return images.picture_bytes(found)
    return images.from_base64(image)
