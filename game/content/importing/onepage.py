"""One Page Dungeon: rectangles of floor in rock, where each door has a square of its own."""

import math
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from game.board.geometry import around
from game.board.layout import Edge, Ground, Layout, Square, edge_between
from game.content.errors import bad_input
from game.content.importing import snapping
from game.content.importing.files import AGAIN, Integer, Place, Table, check_size, filled
from game.content.importing.imported import Imported, counted, title
from game.content.reading import tidy_prose
from game.content.scenario_form import MOST_SQUARES

_GAPS = (0, 2)  # by the number of a door's type
_STAIRS = (3, 8, 9)
_DOOR_KINDS = {4: "portcullis door", 6: "secret door", 7: "barred door"}  # which the game does not have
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
    columns: list[Place] = []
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
    found.remarks = tuple(f"At {list(_square(note.pos))}: {note.text[:500]}" for note in file.notes)
    if file.notes:
        report.append(f"{counted(len(file.notes), 'note')} kept only as comments in the scenario's file.")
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
            if door.type in _DOOR_KINDS:
                changes[_DOOR_KINDS[door.type], "made ordinary"] += 1
    report += [f"{counted(number, thing)} {fate}." for (thing, fate), number in changes.items()]
    return walls, doorways


def _raise_columns(file: _File, ground: dict[Square, Ground], report: list[str]) -> None:
    """A pillar fills a square, so it stands only for a column in the middle of one, with room all round."""
    dropped = 0
    for column in file.columns:
        x, y = at = _square(column)
        central = math.dist((column.x, column.y), (x + 0.5, y + 0.5)) < 0.35
        if central and all(ground.get(each) in (Ground.OPEN, Ground.WATER) for each in around(at, 1)):
            ground[at] = Ground.TREE
        else:
            dropped += 1
    if dropped:
        report.append(f"{counted(dropped, 'column')} dropped, for standing between squares or in the way.")
