import re
import tomllib
from dataclasses import replace
from random import Random

import pytest

from game.board.layout import Door, Ground
from game.content.files import backups
from game.content.files.errors import BadInput
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario import clipboard, figures, naming, recovery, shapes, terrain, to_toml
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftSide
from game.editing.scenario.problems import CheckResult, check_draft
from game.match.library import VOCABULARY, shipped
from tests.support import SAMPLES

MILL = (SAMPLES / "commented.toml").read_text()
FILES = [SAMPLES / "commented.toml", SAMPLES / "own-content.toml", *shipped().values()]


def span_of(piece):
    return 2 if piece.keys["unit"] == "hill giant" else 1


def comments(text):
    return set(re.findall(r"(?:^|\s)(# [^'\n]+'?[^'\n]*)$", text, re.MULTILINE)) - {
        "# is not a comment here.'"
    }


def named(sheet, name):
    return {piece.id for piece in sheet.figures if name in (piece.keys.get("name"), piece.keys["unit"])}


def random_edit(rng, sheet, harmless=False):
    """A harmless one removes nothing that a comment could belong to."""
    layout = sheet.layout
    a, b = ((rng.randrange(layout.width), rng.randrange(layout.height)) for _ in range(2))
    area = tuple(map(min, a, b)), tuple(map(max, a, b))
    some, side = {piece.id for piece in sheet.figures if rng.random() < 0.3}, rng.randrange(len(sheet.sides))
    edits = [
        lambda: terrain.paint(sheet, shapes.line(a, b), rng.choice(list(Ground))),
        lambda: terrain.paint(sheet, shapes.flood_fill(layout, a), rng.choice(list(Ground))),
        lambda: terrain.set_light(sheet, a, rng.choice([None, 30])),
        lambda: terrain.add_deploy_block(sheet, side, a, b),
        lambda: figures.add(sheet, side, [{"unit": "orc", "name": "Grub", "at": list(a)}]),
        lambda: figures.move(sheet, some, (rng.randint(-1, 1), rng.randint(-1, 1))),
        lambda: figures.with_keys(sheet, some, {"hp": rng.choice([None, 7]), "look": {"cloth": "#112233"}}),
        lambda: sheet.with_keys(
            {"briefing": 'One "line"\nand Ещё', "options": {"open_table": True, "fog": True}}
        ),
        lambda: sheet.with_keys({"units": {**sheet.keys.get("units", {}), "bog orc": {"like": "orc"}}}),
        lambda: sheet.with_side_keys(side, {"goals": [{"goal": "hold", **terrain.block_keys(a, b)}]}),
        lambda: (
            sheet.with_side(len(sheet.sides), DraftSide({"name": "More"})) if len(sheet.sides) < 4 else sheet
        ),
    ]

    def mirrored():
        return clipboard.mirror(clipboard.copy_area(sheet, area), rng.randrange(2), span_of)

    edits += [] if harmless else [
        lambda: terrain.set_walls(sheet, shapes.edge_line(a, b), rng.choice(["wall", "low wall", "no wall"])),
        lambda: terrain.toggle_or_add_door(sheet, *shapes.nearest_edge(*(n + rng.random() for n in a))),
        lambda: terrain.resize(sheet, span_of, *(rng.randint(-1, 2) for _ in range(4))),
        lambda: figures.remove(sheet, some),
        lambda: figures.change_side(sheet, some, side),
        lambda: clipboard.paste(sheet, mirrored(), b),
        lambda: clipboard.move_area(sheet, area, (rng.randint(-3, 3), rng.randint(-3, 3)))[0],
        lambda: clipboard.mirror_map(sheet, rng.randrange(2), span_of),
        lambda: naming.remove_side(sheet, side) if len(sheet.sides) > 1 else sheet,
    ]  # fmt: skip
    return rng.choice(edits)()


def as_read(sheet):
    return ScenarioDocument(to_toml.dump(sheet)).draft.data()


