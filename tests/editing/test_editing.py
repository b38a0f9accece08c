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
from game.editing.scenario.draft import Side
from game.editing.scenario.problems import Findings, examine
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
    return {piece.id for piece in sheet.pieces if name in (piece.keys.get("name"), piece.keys["unit"])}


def random_edit(rng, sheet, harmless=False):
    """A harmless one removes nothing that a comment could belong to."""
    layout = sheet.layout
    a, b = ((rng.randrange(layout.width), rng.randrange(layout.height)) for _ in range(2))
    area = tuple(map(min, a, b)), tuple(map(max, a, b))
    some, side = {piece.id for piece in sheet.pieces if rng.random() < 0.3}, rng.randrange(len(sheet.sides))
    edits = [
        lambda: terrain.painted(sheet, shapes.line(a, b), rng.choice(list(Ground))),
        lambda: terrain.painted(sheet, shapes.flood(layout, a), rng.choice(list(Ground))),
        lambda: terrain.lit(sheet, a, rng.choice([None, 30])),
        lambda: terrain.zoned(sheet, side, a, b),
        lambda: figures.added(sheet, side, [{"unit": "orc", "name": "Grub", "at": list(a)}]),
        lambda: figures.moved(sheet, some, (rng.randint(-1, 1), rng.randint(-1, 1))),
        lambda: figures.with_keys(sheet, some, {"hp": rng.choice([None, 7]), "look": {"cloth": "#112233"}}),
        lambda: sheet.with_keys(
            {"briefing": 'One "line"\nand Ещё', "options": {"open_table": True, "fog": True}}
        ),
        lambda: sheet.with_keys({"units": {**sheet.keys.get("units", {}), "bog orc": {"like": "orc"}}}),
        lambda: sheet.with_side_keys(side, {"goals": [{"goal": "hold", **terrain.block_keys(a, b)}]}),
        lambda: sheet.with_side(len(sheet.sides), Side({"name": "More"})) if len(sheet.sides) < 4 else sheet,
    ]

    def mirrored():
        return clipboard.mirrored(clipboard.of_area(sheet, area), rng.randrange(2), span_of)

    edits += [] if harmless else [
        lambda: terrain.walled(sheet, shapes.trail(a, b), rng.choice(["wall", "low wall", "no wall"])),
        lambda: terrain.door_clicked(sheet, *shapes.nearest_edge(a[0] + rng.random(), a[1] + rng.random())),
        lambda: terrain.resized(sheet, span_of, *(rng.randint(-1, 2) for _ in range(4))),
        lambda: figures.removed(sheet, some),
        lambda: figures.transferred(sheet, some, side),
        lambda: clipboard.pasted(sheet, mirrored(), b),
        lambda: clipboard.area_moved(sheet, area, (rng.randint(-3, 3), rng.randint(-3, 3)))[0],
        lambda: clipboard.all_mirrored(sheet, rng.randrange(2), span_of),
        lambda: naming.side_removed(sheet, side) if len(sheet.sides) > 1 else sheet,
    ]  # fmt: skip
    return rng.choice(edits)()


def as_read(sheet):
    return ScenarioDocument(to_toml.fresh(sheet)).sheet.data()


