"""`instinct` goes after its own goals, and against the enemy's."""

import pytest

from game.battle.components import Fate
from game.match.setup import Match
from game.rules import mutations
from tests.ai.goal_scenarios import BRIDGE, RULES, band, fought, mission, named
from tests.support import field, logged, scenario

pytestmark = pytest.mark.parametrize("rules", RULES)
TOUGH = {"hp": 60, "hero": True}
STATUE = named("Statue", "zombie", [25, 11], move=0, lair=True)
WALL = [[[22, 0], [22, 12]]]  # it keeps the statue out of the battle
SEEDS = range(3)


def blows(battle, side):
    return [each.target for each in logged(battle, "attack") if battle.figure(each.who).side == side]


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(
    ("goal", "why"),
    [
        (BRIDGE, "Blue held the bridge for 3 rounds"),
        ({"goal": "escape", "edge": "north", "figures": 3}, "3 figures of Blue escaped by the north edge"),
        ({"goal": "escape", "edge": "south", "who": "Orc 2"}, "Orc 2 escaped by the south edge"),
    ],
)
def test_it_finds_its_way_round_rock_to_a_place_or_an_edge(rules, fog, goal, why):
    rows = field(26, 12, rock=[(x, y) for x in range(9) for y in (2, 9)])
    setting = mission(band("orc", 2, 3), [STATUE], [goal], rules=rules, rows=rows, walls=WALL)
    assert fought(setting, options={"fog": fog}).events[-1].why == why


def test_it_goes_past_a_nearer_foe_for_the_one_to_slay(rules):
    red = [named("Near", "zombie", [8, 0], **TOUGH), named("Chief", "zombie", [14, 9], **TOUGH)]
    for goals, first in (([], "Near"), ([{"goal": "slay", "who": "Chief"}], "Chief")):
        setting = mission(band("orc", 2, 1, **TOUGH), red, goals, rules=rules, max_rounds=4)
        battle = Match(setting, controls={"Red": "human"}).start()
        while not battle.over and not blows(battle, "Blue"):
            battle.ready("Red")
            battle.step()
        assert blows(battle, "Blue")[0] == first


def test_a_ward_and_its_guard_stay_back_while_the_rest_go_to_fight(rules):
    blue = [*band("orc", 4, 4, **TOUGH), named("Envoy", "orc", [2, 5], **TOUGH)]
    setting = mission(
        blue,
        [named("Far", "zombie", [21, 5], **TOUGH)],
        [{"goal": "protect", "who": "Envoy"}],
        rules=rules,
        max_rounds=3,
    )
    battle = Match(setting, controls={"Red": "human"}).start()
    while not battle.over and not blows(battle, "Blue"):
        battle.ready("Red")
        battle.step()
    envoy = battle.figure("Envoy")
    assert envoy.at == (2, 5)
    assert sum(envoy.gap_to(battle.figure(f"Orc {i}")) <= 10 for i in (1, 2, 3, 4)) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_it_contests_a_place_that_the_enemy_begins_on(rules, seed):
    blue = [named("Keeper", "orc", [12, 1], **TOUGH), named("Decoy", "orc", [20, 10], **TOUGH)]
    setting = mission(blue, band("orc", 21, 3, **TOUGH), [BRIDGE], rules=rules, max_rounds=4)
    assert max((each.count for each in logged(fought(setting, seed), "goal")), default=0) < 3


def test_it_does_not_rush_out_when_it_need_only_last(rules):
    red = [named("Far", "zombie", [21, 5], **TOUGH)]
    for goals, moves in (([], True), ([{"goal": "last", "rounds": 2}], False)):
        battle = Match(
            mission(band("orc", 2, 3), red, goals, rules=rules, max_rounds=2), 0, {"Red": "human"}
        ).start()
        while not battle.over:
            battle.ready("Red")
            battle.step()
        assert bool(logged(battle, "move")) == moves
    assert battle.clock.winners == ("Blue",)


def test_it_goes_for_the_one_who_must_escape(rules):
    blue = [named("Guard", "orc", [12, 1], **TOUGH), named("Envoy", "orc", [8, 9], **TOUGH)]
    goals = [{"goal": "escape", "edge": "east", "who": "Envoy"}]
    setting = mission(blue, band("orc", 20, 2), goals, rules=rules, max_rounds=4)
    battle = Match(setting, controls={"Blue": "human"}).start()
    while not battle.over and not blows(battle, "Red"):
        battle.ready("Blue")
        battle.step()
    assert blows(battle, "Red")[0] == "Envoy"


def test_the_side_with_the_goal_leaves_after_the_allies_that_it_needs(rules):
    goals = [{"goal": "escape", "edge": "west", "figures": 2}]
    sides = [
        {"name": "Blue", "control": "instinct", "figures": [named("Guard", "orc", [1, 2])], "goals": goals},
        {"name": "Green", "team": "Blue", "figures": [named("Porter", "orc", [9, 8])]},
        {"name": "Red", "figures": [STATUE]},
    ]
    battle = Match(scenario(sides, rows=field(26, 12), rules=rules, walls=WALL)).start()
    while not battle.over and not any(each.escaped for each in battle.figures):
        battle.step()
    assert [each.name for each in battle.figures if each.escaped] == ["Porter"]
    battle.advance(5)
    assert battle.figure("Guard").escaped


def test_nobody_leaves_for_a_count_that_cannot_be_reached(rules):
    setting = mission(
        band("orc", 2, 3),
        [STATUE],
        [{"goal": "escape", "edge": "west", "figures": 3}],
        rules=rules,
        walls=WALL,
    )
    battle = Match(setting).start()
    mutations.retire(battle, battle.figure("Orc 1"), Fate.DOWN)
    battle.advance(2)
    assert not logged(battle, "left")
