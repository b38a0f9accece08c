from dataclasses import replace
from random import Random

import pytest

from game.battle.components import STANDING, Phase
from game.battle.orders import Refused
from game.content.scenario.character_form import Character
from game.match import referee
from tests.battle import random_battles
from tests.battle.restoring import through_json
from tests.rules.magic.helpers import after
from tests.support import Game, cast, mage, man, rolls, strike, unit


@pytest.mark.parametrize("seed", range(24))
def test_rulings_at_any_stop_leave_a_sound_battle_that_can_be_saved_and_played_out(seed):
    rng, match = Random(seed), replace(random_battles.random_match(seed), referee=True)
    battle = match.start()
    for _ in range(60):
        random_battles.take_a_turn(battle)
        if battle.over:
            break
        if battle.decisions and rng.random() < 0.6:
            random_battles.rule_at_random(rng, match, battle)
        standing = [f for f in battle.figures if f.status.fate in STANDING]
        squares = [square for figure in standing for square in figure.squares]
        assert sorted(squares) == sorted(battle.occupied)
        assert not any(map(battle.board.solid, squares))
    copy, since = match.resume(through_json(battle.snapshot())), len(battle.events)
    assert random_battles.log_of(random_battles.play_out(battle), since) == random_battles.log_of(
        random_battles.play_out(copy)
    )


def test_felling_the_last_of_a_side_ends_the_battle():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (9, 1))]).battle
    referee.set_hit_points(battle, "Yew", 0)
    assert battle.over
    assert battle.clock.winners == ("Blue",)


def test_the_fallen_cannot_rise_under_anothers_feet():
    battle = Game([man("Ash", (1, 1))], [man("Yew", (9, 1)), man("Oak", (9, 3))]).battle
    referee.set_hit_points(battle, "Yew", 0)
    referee.move(battle, "Ash", (9, 1))
    with pytest.raises(Refused, match="Ash is in the way"):
        referee.set_hit_points(battle, "Yew", 4)
    assert battle.figure("Yew").health.hp == 0


def three_against_one(dice=None, **keys):
    red = [man("Elm", (9, 1), hero=False), man("Oak", (9, 3), hero=False), man("Yew", (2, 1), hero=False)]
    return Game([man("Ash", (1, 1))], red, dice, **keys)


def test_one_who_is_raised_in_a_later_round_rolls_a_new_die_and_has_its_blow():
    game = three_against_one({"Yew": rolls(1, 6)}).give(strike("Yew", "Ash")).before(10)
    referee.set_hit_points(game.battle, "Yew", 0)
    game.play()
    referee.set_hit_points(game.battle, "Yew", 50)
    game.play(strike("Yew", "Ash"))
    assert [each.roll for each in game.log("initiative", "Yew")] == [1, 6]
    assert [each.round for each in game.log("attack", "Yew")] == [1, 2]


def test_one_who_is_raised_before_its_turn_has_all_its_attacks():
    game = three_against_one(rules="balanced")
    battle, yew = game.battle, game["Yew"]
    game.until(lambda clock: "Yew" in clock.played)
    referee.set_hit_points(battle, "Yew", 0)
    game.until(lambda clock: (clock.round, clock.phase) == (2, Phase.PLAN))
    referee.set_hit_points(battle, "Yew", 1)
    assert yew.turn_budget.attacks == battle.rules.build_numbers(yew).attacks
    assert not yew.status.spent


def test_a_loss_after_a_raising_shakes_a_side_again():
    game = three_against_one({"Red": rolls(morale=[1, 1])})
    for name in ("Elm", "Oak"):
        referee.set_hit_points(game.battle, name, 0)
    game.play()
    referee.set_hit_points(game.battle, "Elm", 5)
    referee.set_hit_points(game.battle, "Yew", 0)
    assert [each.round for each in game.play().log("morale", "Red")] == [1, 2]


def webbed():
    blue = [mage("B", (8, 7), "burning hands")]
    return after("web", "Z", red=[man("Z", (10, 5))], blue=blue, dice={"Z": rolls(save=1)})


def test_one_who_fell_in_a_web_that_has_since_burned_rises_free_of_it():
    game = webbed()
    referee.set_hit_points(game.battle, "Z", 0)
    assert game.play(cast("B", "burning hands", to=(9, 7))).log("zone gone")
    referee.set_hit_points(game.battle, "Z", 5)
    assert game["Z"].able


def test_one_who_is_lifted_out_of_a_web_is_free_at_once():
    game = webbed()
    assert not game["Z"].able
    referee.move(game.battle, "Z", (20, 1))
    assert game["Z"].able


def test_a_troll_that_the_referee_wounds_waits_three_rounds_to_heal():
    game = Game([man("Ash", (1, 1))], [unit("troll", "T", (20, 1), hp=30)])
    referee.set_hit_points(game.battle, "T", 10)
    assert [game.play()["T"].health.hp for _ in range(4)] == [10, 10, 10, 13]


def test_a_newcomer_faces_the_nearest_foe_where_it_now_stands():
    game = Game([man("Ash", (1, 1))], [man("Yew", (9, 5))])
    referee.move(game.battle, "Ash", (20, 1))
    orc = game[referee.add(game.match, game.battle, "Red", Character(unit="orc"), (10, 1))]
    assert orc.position.facing == orc.bearing_to(game["Ash"])


def test_under_fog_a_side_loses_at_once_what_only_a_felled_scout_could_see():
    blue, wall = [man("Ash", (1, 1)), man("Scout", (9, 1))], [[(5, 0), (5, 12)]]
    game = Game(blue, [man("Yew", (20, 1))], walls=wall, options={"fog": True})
    known = game.battle.known_to(game["Ash"])
    assert known.has_figure("Yew")
    referee.set_hit_points(game.battle, "Scout", 0)
    assert not known.has_figure("Yew")
