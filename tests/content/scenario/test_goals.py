import pytest

from game.content.files.errors import BadInput
from game.content.scenario.warband import parse_warband
from game.content.scenario.warband_placement import with_warband
from game.match.library import EFFECT_CHECKS
from tests.support import field, man, scenario

PAIR = parse_warband(
    'name = "Pair"\nfigures = [{unit = "fighter"}, {unit = "cleric", name = "Envoy"}]', "pair", EFFECT_CHECKS
)


def setting(*goals, envoy=(), **keys):
    blue = [man("Envoy", [1, 1], **dict(envoy)), *(man(f"Guard {i}", [2, i]) for i in (1, 2, 3))]
    sides = [
        {"name": "Blue", "goals": goals, "figures": blue},
        {"name": "Red", "figures": [man("Chief", [8, 1])]},
    ]
    return scenario(sides, **{"rows": field(10, 5, rock=[(x, 4) for x in range(10)])} | keys)


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({"goal": "rout"}, "Rout the foe."),
        ({"goal": "Slay", "who": "chief"}, "Slay Chief."),
        ({"goal": "protect", "who": "Envoy"}, "Protect Envoy."),
        ({"goal": "hold", "from": [4, 2]}, "Hold the marked ground for 1 round."),
        ({"goal": "hold", "from": [4, 2], "rounds": 3, "place": "the ford"}, "Hold the ford for 3 rounds."),
        ({"goal": "escape", "edge": "North", "figures": 3}, "Get 3 figures off the north edge."),
        ({"goal": "escape", "edge": "east", "who": "Envoy"}, "Get Envoy off the east edge."),
        ({"goal": "last", "rounds": 100}, "Hold out for 100 rounds."),
    ],
)
def test_a_goal_is_put_in_words(goal, words):
    assert [each.description for each in setting(goal).forces[0].goals] == [words]


def test_a_place_may_be_given_by_any_two_corners():
    read = setting({"goal": "hold", "from": [5, 2], "to": [4, 4]})
    assert read.forces[0].goals[0].squares(read.layout) == [(4, 2), (4, 3), (5, 2), (5, 3)]


@pytest.mark.parametrize(
    ("goal", "key", "fault"),
    [
        ({"goal": "slai"}, "goal", 'Did you mean "slay"?'),
        ({"goal": "slay"}, "who", "needs this"),
        ({"goal": "slay", "who": "Cheif"}, "who", 'Did you mean "Chief"?'),
        ({"goal": "slay", "who": "Envoy"}, "who", "Name a foe"),
        ({"goal": "protect", "who": "Chief"}, "who", "is a foe"),
        ({"goal": "rout", "rounds": 2}, "rounds", "no use for this"),
        ({"goal": "hold", "from": [1, 4], "to": [3, 4]}, "from", "only rock"),
        ({"goal": "hold", "from": [1, 1], "to": [30, 1]}, "from", "[30, 1]"),
        ({"goal": "escape", "edge": "up", "figures": 1}, "edge", "north, east, south, west"),
        ({"goal": "escape", "edge": "south", "figures": 1}, "edge", "all rock"),
        ({"goal": "escape", "edge": "west", "figures": 1}, "edge", "or wall"),
        ({"goal": "escape", "edge": "north"}, "figures", "needs this"),
        ({"goal": "escape", "edge": "north", "figures": 5}, "figures", "only 4 figures"),
        ({"goal": "escape", "edge": "north", "figures": 2, "who": "Envoy"}, "figures", "one or the other"),
        ({"goal": "last", "rounds": 101}, "rounds", "raise max_rounds"),
    ],
)
def test_a_faulty_goal_is_reported_in_its_place(goal, key, fault):
    with pytest.raises(BadInput) as raised:
        setting({"goal": "rout"}, goal, walls=[[[0, 0], [0, 4]]])
    (problem,) = raised.value.problems
    assert f'side 1 "Blue", goal 2, {key}' in str(problem)
    assert fault in str(problem)


def test_a_reinforcement_may_share_a_square_but_not_come_after_the_end():
    force = setting(envoy={"arrives": 4}).forces[0]
    assert [each.arrives for each in force.recruits] == [4, None, None, None]
    late = [man("A", [1, 1]), man("B", [1, 1], arrives=2)]
    assert scenario([{"name": "Blue", "figures": late}]).figures == 2
    with pytest.raises(BadInput, match="raise max_rounds"):
        setting(envoy={"arrives": 4}, max_rounds=3)


@pytest.mark.parametrize("keys", [{"envoy": {"arrives": 2}}, {}])
def test_a_warband_leaves_reinforcements_and_named_figures_in_the_battle(keys):
    goals = [{"goal": "escape", "edge": "north", "figures": 4}]
    goals += [] if keys else [{"goal": "protect", "who": "Envoy"}]
    force = with_warband(setting(*goals, **keys), "Blue", PAIR).forces[0]
    assert [each.profile.unit for each in force.recruits] == ["fighter", "cleric", "bandit"]
    assert [each.name == "Envoy" for each in force.recruits] == [False, False, True]
    assert len({each.at for each in force.starters}) == len(force.starters) == 3 - len(keys)
    assert force.goals[0].figures == 3
