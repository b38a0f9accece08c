"""When nerve is checked, what failing does, and how a battle ends."""

import pytest

from game.battle.components import Fate, Nerve
from game.battle.orders import Act, Go, Verb
from game.rules import mutations
from tests.support import Game, cast, mage, man, move, rolls, strike, unit

A = man("A", (0, 5))
ROOM = {"walls": [[(0, 0), (30, 0), (30, 12), (0, 12), (0, 0)]]}


def band(number, kind="bandit", **keys):
    return [unit(kind, f"R{i}", (15, i + 2), hero=False, hp=8, **keys) for i in range(number)]


def game_of(red, *faces, blue=(A,), **keys):
    """Red has drawn blood, so that only the shock itself is added to its rolls."""
    game = Game(list(blue), red, {name: rolls(morale=list(faces)) for name in ("Red", "R0")}, **keys)
    game.battle.sides["Red"].drew_blood = game.battle.sides["Red"].bled = True
    return game


def lose(game, *names):
    for name in names:
        mutations.retire(game.battle, game[name], Fate.DOWN)
    return game.play()


def checks(game):
    return [(each.round, sum(number for _, number in each.modifiers)) for each in game.log("morale")]


def test_a_side_checks_when_its_losses_pass_half_and_with_each_later_loss():
    game = game_of(band(6), 1, 1)
    for names in (["R0", "R1", "R2"], ["R3"], [], ["R4"]):
        lose(game, *names)
    assert checks(game) == [(2, 15), (4, 15)]


def test_a_side_checks_when_its_leader_goes_down():
    assert checks(lose(game_of([*band(4), man("L", (20, 5), leader=True)], 1), "L")) == [(1, 30)]


def test_a_leader_who_is_only_asleep_is_a_lesser_shock():
    game = game_of([*band(4), man("L", (5, 5), leader=True)], 1, blue=[mage("M", (0, 5), "sleep")])
    assert checks(game.play(cast("M", "sleep", "L"))) == [(1, 10)]


def test_a_lone_figure_checks_once_it_has_lost_half_its_hit_points():
    game = game_of(band(1), 1)
    for hp in (5, 4, 3):
        game["R0"].health.hp = hp
        game.play()
    assert checks(game) == [(2, 15)]


@pytest.mark.parametrize("red", [band(3, "skeleton"), [each | {"hero": True} for each in band(3)]])
def test_heroes_and_the_mindless_never_check(red):
    assert not checks(lose(game_of(red), "R0", "R1"))


@pytest.mark.parametrize(
    ("others", "score"),
    [
        ([], 50),
        ([unit("ogre", "O", (20, 5))], 66),
        ([unit("ogre", "O", (20, 5)), man("L", (20, 6), level=2, leader=True)], 55),
    ],
)
def test_the_score_comes_from_the_leaders_hit_dice_or_else_the_best_figures(others, score):
    game = lose(game_of([*band(6), *others], 1), *(f"R{i}" for i in range(5)))
    assert game.log("morale")[0].score == score


@pytest.mark.parametrize(
    ("roll", "result"),
    [(35, "hold"), (36, "fall back"), (50, "fall back"), (51, "flee"), (85, "flee"), (86, "surrender")],
)
def test_the_margin_of_failure_gives_the_result(roll, result):
    assert lose(game_of(band(3), roll), "R0", "R1").log("morale")[0].result == result


def test_losses_all_one_way_and_odds_of_three_to_one_make_it_worse():
    game = game_of(band(3), 1, blue=[A, man("B", (0, 6)), man("C", (0, 7))])
    game.battle.sides["Red"].drew_blood = False
    assert checks(lose(game, "R0", "R1")) == [(1, 15 + 10 + 20)]


def test_a_side_that_has_lost_figures_without_a_wound_is_not_unscathed():
    game = game_of(band(3), 1)
    game.battle.sides["Red"].bled = False
    assert checks(lose(game, "R0", "R1")) == [(1, 15)]


def test_falling_back_gives_ground_for_one_round():
    game = lose(game_of(band(3), 36), "R0", "R1")
    assert game.view("Red").refusal(move("R2", 0, 0))
    assert game.play()["R2"].steady and game["R2"].gap_to(game["A"]) >= 70 + 20


