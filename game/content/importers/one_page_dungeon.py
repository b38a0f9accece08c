"""One Page Dungeon: rectangles of floor in rock, where each door has a square of its own."""

import math
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.board.layout import Edge, Ground, Layout, Square, edge_between
from game.content.files.errors import bad_input
from game.content.files.toml_reader import tidy_prose
from game.content.importers import snapping
from game.content.importers.imported_map import Imported, tally, title
from game.content.importers.json_and_xml import AGAIN, Integer, Place, Table, check_size, filled
from game.content.scenario.form import MOST_SQUARES

_GAPS = (0, 2)  # by the number of a door's type
_STAIRS = (3, 8, 9)
_PLAIN_DOOR, _ARCHWAY = 1, 2
_DOOR_KINDS = {4: "portcullis door", 6: "secret door", 7: "barred door"}  # which the game does not have
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_FARTHEST = 1.5  # squares, from a column to the centre of its pillar
_LONGEST_STORY = 5000


class _Rect(Table):
    x: Integer
    y: Integer
    w: Annotated[Integer, Field(ge=1)]
    h: Annotated[Integer, Field(ge=1)]
    rotunda: bool = False


class _Door(Table):
    x: Integer
    y: Integer
    dir: Place
    type: int = 0

    @property
    def way(self) -> Square:
        x, y = self.dir.x, self.dir.y
        return (1 if x > 0 else -1, 0) if abs(x) > abs(y) else (0, 1 if y > 0 else -1)


class _Note(Table):
    text: str = ""
    pos: Place


class _File(Table):
    title: str = ""
    story: str = ""
    rects: Annotated[list[_Rect], Field(max_length=MOST_SQUARES**2)]
    doors: Annotated[list[_Door], Field(max_length=20_000)] = []
    notes: Annotated[list[_Note], Field(max_length=2000)] = []
    columns: Annotated[list[Place], Field(max_length=MOST_SQUARES**2)] = []
    water: list[Place] = []


def read_one_page(data: dict[str, Any], path: Path) -> Imported:
    file = filled(_File, data, path)
    rects = file.rects
    left, top = min((r.x for r in rects), default=0), min((r.y for r in rects), default=0)
    width = max((r.x + r.w for r in rects), default=0) - left
    height = max((r.y + r.h for r in rects), default=0) - top
    check_size(path, "rects", width, height)
    if sum(r.w * r.h for r in rects) > 20 * MOST_SQUARES**2:
        raise bad_input(str(path), "rects", f"its rooms lie on top of each other. {AGAIN}")
    placed: list[_Rect | _Door | Place] = [*rects, *file.doors, *file.columns, *file.water]
    for each in placed + [note.pos for note in file.notes]:
        each.x, each.y = each.x - left, each.y - top
    report: list[str] = []
    ground = dict.fromkeys(_floor(file), Ground.OPEN)
    ground |= {at: Ground.WATER for each in file.water if (at := _square(each)) in ground}
    walls, doorways = _fittings(file, ground, (width, height), report)
    _raise_columns(file, ground, report)
    rows = tuple("".join(ground.get((x, y), Ground.ROCK) for x in range(width)) for y in range(height))
    doors = snapping.hung(({edge}, False) for edge in doorways)
    layout = Layout(rows, "dungeon", frozenset(walls - set(doorways)), doors=doors)
    found = Imported("One Page Dungeon", title(file.title or path.stem), layout, report)
    found.briefing = tidy_prose(file.story[:_LONGEST_STORY])
    report += tally(
        (len(set(map(_square, file.water)) - ground.keys()), "square", "of water dropped, for lying in rock"),
        (sum(r.rotunda for r in rects), "round room", "laid out in whole squares"),
    )
    if len(file.story) > _LONGEST_STORY:
        report.append(f"The story is cut to {_LONGEST_STORY:,} characters.")
    if title(file.title) != title(file.title, len(file.title)):
        report.append("The title is cut short.")
    found.add_remarks([(_square(note.pos), note.text) for note in file.notes], "note")
    return found


def _square(place: Place) -> Square:
    return math.floor(place.x), math.floor(place.y)


