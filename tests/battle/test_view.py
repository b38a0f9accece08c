"""What a side may know."""

import pytest

from game.battle.orders import Answer, Go, Reply, ReplyDuration
from game.battle.ruleset import TrackMark
from game.battle.view import SecretError
from tests.support import Game, cast, charge, mage, man, move, rolls, shoot, strike

BLUE = [man("A", (5, 5)), mage("M", (2, 5), "sleep"), man("B", (2, 8), "sling")]
RED = [man("Y", (6, 5)), man("Z", (6, 6)), mage("X", (12, 5), "sleep", "shield")]


def all_that_blue_can_learn(game):
    view = game.view()
    acts = [strike("A", "Y"), cast("M", "sleep", "X"), shoot("B", "Y"), charge("B", "X")]
    return (
        view.marks(),
        view.events()[0],
        view.decisions,
        [(f.position, f.health, f.gear, f.status) for f in view.figures],
        [view.rules.forecast(view, act, None) for act in acts],
        view.rules.planned_steps(view, move("A", 0, 0)),
    )


def test_two_battles_that_differ_only_in_the_foes_hidden_orders_look_the_same():
    one = Game(BLUE, RED, {"Y": rolls(1), "Z": rolls(5)})
    other = Game(BLUE, RED, {"Y": rolls(5), "Z": rolls(1)})
    one.give(strike("Y", "A"), strike("Z", "A"), cast("X", "sleep", "M"), Go("Y", target="B"))
    other.give(
        strike("Y", "M"), strike("Z"), cast("X", "shield"), Answer("Y", Reply.DECLINE, ReplyDuration.ROUND)
    )
    for _ in ("declaring", "about to roll", "rolled"):
        assert all_that_blue_can_learn(one) == all_that_blue_can_learn(other)
        for game in (one, other):
            game.until(lambda clock: True)


def test_a_side_sees_when_the_enemy_will_act_only_once_the_dice_are_rolled_and_never_who():
    game = Game(BLUE, RED, {"Y": rolls(2), "X": rolls(1)}).give(strike("Y", "A"), cast("X", "shield"))
    assert not game.view().marks() and not game["X"].status.casting
    assert not game.until(lambda clock: True).view().marks()
    assert (
        game.before(1).view().marks() == [TrackMark("Red", 2), TrackMark("Red", 5)]
        and game["X"].status.casting
    )
    assert {each.who for each in game.view().events()[0] if each.name == "initiative"} == {"A", "B", "M"}


def test_an_open_table_shows_everything():
    game = Game(BLUE, RED, {"X": rolls(1)}, options={"open_table": True}).give(cast("X", "shield")).before(1)
    assert [(mark.who, mark.label, mark.segment) for mark in game.view().marks()] == [("X", "Shield", 2)]
    assert game.view().plan(game["X"]).act.using == "shield"


@pytest.mark.parametrize("secret", ["plan", "movement", "standing_orders", "spells"])
def test_a_view_will_not_give_out_a_foes_mind(secret):
    game = Game(BLUE, RED)
    with pytest.raises(SecretError):
        getattr(game.view(), secret)(game["X"])


@pytest.mark.parametrize("who", ["Y", "Nobody"])
def test_a_side_orders_only_its_own(who):
    assert "not yours" in Game(BLUE, RED).view().refusal(move(who, 0, 0))
