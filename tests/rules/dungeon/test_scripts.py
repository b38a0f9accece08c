"""A script can order all of a dungeon's work, and fix its dice."""

import pytest

from game.content.scenario.script import parse_script
from game.match.setup import Match
from tests.rules.dungeon.delve import ALL_RULES, ROWS, east_door, hild, orc, pip
from tests.support import logged, scenario, toml


def run(lines, dice, rules="revised", party=None, monsters=None, **keys):
    sides = [
        {"name": "Party", "figures": party or [hild((14, 2)), pip((13, 2))]},
        {"name": "Monsters", "figures": monsters or [orc()]},
    ]
    setting = scenario(sides, ROWS, rules=rules, **keys)
    orders = [dict(zip(("round", "who", "do", "to"), line, strict=False)) for line in lines]
    script = parse_script(f"orders = {toml(orders)}\ndice = {toml(dice)}", "script", setting)
    battle = Match(setting, script=script).start()
    battle.advance(script.last_round)
    return battle


@pytest.mark.parametrize("rules", ALL_RULES)
@pytest.mark.parametrize(("face", "opens"), [(1, True), (100, False)])
def test_forcing_walks_to_the_door_and_a_face_too_high_for_the_die_fails(rules, face, opens):
    battle = run(
        [(1, "Hild", "force", (16, 2))], {"Hild": {"check": [face]}}, rules, doors=[east_door(stuck=True)]
    )
    assert [each.success for each in logged(battle, "check")] == [opens] and bool(
        logged(battle, "door")
    ) == opens


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_a_thief_searches_disarms_picks_and_loots(rules):
    lines = [
        (1, "Pip", "search"),
        (2, "Pip", "disarm", (11, 2)),
        (3, "Pip", "pick", (7, 2)),
        (4, "Pip", "loot", (7, 2)),
    ]
    keys = {"traps": [{"at": (11, 2), "kind": "dart"}], "chests": [{"at": (7, 2), "gold": 9, "locked": True}]}
    battle = run(lines, {"Pip": {"check": [1, 1, 1]}}, rules, **keys)
    assert logged(battle, "found", "Pip", what="trap", at=(11, 2)) and not logged(battle, "trap")
    assert [(each.round, each.gold) for each in logged(battle, "loot")] == [(4, 9)]


def test_an_order_at_a_secret_door_is_skipped_until_it_is_found():
    lines = [(1, "Hild", "open", (16, 2)), (2, "Hild", "search"), (3, "Hild", "open", (16, 2))]
    battle = run(lines, {"Hild": {"check": [1]}}, doors=[east_door(secret=True)])
    assert [each.round for each in logged(battle, "skipped")] == [1]
    assert [each.round for each in logged(battle, "door")] == [3]


def test_surprise_at_a_door_takes_the_next_round_and_a_groups_die_may_be_its_sides():
    lines = [(1, "Hild", "open", (16, 2)), (3, "Hild", "halt")]
    dice = {"Party": {"surprise": [6]}, "Monsters": {"surprise": [1]}}
    battle = run(lines, dice, monsters=[orc(at=(19, 2))], doors=[east_door()], surprise=True, max_rounds=2)
    assert {each.who: each.segments for each in logged(battle, "surprise")} == {"Party": 0, "Monsters": 1}
    assert [each.is_surprise for each in logged(battle, "round")] == [False, True, False]
