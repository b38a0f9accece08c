import pytest
from PIL import Image

from game.cli import main
from game.match import library
from tests.content.importers.foreign_maps import uvtt


def imported(tmp_path, *flags, name="cave.png"):
    Image.new("RGB", (300, 200), "red").save(source := tmp_path / name)
    before = source.read_bytes()
    status = main(["import", str(source), "-o", str(tmp_path / "cave.toml"), *flags])
    assert source.read_bytes() == before
    return library.load(str(tmp_path / "cave.toml")) if not status else None


@pytest.mark.parametrize(
    ("flags", "size", "area"),
    [
        ("--squares 30", (30, 20), (0, 0, 30, 20)),
        ("--squares 30x10", (30, 10), (0, 0, 30, 10)),
        ("--squares 13 --offset 20,10", (13, 9), (-1, -0.5, 15, 10)),
        ("--square-pixels 12.5", (24, 16), (0, 0, 24, 16)),
        ("--square-pixels 40 --offset 30,10", (7, 5), (-0.75, -0.25, 7.5, 5)),
        ("--square-pixels 20 --squares 4x3 --offset 100,0", (4, 3), (-5, 0, 15, 10)),
    ],
)
def test_flags_put_the_grid_on_a_picture(tmp_path, flags, size, area):
    scenario = imported(tmp_path, *flags.split())
    assert ((scenario.layout.width, scenario.layout.height), scenario.picture.area) == (size, area)
    assert scenario.picture.path.endswith("cave-2.png")


def test_the_name_may_give_the_size(tmp_path, capsys):
    assert imported(tmp_path, name="Cave 6x4.JPG").layout.width == 6
    assert "from the file's name" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "fault"),
    [
        ("", "Give --squares"),
        ("--squares 0", "like 30 or 30x20"),
        ("--squares 301", "the limit is 300"),
        ("--square-pixels nan", "like 70"),
        ("--square-pixels 250", "Make the squares smaller"),
        ("--squares 5 --offset 150,0", "leaves nothing"),
        ("--squares 5 --wall-layer A", "Only Tiled's"),
    ],
)
def test_a_grid_that_will_not_do_writes_nothing(tmp_path, capsys, flags, fault):
    assert not imported(tmp_path, *flags.split()) and fault in capsys.readouterr().err
    assert [path.name for path in tmp_path.glob("cave*")] == ["cave.png"]


def test_a_map_with_its_own_grid_takes_no_other(tmp_path, capsys):
    assert main(["import", str(uvtt(tmp_path)), "-o", str(tmp_path / "a.toml"), "--squares", "9"]) == 2
    assert "has its own grid" in capsys.readouterr().err
