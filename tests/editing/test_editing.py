import re
import tomllib
from dataclasses import replace
from random import Random

import pytest

from game.board.layout import Door, Ground
from game.content.files import backups
from game.content.files.errors import BadInput
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario import clipboard, features, figures, naming, shapes, terrain, to_toml
from game.editing.scenario.document import ScenarioDocument
from game.editing.scenario.draft import DraftSide
from game.editing.scenario.problems import CheckResult, check_draft
from game.editing.scenario.recovery import ScenarioWriter
from game.match.library import VOCABULARY, shipped
from tests.support import SAMPLES

MILL = (SAMPLES / "commented.toml").read_text()
FILES = [
    SAMPLES / "commented.toml",
    SAMPLES / "own-content.toml",
    SAMPLES / "vault.toml",
    *shipped().values(),
]


def span_of(piece):
    return 2 if piece.keys["unit"] == "hill giant" else 1


def comments(text):
    return set(re.findall(r"(?:^|\s)(# [^'\n]+'?[^'\n]*)$", text, re.MULTILINE)) - {
        "# is not a comment here.'"
    }


def named(draft, name):
    return {piece.id for piece in draft.figures if name in (piece.keys.get("name"), piece.keys["unit"])}


def random_edit(rng, draft, harmless=False):
    """A harmless one removes nothing that a comment could belong to."""
    layout = draft.layout
    a, b = ((rng.randrange(layout.width), rng.randrange(layout.height)) for _ in range(2))
    area = tuple(map(min, a, b)), tuple(map(max, a, b))
    some, side = {piece.id for piece in draft.figures if rng.random() < 0.3}, rng.randrange(len(draft.sides))
    edits = [
        lambda: terrain.paint(draft, shapes.line(a, b), rng.choice(list(Ground))),
        lambda: terrain.paint(draft, shapes.flood_fill(layout, a), rng.choice(list(Ground))),
        lambda: terrain.set_light(draft, a, rng.choice([None, 30])),
        lambda: terrain.add_deploy_block(draft, side, a, b),
        lambda: figures.add(draft, side, [{"unit": "orc", "name": "Grub", "at": list(a)}]),
        lambda: figures.move(draft, some, (rng.randint(-1, 1), rng.randint(-1, 1))),
        lambda: figures.with_keys(draft, some, {"hp": rng.choice([None, 7]), "look": {"cloth": "#112233"}}),
        lambda: draft.with_keys(
            {"briefing": 'One "line"\nand Ещё', "options": {"open_table": True, "fog": True}}
        ),
        lambda: draft.with_keys({"units": {**draft.keys.get("units", {}), "bog orc": {"like": "orc"}}}),
        lambda: draft.with_side_keys(side, {"goals": [{"goal": "hold", **features.block_keys(a, b)}]}),
        lambda: (
            draft.with_side(len(draft.sides), DraftSide({"name": "More"})) if len(draft.sides) < 4 else draft
        ),
    ]

    def mirrored():
        return clipboard.mirror(clipboard.copy_area(draft, area), rng.randrange(2), span_of)

    edits += [] if harmless else [
        lambda: terrain.set_walls(draft, shapes.edge_line(a, b), rng.choice(["wall", "low wall", "no wall"])),
        lambda: terrain.toggle_or_add_door(draft, *shapes.nearest_edge(*(n + rng.random() for n in a))),
        lambda: terrain.resize(draft, span_of, *(rng.randint(-1, 2) for _ in range(4))),
        lambda: figures.remove(draft, some),
        lambda: figures.change_side(draft, some, side),
        lambda: clipboard.paste(draft, mirrored(), b),
        lambda: clipboard.move_area(draft, area, (rng.randint(-3, 3), rng.randint(-3, 3)))[0],
        lambda: clipboard.mirror_map(draft, rng.randrange(2), span_of),
        lambda: naming.remove_side(draft, side) if len(draft.sides) > 1 else draft,
    ]  # fmt: skip
    return rng.choice(edits)()


def as_read(draft):
    return ScenarioDocument(to_toml.dump(draft)).draft.data()


