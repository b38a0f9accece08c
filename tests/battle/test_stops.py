"""When a player is asked, which orders stand, and taking them back."""

import pytest

from game.battle.orders import (
    Answer,
    Delegate,
    Fallback,
    Forfeit,
    Halt,
    Refused,
    Reply,
    ReplyDuration,
    SetFallback,
    Verb,
)
from tests.battle.restoring import through_json
from tests.support import Game, cast, charge, mage, man, move, rolls, shoot, strike

A, Z = man("A", (5, 5), "long sword", "dagger"), man("Z", (6, 5))
DECLARE = [("Blue", "declare"), ("Red", "declare")]


def act_of(game, name):
    act = game.battle.plan(game[name]).act
    return act and (act.verb, *act.targets)


def test_a_round_of_plain_melee_stops_only_to_declare():
    game = Game([A], [Z]).give(strike("A", "Z"), strike("Z", "A"))
    for round in (2, 3):
        assert game.go_on().asked == DECLARE and game.battle.clock.round == round
    assert len(game.log("attack")) == 4


@pytest.mark.parametrize("orders", [[], [strike("A", "Z"), move("A", 5, 6)], [shoot("A", "Z")]])
def test_a_side_that_is_doing_anything_else_is_asked_to_plan_once_the_scores_are_known(orders):
    game = Game([A], [Z]).give(strike("Z", "A"), *orders).go_on()
    assert game.asked == [("Blue", "plan")] and game.log("initiative") and not game.log("move")


def test_a_figure_handed_to_the_ai_fights_and_causes_no_stop():
    game = Game([man("A", (0, 5))], [Z]).give(Delegate("A"), Delegate("Z")).go_on()
    assert game.asked == DECLARE and game.log("attack")


def test_a_shot_and_a_long_move_stand_but_a_spell_does_not():
    blue = [man("A", (0, 5), "sling"), man("B", (0, 0), move=2), mage("M", (0, 9), "shield", "shield")]
    game = Game(blue, [Z]).play(shoot("A", "Z"), move("B", 16, 0), cast("M", "shield"))
    assert (act_of(game, "A"), act_of(game, "M")) == ((Verb.SHOOT, "Z"), None)
    assert game.play()["B"].at == (16, 0)


def test_a_charge_stands_as_a_blow_and_its_victim_fights_back():
    game = Game([man("A", (0, 5))], [Z]).play(charge("A", "Z"))
    assert (act_of(game, "A"), act_of(game, "Z")) == ((Verb.STRIKE, "Z"), (Verb.STRIKE, "A"))


def test_a_weapon_is_not_thrown_again_unbidden():
    game = Game([man("A", (0, 5), "spear", "spear")], [Z]).play(shoot("A", "Z"))
    assert len(game.play().log("attack")) == 1


def test_orders_taken_back_before_the_roll_leave_no_trace():
    game, untouched = Game([man("A", (0, 5))], [Z]), Game([man("A", (0, 5))], [Z])
    game.give(charge("A", "Z"), Forfeit("A"), move("A", 0, 0), Halt("A"))
    assert game.battle.snapshot() == untouched.battle.snapshot()


def test_a_change_taken_back_before_the_segment_is_played_costs_nothing():
    game = Game([A], [Z], {"A": rolls(2)}).give(strike("A", "Z")).before(5)
    game.play(strike("A", "Z", using="dagger"), strike("A", "Z", using="long sword"))
    assert game.when("attack") == [5]


def test_a_refused_order_changes_nothing():
    game = Game([A], [Z]).give(strike("A", "Z"))
    before = game.battle.snapshot()
    for order in (charge("A", "Z"), strike("A", "A"), strike("A", "Nobody"), strike("Nobody", "Z")):
        with pytest.raises(Refused):
            game.give(order)
    assert game.battle.snapshot() == before


def target_falls(*orders):
    dice = {"A": rolls(6), "B": rolls(1, hit=20)}
    game = Game([A, man("B", (7, 5))], [Z | {"hp": 1}, man("Y", (5, 6))], dice)
    return game.give(strike("A", "Z"), strike("B", "Z"), strike("Y", "A"), strike("Z", "A"), *orders).go_on()


def test_a_player_is_asked_when_a_target_is_gone_and_by_default_takes_the_nearest():
    game = target_falls()
    assert game.asked == [("Blue", "gone")] and game.battle.clock.segment == 5
    assert game.go_on().asked == DECLARE and game.when("attack", "A", target="Y") == [9]


@pytest.mark.parametrize(("fallback", "blows"), [(Fallback.NEAREST, 1), (Fallback.HOLD, 0)])
def test_a_standing_answer_about_lost_targets_saves_the_stop(fallback, blows):
    game = target_falls(SetFallback("A", fallback))
    assert game.asked == DECLARE and len(game.log("attack", "A")) == blows


def bolts(*orders):
    return Game([A], [Z], {"A": rolls(6)}).give(strike("A", "Z"), move("Z", 8, 5), *orders).go_on().go_on()


@pytest.mark.parametrize(
    ("reply", "first"), [(Reply.STRIKE, ["attack"]), (Reply.FOLLOW, ["follow"]), (Reply.DECLINE, [])]
)
def test_a_player_is_asked_whether_to_strike_or_follow_unless_there_is_a_standing_answer(reply, first):
    asked = bolts()
    assert asked.asked == [("Blue", "leaving")] and asked["Z"].at == (7, 5)
    standing = bolts(Answer("A", reply, ReplyDuration.ALWAYS))
    for game in (asked.give(Answer("A", reply)).go_on(), standing):
        assert game.asked == DECLARE
        assert [each.name for each in game.battle.events if each.name in ("attack", "follow")][:1] == first


def test_an_answer_for_the_round_ends_with_it():
    game = bolts(Answer("A", Reply.FOLLOW, ReplyDuration.ROUND))
    assert game.give(move("Z", 20, 5)).go_on().go_on().asked == [("Blue", "leaving")]


def test_no_other_order_is_taken_in_the_middle_of_a_move():
    assert "must wait" in bolts().view().refusal(move("A", 0, 0))


def test_a_battle_saved_in_the_middle_of_a_move_goes_on_the_same():
    battle = (game := bolts()).battle
    restored, logged = game.match.resume(through_json(battle.snapshot())), len(battle.events)
    for each in (battle, restored):
        each.give(Answer("A", Reply.FOLLOW))
        each.advance()
    assert restored.events == battle.events[logged:] and restored.snapshot() == battle.snapshot()
