"""Shove and Trip."""

from fractions import Fraction

import pytest

from game.battle.orders import Go, Hold, Verb
from game.rules.manoeuvres.shove_and_trip import contest
from tests.support import (
    IN_SEGMENTS,
    Game,
    cast,
    door,
    field,
    fighter,
    mage,
    man,
    move,
    rolls,
    shove,
    strike,
    trip,
    unit,
)  # fmt: skip

in_segments = pytest.mark.parametrize("rules", IN_SEGMENTS)
A, Z = fighter("A", (10, 5), 1), fighter("Z", (11, 5), 1)
SUCCEEDS = {"A": rolls(1, hit=20), "Z": rolls(6, hit=1), "Blue": rolls(6), "Red": rolls(1)}


def game_of(blue=(A,), red=(Z,), dice=SUCCEEDS, rules="revised", **keys):
    return Game(list(blue), list(red), dice, rules=rules, options={"manoeuvres": True}, **keys)


def chance(verb, attacker, foe):
    game = game_of([attacker], [unit(foe, "Z", (11, 5))])
    return Fraction(max(0, 21 - contest(game.battle, verb, game["A"], game["Z"]).needed), 20)


@pytest.mark.parametrize(
    ("strength", "kobold", "orc", "ogre"),
    [(10, 15, 9, 1), (16, 16, 10, 2), (18, 17, 11, 3), ("18/76", 19, 13, 5)],
)
def test_strength_and_size_count(strength, kobold, orc, ogre):
    """In twentieths: 10, plus the damage bonus, plus 5 for each step in size, less a monster's hit dice."""
    chances = [chance(Verb.SHOVE, A | {"str": strength}, foe) * 20 for foe in ("kobold", "orc", "ogre")]
    assert chances == [kobold, orc, ogre]


def test_each_of_up_to_two_friends_at_the_foe_adds_2_to_a_trip_but_not_to_a_shove():
    friends = [man("B", (12, 5)), man("C", (11, 4)), man("D", (11, 6))]
    games = [game_of([A, *friends[:number]]) for number in range(4)]
    needed = [
        [contest(g.battle, verb, g["A"], g["Z"]).needed for g in games] for verb in (Verb.TRIP, Verb.SHOVE)
    ]
    assert needed == [[11, 9, 7, 7], [11] * 4]


@in_segments
@pytest.mark.parametrize(("face", "to"), [(11, (12, 5)), (10, None)])
def test_a_shove_pushes_the_foe_a_square_straight_back(rules, face, to):
    game = game_of(dice={"A": rolls(hit=face)}, rules=rules).play(shove("A", "Z"))
    (event,) = game.log("shove", "A")
    assert (event.target, event.success, event.to) == ("Z", bool(to), to)
    assert game["Z"].at == (to or (11, 5)) and game["Z"].health.hp == 50


def test_a_shove_is_as_quick_as_a_natural_attack_and_its_target_stays_put_for_the_round():
    game = game_of().give(shove("A", "Z")).before(3)
    assert game.when("shove") == [1 + 1] and "cannot move" in game.view("Red").refusal(move("Z", 11, 5))
    assert game.play().view("Red").refusal(move("Z", 11, 5)) is None


def test_a_foe_with_a_wall_behind_it_goes_aside_and_one_in_a_corner_goes_nowhere():
    assert game_of(rows=field(rock=[(12, 5)]), blue=[A | {"at": (10, 4)}]).play(shove("A", "Z"))["Z"].at == (
        11,
        6,
    )
    game = game_of(rows=field(rock=[(12, 4), (12, 5), (12, 6)])).play(shove("A", "Z"))
    assert not game.log("shove") and game.log("held")[0].why == "Z has no room behind it"


def test_nobody_is_shoved_through_a_shut_door_or_off_the_map():
    shut = {"doors": [door((12, 4), (12, 7))]}
    assert not game_of(**shut).play(shove("A", "Z")).log("shove")
    assert not game_of([A | {"at": (1, 5)}], [Z | {"at": (0, 5)}]).play(shove("A", "Z")).log("shove")


def test_a_shove_can_be_aimed():
    assert game_of().play(shove("A", "Z", to=(12, 4)))["Z"].at == (12, 4)


def test_a_shove_sends_a_foe_into_a_web_if_there_is_one_behind_it():
    dice = SUCCEEDS | {"Z": rolls(save=1)}
    game = game_of([A, mage("W", (10, 9), "web")], dice=dice).play(cast("W", "web", to=(13, 8)))
    (web,) = game.battle.zones
    assert (12, 5) not in web.squares and (12, 6) in web.squares and (11, 5) not in web.squares
    assert game.play(shove("A", "Z"))["Z"].at == (12, 6) and game["Z"].status.helpless


def test_two_who_shove_each_other_at_once_both_go_back():
    game = game_of(dice={"A": rolls(1, hit=20), "Z": rolls(1, hit=20)}).play(shove("A", "Z"), shove("Z", "A"))
    assert (game["A"].at, game["Z"].at) == ((9, 5), (12, 5))


def test_a_blow_in_the_same_segment_lands_before_anyone_is_moved():
    game = game_of(red=[fighter("Z", (11, 5), 1, "dagger")], dice={"A": rolls(1, hit=20), "Z": rolls(1)})
    game.play(shove("A", "Z"), strike("Z", "A"))
    assert game.when("attack", "Z") == game.when("shove") == [2]