@pytest.mark.parametrize("seed", range(2 * len(FILES)))
def test_any_edits_undone_give_back_the_file_that_they_began_with(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "battle.toml"
    began = FILES[seed % len(FILES)].read_bytes()
    began = b"\xef\xbb\xbf" + began.replace(b"\n", b"\r\n") if seed % 2 else began
    path.write_bytes(began)
    manuscript = ScenarioDocument.open(path)
    text = manuscript.text()
    for _ in range(12):
        manuscript.change("an edit", random_edit(rng, manuscript.draft), rng.choice([None, None, "stroke"]))
    last = manuscript.text()
    assert ScenarioDocument(last).draft.data() == as_read(manuscript.draft)
    while manuscript.undo_name:
        manuscript.undo()
    assert not manuscript.unsaved
    assert manuscript.text() == text
    manuscript.save(path)
    assert path.read_bytes() == began
    while manuscript.redo_name:
        manuscript.redo()
    assert manuscript.text() == last


@pytest.mark.parametrize("seed", range(30))
def test_a_hand_written_files_comments_stay_where_they_were(seed):
    rng, manuscript = Random(seed), ScenarioDocument(MILL)
    for _ in range(8):
        manuscript.change("an edit", random_edit(rng, manuscript.draft, harmless=True))
    text = manuscript.text()
    assert len(comments(MILL)) == 19
    assert comments(text) == comments(MILL)
    for kept in ('Name = "The Mill"   # a working title', '# His daughter.\n[[sides.figures]]\nname = "Tib"'):
        assert kept in text
    assert '# The raiders.\n[[sides]]\nname = "Raiders"' in text


def test_one_change_rewrites_one_line():
    manuscript = ScenarioDocument(MILL)
    sheet = figures.move(manuscript.draft, named(manuscript.draft, "Hob"), (0, 1))
    manuscript.change("an edit", figures.with_keys(sheet, named(sheet, "Hob"), {"armour": "chain mail"}))
    wanted = MILL.replace("at = [0, 3]", "at = [0, 4]").replace('"leather"', '"chain mail"')
    assert manuscript.text() == wanted


@pytest.mark.parametrize(
    ("gone", "with_it"),
    [("Hob", {"# the elder", "# by the gate"}), ("Tib", {"# her blue cloak"}), ("orc", {"# the scout"})],
)
def test_a_deleted_figure_takes_no_comment_of_anothers(gone, with_it):
    manuscript = ScenarioDocument(MILL)
    manuscript.change("an edit", figures.remove(manuscript.draft, named(manuscript.draft, gone)))
    assert comments(MILL) - comments(manuscript.text()) == with_it
    assert 'Name = "The Mill"' in manuscript.text()


def test_a_wall_that_still_stands_keeps_its_line():
    manuscript = ScenarioDocument(MILL)
    manuscript.change(
        "an edit", terrain.set_walls(manuscript.draft, shapes.edge_line((9, 3), (9, 4)), "no wall")
    )
    assert "[[2, 2], [5, 2], [5, 5]],  # the mill's two sides" in manuscript.text()
    assert tomllib.loads(manuscript.text())["map"]["walls"][1:] == [[[9, 4], [9, 6]]]


def test_mirroring_turns_places_facings_doors_and_zones_and_twice_is_never():
    sheet = ScenarioDocument(MILL).draft
    mirror = clipboard.mirror_map(sheet, 0, span_of)
    places = {piece.keys.get("name", piece.keys["unit"]): piece for piece in mirror.figures}
    assert (places["Tib"].at, places["Tib"].keys["facing"]) == ((10, 2), "north-west")
    assert places["hill giant"].at == (0, 4)  # its base was on columns 10 and 11 of 12
    assert mirror.layout.rows[0] == ".T.........."
    assert set(mirror.layout.doors[0].edges) == set(Door((8, 2), (9, 2)).edges)
    assert mirror.sides[0].keys["deploy"] == [{"from": [10, 2], "to": [11, 3]}]
    assert clipboard.mirror_map(mirror, 0, span_of).layout == sheet.layout


def test_resizing_carries_everything_along_and_drops_what_is_cut_off():
    sheet = terrain.resize(ScenarioDocument(MILL).draft, span_of, west=2, north=1, east=-2)
    assert (sheet.layout.width, sheet.layout.height) == (12, 8)
    assert [piece.at for piece in sheet.figures] == [(2, 4), (3, 3), (10, 7)]
    assert sheet.layout.doors == (Door((5, 3), (6, 3)),)
    assert sheet.sides[0].keys["deploy"] == [{"from": [2, 3], "to": [3, 4]}]
    assert terrain.resize(sheet, span_of, east=300) == sheet


def test_a_fill_stops_at_walls_and_doors():
    sheet = terrain.set_walls(
        ScenarioDocument().draft, shapes.outline(set(shapes.rectangle((2, 2), (4, 3)))), "wall"
    )
    sheet = terrain.toggle_or_add_door(sheet, (2, 2), (3, 2))
    assert shapes.flood_fill(sheet.layout, (3, 3)) == set(shapes.rectangle((2, 2), (4, 3)))


def found(sheet):
    findings = CheckResult()
    list(check_draft(sheet, "test", findings))
    return findings


def test_problems_have_their_places():
    sheet = ScenarioDocument(MILL).draft
    assert found(sheet).problems == []
    assert replace(found(sheet).scenario, source="") == replace(parse_scenario(MILL, "", VOCABULARY))
    (buried,) = found(terrain.paint(sheet, [(0, 3)], "#")).problems
    assert (buried.at, {buried.figure_id}, buried.blocks_play) == ((0, 3), named(sheet, "Hob"), True)
    assert "inside rock" in buried.text
    walled = terrain.set_walls(sheet, shapes.edge_line((6, 0), (6, 7)), "wall")
    (parted,) = found(walled).problems
    assert "Millers and Raiders cannot reach each other" in parted.text
    assert found(terrain.toggle_or_add_door(walled, (6, 0), (6, 1))).problems == []
    (shut_in,) = found(terrain.set_walls(sheet, shapes.outline({(8, 6)}), "wall")).problems
    assert (shut_in.at, shut_in.blocks_play) == ((8, 6), False)


def test_saving_keeps_a_backup_and_a_failure_loses_nothing(tmp_path, monkeypatch):
    path = tmp_path / "mill.toml"
    path.write_text(MILL)
    manuscript = ScenarioDocument.open(path)
    manuscript.change("an edit", manuscript.draft.with_keys({"name": "Second"}))
    manuscript.save(path)
    assert (backups.latest(path).read_text(), "Second" in path.read_text()) == (MILL, True)
    manuscript.change("an edit", manuscript.draft.with_keys({"name": "Third"}))

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInput, match="No space"):
        manuscript.save(path)
    assert manuscript.unsaved
    assert "Second" in path.read_text()


