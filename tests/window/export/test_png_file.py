from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PIL import Image

from game.board.layout import THEMES, Layout, Light
from game.content.files import images
from game.content.scenario.form import MAX_SQUARES
from game.window.art.mat.picture_loading import load_picture
from game.window.export import map_image, png_file
from game.window.export.map_image import paint_squares
from game.window.export.options import usual_pixels
from tests.support import door, scenario
from tests.window.export.maps import exported, guardhouse, opened, with_picture

ROWS = ["##..T.=.", "#.,,..=.", "..~~..=T", "..~~#.=.", "T.....=.", "..##..=."]


def noise(size):
    return Image.frombytes("RGB", size, Random(1).randbytes(3 * size[0] * size[1]))


def difference(a, b):
    return abs(np.asarray(a, int) - np.asarray(b, int))


@pytest.mark.parametrize("theme", [*THEMES, "own picture"])
def test_parts_of_a_map_join_without_a_seam(theme, tmp_path):
    doors = [door([4, 1], [4, 3], True), door([0, 3], [2, 3], locked=True)]
    keys = {"doors": doors, "traps": [{"at": [3, 4], "kind": "pit"}], "chests": [{"at": [4, 2]}]}
    made = scenario([], ROWS, [[[5, 1], [5, 5]]], theme=theme if theme in THEMES else "cave", **keys)
    made = replace(made, lights=(Light((2, 4), 20), Light((5, 1), 20)))
    made = made if theme in THEMES else with_picture(made, noise((90, 70)), tmp_path / "a.png")
    whole, joined = paint_squares(made, 0, 0, 8, 6, 18), Image.new("RGB", (144, 108))
    for x, y in ((0, 0), (4, 0), (0, 3), (4, 3)):
        joined.paste(paint_squares(made, x, y, 4, 3, 18), (18 * x, 18 * y))
    assert difference(whole, joined).max() <= 3  # rounding


def test_a_square_is_marked_as_an_inch():
    assert round(opened(exported(scenario([], ROWS), pixels=20)).info["dpi"][0]) == 20


def test_workers_make_the_same_file_and_progress_only_rises(monkeypatch):
    monkeypatch.setattr(png_file, "_BAND_PIXELS", 1)
    monkeypatch.setattr(map_image, "_MIN_POOLED_PIXELS", 1)
    done = {1: [], 2: []}
    alone, pooled = (png_file.map_png(guardhouse(), 10, done[n].append, n) for n in done)
    assert alone == pooled
    assert done[1] == done[2] == sorted(done[1]) and len(set(done[1])) > 8 and done[1][-1] == 1


def test_an_own_picture_lies_where_the_scenario_puts_it(tmp_path):
    image = Image.new("RGB", (80, 60), "blue")
    image.paste("red", (50, 20, 60, 30))
    back = opened(exported(with_picture(scenario([], ROWS), image, tmp_path / "a.png"), pixels=20))
    reds = [(x, y) for x in range(8) for y in range(6) if back.getpixel((20 * x + 10, 20 * y + 10))[0] > 200]
    assert (back.size, reds) == ((160, 120), [(5, 2)])


def test_a_damaged_picture_gives_the_painted_map_and_a_warning(tmp_path):
    made = with_picture(scenario([], ROWS), noise((8, 8)), path := tmp_path / "a.png")
    path.write_bytes(b"spoilt")
    contents = exported(made)
    assert contents.data == exported(scenario([], ROWS)).data
    assert "painted instead" in contents.warnings[0]


@pytest.mark.parametrize("suffix", [".png", ".webp"])
@pytest.mark.parametrize("orientation", [1, 6])
def test_a_huge_picture_is_shrunk_in_bands_as_it_would_be_whole(suffix, orientation, tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_KEPT_PIXELS", 30 * 700 + 1)
    (exif := Image.Exif())[0x0112] = orientation
    noise((45, 1050)).save(path := tmp_path / f"a{suffix}", lossless=True, exif=exif)
    whole = images.shrink_to_pixels(images.decode_image(path.read_bytes()), images.MAX_KEPT_PIXELS)
    assert difference(load_picture(path), whole).mean() < 0.5


@pytest.mark.parametrize("size", [(24, 14), (MAX_SQUARES, MAX_SQUARES), (MAX_SQUARES, 1), (90, 120)])
def test_the_usual_picture_is_one_that_a_browser_and_the_game_can_open(size):
    square = usual_pixels(Layout(("." * size[0],) * size[1]))
    assert size[0] * size[1] * square**2 <= images.MAX_PIXELS
    assert 24 <= square <= min(100, 16_383 / max(size))