@pytest.mark.parametrize("seed", range(2 * len(FILES)))
def test_any_edits_undone_give_back_the_file_that_they_began_with(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "battle.toml"
    began = FILES[seed % len(FILES)].read_bytes()
    began = b"\xef\xbb\xbf" + began.replace(b"\n", b"\r\n") if seed % 2 else began
    path.write_bytes(began)
    manuscript = ScenarioDocument.open(path)
    text = manuscript.text()
    for _ in range(12):
        manuscript.change("an edit", random_edit(rng, manuscript.sheet), rng.choice([None, None, "stroke"]))
    last = manuscript.text()
    assert ScenarioDocument(last).sheet.data() == as_read(manuscript.sheet)
    while manuscript.to_undo:
        manuscript.undo()
    assert not manuscript.unsaved
    assert manuscript.text() == text
    manuscript.save(path)
    assert path.read_bytes() == began
    while manuscript.to_redo:
        manuscript.redo()
    assert manuscript.text() == last


@pytest.mark.parametrize("seed", range(30))
def test_a_hand_written_files_comments_stay_where_they_were(seed):
    rng, manuscript = Random(seed), ScenarioDocument(MILL)
    for _ in range(8):
        manuscript.change("an edit", random_edit(rng, manuscript.sheet, harmless=True))
    text = manuscript.text()
    assert len(comments(MILL)) == 19
    assert comments(text) == comments(MILL)
    for kept in ('Name = "The Mill"   # a working title', '# His daughter.\n[[sides.figures]]\nname = "Tib"'):
        assert kept in text
    assert '# The raiders.\n[[sides]]\nname = "Raiders"' in text


def test_one_change_rewrites_one_line():
    manuscript = ScenarioDocument(MILL)
    sheet = figures.moved(manuscript.sheet, named(manuscript.sheet, "Hob"), (0, 1))
    manuscript.change("an edit", figures.with_keys(sheet, named(sheet, "Hob"), {"armour": "chain mail"}))
    wanted = MILL.replace("at = [0, 3]", "at = [0, 4]").replace('"leather"', '"chain mail"')
    assert manuscript.text() == wanted


@pytest.mark.parametrize(
    ("gone", "with_it"),
    [("Hob", {"# the elder", "# by the gate"}), ("Tib", {"# her blue cloak"}), ("orc", {"# the scout"})],
)
def test_a_deleted_figure_takes_no_comment_of_anothers(gone, with_it):
    manuscript = ScenarioDocument(MILL)
    manuscript.change("an edit", figures.removed(manuscript.sheet, named(manuscript.sheet, gone)))
    assert comments(MILL) - comments(manuscript.text()) == with_it
    assert 'Name = "The Mill"' in manuscript.text()


def test_a_wall_that_still_stands_keeps_its_line():
    manuscript = ScenarioDocument(MILL)
    manuscript.change("an edit", terrain.walled(manuscript.sheet, shapes.trail((9, 3), (9, 4)), "no wall"))
    assert "[[2, 2], [5, 2], [5, 5]],  # the mill's two sides" in manuscript.text()
    assert tomllib.loads(manuscript.text())["map"]["walls"][1:] == [[[9, 4], [9, 6]]]


def test_mirroring_turns_places_facings_doors_and_zones_and_twice_is_never():
    sheet = ScenarioDocument(MILL).sheet
    mirror = clipboard.all_mirrored(sheet, 0, span_of)
    places = {piece.keys.get("name", piece.keys["unit"]): piece for piece in mirror.pieces}
    assert (places["Tib"].at, places["Tib"].keys["facing"]) == ((10, 2), "north-west")
    assert places["hill giant"].at == (0, 4)  # its base was on columns 10 and 11 of 12
    assert mirror.layout.rows[0] == ".T.........."
    assert set(mirror.layout.doors[0].edges) == set(Door((8, 2), (9, 2)).edges)
    assert mirror.sides[0].keys["deploy"] == [{"from": [10, 2], "to": [11, 3]}]
    assert clipboard.all_mirrored(mirror, 0, span_of).layout == sheet.layout


def test_resizing_carries_everything_along_and_drops_what_is_cut_off():
    sheet = terrain.resized(ScenarioDocument(MILL).sheet, span_of, west=2, north=1, east=-2)
    assert (sheet.layout.width, sheet.layout.height) == (12, 8)
    assert [piece.at for piece in sheet.pieces] == [(2, 4), (3, 3), (10, 7)]
    assert sheet.layout.doors == (Door((5, 3), (6, 3)),)
    assert sheet.sides[0].keys["deploy"] == [{"from": [2, 3], "to": [3, 4]}]
    assert terrain.resized(sheet, span_of, east=300) == sheet


def test_a_fill_stops_at_walls_and_doors():
    sheet = terrain.walled(
        ScenarioDocument().sheet, shapes.outline(set(shapes.block((2, 2), (4, 3)))), "wall"
    )
    sheet = terrain.door_clicked(sheet, (2, 2), (3, 2))
    assert shapes.flood(sheet.layout, (3, 3)) == set(shapes.block((2, 2), (4, 3)))


def found(sheet):
    findings = Findings()
    list(examine(sheet, "test", findings))
    return findings


def test_problems_have_their_places():
    sheet = ScenarioDocument(MILL).sheet
    assert found(sheet).troubles == []
    assert replace(found(sheet).scenario, source="") == replace(parse_scenario(MILL, "", VOCABULARY))
    (buried,) = found(terrain.painted(sheet, [(0, 3)], "#")).troubles
    assert (buried.at, {buried.piece}, buried.bars_play) == ((0, 3), named(sheet, "Hob"), True)
    assert "inside rock" in buried.text
    walled = terrain.walled(sheet, shapes.trail((6, 0), (6, 7)), "wall")
    (parted,) = found(walled).troubles
    assert "Millers and Raiders cannot reach each other" in parted.text
    assert found(terrain.door_clicked(walled, (6, 0), (6, 1))).troubles == []
    (shut_in,) = found(terrain.walled(sheet, shapes.outline({(8, 6)}), "wall")).troubles
    assert (shut_in.at, shut_in.bars_play) == ((8, 6), False)


def test_saving_keeps_a_backup_and_a_failure_loses_nothing(tmp_path, monkeypatch):
    path = tmp_path / "mill.toml"
    path.write_text(MILL)
    manuscript = ScenarioDocument.open(path)
    manuscript.change("an edit", manuscript.sheet.with_keys({"name": "Second"}))
    manuscript.save(path)
    assert (backups.latest(path).read_text(), "Second" in path.read_text()) == (MILL, True)
    manuscript.change("an edit", manuscript.sheet.with_keys({"name": "Third"}))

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
    rng, manuscript, drafter = Random(1), ScenarioDocument(MILL), recovery.Drafter()
    for _ in range(10):
        manuscript.change("an edit", random_edit(rng, manuscript.sheet, harmless=True))
    drafter.keep(manuscript)
    drafter.settle()
    assert drafter.path not in recovery.abandoned()  # its editor is still open
    drafter.release()
    assert drafter.path in recovery.abandoned()
    again = recovery.recovered(drafter.path)
    assert again.unsaved
    assert again.text() == manuscript.text()
    drafter.path.write_text("{")
    with pytest.raises(BadInput, match="damaged"):
        recovery.recovered(drafter.path)
    recovery.Drafter.taking_over(drafter.path).discard()
    assert not list(drafter.path.parent.iterdir())


def test_a_draft_of_the_first_format_opens():
    sheet = recovery.recovered(SAMPLES / "draft-1.json").sheet
    assert (sheet.keys["name"], [piece.at for piece in sheet.pieces]) == ("Lost work", [(1, 0)])
