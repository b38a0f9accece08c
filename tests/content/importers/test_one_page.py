import random

import pytest

from game.board.layout import Door
from game.content.importers.detect_format import read_foreign_map as read
from game.content.scenario.features import Block, Note
from game.content.scenario.scenario import parse_scenario
from game.editing.map_import import scenario_text
from game.match.library import VOCABULARY
from tests.content.importers.foreign_maps import points, said, written


def one_page(folder):
    def door(x, y, dx, dy, kind):
        return {"x": x, "y": y, "dir": {"x": dx, "y": dy}, "type": kind}

    doors = [door(0, 0, 0, 1, 3), door(-1, 2, -1, 0, 6), door(3, 2, 1, 0, 0)]
    rects = [{"x": 0, "y": 1, "w": 3, "h": 3}, {"x": -6, "y": -2, "w": 5, "h": 5, "rotunda": True}]
    data = {
        "title": "The Well",
        "story": "It is deep.",
        "rects": rects + [{"x": d["x"], "y": d["y"], "w": 1, "h": 1} for d in doors],
        "doors": doors,
        "water": points((0, 3), (40, 40), (3, 3)),
        "columns": points((1, 2), (-3.5, 0.5)),
        "notes": [{"text": "A key.\n[map]", "ref": "1", "pos": {"x": 1.5, "y": 1.5}}],
    }
    return written(folder / "well.json", data)


def test_one_page_dungeon(tmp_path):
    found = read(one_page(tmp_path))
    assert found.layout.rows == (
        "#...######",
        ".....#####",
        "..T..#.###",
        ".....#.T.#",
        "#.........",
        "######~..#",
    )
    assert found.layout.doors == (Door((6, 4), (6, 5), secret=True),)
    assert (found.name, found.briefing) == ("The Well", "It is deep.")
    assert "1 secret door kept secret" in said(found) and "1 column moved" in said(found)
    assert "1 note kept" in said(found)
    scenario = parse_scenario(scenario_text(found, None), "", VOCABULARY)
    assert scenario.layout == found.layout
    assert scenario.features.notes == (Note(Block((6, 3), (8, 5)), "A key.\n[map]"),)


def room(folder, rects, columns, doors=(), **more):
    rects = [*rects, *((x, y, 1, 1) for x, y, _ in doors)]
    data = {
        "rects": [dict(zip("xywh", each, strict=True)) for each in rects],
        "doors": [{"x": x, "y": y, "dir": {"x": 0, "y": 1}, "type": kind} for x, y, kind in doors],
        "columns": points(*columns),
    }
    return read(written(folder / "hall.json", data | more))


def test_columns_on_corners_become_pillars_against_the_walls(tmp_path):
    found = room(tmp_path, [(0, 0, 5, 5)], [(1, 1), (4, 1), (1, 4), (4, 4)])
    assert found.layout.rows == ("T...T", ".....", ".....", ".....", "T...T")


def test_a_pillar_blocks_no_door_or_corridor(tmp_path):
    found = room(tmp_path, [(0, 1, 3, 3), (3, 2, 4, 1)], [(1.5, 1.4), (5, 2.5)], [(1, 0, 1)])
    assert found.layout.rows == ("#.#####", "T..####", ".......", "...####")
    assert "1 column dropped" in said(found)


@pytest.mark.parametrize("seed", range(20))
def test_pillars_never_part_the_floor(tmp_path, seed):
    rng = random.Random(seed)
    rects = [(0, 0, 5, 4), (5, rng.randrange(4), 2, 1), (7, 0, rng.randint(2, 5), 6)]
    columns = [(rng.randint(0, 24) / 2, rng.randint(0, 12) / 2) for _ in range(30)]
    rows = room(tmp_path, rects, columns).layout.rows
    floor = {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == "."}
    reached = [floor.pop()]
    for x, y in reached:
        reached += (beside := floor & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
        floor -= beside
    assert not floor and "T" in "".join(rows)


def test_a_barred_door_keeps_out_those_who_come_from_the_entrance(tmp_path):
    found = room(tmp_path, [(0, 0, 3, 1), (0, 2, 3, 1)], [], [(1, 1, 7)])
    barred = Door((1, 1), (2, 1), barred=True, bar_side="south")
    assert parse_scenario(scenario_text(found, None), "", VOCABULARY).layout.doors == (barred,)
    assert "1 barred door kept barred" in said(found)


def test_a_note_that_is_in_no_room_becomes_a_comment(tmp_path):
    notes = [{"text": "Far off.\n[map]", "pos": {"x": 9, "y": 9}}, {"text": " ", "pos": {"x": 0, "y": 0}}]
    found = room(tmp_path, [(0, 0, 3, 3)], [], notes=notes)
    assert not found.notes and scenario_text(found, None).startswith("# At [9, 9]: Far off. [map]\n")


def test_what_a_one_page_dungeon_loses_is_reported(tmp_path):
    notes = [{"text": "a" * 1001, "pos": {"x": 0, "y": 1}}]
    more = {"notes": notes, "story": "a" * 5001, "title": "a" * 81, "water": points((9, 9))}
    report = said(room(tmp_path, [(0, 1, 3, 1)], [], [(0, 0, 2), (2, 0, 5)], **more))
    for loss in (
        "1 archway",
        "1 special door",
        "1 square of water",
        "1 note cut",
        "story is cut",
        "title is cut",
    ):
        assert loss in report
