"""Which file a command reads, what it may replace, and what a lost output costs."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from game.content.files.folders import SCENARIOS, user_folder
from game.match import library
from game.match.history import BattleHistory
from game.match.setup import Match
from game.saves import listing
from game.saves.save_and_load import read_save, save_bytes
from tests.saves.helpers import played
from tests.support import ROOT, SAMPLES

MINE = (SAMPLES / "faults" / "long-title.toml").read_text()


@pytest.fixture
def game(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: command(*line.split(), *more)


def here():
    return {each.name: each.read_bytes() for each in Path().iterdir()}


def test_a_save_replaces_a_file_of_another_kind_only_by_force_and_keeps_it(game):
    Path("mine.toml").write_text(MINE)
    with zipfile.ZipFile("letter.docx", "w") as letter:
        letter.writestr("word/document.xml", "Dear Hild")
    before = here()
    for name in before:
        refused = game(f"run clearing --save {name}")
        assert (refused.status, refused.out) == (2, "")
        assert "is not a saved battle" in refused.err and "--force" in refused.err
    assert here() == before
    assert "mine.toml.kept-1.bak" in game("run clearing --rounds 0 --save mine.toml --force").err
    for seed in range(1, 9):
        assert game(f"run clearing --rounds 0 --seed {seed} --save mine.toml").status == 0
    assert Path("mine.toml.kept-1.bak").read_text() == MINE


def test_a_read_only_save_is_refused(game):
    game("run clearing --rounds 1 --save a.tbsave")
    Path("a.tbsave").chmod(0o444)
    before = here()
    for source in ("clearing", "a.tbsave"):
        assert "read-only" in game(f"run {source} --save a.tbsave").err
    assert here() == before


def test_a_battles_own_earlier_save_is_simply_replaced_and_any_other_is_backed_up(game):
    game("run clearing --rounds 1 --save a.tbsave")
    game("run clearing --rounds 2 --save a.tbsave")
    game("run a.tbsave --rounds 1 --save a.tbsave")
    assert list(here()) == ["a.tbsave"]
    for other in ("clearing --rounds 1", "clearing --rounds 2 --seed 4", "duel --rounds 1"):
        before = Path("a.tbsave").read_bytes()
        assert "a.tbsave.bak" in game(f"run {other} --save a.tbsave").err
        assert Path("a.tbsave.bak").read_bytes() == before


def shell(line):
    game = f'"{sys.executable}" -m game'
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.run(
        ["sh", "-c", line.replace("GAME", game)], capture_output=True, text=True, env=environment
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a Unix shell and /dev/full")
@pytest.mark.usefixtures("game")
class TestLostOutput:
    @pytest.mark.parametrize(("ending", "status"), [("| head -c0", 0), (">/dev/full", 2), (">&- 2>&-", 2)])
    def test_the_save_is_still_written(self, ending, status):
        assert shell(f"GAME run toll-house --json --save p.tbsave {ending}").returncode == status
        assert read_save(Path("p.tbsave")).battle.over

    @pytest.mark.parametrize("line", ["run clearing >/dev/full", "list >&-", "--help >/dev/full"])
    def test_it_is_told_in_one_line_with_a_failing_status(self, line):
        done = shell(f"GAME {line}")
        assert (done.returncode, done.stderr.count("\n")) == (2, 1)
        assert done.stderr.startswith("Standard output: it cannot be written")


@pytest.mark.parametrize("verb", ["check", "run", "simulate", "edit", "play"])
@pytest.mark.parametrize("name", ["ambush.toml", "./ambush", "ambush/", "AMBUSH.TOML"])
def test_a_name_with_an_extension_or_a_separator_is_a_file(game, verb, name):
    refused = game(f"{verb} {name}")
    assert (refused.status, refused.out) == (2, "")
    assert "there is no such file" in refused.err


def test_a_missing_file_is_told_with_what_may_have_been_meant(game):
    Path("mine.toml").write_text(MINE)
    assert 'For the shipped scenario ambush, write "ambush"' in game("check ambush.toml").err
    assert 'Did you mean "mine.toml"' in game("check mien.toml").err
    assert json.loads(game("check ambush.toml --json").out)["path"] is None


def test_where_a_bare_name_could_mean_two_it_is_said_which_was_read(game, tmp_path):
    assert game("check bridge").err == ""
    Path("bridge.toml").write_text(MINE)
    checked = game("check bridge bridge.toml --json")
    paths = [Path(json.loads(line)["path"]) for line in checked.out.splitlines()]
    assert paths == [SCENARIOS / "bridge.toml", tmp_path / "bridge.toml"]
    for said in (checked.err, game("run bridge --rounds 0").err, game("simulate bridge -n1").err):
        assert said.count("the shipped scenario bridge was read, not bridge.toml in this folder") == 1


@pytest.mark.parametrize("name", ["toll-house", "Toll House", "the broken toll-house"])
def test_a_shipped_scenario_goes_by_its_id_or_its_title(game, name):
    assert Path(json.loads(game("check --json", name).out)["path"]) == SCENARIOS / "toll-house.toml"


def test_a_file_of_just_that_name_comes_before_a_shipped_scenario(game):
    Path("clearing").write_text(MINE)
    checked = game("check clearing --json")
    assert json.loads(checked.out)["name"].startswith("The Long Night")
    assert "not the shipped scenario clearing" in checked.err


def test_a_bare_name_finds_ones_own_by_file_or_title(game):
    user_folder("scenarios").mkdir()
    for name, text in (("lane", MINE), ("clearing", MINE.replace("Two", "Three")), ("a-spoilt-one", "[[")):
        user_folder("scenarios").joinpath(f"{name}.toml").write_text(text)
    shutil.copy(SAMPLES / "duel.toml", "mine.toml")

    def read(name):
        return Path(json.loads(game("check --json", name).out)["path"])

    assert read("lane") == read("the long night at the old mill beside the marsh, part two")
    assert read("mine") == Path("mine.toml").absolute()
    assert read("clearing") == read("Bandits in the Clearing") == SCENARIOS / "clearing.toml"
    assert "not your own scenario clearing" in game("check clearing").err


def test_a_save_is_found_by_the_very_name_that_it_was_saved_under(game):
    match = Match(library.load("clearing")).with_ai_only()
    long = "The Long Night at the Old Mill beside the Marsh, Part Two, round "
    names = {"1.2": 0, "1-2": 1, f"{long}1": 0, f"{long}3": 2}
    for name, rounds in names.items():
        listing.create(name, save_bytes(played(match, rounds), name))
    for name, rounds in names.items():
        logged = game("run --rounds 1", name)
        assert (logged.out.splitlines()[0], logged.err) == (f"Round {rounds + 1}", "")
    assert game("run", f"{long}2").status == 2
    assert game("run 1-2.tbsave").status == 2
    listing.create("duel", save_bytes(BattleHistory(match), "duel"))
    assert "not your saved battle duel.tbsave" in game("run duel --rounds 0").err


def test_check_warns_of_a_foe_that_nothing_can_hurt(game):
    Path("a.toml").write_text(MINE.replace("long sword +1", "long sword").replace('"orc"', '"wight"', 1))
    assert (
        "Party has nothing that can hurt Wight 1"
        in json.loads(game("check a.toml --json").out)["warnings"][0]
    )
    Path("a.toml").write_text(MINE.replace('"orc"', '"wight"', 1))
    assert game("check a.toml").err == ""


@pytest.mark.parametrize("verb", ["check", "run --rounds 0", "simulate -n1"])
def test_an_assumed_encoding_is_told_once(game, verb):
    logged = game(f"{verb} --json", SAMPLES / "faults" / "cp1251.toml")
    assert (logged.status, logged.err.count("Èâàí")) == (0, 1)
    if verb == "check":
        assert "Windows-1252" in json.loads(logged.out)["warnings"][0]
