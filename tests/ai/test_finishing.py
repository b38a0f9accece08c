"""The AI finishes the fights that can be finished."""

from dataclasses import replace

import pytest

from game.battle.orders import Delegate
from game.match.library import RULE_SETS, load
from game.match.setup import Match
from tests.ai import dungeons
from tests.support import IN_SEGMENTS, SAMPLES, door, field, fighter, logged, mage, man, move, scenario, unit
from tests.sweeps import seeds

LEVELS = ("instinct", "veteran", "warlord")
CORRIDOR = ["#" * 12, "#" + "." * 10 + "#", "#" * 12]
SHADE = {"units": {"shade": dungeons.SHADE}}


def fault(name, rules):
    return load(str(SAMPLES / "faults" / f"{name}.toml"), rules)


def sides(blue, red, *allies):
    forces = [{"name": "Blue", "team": "Blue", "figures": blue}, {"name": "Red", "figures": red}]
    return forces + [{"name": "Green", "team": "Blue", "figures": each} for each in allies]


def fought(setting, level="instinct", seed=0, rounds=None, **options):
    battle = Match(setting, seed, {force.name: level for force in setting.forces}, options).start()
    battle.advance(rounds)
    return battle


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_party_goes_in_with_spells_after_a_foe_that_its_weapons_cannot_hurt(rules, level):
    battle = fought(fault("lair-wight", rules), level)
    assert battle.clock.winners == ("Party",) and battle.clock.round < 15
    assert logged(battle, "door")[0].who != "Wight 1"


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_an_archer_goes_in_with_a_silver_missile(rules):
    slinger = man("A", (1, 1), "long sword", "silver sling")
    wight = unit("wight", "W", (10, 1), lair=True)
    battle = fought(scenario(sides([slinger], [wight]), CORRIDOR, doors=[door((6, 1), (6, 2))], rules=rules))
    assert logged(battle, "door")[0].who == "A" and battle.clock.winners


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_archer_who_cannot_reach_its_foe_finds_a_place_to_shoot_from(rules):
    rows = field(10, 5, T=[(5, y) for y in range(5)])
    battle = fought(
        scenario(sides([man("A", (1, 2), "long bow")], [man("X", (8, 2), hp=1)]), rows, rules=rules)
    )
    assert battle.clock.winners == ("Blue",)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_ally_who_stands_at_the_only_door_does_not_bar_it(rules, level):
    battle = fought(fault("ally-in-doorway", rules), level)
    assert battle.clock.winners and logged(battle, "door")[0].round <= 2


@pytest.mark.parametrize("level", ("instinct", "veteran"))
@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_one_that_cannot_hurt_the_foe_makes_way_in_a_corridor(rules, level):
    blue = [unit("shade", "Plug", (5, 1)), fighter("A", (4, 1), 5, "long sword +1")]
    battle = fought(
        scenario(sides(blue, [unit("shade", "X", (6, 1))]), CORRIDOR, rules=rules, **SHADE), level
    )
    assert battle.clock.winners == ("Blue",) and battle.clock.round < 15


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_prisoner_in_a_corridor_does_not_keep_two_foes_apart(rules):
    forces = sides([man("A", (4, 1), hp=5, advantage="charge")], [man("X", (6, 1), hp=5)], [man("P", (5, 1))])
    battle = Match(scenario(forces, CORRIDOR, rules=rules)).with_ai_only().start()
    battle.concede("Green")
    battle.advance()
    assert battle.clock.winners


@pytest.mark.parametrize("fog", (False, True))
@pytest.mark.parametrize("level", ("instinct", "veteran"))
def test_where_orders_bind_it_chooses_a_foe_that_it_can_reach(level, fog):
    """The nearest foe is hemmed in by a friend whom it cannot hurt. The other is round the loop."""
    rows = ["############", "#..........#", "#.##########", "#..........#", "############"]
    blue = [unit("shade", "Plug", (9, 1), move=0), fighter("A", (8, 1), 5, "long sword +1")]
    red = [unit("shade", "X", (10, 1), move=0), man("Y", (10, 3), hp=1, move=0)]
    setting = scenario(sides(blue, red), rows, rules="classic", **SHADE)
    battle = fought(setting, level, rounds=15, fog=fog)
    assert logged(battle, "down", "Y")


def test_where_the_sides_take_turns_nobody_paces_between_two_ways_round():
    battle = dungeons.play(124, "balanced", False, max_rounds=16)
    ends = [each.to for each in logged(battle, "move", "Bandit 3")]
    assert max(map(ends.count, ends)) <= 2


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_lair_that_nobody_could_attack_is_left(rules):
    setting = scenario(
        sides([man("A", (1, 1), hp=4)], [unit("wight", "W", (10, 1), lair=True)]),
        CORRIDOR, doors=[door((6, 1), (6, 2))], rules=rules,
    )  # fmt: skip
    battle = fought(setting)
    assert battle.clock.winners == ("Red",) and logged(battle, "door", "W")[0].round == 2