def test_a_picture_goes_along_to_another_folder(tmp_path):
    (tmp_path / "mill.png").write_bytes(b"picture")
    (tmp_path / "mill.toml").write_text(MILL.replace("[map]", '[map]\npicture = "mill.png"'))
    ScenarioDocument.open(tmp_path / "mill.toml").save(tmp_path / "other" / "copy.toml")
    assert (tmp_path / "other" / "mill.png").read_bytes() == b"picture"


def test_work_is_recovered_after_a_crash_with_its_comments():
    rng, manuscript, drafter = Random(1), ScenarioDocument(MILL), recovery.RecoveryWriter()
    for _ in range(10):
        manuscript.change("an edit", random_edit(rng, manuscript.draft, harmless=True))
    drafter.update(manuscript)
    drafter.wait()
    assert drafter.path not in recovery.abandoned_drafts()  # its editor is still open
    drafter.release()
    assert drafter.path in recovery.abandoned_drafts()
    again = recovery.recover_document(drafter.path)
    assert again.unsaved
    assert again.text() == manuscript.text()
    drafter.path.write_text("{")
    with pytest.raises(BadInput, match="damaged"):
        recovery.recover_document(drafter.path)
    recovery.RecoveryWriter.take_over(drafter.path).discard()
    assert not list(drafter.path.parent.iterdir())


def test_a_draft_of_the_first_format_opens():
    sheet = recovery.recover_document(SAMPLES / "draft-1.json").draft
    assert (sheet.keys["name"], [piece.at for piece in sheet.figures]) == ("Lost work", [(1, 0)])
