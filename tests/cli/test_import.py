import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from game.cli import main
from game.content.files import images
from game.match import library
from game.saves import map_picture
from game.saves.save_and_load import read_save
from tests.content.importers.foreign_maps import FAULTS, GREEN, encoded, layer, portal, tmj, uvtt, written

PICTURE = encoded(Image.new("RGB", (40, 40), GREEN))
DUEL = """
[map]
picture = "mat.png"
rows = ["....", "...."]
[[sides]]
name = "A"
figures = [{ unit = "orc", at = [0, 0] }]
[[sides]]
name = "B"
figures = [{ unit = "orc", at = [3, 1] }]
"""


@pytest.fixture
def command(capsys):
    def run(*words):
        return main(list(map(str, words))), *capsys.readouterr()

    return run


def test_an_import_passes_check_with_its_warning(command, tmp_path):
    source, out = uvtt(tmp_path, picture=PICTURE, portals=[portal((1, 1), (2, 1))]), tmp_path / "new/a.toml"
    assert command("import", source, "-o", out)[0] == 0
    status, printed, _ = command("check", out, "--json")
    row = json.loads(printed)
    assert (status, row["width"], row["doors"], len(row["warnings"])) == (0, 4, 1, 1)
    assert "no figures" in row["warnings"][0]
    (out.parent / "a.png").write_bytes(PICTURE[:60])
    assert '"a.png" cannot be shown: it is damaged' in command("check", out)[2]


def test_no_work_is_overwritten(command, tmp_path):
    source, out = uvtt(tmp_path, picture=PICTURE), written(tmp_path / "a.toml", "mine")
    other = written(tmp_path / "a.png", "also mine")
    status, _, complaint = command("import", source, "-o", out)
    assert status == 2 and "--force" in complaint and out.read_text() == "mine"
    assert command("import", source, "-o", source, "--force")[0] == 2
    assert command("import", source, "-o", out, "--force")[0] == 0
    assert (tmp_path / "a.toml.bak").read_text() == "mine" and other.read_text() == "also mine"
    assert library.load(str(out)).picture.path.endswith("a-2.png")


@pytest.mark.parametrize(
    ("flags", "rows"),
    [
        ((), ("#..", "...")),
        (("--wall-layer", "TREES"), ("...", "..#")),
        (("--wall-tiles", "2-3", "--wall-layer", "walls"), ("###", "...")),
    ],
)
def test_choosing_walls(command, tmp_path, flags, rows):
    layers = [
        layer("Floor", [1, 2, 3, 1, 1, 1]),
        layer("Walls", [4, 0, 0, 0, 0, 0]),
        layer("Trees", [0] * 5 + [4]),
    ]
    assert command("import", tmj(tmp_path, layers), "-o", tmp_path / "a.toml", *flags)[0] == 0
    assert library.load(str(tmp_path / "a.toml")).layout.rows == rows


@pytest.mark.parametrize(
    ("flags", "rows", "doors"),
    [
        ((), ("#.#", "~.."), 1),
        (("--wall-layer", "Keep"), ("#.#", "~.."), 1),
        (("--wall-layer", "Doors"), (".#.", "~.."), 0),
        (("--wall-layer", "Keep", "--wall-layer", "Keep/Doors"), ("###", "~.."), 0),
        (("--wall-tiles", "2"), (".#.", "~.."), 0),
        (("--wall-layer", "Water"), ("...", "#.."), 1),
    ],
)
def test_a_choice_of_walls_wins_over_a_name(command, tmp_path, flags, rows, doors):
    keep = [layer("Walls", [1, 0, 1, 0, 0, 0]), layer("Doors", [0, 2, 0, 0, 0, 0])]
    layers = [layer("Floor", [4] * 6), layer("Water", [0, 0, 0, 3, 0, 0])]
    source = tmj(tmp_path, [*layers, {"type": "group", "name": "Keep", "layers": keep}])
    complaints = command("import", source, "-o", tmp_path / "a.toml", *flags)[2]
    layout = library.load(str(tmp_path / "a.toml")).layout
    assert (layout.rows, len(layout.doors)) == (rows, doors)
    assert ('Layers taken as doors: "Keep/Doors"' in complaints) == (
        not flags or flags[-1] in ("Keep", "Water", "2")
    )


