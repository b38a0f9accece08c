"""`--party` and `--survivors`."""

import json
from functools import partial

import pytest
from PIL import Image

from game.content.scenario.scenario import read_scenario
from game.content.scenario.warband import read_warband, warband_folder
from game.generator import skirmish
from game.match.library import EFFECT_CHECKS, VOCABULARY
from game.workers import pool
from tests.cli.test_commands import launched  # noqa: F401 (a fixture)

BAND = """
name = "The Pack"
figures = [
  { name = "Hild", unit = "fighter", level = 9, hp = "70/80", token = "hild.png", weapons = ["maul"] },
  { unit = "mite" },
]
[weapons.maul]
damage = "4d10"
[units.mite]
temperament = "bold"
hp = 99
token = "mite.png"
"""
DEN = """
name = "The Den"
[map]
rows = "......"
[[sides]]
name = "Rats"
control = "instinct"
figures = [{ unit = "kobold", hero = true, hp = 1, gold = 40, items = ["luck stone"], at = [5, 0] }]
[[sides]]
name = "Us"
control = "human"
figures = [{ unit = "fighter", at = [0, 0] }]
[items."luck stone"]
use = "carried"
modifiers = [{ saves = 1 }]
"""


@pytest.fixture
def band(tmp_path):
    (folder := tmp_path / "sent").mkdir()
    for name, colour in (("hild", "red"), ("mite", "blue")):
        Image.new("RGB", (8, 8), colour).save(folder / f"{name}.png")
    (folder / "band.toml").write_text(BAND)
    return folder / "band.toml"


@pytest.fixture
def den(tmp_path):
    (tmp_path / "den.toml").write_text(DEN)
    return tmp_path / "den.toml"


def test_a_party_takes_the_first_human_sides_place(out, launched, den, band):  # noqa: F811
    out("play", den, "--party", band)
    assert [force.name for force in launched[0].scenario.forces] == ["Rats", "The Pack"]
    assert launched[0].humans == ["The Pack"]
    assert "The Pack" in out("simulate", den, "--party", band, "-n", 2, "--jobs", 1, "--ai", "Us=veteran")


def test_a_saved_warband_is_found_by_its_name(out, refusal, den):
    warband_folder().mkdir()
    (warband_folder() / "a.toml").write_text('name = "The Wolves"\nfigures = [{ unit = "wolf" }]')
    assert "Wolf 1" in out("run", den, "--party", "the wolves")
    assert '"The Wolves"' in refusal("run", den, "--party", "the wolfs")
    assert "not a warband" in refusal("run", den, "--party", den)


def test_survivors_hold_all_that_they_need_even_from_a_save(out, refusal, den, band, tmp_path):
    save, after = tmp_path / "a.tbsave", tmp_path / "next week" / "band.toml"
    out("run", den, "--party", band, "--rounds", 0, "--save", save)
    for path in (den, *band.parent.iterdir()):
        path.unlink()
    assert "saved with its own figures" in refusal("run", save, "--party", "any")
    out("run", save, "--survivors", after)
    back = read_warband(after, EFFECT_CHECKS)
    hild, mite = back.recruits(back.catalogue)
    assert (back.name, hild.gold, mite.name, mite.hit_points.roll.plus) == ("The Pack", 40, "Mite 1", 99)
    assert [each.name for each in hild.possessions][-2:] == ["maul", "luck stone"]
    assert hild.profile.token.data and mite.profile.token.data not in ("", hild.profile.token.data)


def test_survivors_can_replace_the_party_and_another_kind_of_file_only_by_force(out, refusal, den, band):
    out("run", den, "--party", band, "--survivors", band)
    assert read_warband(band, EFFECT_CHECKS).members[0].gold == 40
    assert not list(band.parent.glob("*.webp"))  # the pictures were there already
    (notes := band.parent / "notes.txt").write_text("Mine")
    assert "--force" in refusal("run", den, "--survivors", notes)
    assert "read from this file" in refusal("run", den, "--survivors", den, "--force")
    assert "--save writes" in refusal("run", den, "--survivors", band, "--save", band, "--force")
    out("run", den, "--party", band, "--survivors", notes, "--force")
    assert "Mine" in [each.read_text() for each in band.parent.glob("notes*")]


def test_the_dead_are_only_named_in_a_comment(command, den, tmp_path):
    den.write_text(DEN.replace('"kobold", hero = true, hp = 1', '"troll"').replace('"fighter"', '"kobold"'))
    result = command("run", den, "--survivors", after := tmp_path / "after.toml")
    assert result.status == 0 and "nobody came home" in result.err
    assert [line[0] for line in after.read_text().splitlines() if "Kobold" in line] == ["#"]


@pytest.mark.parametrize("rooms", [(), ("--rooms", 4)])
def test_a_skirmish_is_generated_for_a_warband(rooms, out, band, tmp_path, monkeypatch):
    monkeypatch.setattr(skirmish, "generate", partial(skirmish.generate, effort=2))
    monkeypatch.setattr(pool, "default_pool_size", lambda: 0)
    made = json.loads(
        out("generate", "--party", band, "--seed", 1, *rooms, "--json", "-o", tmp_path / "a.toml")
    )
    hild, mite, *_ = read_scenario(tmp_path / "a.toml", VOCABULARY).forces[0].recruits
    assert "The Pack" in made["wins"] and hild.hit_points.wounds == 10
    assert hild.profile.token.data and mite.profile.token.data
