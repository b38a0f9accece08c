"""What can be played but cannot work, as `check` and the editor's list of problems give it."""

import json

import pytest

from game.cli import main
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.features import FeatureRef, Kind
from game.editing.scenario.problems import CheckResult, check_draft
from game.match import library
from game.match.dungeon_warnings import dungeon_warnings
from tests.support import SAMPLES

GUARD = '{ name = "Guard", unit = "orc", lair = true, at = [1, 0] }'
LATE = '{ name = "Late", unit = "orc", group = "late", arrives = "trigger", items = "a", at = [0, 0] }'


def passage(first="", second="", chests="", goal='goal = "rout"', foes=(), triggers="", hero="", walls=""):
    """Three rooms in a row, of three squares each. The hero and a guard are in the first."""
    return f"""
triggers = [{triggers}]
[map]
rows = ["........."]
walls = [{walls}]
doors = [{{ from = [3, 0], to = [3, 1]{first} }}, {{ from = [6, 0], to = [6, 1]{second} }}]
chests = [{chests}]
[[sides]]
name = "Party"
goals = [{{ {goal} }}]
figures = [{{ unit = "magic-user", level = 3, spells = [], str = 5, at = [0, 0]{hero} }}]
[[sides]]
name = "Foes"
figures = [{", ".join([GUARD, *foes])}]
"""


def chest(x, keys):
    return f"{{ at = [{x}, 0], {keys} }}"


def warned(text):
    return dungeon_warnings(parse_scenario(text, "", library.VOCABULARY))


A, B, EAST = ', key = "a"', ', key = "b"', 'goal = "escape", edge = "east", figures = 1'
BAR, WALL = ', barred = "east"', "[[8, 0], [8, 1]]"
DOOR_1, DOOR_2 = ("map", "doors", 0), ("map", "doors", 1)
FAULTS = {
    "own door": (passage(A, chests=chest(4, 'items = "a"')), [(DOOR_1, "behind that very lock")]),
    "own chest": (passage(chests=chest(2, 'items = "a", key = "a"')), [(("map", "chests", 0), "very lock")]),
    "not the key that only waits for it": (
        passage(A, B, chests=chest(4, 'items = ["a", "b"]')),
        [(DOOR_1, "very lock")],
    ),
    "chain": (
        passage(A, chests=chest(2, 'items = "a", key = "b"') + "," + chest(4, 'items = "b"')),
        [(DOOR_1, "behind another lock"), (("map", "chests", 0), "behind another lock")],
    ),
    "brought by its own door": (
        passage(A + ', name = "d"', foes=[LATE], triggers='{ when = { opens = "d" }, arrive = "late" }'),
        [(DOOR_1, "very lock")],
    ),
    "nobody has it": (passage(A), [(DOOR_1, "nobody has it")]),
    "never arrives": (
        passage(A, foes=[LATE]),
        [(DOOR_1, "Late, who never arrives"), (("sides", 1, "figures"), "none brings it")],
    ),
    "waits for itself": (
        passage(
            foes=[LATE.replace('items = "a", ', "")],
            triggers='{ when = { falls = "Late" }, arrive = "late" }',
        ),
        [(("triggers", 0), "can never fire")],
    ),
    "place walled off": (
        passage(walls=WALL, triggers='{ when = { enters = [8, 0] }, say = "Ha." }'),
        [(("triggers", 0), "no visitor can reach")],
    ),
    "chest walled off": (
        passage(walls=WALL, chests=chest(8, "gold = 5"), goal='goal = "escape", edge = "west", gold = 5'),
        [(("map", "chests", 0), "no way to the chest"), (("sides", 0, "goals", 0), "only 0 can be had")],
    ),
    "goal walled off": (
        passage(walls=WALL, goal=EAST),
        [(("sides", 0, "goals", 0), "no way to Party's goal")],
    ),
    "foe walled off": (
        passage(", stuck = true", walls=WALL, foes=['{ unit = "orc", at = [8, 0] }']),
        [(("sides", 1, "figures"), "no way to Orc 1")],
    ),
    "too little gold": (
        passage(chests=chest(4, "gold = 5"), hero=", gold = 2", goal=f"{EAST}, gold = 8"),
        [(("sides", 0, "goals", 0), "8 gold, and there is only 7")],
    ),
    "bar": (passage(BAR, BAR, goal=EAST), [(DOOR_1, "can lift or break its bar")]),
    "second bar": (passage(', barred = "west"', ", barred = true", goal=EAST), [(DOOR_2, "its bar")]),
}
SOUND = {
    "keys in order": passage(A, B, chests=chest(2, 'items = "a"') + "," + chest(4, 'items = "b"')),
    "a lock to pick first": passage(", locked = true", A, chests=chest(4, 'items = "a"')),
    "the hero has it": passage(A, hero=', items = "a"'),
    "it is brought": passage(A, foes=[LATE], triggers='{ when = { round = 2 }, arrive = "late" }'),
    "bar on this side": passage(', barred = "west"', goal=EAST),
    "strong enough": passage(BAR, goal=EAST).replace("str = 5", "str = 16"),
    "knock": passage(BAR, goal=EAST).replace("spells = []", 'spells = ["knock"]'),
    "opened by a trigger": passage(
        BAR + ', name = "d"', goal=EAST, triggers='{ when = { falls = "Guard" }, open = "d" }'
    ),
    "a bar with nothing behind it": passage(BAR),
    **{name: (SAMPLES / f"{name}.toml").read_text() for name in ("guardhouse", "vault")},
}


@pytest.mark.parametrize("name", FAULTS)
def test_each_fault_is_given_once_with_its_place(name):
    text, wanted = FAULTS[name]
    for warning, (place, words) in zip(warned(text), wanted, strict=True):
        assert tuple(warning.location[: len(place)]) == place and words in warning.text


@pytest.mark.parametrize("name", SOUND)
def test_a_dungeon_that_works_has_no_warning(name):
    assert warned(SOUND[name]) == []


def test_nor_has_any_shipped_scenario():
    assert {
        name: found for name in library.shipped() if (found := dungeon_warnings(library.load(name)))
    } == {}


def test_check_warns_and_passes_the_file(tmp_path, capsys):
    (path := tmp_path / "passage.toml").write_text(FAULTS["own door"][0])
    assert main(["check", str(path), "--json"]) == 0
    (warning,) = json.loads(capsys.readouterr().out)["warnings"]
    assert "map, door 1, key" in warning and warning.endswith("Move the key.")


def problems(text):
    result = CheckResult()
    list(check_draft(ScenarioDocument(text).draft, "", result))
    return [(each.feature, each.blocks_play) for each in result.problems]


def test_the_editor_knows_which_feature_has_each_problem():
    assert problems(passage(second=A)) == [(FeatureRef(Kind.DOOR, 1), False)]
    assert problems(passage(triggers='{ when = { opens = "d" }, say = "Ha." }')) == [
        (FeatureRef(Kind.TRIGGER, 0), True)
    ]
    assert problems(passage(chests=chest(2, 'trap = "pit"'))) == [(FeatureRef(Kind.CHEST, 0), True)]
