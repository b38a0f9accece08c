"""No edit loses a dungeon's doors, traps, chests, notes, triggers or groups."""

from dataclasses import replace

import pytest

from game.cli import main
from game.content.catalogue.catalogue import default_catalogue
from game.content.library.reading import library_folder
from game.content.scenario.features import Block
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario import (
    clipboard,
    feature_names,
    features,
    figures,
    naming,
    terrain,
    to_toml,
    trap_kinds,
)
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import blank_draft
from game.editing.scenario.edit_notices import describe_edit
from game.editing.scenario.features import FeatureRef, Kind
from game.editing.scenario.recovery import ScenarioWriter
from game.match.library import VOCABULARY
from tests.support import SAMPLES

VAULT = (SAMPLES / "vault.toml").read_text()
WHOLE = (0, 0), (11, 5)
GATE, COFFER = FeatureRef(Kind.DOOR, 0), FeatureRef(Kind.CHEST, 1)


def one_square(_):
    return 1


def played(text):
    return parse_scenario(text if isinstance(text, str) else to_toml.dump(text), "", VOCABULARY)


def edited(change):
    document = ScenarioDocument(VAULT)
    document.change("an edit", change(document.draft))
    return document


@pytest.fixture
def vault():
    return ScenarioDocument(VAULT).draft


def test_a_file_that_is_written_anew_plays_the_same(vault):
    assert ScenarioDocument(VAULT).text() == VAULT
    assert played(vault) == played(VAULT)


def test_recovered_work_has_it_all():
    document, writer = edited(lambda draft: features.with_keys(draft, COFFER, {"gold": 7})), ScenarioWriter()
    writer.update(document)
    writer.release()
    assert played(ScenarioWriter.recover(writer.path).text()) == played(
        VAULT.replace("gold = 250", "gold = 7")
    )


def test_growing_and_cropping_again_changes_nothing(vault):
    grown = terrain.resize(vault, one_square, north=2, west=3)
    found = played(grown).features
    assert [each.at for each in found.traps] == [(8, 3), (9, 6), (13, 6)]
    assert (found.notes[1].place, found.triggers[0].place) == (Block((13, 3), (13, 3)), Block((8, 4), (9, 5)))
    assert terrain.resize(grown, one_square, north=-2, west=-3) == vault


def test_cropping_says_what_it_removes(vault):
    cropped = terrain.resize(vault, one_square, east=-6)
    assert features.area_of(cropped.map_keys["notes"][0]) == ((4, 1), (5, 4))
    assert "1 trap; 1 chest; 1 note" in describe_edit(vault, cropped, one_square)
    assert "1 trigger" in describe_edit(vault, terrain.resize(vault, one_square, east=-7), one_square)


@pytest.mark.parametrize(
    ("axis", "bars", "chest"), [(0, ["west", "north"], (1, 4)), (1, ["east", "south"], (10, 1))]
)
def test_mirroring_turns_the_bars_round(vault, axis, bars, chest):
    mirrored = clipboard.mirror_map(vault, axis, one_square)
    scenario = played(mirrored)
    assert [door.bar_side for door in scenario.layout.doors if door.bar_side] == bars
    assert scenario.features.chests[1].at == chest
    assert played(clipboard.mirror_map(mirrored, axis, one_square)) == played(VAULT)


def test_a_moved_area_takes_its_features_along(vault):
    moved, _ = clipboard.move_area(terrain.resize(vault, one_square, south=1), WHOLE, (0, 1))
    wanted = played(terrain.resize(vault, one_square, north=1))
    assert (played(moved).features, moved.layout.doors) == (wanted.features, wanted.layout.doors)


def test_a_paste_into_another_scenario_brings_the_locks_and_the_kinds_of_trap(vault):
    pasted = played(clipboard.paste(blank_draft(), clipboard.copy_area(vault, WHOLE), (0, 0)))
    original = played(VAULT)
    assert pasted.layout.doors == original.layout.doors
    assert pasted.features == replace(original.features, triggers=original.features.triggers[:2])


def test_a_key_that_is_pasted_without_its_lock_is_still_an_item(vault):
    pasted = clipboard.paste(blank_draft(), clipboard.copy_area(vault, ((2, 4), (2, 4))), (0, 0))
    assert [each.name for each in played(pasted).features.chests[0].items] == ["brass key"]


def test_a_copy_has_its_own_names_and_its_own_triggers(vault):
    clip = clipboard.copy_area(vault, ((5, 1), (10, 4)))
    scenario = played(clipboard.paste(terrain.resize(vault, one_square, south=5), clip, (5, 6)))
    assert [each.name for each in scenario.features.chests] == ["", "coffer", "coffer 2"]
    entered, opened = scenario.features.triggers[5:]
    assert (entered.place, entered.open, opened.subject) == (Block((5, 7), (6, 8)), ("hatch 2",), "coffer 2")


