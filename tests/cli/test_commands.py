import json
import multiprocessing
import signal
import sys
import weakref
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.analysis import simulation
from game.workers.pool import WorkerError
from tests.support import SAMPLES, TABLE_PARTY

GOONS, DUEL, SCRIPT = (str(SAMPLES / f"{name}.toml") for name in ("goons", "duel", "clearing.script"))


@pytest.fixture
def launched(monkeypatch):
    matches = []
    window = SimpleNamespace(launch=lambda match, *flags: matches.append(match) or 0)
    monkeypatch.setitem(sys.modules, "game.window.launch", window)
    return matches


def lines(result):
    assert result.status == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def test_no_command_opens_the_menu(command, launched):
    assert (command().status, launched) == (0, [None])


def test_play_keeps_the_players_seat(command, launched):
    command("play", "clearing", "--seed", 7, "--ai", "random", "--option", "open_table=yes")
    (match,) = launched
    assert (match.seed, match.controls, match.options) == (7, {"Bandits": "random"}, {"open_table": True})


def test_a_level_for_one_side_outranks_a_level_for_all(command, launched):
    command("play", "clearing", "--ai", "bandits=instinct", "--ai", "random", "--ai", "Heroes=random")
    assert launched[0].controls == {"Bandits": "instinct", "Heroes": "random"}


def test_list(command):
    (listed,) = lines(command("list", "--json"))
    assert {"id": "clearing", "name": "Bandits in the Clearing", "rules": "revised"} in listed
    assert len(command("list").out.splitlines()) == len(listed) >= 3


def test_check_gives_a_line_for_each_file(command):
    found = lines(command("check", SAMPLES / "clearing.toml", "barrow", "--json"))
    assert [found[0][key] for key in ("width", "height", "doors", "figures")] == [22, 17, 0, 9]
    assert found[1]["doors"] == 8


def test_check_goes_on_past_a_bad_file(command):
    result = command("check", "nowhere/lost.toml", "clearing")
    assert (result.status, "lost.toml" in result.err, "clearing: valid" in result.out) == (2, True, True)


def test_a_scenario_with_no_figures_is_valid_but_cannot_be_played(command, tmp_path):
    (path := tmp_path / "bare.toml").write_text('[map]\nrows = "..."')
    checked = command("check", path)
    assert (checked.status, "Warning" in checked.err) == (0, True)
    assert [command(each, path).status for each in ("run", "play", "simulate")] == [2, 2, 2]


def test_run_prints_the_promised_fields(command):
    promised = {
        "initiative": "who roll score",
        "move": "who to",
        "attack": "who target kind roll needed hit",
        "damage": "who amount hp",
        "cast": "who spell",
        "down": "who",
        "surrender": "who",
        "morale": "who result",
        "end": "winner",
    }
    events = lines(command("run", SAMPLES / "clearing.toml", "--script", SCRIPT, "--json"))
    assert {event["event"] for event in events} >= promised.keys()
    for event in events:
        assert event.keys() >= {"round", "segment", *promised.get(event["event"], "").split()}
    assert events[-1]["winner"] == "Heroes"


def test_a_run_cut_short_has_no_end(command):
    events = lines(command("run", "barrow", "--rounds", 2, "--json"))
    assert events[-1]["round"] == 2
    assert "end" not in {event["event"] for event in events}


def test_a_scenario_for_another_rule_set_says_how_to_play_it(command, tmp_path):
    (path := tmp_path / "other.toml").write_text(Path(DUEL).read_text().replace('"balanced"', '"homebrew"'))
    assert "--rules revised" in command("run", path).err
    assert lines(command("run", path, "--rules", "revised", "--json"))[-1]["event"] == "end"