@pytest.mark.parametrize("control, gives_up", [("instinct", True), ("human", False)])
def test_the_ai_gives_up_a_fight_that_it_can_only_lose(control, gives_up):
    setting = scenario(sides([man("A", (4, 1), hp=500)], [unit("shade", "X", (5, 1))]), CORRIDOR, **SHADE)
    battle = Match(setting, controls={"Blue": control, "Red": "instinct"}).start()
    while not battle.over and battle.clock.round < 15:
        battle.ready("Blue")
        battle.step()
    assert [(each.who, each.round) for each in logged(battle, "concede")] == [("Blue", 11)] * gives_up


@pytest.mark.parametrize(
    ("shade", "third"),
    [(unit("shade", "X", (9, 1), move=0), False), (unit("shade", "X", (5, 1)), True)],
    ids=["it cannot move", "there is a third team"],
)
def test_it_does_not_give_up_to_a_foe_that_may_not_finish_it(shade, third):
    rows = [*CORRIDOR[:2], "#" * 12, "#.#" + "." * 8 + "#", "#" * 12]
    forces = sides([man("A", (4, 1), hp=500)], [shade])
    forces += [{"name": "Gold", "figures": [man("G", (5, 3))]}] * third
    battle = Match(scenario(forces, rows, **SHADE), controls={"Blue": "instinct"}).start()
    battle.advance(15)
    assert not logged(battle, "concede")


def test_those_who_wait_in_a_lair_do_not_give_up_to_a_player_who_stays_away():
    rows = [*CORRIDOR[:2], "#" * 12, "#.##########", "#" * 12]
    blue, red = [man("A", (1, 1), hp=1), unit("shade", "X", (1, 3))], [man("Y", (9, 1), lair=True)]
    setting = scenario(sides(blue, red), rows, doors=[door((5, 1), (5, 2))], **SHADE)
    battle = Match(setting, controls={"Blue": "human", "Red": "instinct"}).start()
    while not battle.over and battle.clock.round < 15:
        battle.ready("Blue")
        battle.step()
    assert not battle.over


def test_it_does_not_give_up_while_it_has_a_spell_or_a_friend_to_come():
    late = mage("M", (1, 1), "magic missile", arrives=14)
    blue, red = [man("A", (4, 1), hp=500), late], [unit("shade", "X", (5, 1), hp=1)]
    assert fought(scenario(sides(blue, red), CORRIDOR, **SHADE)).clock.winners == ("Blue",)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_cleric_does_not_turn_for_ever_one_that_has_nowhere_to_run(rules):
    cleric = unit("cleric", "C", (2, 1), level=8, hp=300, ac=-5, spells=[])
    assert fought(
        scenario(sides([cleric], [unit("wight", "W", (9, 1))]), CORRIDOR, rules=rules)
    ).clock.winners


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_figure_that_the_referee_borrows_for_a_round_still_waits_in_its_lair(rules):
    setting = fault("lair-lost", rules)
    battle = Match(setting, controls={"Party": "human"}, referee=True).start()
    priest = battle.figure("Priest")
    battle.give(Delegate("Brown bear 1"))
    while battle.clock.round < 5 and not battle.over:
        battle.give(Delegate("Priest", on=battle.clock.round > 1))
        for side in battle.sides:
            battle.ready(side)
        battle.step()
    assert battle.clock.round == 5
    assert priest.at == (27, 2) and priest.in_lair and battle.figure("Brown bear 1").in_lair


@pytest.mark.parametrize("rules", RULE_SETS)
def test_one_that_its_player_walks_out_of_a_lair_waits_no_longer(rules):
    forces = sides([man("A", (1, 1), lair=True)], [man("X", (10, 1), lair=True)])
    setting = scenario(forces, CORRIDOR, doors=[door((6, 1), (6, 2))], rules=rules)
    battle = Match(setting, controls={"Blue": "human", "Red": "instinct"}).start()
    battle.advance()
    battle.give(move("A", 2, 1))
    battle.ready("Blue")
    battle.advance()
    assert not battle.figure("A").in_lair and battle.figure("X").in_lair


def test_a_lair_waits_for_a_player_however_long_it_takes():
    forces = sides([man("A", (1, 1))], [man("X", (10, 1), lair=True)])
    setting = replace(scenario(forces, CORRIDOR, doors=[door((6, 1), (6, 2))]), max_rounds=30)
    battle = Match(setting, controls={"Blue": "human", "Red": "instinct"}).start()
    while not battle.over:
        battle.ready("Blue")
        battle.step()
    assert battle.clock.round == 30 and not logged(battle, "move")


# The first six, and those that were once left undecided.
@pytest.mark.parametrize("seed", [*seeds(1, 6), 8, 19, 38, 45, 58, 177, 595, 624, 2279, 3486])
def test_a_sample_of_the_benchmarks_dungeons_is_fought_to_an_end(seed):
    for rules in RULE_SETS:
        for fog in (False, True):
            assert dungeons.verdict(dungeons.play(seed, rules, fog)) in (dungeons.WON, dungeons.BOTH_FELL), (
                rules,
                fog,
            )


@pytest.mark.parametrize("seed", [40, 77])
def test_a_dungeon_in_which_nobody_can_hurt_anybody_ends_early(seed):
    for fog in (False, True):
        battle = dungeons.play(seed, "classic", fog)
        assert dungeons.verdict(battle) == dungeons.HARMLESS and battle.clock.round < 20
