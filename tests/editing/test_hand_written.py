"""The editor on the less usual ways to write a scenario."""

import re

import pytest

from game.content.files.toml_reader import TomlFile
from game.editing.scenario import clipboard, figures, terrain, to_toml
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import read_draft
from game.editing.scenario.problems import CheckResult, check_draft
from game.editing.scenario.recovery import ScenarioWriter

LISTS = """
[map]
rows = [ # the yard
  "....", # north
  ".t..", # middle
  "....", # south
]
dark = "false" # by day
picture = "yard.png"
picture_area = ["0", 0, 4.0, "2.5"]
walls = [
  [["1", "0"], [1, 2]], # the fence
]
[[sides]]
name = "Wardens"
goals = [
  { goal = "hold", from = [1, 2] }, # the well
  { goal = "last", rounds = 3 }, # until dawn
]
figures = [{ unit = "orc", at = ["0", 0.0], level = "3", hero = "no", weapons = "club", light = "torch" }]
[[sides]]
name = "Raiders"
figures = [
  # nobody yet
]
"""
TABLES = """
[map]
rows = "....\\n....\\n...."
[[map.doors]] # the gate
from = [1, 0] # its hinge
to = [1, 1]
# the lamp
[map.lights]
at = [2, 2] # on a post
# the defenders
[[sides]]
name = "Wardens"
[[sides.goals]]
goal = "hold" # at all costs
from = [1, 2] # the well
[sides.deploy]
from = [0, 0] # their camp
to = [1, 1]
# the chief
[[sides.figures]]
unit = "orc"
at = [0, 0]
[[sides]]
name = "Raiders"
"""
EDITS = {
    "paint": lambda draft: terrain.paint(draft, [(3, 2)], "#"),
    "resize": lambda draft: terrain.resize(draft, lambda _: 1, 1, 1),
    "mirror": lambda draft: clipboard.mirror_map(draft, 0, lambda piece: 1),
    "figure": lambda draft: figures.add(draft, 1, [{"unit": "orc", "at": [3, 0]}]),
    "zone": lambda draft: terrain.add_deploy_block(draft, 0, (2, 0), (3, 1)),
    "door": lambda draft: terrain.toggle_or_add_door(draft, (2, 0), (2, 1)),
    "light": lambda draft: terrain.set_light(draft, (3, 0), 30),
}


@pytest.mark.parametrize("text", [LISTS, TABLES], ids=["lists", "tables"])
@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_made_in_place_and_keeps_every_comment(text, edit):
    document = ScenarioDocument(text)
    document.change(edit, EDITS[edit](document.draft))
    written = document.text()
    assert read_draft(TomlFile(written, "")).data() == document.draft.data()
    assert sorted(re.findall("# .*", written)) == sorted(re.findall("# .*", text))
    assert not written.endswith(to_toml.dump(document.draft))
    document.undo()
    assert document.text() == text


def test_values_in_quotes_mean_to_the_editor_what_they_mean_to_the_game():
    draft = ScenarioDocument(LISTS).draft
    assert draft.map_keys["dark"] is False
    assert terrain.resize(draft, lambda _: 1, 1, 2).map_keys["picture_area"] == [1, 2, 4, 2.5]
    orc = {"unit": "orc", "at": [0, 0], "level": 3, "hero": False, "weapons": ["club"], "light": "torch"}
    assert next(draft.figures).keys == orc


@pytest.mark.parametrize(("edit", "at"), [("resize", [2, 3]), ("mirror", [2, 2])])
def test_a_single_square_to_hold_moves_with_the_map(edit, at):
    goal = EDITS[edit](ScenarioDocument(LISTS).draft).sides[0].keys["goals"][0]
    assert goal == {"goal": "hold", "from": at, "to": at}


def test_allies_need_not_reach_each_other_however_their_team_is_spelt():
    side = '[[sides]]\nname = "{}"\nteam = "{}"\nfigures = [{{ unit = "orc", at = [{}, 0] }}]\n'
    text = '[map]\nrows = ".#."\n' + side.format("A", "Red Hand", 0) + side.format("B", "red-hand", 2)
    findings = CheckResult()
    list(check_draft(ScenarioDocument(text).draft, "yard.toml", findings))
    assert [each.needs_figures for each in findings.problems] == [True]


def test_work_recovered_after_a_save_knows_what_its_file_holds(tmp_path):
    path, drafter = tmp_path / "yard.toml", ScenarioWriter()
    path.write_text(TABLES)
    document = ScenarioDocument.open(path)
    document.change("paint", EDITS["paint"](document.draft))
    document.save(path)
    document.change("light", EDITS["light"](document.draft))
    drafter.update(document)
    drafter.wait()
    again = ScenarioWriter.recover(drafter.path)
    again.save(path)  # with no conflict
    again.undo()
    assert again.unsaved