@in_segments
def test_a_figure_walks_up_to_shove_but_under_classic_closing_costs_the_action(rules):
    game = game_of([A | {"at": (6, 5)}], rules=rules).play(shove("A", "Z"), Go("A", target="Z"))
    assert bool(game.log("shove")) == (rules == "revised")


@in_segments
def test_a_foe_tripped_before_it_acts_loses_that_action_and_fights_from_the_ground_in_the_next_round(rules):
    armoured = Z | {"ac": 5, "shield": True, "dex": 16}
    game = game_of(red=[armoured], rules=rules).play(trip("A", "Z"), strike("Z", "A"))
    assert game.log("trip")[0].success and not game.log("attack")
    game.play(strike("A", "Z"), strike("Z", "A")).play(strike("A", "Z"), strike("Z", "A"))
    assert [each.needed for each in game.log("attack", "A")] == [20 - 5 - 4, 20 - 2]
    assert [each.needed for each in game.log("attack", "Z")] == [20 - 10 + 4, 20 - 10]


def test_a_foe_tripped_after_it_has_acted_loses_its_next_action():
    game = game_of(dice={"A": rolls(6, hit=20), "Z": rolls(1)}).play(trip("A", "Z"), strike("Z", "A"))
    assert game.view("Red").refusal(strike("Z", "A")) and game.view("Red").refusal(move("Z", 20, 5))
    assert not game.play().view("Red").refusal(move("Z", 20, 5))


@pytest.mark.parametrize("order", [shove, trip])
def test_either_spoils_a_spell(order):
    game = game_of(red=[mage("Z", (11, 5), "sleep")]).play(order("A", "Z"), cast("Z", "sleep", to=(5, 5)))
    assert game.log("spoiled", "Z") and not game.battle.spells(game["Z"])
    assert not game.view("Red").refusal(strike("Z", "A"))  # the spell was the one action that it lost


@pytest.mark.parametrize("order", [shove, trip])
def test_either_works_on_a_foe_that_no_plain_weapon_can_hurt(order):
    assert game_of(red=[unit("wight", "Z", (11, 5))]).play(order("A", "Z")).log(order.__name__)[0].success


def test_a_flier_and_a_foe_on_the_ground_cannot_be_tripped():
    assert "flies" in game_of(red=[unit("wraith", "Z", (11, 5))]).view().refusal(trip("A", "Z"))
    assert "already down" in game_of().play(trip("A", "Z")).view().refusal(trip("A", "Z"))


def test_after_a_trip_the_standing_order_is_to_strike_that_foe():
    game = game_of(red=[Z | {"at": (12, 5)}, man("Y", (10, 4))]).play(trip("A", "Z"))
    act = game.battle.plan(game["A"]).act
    assert (act.verb, act.targets) == (Verb.STRIKE, ("Z",))


def test_two_shoves_at_once_move_a_foe_one_square_and_never_two_foes_to_the_same_one():
    dice = {name: rolls(1, hit=20) for name in "AB"}
    game = game_of([A, A | {"name": "B", "at": (10, 4)}], dice=dice).play(shove("A", "Z"), shove("B", "Z"))
    assert game["Z"].at == (12, 5) and [each.success for each in game.log("shove")] == [True, False]
    game = game_of([A, A | {"name": "B", "at": (10, 3)}], [Z, Z | {"name": "Y", "at": (11, 4)}], dice)
    game.play(shove("A", "Z"), shove("B", "Y"))
    assert game["Z"].at == (12, 5) and game["Y"].at == (12, 4)


@pytest.mark.parametrize("order", [shove, trip])
def test_one_whose_target_has_fallen_takes_the_nearest(order):
    blue, red = [A, man("B", (12, 5), "dagger")], [Z | {"hp": 1}, man("Y", (10, 4))]
    game = game_of(blue, red, {"A": rolls(6), "B": rolls(1, hit=20)}).play(order("A", "Z"), strike("B", "Z"))
    assert [each.target for each in game.log(order.__name__)] == ["Y"]


def test_a_caster_tripped_while_it_holds_its_spell_loses_only_that():
    game = game_of(red=[mage("Z", (11, 5), "sleep")], dice={"A": rolls(6, hit=20), "Z": rolls(1)})
    game.play(trip("A", "Z"), cast("Z", "sleep", to=(5, 5)), Hold("Z", 10))
    assert game.log("spoiled") and not game["Z"].status.spent


def test_a_shove_in_surprise_ends_with_it_and_a_trip_costs_the_first_round():
    dice = {"Blue": rolls(surprise=6), "Red": rolls(surprise=1), "A": rolls(hit=20)}
    shoved, tripped = (game_of(dice=dice, surprise=True).play(each("A", "Z")) for each in (shove, trip))
    assert shoved.battle.clock.round == 1 and shoved["Z"].at == (12, 5) and shoved["Z"].rate
    assert tripped["Z"].status.spent and not tripped.play()["Z"].conditions


def test_a_shove_cannot_be_aimed_at_a_distant_square():
    assert "not beside Z" in game_of().view().refusal(shove("A", "Z", to=(20, 1)))