@pytest.mark.parametrize("seed", range(2 * len(FILES)))
def test_any_edits_undone_give_back_the_file_that_they_began_with(seed, tmp_path):
    rng, path = Random(seed), tmp_path / "battle.toml"
    began = FILES[seed % len(FILES)].read_bytes()
    began = b"\xef\xbb\xbf" + began.replace(b"\n", b"\r\n") if seed % 2 else began
    path.write_bytes(began)
    document = ScenarioDocument.open(path)
    text = document.text()
    for _ in range(12):
        document.change("an edit", random_edit(rng, document.draft), rng.choice([None, None, "stroke"]))
    last = document.text()
    assert ScenarioDocument(last).draft.data() == as_read(document.draft)
    while document.undo_name:
        document.undo()
    assert not document.unsaved
    assert document.text() == text
    document.save(path)
    assert path.read_bytes() == began
    while document.redo_name:
        document.redo()
    assert document.text() == last


@pytest.mark.parametrize("seed", range(30))
def test_a_hand_written_files_comments_stay_where_they_were(seed):
    rng, document = Random(seed), ScenarioDocument(MILL)
    for _ in range(8):
        document.change("an edit", random_edit(rng, document.draft, harmless=True))
    text = document.text()
    assert len(comments(MILL)) == 19
    assert comments(text) == comments(MILL)
    for kept in ('Name = "The Mill"   # a working title', '# His daughter.\n[[sides.figures]]\nname = "Tib"'):
        assert kept in text
    assert '# The raiders.\n[[sides]]\nname = "Raiders"' in text


def test_one_change_rewrites_one_line():
    document = ScenarioDocument(MILL)
    draft = figures.move(document.draft, named(document.draft, "Hob"), (0, 1))
    document.change("an edit", figures.with_keys(draft, named(draft, "Hob"), {"armour": "chain mail"}))
    wanted = MILL.replace("at = [0, 3]", "at = [0, 4]").replace('"leather"', '"chain mail"')
    assert document.text() == wanted


@pytest.mark.parametrize(
    ("gone", "with_it"),
    [("Hob", {"# the elder", "# by the gate"}), ("Tib", {"# her blue cloak"}), ("orc", {"# the scout"})],
)
def test_a_deleted_figure_takes_no_comment_of_anothers(gone, with_it):
    document = ScenarioDocument(MILL)
    document.change("an edit", figures.remove(document.draft, named(document.draft, gone)))
    assert comments(MILL) - comments(document.text()) == with_it
    assert 'Name = "The Mill"' in document.text()


def test_a_wall_that_still_stands_keeps_its_line():
    document = ScenarioDocument(MILL)
    document.change("an edit", terrain.set_walls(document.draft, shapes.edge_line((9, 3), (9, 4)), "no wall"))
    assert "[[2, 2], [5, 2], [5, 5]],  # the mill's two sides" in document.text()
    assert tomllib.loads(document.text())["map"]["walls"][1:] == [[[9, 4], [9, 6]]]


def test_mirroring_turns_places_facings_doors_and_zones_and_twice_is_never():
    draft = ScenarioDocument(MILL).draft
    mirror = clipboard.mirror_map(draft, 0, span_of)
    places = {piece.keys.get("name", piece.keys["unit"]): piece for piece in mirror.figures}
    assert (places["Tib"].at, places["Tib"].keys["facing"]) == ((10, 2), "north-west")
    assert places["hill giant"].at == (0, 4)  # its base was on columns 10 and 11 of 12
    assert mirror.layout.rows[0] == ".T.........."
    assert set(mirror.layout.doors[0].edges) == set(Door((8, 2), (9, 2)).edges)
    assert mirror.sides[0].keys["deploy"] == [{"from": [10, 2], "to": [11, 3]}]
    assert clipboard.mirror_map(mirror, 0, span_of).layout == draft.layout


def test_resizing_carries_everything_along_and_drops_what_is_cut_off():
    draft = terrain.resize(ScenarioDocument(MILL).draft, span_of, west=2, north=1, east=-2)
    assert (draft.layout.width, draft.layout.height) == (12, 8)
    assert [piece.at for piece in draft.figures] == [(2, 4), (3, 3), (10, 7)]
    assert draft.layout.doors == (Door((5, 3), (6, 3)),)
    assert draft.sides[0].keys["deploy"] == [{"from": [2, 3], "to": [3, 4]}]
    assert terrain.resize(draft, span_of, east=300) == draft


