"""Who is surprised, for how long, and what the others may do meanwhile."""

from dataclasses import replace

import pytest

from game.battle.dice import Dice
from game.content.scenario.script import Script
from game.match.setup import Match
from tests.support import Game, cast, fighter, logged, mage, man, move, rolls, scenario, shoot, strike

A, Z = man("A", (5, 5)), man("Z", (6, 5))


def ambush(blue, red, blue_die=6, red_die=2, **dice):
    dice |= {"Blue": rolls(surprise=blue_die), "Red": rolls(surprise=red_die)}
    return Game(blue, red, dice, surprise=True)


def test_there_is_no_surprise_unless_the_scenario_allows_it():
    assert not Game([A], [Z]).log("surprise")


@pytest.mark.parametrize(
    ("blue", "red", "segments"),
    [(3, 6, [0, 0]), (1, 3, [1, 0]), (6, 2, [0, 2]), (1, 2, [0, 1]), (2, 2, [0, 0])],
)
def test_a_1_or_2_surprises_for_that_long_and_only_the_difference_counts(blue, red, segments):
    assert [each.segments for each in ambush([A], [Z], blue, red).log("surprise")] == segments


@pytest.mark.parametrize(("alert_on", "die", "segments"), [(2, 3, 2), (2, 4, 0), (1, 3, 0), (1, 2, 2)])
def test_a_side_uses_its_best_members_chances_and_two_segments_is_the_most(alert_on, die, segments):
    sides = [
        {"name": "Blue", "figures": [A, man("B", (0, 0))]},
        {"name": "Red", "figures": [Z, man("Y", (9, 9))]},
    ]
    battle = Match(scenario(sides, surprise=True)).start()
    battle.dice = Dice(0, Script("test", (), {("Blue", "surprise"): (6,), ("Red", "surprise"): (die,)}))
    for name, knack in (("B", {"surprises_on": 3}), ("Y", {"surprised_on": alert_on})):
        battle.figure(name).profile = replace(battle.figure(name).profile, **knack)
    battle.step()
    assert logged(battle, "surprise", "Red")[0].segments == segments


@pytest.mark.parametrize(("dex", "segments"), [(3, 5), (5, 3), (6, 2), (16, 1), (18, 0)])
def test_dexterity_lengthens_or_shortens_a_figures_own_surprise(dex, segments):
    game = ambush([A | {"dex": 3}], [Z | {"dex": dex}])
    assert (game["A"].surprised_segments, game["Z"].surprised_segments) == (0, segments)


def test_each_segment_of_surprise_gives_a_full_rounds_blows_and_the_surprised_do_nothing():
    game = ambush([fighter("A", (5, 5), 2)], [Z])
    assert game.asked == [("Blue", "declare")] and "surprised" in game.view("Red").refusal(strike("Z", "A"))
    game.play(strike("A", "Z")).play()
    assert [(each.who, each.round, each.segment) for each in game.log("attack")] == [
        ("A", 0, segment) for segment in (1, 1, 2, 2)
    ]


def test_a_segment_of_surprise_is_for_moving_or_for_acting():
    game = ambush([man("A", (1, 5))], [Z]).play(strike("A", "Z"), move("A", 5, 5)).play()
    assert (game.when("move"), game.when("attack")) == ([1], [2])


def test_a_shooter_shoots_in_each_segment_of_surprise():
    assert ambush([man("A", (0, 5), "sling")], [Z]).play(shoot("A", "Z")).play().when("attack") == [1, 2]


def test_the_surprised_take_no_openings():
    assert not ambush([A], [Z]).play(move("A", 0, 5)).log("attack")


def test_casting_in_the_surprise_counts_toward_the_spell():
    game = (
        ambush([mage("M", (15, 5), "fireball")], [Z], M=rolls(4))
        .play(cast("M", "fireball", "Z"))
        .play()
        .play()
    )
    assert [(each.round, each.segment) for each in game.log("cast")] == [(1, 4 + 3 - 2)]