def test_those_who_flee_run_off_the_map_and_their_side_loses():
    game = lose(game_of(band(3), 51), "R0", "R1")
    assert game.view("Red").refusal(strike("R2", "A"))
    assert game.play().log("left", "R2") and game.battle.clock.winners == ("Blue",)


def test_a_friend_in_the_only_way_out_is_no_reason_to_surrender():
    rows = ["######", "#.....", "######"]
    red = [unit("bandit", f"R{i}", (i + 2, 1), hero=False, leader=not i, hp=50) for i in range(4)]
    game = lose(game_of(red, 40, blue=[man("A", (1, 1))], rows=rows), "R0").play()
    assert len(game.log("left")) == 3 and not game.log("surrender")


def test_one_that_cannot_get_away_surrenders_and_an_animal_turns_at_bay():
    assert lose(game_of(band(3), 51, **ROOM), "R0", "R1").log("surrender", "R2")
    assert lose(game_of(band(3, "wolf"), 100, **ROOM), "R0", "R1")["R2"].steady


@pytest.mark.parametrize(("roll", "nerve"), [(1, Nerve.STEADY), (60, Nerve.FLEEING)])
def test_a_leader_may_spend_its_action_to_give_the_shaken_a_new_check(roll, nerve):
    game = game_of([*band(4), man("L", (20, 5), leader=True)], 36, roll)
    lose(game, "R0", "R1", "R2").give(Act("L", Verb.RALLY)).before(8)
    assert game["R3"].status.nerve is nerve and game["L"].status.spent


def test_one_who_takes_to_its_heels_in_mid_round_does_not_stop_to_strike():
    red = [*band(4), man("L", (20, 5), leader=True)]
    dice = {"Red": rolls(morale=[36, 51]), "L": rolls(1, 1), "R3": rolls(6, 6)}
    game = Game([man("A", (14, 5), move=30)], [each | {"move": 1} for each in red], dice)
    lose(game, "R0", "R1", "R2").play(Act("L", Verb.RALLY), strike("R3", "A"))
    assert game["R3"].fleeing and not game.log("attack", "R3")


@pytest.mark.parametrize(("marks", "checked"), [({}, 1), ({"hungry": True}, 0), ({"lair": True}, 0)])
def test_animals_check_when_outnumbered_unless_hungry_or_at_home(marks, checked):
    game = game_of(band(1, "wolf", **marks), 1, blue=[A, man("B", (0, 6))])
    assert len(checks(game.play().play())) == checked


def test_an_animal_checks_when_it_is_hurt():
    dice = {"A": rolls(hit=20, damage=1), "R0": rolls(morale=1)}
    game = Game([man("A", (14, 2))], band(2, "wolf"), dice).play(strike("A", "R0"))
    assert [each.who for each in game.log("morale")] == ["R0"]


def test_a_figure_at_0_is_down_and_leaves_its_square_free():
    game = Game([A], [man("Z", (1, 5), hp=3), man("Y", (20, 5))], {"A": rolls(hit=20, damage=3)})
    assert game.play(strike("A", "Z")).play(move("A", 1, 5))["A"].at == (1, 5)


def test_a_side_loses_when_all_its_figures_are_helpless():
    game = Game([mage("M", (0, 5), "sleep")], [man("Z", (9, 5))]).play(cast("M", "sleep", "Z"))
    assert game.battle.clock.winners == ("Blue",)


def test_a_side_loses_by_leaving_the_map_or_conceding():
    assert Game([A], band(1)).play(Go("A", leave=True)).battle.clock.winners == ("Red",)
    game = Game([A], band(1))
    game.battle.concede("Blue")
    assert game.play().battle.clock.winners == ("Red",) and "over" in game.view("Red").refusal(
        move("R0", 1, 1)
    )


def test_allies_win_together():
    others = [{"name": "Green", "team": "Blue", "figures": [man("G", (3, 3))]}]
    assert lose(Game([A], band(1), others=others), "A", "R0").battle.clock.winners == ("Blue", "Green")


def test_a_battle_that_runs_out_of_rounds_is_a_draw():
    game = Game([A], band(1), max_rounds=2).play().play()
    assert [(each.round, each.winner) for each in game.log("end")] == [(2, None)]
