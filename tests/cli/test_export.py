import json
import os
import signal

import pytest
from PIL import Image

from game.window.export import export_bytes, png_file
from tests.support import SAMPLES

GUARDHOUSE = SAMPLES / "guardhouse.toml"
SMALL = "--pixels", "10"


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr(export_bytes, "export_contents", lambda *_: pytest.fail("the work was begun"))


def test_the_extension_chooses_the_format(out, tmp_path):
    assert "16 by 9 squares" in out("export", "duel", "-o", tmp_path / "new" / "a.PNG", *SMALL)
    with Image.open(tmp_path / "new" / "a.PNG") as image:
        assert image.size == (160, 90)
    row = json.loads(
        out("export", GUARDHOUSE, "-o", path := tmp_path / "a.dd2vtt", "--players", "--json", *SMALL)
    )
    assert (row["players"], row["bytes"]) == (True, path.stat().st_size)
    assert len(json.loads(path.read_text())["portals"]) == 3


def test_a_pdf_is_on_the_paper_that_is_asked_for(out, tmp_path):
    (source := tmp_path / "a.toml").write_text('[map]\nrows = ["..", ".."]')
    out("export", source, "-o", tmp_path / "a.pdf", "--paper", "Letter")
    assert b" 612" in (tmp_path / "a.pdf").read_bytes()  # 8.5 inches, in points


@pytest.mark.parametrize(
    ("name", "flags", "words"),
    [
        ("a.jpg", [], ".png, .dd2vtt or .pdf"),
        ("a", [], "no extension"),
        ("folder.png", ["--force"], "a folder"),
        ("mine.png/a.png", [], "cannot be saved"),
        ("mine.png", [], "--force"),
        ("a.png", ["--paper", "a4"], "only a PDF"),
        ("a.pdf", ["--paper", "a3"], "--paper"),
        ("a.pdf", SMALL, "an inch a square"),
        ("a.png", ["--pixels", "9"], "from 10 to 300"),
    ],
)
def test_a_bad_request_is_refused_before_any_work(name, flags, words, refusal, tmp_path, no_work):
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "mine.png").write_text("mine")
    assert words in refusal("export", "duel", "-o", tmp_path / name, *flags)
    assert sorted(each.name for each in tmp_path.iterdir()) == ["folder.png", "mine.png"]


def test_a_folder_that_may_not_be_written_is_refused(refusal, tmp_path, no_work, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    assert "may not write" in refusal("export", "duel", "-o", tmp_path / "new" / "a.png")


def test_the_scenarios_own_picture_is_never_replaced(refusal, tmp_path, no_work):
    Image.new("RGB", (8, 8)).save(picture := tmp_path / "a.png")
    (source := tmp_path / "a.toml").write_text('[map]\npicture = "a.png"\nrows = [".."]')
    assert "own picture" in refusal("export", source, "-o", picture, "--force")


def test_too_many_pixels_for_the_map_are_refused(refusal, tmp_path):
    assert "170 or fewer" in refusal("export", "great-battle", "-o", tmp_path / "a.png", "--pixels", "171")


def test_force_replaces_a_file_and_keeps_it(command, tmp_path):
    (path := tmp_path / "a.png").write_text("mine")
    assert command("export", "duel", "-o", path, "--force", *SMALL).status == 0
    assert path.read_bytes().startswith(b"\x89PNG")
    assert (tmp_path / "a.png.kept-1.bak").read_text() == "mine"


def test_ctrl_c_leaves_no_file(command, tmp_path, monkeypatch):
    paint = png_file.paint_squares

    def interrupted(*area):
        signal.raise_signal(signal.SIGINT)
        return paint(*area)

    monkeypatch.setattr(png_file, "paint_squares", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        assert command("export", "duel", "-o", tmp_path / "a.png", *SMALL).status == 130
    finally:
        signal.signal(signal.SIGINT, before)
    assert list(tmp_path.iterdir()) == []
