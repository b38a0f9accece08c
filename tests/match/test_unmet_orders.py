"""An order or an arrival that comes to nothing says why."""

import pytest

from game.battle.viewers import view_of
from game.content.files.errors import BadInput
from game.content.scenario.script import parse_script, read_script
from game.match.history import BattleHistory
from game.match.library import RULE_SETS, load
from game.match.setup import Match
from game.saves.save_and_load import read_save
from game.text.narration import narrate
from tests.saves.helpers import play_on, write_save
from tests.support import IN_SEGMENTS, SAMPLES, door, field, logged, man, scenario, toml, unit

CORRIDOR = ["#" * 12, "#" + "." * 10 + "#", "#" * 12]
CELLS = ["#######", "#.#...#", "#######"]


def scripted(blue, red, orders, rows=None, dice="", **keys):
    setting = scenario([{"name": "Blue", "figures": blue}, {"name": "Red", "figures": red}], rows, **keys)
    lines = [{"round": 1, "who": "A"} | each for each in orders]
    script = parse_script(f"orders = {toml(lines)}\n{dice}", "script", setting)
    history = BattleHistory(Match(setting, script=script))
    return play_on(history, script.last_round or 1)


def reasons(history):
    return [each.why for each in logged(history.battle, "skipped")]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_reinforcement_comes_where_it_could_walk_to_through_a_door(rules):
    setting = load(str(SAMPLES / "faults" / "arrival-in-vault.toml"), rules)
    battle = Match(setting, controls={"Red": "human", "Blue": "human"}).start()
    while not logged(battle, "arrive"):
        for side in battle.sides:
            battle.ready(side)
        battle.step()
    assert battle.figure("Late").at == (3, 2)


def test_the_script_that_walked_a_reinforcement_round_a_vault_finds_no_way_in():
    setting = load(str(SAMPLES / "faults" / "arrival-in-vault.toml"))
    battle = Match(
        setting, script=read_script(SAMPLES / "faults" / "arrival-in-vault.script.toml", setting)
    ).start()
    with pytest.raises(BadInput, match="Late has no way to get there"):
        battle.advance(2)


@pytest.mark.parametrize("fog", (False, True))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_reinforcement_with_no_room_waits_and_its_team_is_told(rules, fog, tmp_path):
    blue = [man("A", (1, 1)), man("Late", (1, 1), arrives=2)]
    orders = [{"round": 2, "who": "Late", "do": "move", "to": [1, 1]}, {"round": 3, "do": "forfeit"}]
    history = scripted(blue, [man("X", (5, 1))], orders, CELLS, rules=rules, options={"fog": fog})
    battle = history.battle
    first, _ = logged(battle, "delayed")
    why = "there is no free square that it could walk to"
    assert first.as_json() == {
        "event": "delayed",
        "round": 2,
        "segment": 0,
        "who": "Late",
        "side": "Blue",
        "why": why,
    }
    assert str(narrate(first)) == f"Late cannot arrive yet ({why})"
    assert view_of(battle, "Blue").witnessed(first) and view_of(battle, "Red").witnessed(first) != fog
    write_save(tmp_path / "late.tbsave", history)
    assert read_save(tmp_path / "late.tbsave").battle.events == battle.events


@pytest.mark.parametrize("fog", (False, True))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_door_with_a_figure_in_it_will_not_shut(rules, fog):
    ground = {"walls": [[(5, 0), (5, 6)]], "doors": [door((5, 1), (5, 4), True)], "options": {"fog": fog}}
    blue = [man("A", (4, 3)), unit("hill giant", "Giant", (4, 1))]
    history = scripted(blue, [man("X", (9, 5))], [{"do": "close"}], field(10, 6), rules=rules, **ground)
    assert reasons(history) == ["Giant is in the doorway."] and not logged(history.battle, "door")
    assert view_of(history.battle, "Red").witnessed(logged(history.battle, "skipped")[0]) != fog


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(
    "orders, why",
    [
        ([{"do": "move", "to": [9, 1]}], "A's way is blocked."),
        ([{"do": "move", "target": "Y"}], "A's way is blocked."),
        ([{"do": "strike"}], "A found no foe to strike."),
        ([{"do": "move", "to": [2, 1]}], None),
    ],
)
def test_a_scripted_order_that_comes_to_nothing_says_why(rules, orders, why):
    history = scripted(
        [man("A", (1, 1))], [man("X", (6, 1)), man("Y", (10, 1))], orders, CORRIDOR, rules=rules
    )
    assert reasons(history) == [why] * bool(why)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_door_that_is_too_far_to_open_in_the_round(rules):
    blue, ground = [man("A", (0, 1), move=3)], {"doors": [door((28, 1), (28, 2))], "rules": rules}
    assert reasons(scripted(blue, [man("X", (0, 9))], [{"do": "open"}], **ground)) == [
        "A did not get to the door in time."
    ]


def test_a_classic_blow_that_is_lost_by_closing():
    orders = [{"do": "strike", "target": "X"}, {"do": "move", "target": "X"}]
    history = scripted([man("A", (1, 1))], [man("X", (6, 1))], orders, rules="classic")
    assert reasons(history) == ["A has moved, and so has no blow this round."]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_order_for_a_segment_of_surprise_that_there_was_not(rules):
    dice = "dice = { Blue = { surprise = [6] }, Red = { surprise = [6] } }"
    orders = [{"round": 0, "do": "move", "to": [2, 1]}]
    history = scripted([man("A", (1, 1))], [man("X", (6, 1))], orders, dice=dice, rules=rules, surprise=True)
    assert reasons(history) == ["There is no segment 1 of surprise."]
