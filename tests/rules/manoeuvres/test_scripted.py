"""Manoeuvres in scripts, in JSON and in older saves."""

import pytest

from game.content.files.errors import BadInput
from game.content.scenario.script import parse_script
from game.match.setup import Match
from game.saves.save_and_load import read_save
from tests.support import SAMPLES, fighter, logged, mage, man, scenario

SIDES = [
    {"name": "Blue", "figures": [fighter("A", (10, 5), 1), mage("W", (14, 5))]},
    {"name": "Red", "figures": [man("Z", (9, 5)), man("R", (4, 6))]},
]


def run(*orders, **keys):
    lines = ", ".join(f"{{ {each} }}" for each in orders)
    setting = scenario(SIDES, **keys)
    script = parse_script(f"orders = [{lines}]\n[dice]\nA = {{ hit = [20] }}", "test.script.toml", setting)
    battle = Match(setting, script=script).start()
    battle.advance(script.last_round)
    return battle


def printed(battle, name, *fields):
    return [tuple(each.as_json()[field] for field in fields) for each in logged(battle, name)]


RUNS = 'round = 1, who = "R", do = "move", to = [20, 6]'


@pytest.mark.parametrize("order", ['do = "guard"', 'do = "protect", target = "W"'])
def test_a_scripted_guard_stops_a_runner(order):
    assert printed(run(f'round = 1, who = "A", {order}', RUNS), "stopped", "who", "by") == [("R", "A")]


def test_a_scripted_shove_and_trip_are_printed_with_their_fields():
    shove, trip = (run(f'round = 1, who = "A", do = "{do}", target = "Z"') for do in ("shove", "trip"))
    assert printed(shove, "shove", "who", "target", "success", "to") == [("A", "Z", True, (8, 5))]
    assert printed(trip, "trip", "who", "target", "success") == [("A", "Z", True)]


def test_with_the_option_off_guard_only_strikes_whoever_is_in_reach():
    battle = run('round = 1, who = "A", do = "guard"', RUNS, rules="classic")
    assert printed(battle, "attack", "kind") == [("melee",)] and not logged(battle, "guard")


@pytest.mark.parametrize(
    ("order", "keys", "message"),
    [
        ('do = "shove"', {}, "needs one figure"),
        ('do = "protect", target = "Z"', {}, "only a friend"),
        ('do = "trip", target = "Z"', {"rules": "classic"}, "option manoeuvres is off"),
        ('do = "guard"', {"rules": "balanced"}, "Under these rules"),
    ],
)
def test_an_impossible_order_is_bad_input(order, keys, message):
    with pytest.raises(BadInput, match=message):
        run(f'round = 1, who = "A", {order}', **keys)


def test_a_battle_saved_in_format_1_goes_on_without_manoeuvres():
    battles = [read_save(path).battle for path in sorted((SAMPLES / "saves-1").glob("*.tbsave"))]
    assert "revised" in {battle.rules.name for battle in battles}
    assert not any(battle.options.get("manoeuvres") for battle in battles)


def test_a_guard_that_has_nothing_to_strike_has_skipped_no_order():
    assert not logged(
        run('round = 1, who = "W", do = "guard"', 'round = 2, who = "A", do = "halt"'), "skipped"
    )