def test_a_layer_of_walls_and_doors_can_be_chosen(command, tmp_path):
    out = tmp_path / "a.toml"
    command("import", FAULTS / "walls-and-doors.tmx", "-o", out, "--wall-layer", "Walls and doors")
    assert library.load(str(out)).layout.rows == ("...", "###", "...")


def test_what_is_dropped_is_in_the_warnings_and_the_json(command, tmp_path):
    source = tmj(tmp_path, [layer("Sky", [1] * 6, parallaxx=0.5)])
    _, printed, complaints = command("import", source, "-o", tmp_path / "a.toml", "--json")
    loss = 'Layers drawn without their parallax: "Sky".'
    assert loss in json.loads(printed)["warnings"] and loss in complaints


def test_a_wrong_choice_writes_nothing(command, tmp_path):
    source, out = tmj(tmp_path, [layer("Floor", [1, 2, 3, 1, 1, 1])]), tmp_path / "a.toml"
    assert "Floor" in command("import", source, "-o", out, "--wall-layer", "flor")[2]
    assert "no tile 9" in command("import", source, "-o", out, "--wall-tiles", "9")[2]
    assert "Tile 2: squares 1, as at [1, 0]" in command("import", source, "--list")[1]
    assert not out.exists()


def test_edit_refuses_before_a_window_opens(command, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("game.window.launch.launch_editor", lambda path: opened.append(path) or 0)
    hexes = tmj(tmp_path, [], orientation="hexagonal")
    for bad in (written(tmp_path / "a.toml", "[map"), hexes, tmp_path / "lost.toml", "clearin"):
        assert command("edit", bad)[0] == 2
    source = uvtt(tmp_path)
    assert [command("edit", *words)[0] for words in ((), ("clearing",), (source,))] == [0, 0, 0]
    assert opened == [None, library.shipped()["clearing"], source]


@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.png", b"\0\0\0\x18ftypheic" + bytes(40), "a HEIC picture"),
        ("a.zip", b"PK\3\4", "a zip archive"),
        ("a.world", b"{}", "a Tiled world"),
    ],
    ids=["picture", "zip", "world"],
)
def test_import_and_edit_say_what_another_kind_of_file_is(command, tmp_path, name, data, kind):
    (path := tmp_path / name).write_bytes(data)
    for words in (("import", path, "-o", tmp_path / "a.toml"), ("edit", path)):
        status, _, complaint = command(*words)
        as_campaign = (words[0], name) == ("edit", "a.zip")
        assert status == 2 and ("cut short" if as_campaign else f"this is {kind}, not a map") in complaint


def saved_duel(command, tmp_path, picture):
    scenario, save = written(tmp_path / "secret/duel.toml", DUEL), tmp_path / "duel.tbsave"
    (scenario.parent / "mat.png").write_bytes(picture)
    assert command("run", scenario, "--rounds", 0, "--save", save)[0] == 0
    shutil.rmtree(scenario.parent)
    return save


def test_a_save_keeps_the_picture(command, tmp_path):
    save = saved_duel(command, tmp_path, PICTURE)
    again = tmp_path / "again.tbsave"
    assert command("run", save, "--rounds", 0, "--save", again)[0] == 0
    assert Path(read_save(again).match.scenario.picture.path).read_bytes() == PICTURE
    assert b"secret" not in zipfile.ZipFile(save).read("match.json")


def test_a_large_picture_is_saved_coarser(command, tmp_path, monkeypatch):
    monkeypatch.setattr(map_picture, "MAX_BYTES", 5000)
    save = saved_duel(command, tmp_path, encoded(Image.effect_noise((400, 200), 90)))
    data = zipfile.ZipFile(save).read(map_picture.MEMBER)
    assert len(data) <= 5000 and images.decode_image(data).width < 400


def test_a_path_in_a_save_is_never_followed(command, tmp_path):
    save, forged = saved_duel(command, tmp_path, PICTURE), tmp_path / "forged.tbsave"
    (private := tmp_path / "private.png").write_bytes(PICTURE)
    with zipfile.ZipFile(save) as old, zipfile.ZipFile(forged, "w") as new:
        assert b'"path":""' in old.read("match.json")
        for name in set(old.namelist()) - {map_picture.MEMBER}:
            path = f'"path":{json.dumps(str(private))}'.encode()
            new.writestr(name, old.read(name).replace(b'"path":""', path))
    assert read_save(forged).match.scenario.picture is None