@pytest.mark.parametrize("rules", ["revised", "classic", "balanced"])
def test_any_scenario_plays_under_every_rule_set(command, rules):
    for scenario in (GOONS, "clearing", "minds"):
        assert lines(command("run", scenario, "--rules", rules, "--json"))[-1]["event"] == "end"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("simlate clearing", 'Did you mean "simulate"'),
        ("run claering", 'Did you mean "clearing"'),
        ("run clearing --seeed 3", 'Did you mean "--seed"'),
        ("run Bandits in the Clearing", "Put quotes round"),
        ("run clearing --seed x", "whole number"),
        ("run clearing --rules revisd", 'Did you mean "revised"'),
        ("run clearing --ai randon", 'Did you mean "random"'),
        ("run clearing --ai Bandit=random", 'Did you mean "Bandits"'),
        ("run clearing --option open_tabel=true", 'Did you mean "open_table"'),
        ("run clearing --option open_table=maybe", "true or false"),
        ("run clearing --script lost.toml", "lost.toml: there is no such file"),
        ("run clearing --rounds -1", "0 or more"),
        ("simulate clearing -n 0", "1 or more"),
        ("simulate clearing --jobs 1000", "1 to 61"),
        ("check .", "folder"),
    ],
)
def test_bad_input(command, arguments, said):
    result = command(*arguments.split())
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_simulate(command):
    (result,) = lines(command("simulate", DUEL, "--rules", "revised", "-n", 10, "--json"))
    assert list(result["wins"]) == ["Swashbuckler", "Knight"]
    assert result["battles"] == sum(result["wins"].values()) + result["draws"] == 10
    assert result["mean_rounds"] >= 1


def test_markup_in_a_name_stays_text(command, tmp_path):
    path = tmp_path / "markup.toml"
    path.write_text(Path(DUEL).read_text().replace("Knight", "[/red]:smile:"))
    assert "[/red]:smile:" in command("simulate", path, "--rules", "revised", "-n", 1).out


@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_is_not_lost_in_a_finalizer(command, monkeypatch, jobs):
    fight, fought = simulation.play_battle, []

    def interrupted(*arguments):
        if len(fought) == 2:
            weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
        fought.append(fight(*arguments))
        return fought[-1]

    monkeypatch.setattr(simulation, "play_battle", interrupted)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = command("simulate", DUEL, "-n", 1000, "--jobs", jobs, "--json")
    finally:
        signal.signal(signal.SIGINT, before)
    assert (result.status, len(fought)) == (130, 3)
    assert 2 <= json.loads(result.out)["battles"] < 1000
    assert not multiprocessing.active_children()


def test_ctrl_c_prints_the_figures_so_far(command, monkeypatch):
    def interrupted(*_):
        yield simulation.Tally(battles=3, draws=3, rounds=6)
        raise KeyboardInterrupt

    monkeypatch.setattr(simulation, "simulate", interrupted)
    result = command("simulate", "clearing", "--json")
    assert (result.status, json.loads(result.out)["battles"]) == (130, 3)


def test_a_lost_worker_ends_a_simulation_with_a_message(command, monkeypatch):
    def lost(*_):
        raise WorkerError("A worker process was lost.")

    monkeypatch.setattr("game.analysis.simulation.simulate", lost)
    result = command("simulate", "duel")
    assert (result.status, result.out) == (1, "")
    assert result.err.startswith("A worker process was lost. Try again")


def test_own_dice_name_sides_and_figures(command, refusal, launched):
    command("play", TABLE_PARTY, "--own-dice", "foes", "--own-dice", "brokk")
    assert launched[0].own_dice == ("Foes", "Brokk")
    assert "Bandits" in refusal("play", "clearing", "--own-dice", "bandts")
    assert "Add --referee" in refusal("play", "clearing", "--option", "fog", "--own-dice", "Bandits")


def test_the_players_window_needs_a_referee(command, refusal, launched):
    assert "Add --referee" in refusal("play", "clearing", "--players-window")
    assert command("play", "clearing", "--referee", "--players-window").status == 0 and launched[0].referee
