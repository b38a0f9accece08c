"""Attacks of opportunity, and moving in answer instead."""

import pytest

from game.battle.orders import Answer, Go, Reply, ReplyDuration
from game.board.geometry import Arc, arc
from tests.support import Game, cast, charge, fighter, mage, man, move, rolls, shoot, strike

A, Z = man("A", (10, 5)), man("Z", (11, 5))
AWAY = move("A", 2, 5)


def openings(game):
    return [(each.who, each.segment) for each in game.log("attack", kind="opportunity")]


def test_leaving_melee_range_provokes_at_plus_4_which_stands_in_for_flank_and_rear():
    game = Game([A | {"ac": 8, "shield": True, "dex": 15}, man("B", (12, 5))], [Z]).play(AWAY)
    assert [(each.kind, each.needed) for each in game.log("attack")] == [("opportunity", 21 - 6 - 4)]


def test_moving_within_range_does_not_provoke():
    assert not openings(Game([A], [Z]).play(move("A", 9, 5)))


def test_an_opening_is_judged_at_the_square_being_left():
    game = Game([A | {"hp": 1}], [Z], {"Z": rolls(hit=20)}).play(AWAY)
    assert game["A"].at == (9, 5) and game.log("down")


@pytest.mark.parametrize("blow", [strike("Z", "A"), strike("Z")])
def test_moving_off_in_the_segment_of_a_foes_blow_provokes(blow):
    game = Game([A], [Z], {"Z": rolls(1)}).give(blow).before(4).play(move("A", 9, 5))
    assert openings(game) == [("Z", 4)] and len(game.log("attack")) == 1


def test_an_opening_takes_the_place_of_the_foes_attack():
    game = Game([A, man("B", (12, 5))], [Z]).play(AWAY, strike("Z", "B"))
    assert [each.target for each in game.log("attack", "Z")] == ["A"]


def test_a_foe_that_has_acted_has_no_opening():
    assert not openings(Game([A], [Z], {"Z": rolls(1)}).give(strike("Z", "A")).before(5).play(AWAY))


def test_an_opening_uses_up_one_blow_and_the_rest_stay_due():
    game = Game([A, man("B", (12, 5))], [fighter("Z", (11, 5), 3)], {"Z": rolls(2)})
    assert game.play(AWAY, strike("Z", "B")).when("attack", "Z") == [1, 5, 5]


def takers(facing, at):
    """A steps out of the range of two foes at once."""
    red = [man("Y", (12, 5)), man("Z", at)]
    games = (Game([A | {"facing": facing}], red, seed=seed).play(AWAY) for seed in range(12))
    return {tuple(who for who, _ in openings(game)) for game in games}


def test_one_foe_makes_it_the_one_behind_or_else_one_at_random():
    assert takers("west", (12, 7)) == {("Y",)}
    assert takers("east", (12, 7)) == {("Y",), ("Z",)}


def test_a_loaded_missile_weapon_may_make_it_and_the_shot_does_not_stray():
    game = Game([A], [man("Z", (11, 5), "light crossbow"), man("Y", (10, 7), move=0)], {"Z": rolls(hit=1)})
    game.play(AWAY, Answer("Y", Reply.DECLINE, ReplyDuration.ROUND))
    assert [(each.who, each.kind, each.shot) for each in game.log("attack")] == [("Z", "opportunity", True)]


def test_an_unloaded_one_may_not():
    game = Game([A], [man("Z", (12, 5), "light crossbow")], {"Z": rolls(6)}).play(shoot("Z", "A"))
    assert not openings(game.play(AWAY))


def test_running_or_charging_past_foes_provokes_once_a_segment():
    red = [man("X", (1, 7)), man("Y", (2, 3)), man("Z", (15, 5))]
    for order in (move("A", 14, 5), charge("A", "Z")):
        assert openings(Game([man("A", (0, 5), move=15)], red).play(order)) == [("X", 1)]


def test_a_caster_makes_none_unless_told_to():
    def caster(*orders):
        return Game([A], [mage("Z", (11, 5), "shield")]).play(AWAY, cast("Z", "shield"), *orders)

    untold, logged = caster(), caster(Answer("Z", Reply.STRIKE, ReplyDuration.ROUND))
    assert not openings(untold) and untold.log("cast")
    assert openings(logged) and not logged.log("cast")


def test_circling_to_the_rear_provokes_but_going_to_the_flank_does_not():
    assert openings(Game([A], [Z]).play(move("A", 12, 5))) == [("Z", 1)]
    assert not openings(Game([A], [Z]).play(move("A", 12, 4)))


@pytest.mark.parametrize(("rate", "side"), [(9, Arc.REAR), (12, Arc.FRONT), (15, Arc.FRONT)])
def test_a_circler_gets_behind_one_who_turns_with_it_only_by_being_faster(rate, side):
    game = Game([A], [Z | {"move": rate}]).play(
        move("A", 12, 5), Answer("Z", Reply.FOLLOW, ReplyDuration.ROUND)
    )
    assert arc(game["Z"].position.facing, game["Z"].bearing_to(game["A"])) is side and not game.log("attack")


def test_a_foe_may_follow_in_that_same_segment_and_keeps_its_action():
    game = Game([A], [Z], {"Z": rolls(3)}).play(
        AWAY, strike("Z", "A"), Answer("Z", Reply.FOLLOW, ReplyDuration.ROUND)
    )
    assert game.when("move", "Z")[0] == 1 and game["Z"].at == (3, 5)
    assert [(each.kind, each.segment) for each in game.log("attack")] == [("melee", 6)]


def test_a_wary_mover_stops_to_fight_whatever_the_foe_means_to_do():
    for reply in (Reply.STRIKE, Reply.DECLINE):
        game = Game([man("A", (0, 5))], [man("Z", (5, 7))])
        game.play(Go("A", (20, 5), wary=True), Answer("Z", reply, ReplyDuration.ROUND))
        assert game["A"].at == (7, 5) and not openings(game)