def test_a_fill_stops_at_walls_and_doors():
    draft = terrain.set_walls(
        ScenarioDocument().draft, shapes.outline(set(shapes.rectangle((2, 2), (4, 3)))), "wall"
    )
    draft = terrain.toggle_or_add_door(draft, (2, 2), (3, 2))
    assert shapes.flood_fill(draft.layout, (3, 3)) == set(shapes.rectangle((2, 2), (4, 3)))


def found(draft):
    findings = CheckResult()
    list(check_draft(draft, "test", findings))
    return findings


def test_problems_have_their_places():
    draft = ScenarioDocument(MILL).draft
    assert found(draft).problems == []
    assert replace(found(draft).scenario, source="") == replace(parse_scenario(MILL, "", VOCABULARY))
    (buried,) = found(terrain.paint(draft, [(0, 3)], "#")).problems
    assert (buried.at, {buried.figure_id}, buried.blocks_play) == ((0, 3), named(draft, "Hob"), True)
    assert "inside rock" in buried.text
    walled = terrain.set_walls(draft, shapes.edge_line((6, 0), (6, 7)), "wall")
    (parted,) = found(walled).problems
    assert "Millers and Raiders cannot reach each other" in parted.text
    assert found(terrain.toggle_or_add_door(walled, (6, 0), (6, 1))).problems == []
    (shut_in,) = found(terrain.set_walls(draft, shapes.outline({(8, 6)}), "wall")).problems
    assert (shut_in.at, shut_in.blocks_play) == ((8, 6), False)


def test_saving_keeps_a_backup_and_a_failure_loses_nothing(tmp_path, monkeypatch):
    path = tmp_path / "mill.toml"
    path.write_text(MILL)
    document = ScenarioDocument.open(path)
    document.change("an edit", document.draft.with_keys({"name": "Second"}))
    document.save(path)
    assert (backups.latest(path).read_text(), "Second" in path.read_text()) == (MILL, True)
    document.change("an edit", document.draft.with_keys({"name": "Third"}))

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BadInput, match="No space"):
        document.save(path)
    assert document.unsaved
    assert "Second" in path.read_text()


def test_a_picture_goes_along_to_another_folder(tmp_path):
    (tmp_path / "mill.png").write_bytes(b"picture")
    (tmp_path / "mill.toml").write_text(MILL.replace("[map]", '[map]\npicture = "mill.png"'))
    ScenarioDocument.open(tmp_path / "mill.toml").save(tmp_path / "other" / "copy.toml")
    assert (tmp_path / "other" / "mill.png").read_bytes() == b"picture"


def test_a_picture_that_goes_along_replaces_none_even_after_an_undo(tmp_path):
    (tmp_path / "mill.png").write_bytes(b"picture")
    (tmp_path / "mill.toml").write_text(MILL.replace("[map]", '[map]\npicture = "mill.png"'))
    (other := tmp_path / "other").mkdir()
    (other / "mill.png").write_bytes(b"another")
    document = ScenarioDocument.open(tmp_path / "mill.toml")
    document.change("a name", document.draft.with_keys({"name": "Weir"}))
    document.save(other / "copy.toml")
    assert not document.unsaved and document.undo_name == "a name"
    document.undo()
    for each in (document, ScenarioDocument.open(other / "copy.toml")):
        assert each.picture.path == str(other / "mill-2.png")
    assert [(other / name).read_bytes() for name in ("mill.png", "mill-2.png")] == [b"another", b"picture"]


def test_work_is_recovered_after_a_crash_with_its_comments():
    rng, document, drafter = Random(1), ScenarioDocument(MILL), ScenarioWriter()
    for _ in range(10):
        document.change("an edit", random_edit(rng, document.draft, harmless=True))
    drafter.update(document)
    drafter.wait()
    assert drafter.path not in ScenarioWriter.abandoned()  # its editor is still open
    drafter.release()
    assert drafter.path in ScenarioWriter.abandoned()
    again = ScenarioWriter.recover(drafter.path)
    assert again.unsaved
    assert again.text() == document.text()
    drafter.path.write_text("{")
    with pytest.raises(BadInput, match="damaged"):
        ScenarioWriter.recover(drafter.path)
    ScenarioWriter.take_over(drafter.path).discard()
    assert not list(drafter.path.parent.iterdir())


def test_a_draft_of_the_first_format_opens():
    draft = ScenarioWriter.recover(SAMPLES / "draft-1.json").draft
    assert (draft.keys["name"], [piece.at for piece in draft.figures]) == ("Lost work", [(1, 0)])
