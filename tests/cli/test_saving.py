import json
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.battle.battle import Battle
from game.battle.components import Question
from game.match import library
from game.match.setup import Match
from game.saves.save_and_load import read_save
from tests.cli.test_commands import SAMPLES
from tests.saves.helpers import named_path, played, write_save


@pytest.fixture
def save(tmp_path):
    return tmp_path / "battle.save"


@pytest.mark.parametrize(
    "flags",
    [
        ("clearing", "--seed", 4),
        ("clearing", "--json", "--ai", "Bandits=random", "--option", "fog=true"),
        ("ambush", "--json", "--rules", "classic"),
        ("clearing", "--rules", "balanced", "--option", "tuned=true"),
        (SAMPLES / "own-content.toml", "--json"),
        (SAMPLES / "goons.toml", "--json", "--script", SAMPLES / "goons.script.toml"),
    ],
)
def test_a_run_in_parts_prints_what_one_unbroken_run_prints(out, save, flags):
    style = ["--json"] * ("--json" in flags)
    parts = [out("run", *flags, "--rounds", 0, "--save", save)]
    parts.append(out("run", save, "--rounds", 1, "--save", save, *style))
    assert "".join(parts) == out("run", *flags, "--rounds", 1)
    assert "".join([*parts, out("run", save, *style)]) == out("run", *flags)


def test_a_save_outlives_its_scenario_and_rounds_count_from_where_it_stopped(out, save, tmp_path):
    scenario = shutil.copy(SAMPLES / "clearing.toml", tmp_path)
    out("run", scenario, "--rounds", 1, "--save", save)
    Path(scenario).unlink()
    logged = map(json.loads, out("run", save, "--rounds", 2, "--json").splitlines())
    assert {each["round"] for each in logged} == {2, 3}


def test_instinct_answers_for_a_player_who_was_being_asked(out, save):
    history = played(Match(library.load("clearing"), 1), 0)
    history.step()
    assert [each.question for each in history.battle.decisions] == [Question.DECLARE]
    write_save(save, history)
    assert out("run", "clearing", "--seed", 1).endswith(out("run", save)[40:])


def test_flags_that_cannot_apply_to_a_save_are_refused(out, refusal, save):
    out("run", "clearing", "--rounds", 1, "--save", save)
    rest = out("run", save)
    assert out("run", save, "--seed", 0, "--rules", "Revised", "--option", "open_table=no") == rest
    assert rest != out("run", save, "--seed", 5)
    assert rest != out("run", save, "--ai", "random")
    assert "saved under the revised rules" in refusal("run", save, "--rules", "classic")
    assert "saved with open_table=false" in refusal("run", save, "--option", "open_table=yes")
    assert "not a scenario" in refusal("simulate", save)
    assert "not a saved battle" in refusal("replay", "clearing")
    assert "no such file" in refusal("replay", "gone.tbsave")


def test_a_save_never_overwrites_the_scenario(refusal, tmp_path):
    scenario = shutil.copy(SAMPLES / "clearing.toml", tmp_path)
    assert "read from this file" in refusal("run", scenario, "--save", scenario)
    assert "folder" in refusal("run", scenario, "--save", tmp_path)
    assert Path(scenario).read_bytes() == (SAMPLES / "clearing.toml").read_bytes()


def test_play_and_replay_open_a_save_with_the_player_back_in_the_seat(out, monkeypatch):
    opened = []

    def launch(what, *others):
        opened.append(what)
        return 0

    window = SimpleNamespace(launch=launch, launch_save=launch, launch_replay=launch)
    monkeypatch.setitem(sys.modules, "game.window.launch", window)
    out("run", "clearing", "--rounds", 1, "--save", named_path("My fight"))
    out("play", "My fight")
    out("replay", "my-fight")
    out("play", "clearing", "--referee")
    assert [(each.battle.has_player("Heroes"), each.battle.clock.round) for each in opened[:2]] == [
        (True, 2)
    ] * 2
    assert opened[2].referee


def test_a_bug_saves_the_last_good_state_and_says_where(out, refusal, monkeypatch):
    put = Battle.emit

    def faulty(battle, event, *more, **named):
        if battle.clock.round == 2 and event.name == "attack":
            raise ZeroDivisionError("a slip")
        put(battle, event, *more, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Battle, "emit", faulty)
        said = refusal("run", "clearing", status=1)
    save, report = map(Path, re.findall(r" in (.+)", said))
    assert "ZeroDivisionError: a slip" in report.read_text()
    assert read_save(save).battle.clock.round == 2
    assert out("run", "clearing", "--rounds", 1) + out("run", save) == out("run", "clearing")