def _floor(file: _File) -> set[Square]:
    floor: set[Square] = set()
    corners: set[Square] = set()  # of a rotunda's rectangle, outside its circle
    for r in file.rects:
        for x in range(r.w):
            for y in range(r.h):
                outside = r.rotunda and math.hypot((2 * x + 1) / r.w - 1, (2 * y + 1) / r.h - 1) > 1
                (corners if outside else floor).add((r.x + x, r.y + y))
    for door in file.doors:  # one that meets a rotunda off its middle is dug through to it
        for sign in (1, -1):
            x, y = door.x, door.y
            while (
                ahead := (x + sign * door.way[0], y + sign * door.way[1])
            ) in corners and ahead not in floor:
                floor.add(ahead)
                x, y = ahead
    return floor


def _fittings(
    file: _File, ground: dict[Square, Ground], size: snapping.Size, report: list[str]
) -> tuple[set[Edge], list[Edge]]:
    """The walls and the doorways. Floor at the rim is walled, so that only stairs lead off the map."""
    width, height = size
    walls = snapping.crossed([(0, 0), (width, 0), size, (0, height), (0, 0)], size)
    walls = {edge for edge in walls if edge[0] in ground or edge[1] in ground}
    doorways: list[Edge] = []
    changes: Counter[tuple[str, str]] = Counter()
    for door in file.doors:
        at, (dx, dy) = (door.x, door.y), door.way
        ends = [(door.x - dx, door.y - dy), (door.x + dx, door.y + dy)]
        if at not in ground:
            changes["door", "dropped, for lying in rock"] += 1
        elif door.type in _STAIRS:
            walls -= {edge_between(at, end) for end in ends}
            changes["stairway", "laid as plain floor"] += 1
        elif door.type not in _GAPS:
            doorways.append(edge_between(at, next((end for end in ends if end in ground), ends[0])))
            sides = [(door.x + dy, door.y + dx), (door.x - dy, door.y - dx)]
            walls |= {edge_between(at, side) for side in sides if side in ground}
            if door.type != _PLAIN_DOOR:
                changes[_DOOR_KINDS.get(door.type, "special door"), "made ordinary"] += 1
        elif door.type == _ARCHWAY:
            changes["archway", "laid as plain floor"] += 1
    report += tally(*((number, thing, fate) for (thing, fate), number in changes.items()))
    return walls, doorways


def _raise_columns(file: _File, ground: dict[Square, Ground], report: list[str]) -> None:
    """A column is a point, often on a corner. Its pillar fills the nearest square that blocks no way."""
    doors = {(door.x, door.y) for door in file.doors}
    floor = ground.keys() - doors
    free = floor - {(x + dx, y + dy) for x, y in doors for dx, dy in _RING[::2]}

    def rank(at: Square, column: Place) -> tuple[float, int, Square]:
        """Of squares equally near, one against a wall comes first, so that no narrow aisle is left."""
        distance = round(math.dist((column.x, column.y), (at[0] + 0.5, at[1] + 0.5)), 3)
        return distance, sum((at[0] + dx, at[1] + dy) in ground for dx, dy in _RING), at

    moved = dropped = 0
    for column in file.columns:
        x, y = _square(column)
        near = sorted(rank(at, column) for dx, dy in ((0, 0), *_RING) if (at := (x + dx, y + dy)) in free)
        for distance, _, at in near:
            if distance < _FARTHEST and _can_be_passed(at, floor):
                ground[at] = Ground.TREE
                floor.remove(at)
                free.remove(at)
                moved += distance > 0.01
                break
        else:
            dropped += 1
    report += tally(
        (moved, "column", "moved to the nearest square that blocks no way"),
        (dropped, "column", "dropped, for standing in rock or in the way"),
    )


def _can_be_passed(at: Square, floor: set[Square]) -> bool:
    """Whether the floor on its four sides is joined by the squares round it."""
    clear = [(at[0] + dx, at[1] + dy) in floor for dx, dy in _RING]
    joins = sum(clear[side] and clear[side - 1] and clear[side - 2] for side in (0, 2, 4, 6))
    return joins > 0 and sum(clear[::2]) - joins <= 1
