"""The One Page Dungeon importer. Its maps are rectangles of floor, and each door fills a square."""

import math
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.board.layout import SOLID, Door, Edge, Ground, Layout, Square, edge_between
from game.content.files.errors import bad_input
from game.content.files.toml_reader import tidy_prose
from game.content.importers import json_and_xml, snapping
from game.content.importers.imported_map import ImportedMap, report_lines, tidy_title
from game.content.importers.json_and_xml import EXPORT_AGAIN, Integer, JsonModel, JsonPoint
from game.content.scenario.features import Block, Note
from game.content.scenario.form import MAX_FEATURES, MAX_SQUARES, MAX_TEXT
from game.content.scenario.goals import OUTWARD

_GAPS = (0, 2)  # door types, as the format numbers them
_STAIRS = (3, 8, 9)
_PLAIN_DOOR, _ARCHWAY, _PORTCULLIS, _SECRET, _BARRED = 1, 2, 4, 6, 7
_DOOR_CHANGES = {
    _PORTCULLIS: ("portcullis door", "made ordinary"),
    _SECRET: ("secret door", "kept secret"),
    _BARRED: ("barred door", "kept barred, with the bar on the side away from the entrance"),
}
_SIDES = {step: side for side, step in OUTWARD.items()}
_NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_MAX_COLUMN_SHIFT = 1.5  # squares, from a column to the centre of its pillar
_MAX_STORY_LENGTH = 5000


class _Rect(JsonModel):
    x: Integer
    y: Integer
    w: Annotated[Integer, Field(ge=1)]
    h: Annotated[Integer, Field(ge=1)]
    rotunda: bool = False


class _Door(JsonModel):
    x: Integer
    y: Integer
    dir: JsonPoint
    type: int = 0

    @property
    def direction(self) -> Square:
        x, y = self.dir.x, self.dir.y
        return (1 if x > 0 else -1, 0) if abs(x) > abs(y) else (0, 1 if y > 0 else -1)


class _Note(JsonModel):
    text: str = ""
    pos: JsonPoint


class _DungeonFile(JsonModel):
    title: str = ""
    story: str = ""
    rects: Annotated[list[_Rect], Field(max_length=MAX_SQUARES**2)]
    doors: Annotated[list[_Door], Field(max_length=20_000)] = []
    notes: Annotated[list[_Note], Field(max_length=2000)] = []
    columns: Annotated[list[JsonPoint], Field(max_length=MAX_SQUARES**2)] = []
    water: list[JsonPoint] = []


def read_one_page(data: dict[str, Any], path: Path) -> ImportedMap:
    file = json_and_xml.validate(_DungeonFile, data, path)
    rects = file.rects
    left, top = min((rect.x for rect in rects), default=0), min((rect.y for rect in rects), default=0)
    width = max((rect.x + rect.w for rect in rects), default=0) - left
    height = max((rect.y + rect.h for rect in rects), default=0) - top
    json_and_xml.check_size(path, "rects", width, height)
    if sum(rect.w * rect.h for rect in rects) > 20 * MAX_SQUARES**2:
        raise bad_input(path, "rects", f"its rooms lie on top of each other. {EXPORT_AGAIN}")
    placed: list[_Rect | _Door | JsonPoint] = [*rects, *file.doors, *file.columns, *file.water]
    for each in placed + [note.pos for note in file.notes]:
        each.x, each.y = each.x - left, each.y - top
    report: list[str] = []
    ground = dict.fromkeys(_floor(file), Ground.OPEN)
    ground |= {at: Ground.WATER for each in file.water if (at := _square(each)) in ground}
    walls, doorways = _walls_and_doorways(file, ground, (width, height), report)
    _place_columns(file, ground, report)
    rows = tuple("".join(ground.get((x, y), Ground.ROCK) for x in range(width)) for y in range(height))
    plain_doors = snapping.make_doors(({edge}, False) for edge in doorways)
    doors = tuple(_with_kind(door, doorways[door.edges[0]]) for door in plain_doors)
    layout = Layout(rows, "dungeon", frozenset(walls - set(doorways)), doors=doors)
    imported = ImportedMap("One Page Dungeon", tidy_title(file.title or path.stem), layout, report)
    imported.briefing = tidy_prose(file.story[:_MAX_STORY_LENGTH])
    report += report_lines(
        (len(set(map(_square, file.water)) - ground.keys()), "square", "of water dropped, for lying in rock"),
        (sum(rect.rotunda for rect in rects), "round room", "laid out in whole squares"),
    )
    if len(file.story) > _MAX_STORY_LENGTH:
        report.append(f"The story is cut to {_MAX_STORY_LENGTH:,} characters.")
    if tidy_title(file.title) != tidy_title(file.title, len(file.title)):
        report.append("The title is cut short.")
    _add_notes(file, imported)
    return imported


def _with_kind(door: Door, given: _Door) -> Door:
    """The format's doors point away from the entrance."""
    if given.type == _BARRED:
        return replace(door, barred=True, bar_side=_SIDES[given.direction])
    return replace(door, secret=given.type == _SECRET)