def test_a_door_that_moves_along_a_wall_leaves_no_gap(vault):
    moved = features.move(vault, GATE, (0, 1))
    assert moved.layout.doors[0] == replace(vault.layout.doors[0], start=(4, 2), end=(4, 3))
    assert moved.layout.walls ^ vault.layout.walls == {((3, 1), (4, 1)), ((3, 2), (4, 2))}
    assert features.move(vault, GATE, (0, 3)) is vault  # another door is there


def id_of(draft, name):
    return next(each for each, found in naming.figure_names(draft).items() if found == name)


@pytest.mark.parametrize(
    ("old", "rename"),
    [
        ("gate", lambda x: feature_names.rename_lock(x, GATE, "new")),
        ("hatch", lambda x: feature_names.rename_lock(x, FeatureRef(Kind.DOOR, 2), "new")),
        ("coffer", lambda x: feature_names.rename_lock(x, COFFER, "new")),
        ("Warden", lambda x: naming.rename_figure(x, id_of(x, "Warden"), "new")),
        ("sleepers", lambda x: feature_names.set_group(x, {id_of(x, "Orc 1")}, "new")),
        ("relief", lambda x: feature_names.set_group(x, {id_of(x, "Goblin 1")}, "new")),
        ("brass key", lambda x: feature_names.set_key(x, GATE, "new", default_catalogue())),
        ("tiny key", lambda x: feature_names.set_key(x, COFFER, "new", default_catalogue())),
    ],
)
def test_whatever_names_a_thing_follows_its_new_name(old, rename):
    text = edited(rename).text()
    assert played(text) == played(VAULT.replace(f'"{old}"', '"new"'))
    assert text.startswith(VAULT[:100]) and "# The first thing that they hear.\n[[triggers]]" in text


def test_so_do_the_traps_of_a_renamed_kind():
    text = edited(lambda x: trap_kinds.rename_kind(x, played(VAULT).catalogue, "needle", "pin")).text()
    assert [each.kind.name for each in played(text).features.traps] == ["pin", "spiked pit", "pin"]


@pytest.mark.parametrize(("name", "fault"), [("", "needs a name"), ("Coffer", "Another door or chest")])
def test_a_name_that_would_break_a_trigger_is_refused(vault, name, fault):
    with pytest.raises(ValueError, match=fault):
        feature_names.rename_lock(vault, GATE, name)


def test_a_trigger_follows_a_figure_that_is_numbered_anew():
    document = ScenarioDocument(VAULT.replace('falls = "Warden"', 'falls = "Goblin 1"'))
    document.change(
        "", figures.with_keys(document.draft, {id_of(document.draft, "Orc 1")}, {"unit": "goblin"})
    )
    assert played(document.text()).features.triggers[2].subject == "Goblin 2"


def test_triggers_come_and_go_without_disturbing_the_others():
    def change(draft):
        draft = features.put(draft, FeatureRef(Kind.TRIGGER, 2), None)
        return features.add(draft, Kind.TRIGGER, {"when": {"round": 2}, "say": "Drip."})

    text = edited(change).text()
    assert [each.when for each in played(text).features.triggers] == [
        "enters",
        "opens",
        "roused",
        "round",
        "round",
    ]
    assert 'arrive = ["relief"]  # too late\n' in text and text.count("[[triggers]]") == 5


LIBRARY = """
[traps.snare]
condition = "tangled"
rounds = "1d4"
[traps.sting]
damage = "1d3"
[conditions.tangled]
helpless = true
[items."moon stone"]
about = "It is cold."
[items."sun key"]
about = "It is warm."
[armour."bone mail"]
ac = 6
move = 9
"""


@pytest.mark.parametrize("by_command", [False, True])
def test_what_a_dungeon_takes_from_the_library_is_copied_into_it(tmp_path, by_command):
    library_folder().mkdir(parents=True, exist_ok=True)
    (source := library_folder() / "mine.toml").write_text(LIBRARY)
    text = VAULT.replace('"spiked pit"', '"snare"').replace('trap = "needle"', 'trap = "sting"')
    text = text.replace('"potion of healing"', '"moon stone", "bone mail"')
    (path := tmp_path / "vault.toml").write_text(text.replace("locked = true", 'key = "sun key"'))
    before = played(path.read_text())
    if by_command:
        assert main(["embed", str(path)]) == 0
    else:
        ScenarioDocument.open(path).save(path)
    source.unlink()
    after = played(path.read_text())
    assert after == before and after.catalogue.items["sun key"].about == "It is warm."
    assert "brass key" not in ScenarioDocument.open(path).draft.keys["items"]