def _add_notes(file: _DungeonFile, imported: ImportedMap) -> None:
    """Each note is for the room that it lies in."""
    rooms = [Block((x.x, x.y), (x.x + x.w - 1, x.y + x.h - 1)) for x in file.rects] if file.notes else []
    room_at = {at: room for room in rooms for at in room.squares}
    notes, others = list[Note](), list[tuple[Square, str]]()
    for at, text in ((_square(note.pos), tidy_prose(note.text)) for note in file.notes):
        room = room_at.get(at)
        has_floor = room and any(imported.layout.ground(each) not in SOLID for each in room.squares)
        if text and room and has_floor and len(notes) < MAX_FEATURES:
            notes.append(Note(room, text))
        elif text:
            others.append((at, text))
    imported.notes = tuple(replace(each, text=each.text[:MAX_TEXT].rstrip()) for each in notes)
    imported.report += report_lines(
        (len(notes), "note", "kept, to be shown to the players as each room is first seen"),
        (sum(len(each.text) > MAX_TEXT for each in notes), "note", f"cut to {MAX_TEXT:,} characters"),
    )
    imported.add_remarks(others, "note")


def _square(point: JsonPoint) -> Square:
    return math.floor(point.x), math.floor(point.y)


def _floor(file: _DungeonFile) -> set[Square]:
    floor: set[Square] = set()
    corners: set[Square] = set()  # of a rotunda's rectangle, outside its circle
    for rect in file.rects:
        for x in range(rect.w):
            for y in range(rect.h):
                outside = rect.rotunda and math.hypot((2 * x + 1) / rect.w - 1, (2 * y + 1) / rect.h - 1) > 1
                (corners if outside else floor).add((rect.x + x, rect.y + y))
    for door in file.doors:  # a door that meets a rotunda off-centre gets a passage through to it
        for dx, dy in (door.direction, (-door.direction[0], -door.direction[1])):
            x, y = door.x, door.y
            while (ahead := (x + dx, y + dy)) in corners and ahead not in floor:
                floor.add(ahead)
                x, y = ahead
    return floor


def _walls_and_doorways(
    file: _DungeonFile, ground: dict[Square, Ground], size: snapping.Size, report: list[str]
) -> tuple[set[Edge], dict[Edge, _Door]]:
    """Floor at the edge of the map is walled, so that only stairs lead off it."""
    width, height = size
    walls = snapping.crossed_edges([(0, 0), (width, 0), size, (0, height), (0, 0)], size)
    walls = {edge for edge in walls if edge[0] in ground or edge[1] in ground}
    doorways: dict[Edge, _Door] = {}
    changes: Counter[tuple[str, str]] = Counter()
    for door in file.doors:
        at, (dx, dy) = (door.x, door.y), door.direction
        ends = [(door.x - dx, door.y - dy), (door.x + dx, door.y + dy)]
        if at not in ground:
            changes["door", "dropped, for lying in rock"] += 1
        elif door.type in _STAIRS:
            walls -= {edge_between(at, end) for end in ends}
            changes["stairway", "laid as plain floor"] += 1
        elif door.type not in _GAPS:
            doorways[edge_between(at, next((end for end in ends if end in ground), ends[0]))] = door
            sides = [(door.x + dy, door.y + dx), (door.x - dy, door.y - dx)]
            walls |= {edge_between(at, side) for side in sides if side in ground}
            if door.type != _PLAIN_DOOR:
                changes[_DOOR_CHANGES.get(door.type, ("special door", "made ordinary"))] += 1
        elif door.type == _ARCHWAY:
            changes["archway", "laid as plain floor"] += 1
    report += report_lines(*((number, noun, outcome) for (noun, outcome), number in changes.items()))
    return walls, doorways


def _place_columns(file: _DungeonFile, ground: dict[Square, Ground], report: list[str]) -> None:
    """A column is a point, often on a corner. Its pillar fills the nearest square that blocks no path."""
    doors = {(door.x, door.y) for door in file.doors}
    floor = ground.keys() - doors
    free = floor - {(x + dx, y + dy) for x, y in doors for dx, dy in _NEIGHBOURS[::2]}

    def rank(at: Square, column: JsonPoint) -> tuple[float, int, Square]:
        """Of squares equally near, one against a wall comes first, so that no narrow aisle is left."""
        distance = round(math.dist((column.x, column.y), (at[0] + 0.5, at[1] + 0.5)), 3)
        return distance, sum((at[0] + dx, at[1] + dy) in ground for dx, dy in _NEIGHBOURS), at

    moved = dropped = 0
    for column in file.columns:
        x, y = _square(column)
        near = free & {(x + dx, y + dy) for dx, dy in ((0, 0), *_NEIGHBOURS)}
        for distance, _, at in sorted(rank(at, column) for at in near):
            if distance < _MAX_COLUMN_SHIFT and _can_walk_round(at, floor):
                ground[at] = Ground.TREE
                floor.remove(at)
                free.remove(at)
                moved += distance > 0.01
                break
        else:
            dropped += 1
    report += report_lines(
        (moved, "column", "moved to the nearest square that blocks no way"),
        (dropped, "column", "dropped, for standing in rock or in the way"),
    )


def _can_walk_round(at: Square, floor: set[Square]) -> bool:
    """Whether the floor on a square's four sides stays connected through the squares round it."""
    clear = [(at[0] + dx, at[1] + dy) in floor for dx, dy in _NEIGHBOURS]
    joins = sum(clear[side] and clear[side - 1] and clear[side - 2] for side in (0, 2, 4, 6))
    return joins > 0 and sum(clear[::2]) - joins <= 1
