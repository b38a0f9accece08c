"""Charging, and meeting a charge."""

import pytest

from game.battle.orders import Act, Go, Refused, Verb
from tests.support import Game, charge, field, fighter, man, move, rolls, shoot, strike

A, Z = man("A", (0, 5), move=9), man("Z", (13, 5))  # 60 ft apart
DEADLY = {name: rolls(6, hit=20) for name in "AZ"}


def test_a_charge_runs_to_base_contact_and_lands_as_it_arrives_with_2_to_hit_and_no_die():
    game = Game([A], [Z]).play(charge("A", "Z"))
    assert game["A"].at == (12, 5) and game.when("attack", needed=11 - 2) == [4]
    assert not game.log("initiative", "A")


def test_a_charge_lands_no_earlier_than_a_roll_of_1():
    assert Game([man("A", (10, 5), "pike")], [Z]).play(charge("A", "Z")).when("attack") == [1 + 7]


@pytest.mark.parametrize(
    ("at", "ground", "why"),
    [
        ((11, 5), {}, "too close"),
        ((0, 5), {"rows": field(rough=[(6, y) for y in range(12)])}, "no clear run"),
        ((0, 5), {"low_walls": [[(6, 0), (6, 12)]]}, "no clear run"),
        ((0, 5), {"rows": field(rough=[(6, y) for y in range(2, 9)])}, "no clear run"),
    ],
)
def test_a_charge_needs_a_gap_of_10_ft_and_clear_ground(at, ground, why):
    with pytest.raises(Refused, match=why):
        Game([man("A", at)], [Z], **ground).give(charge("A", "Z"))


def test_a_charge_must_be_able_to_arrive_within_the_round():
    game = Game([A], [Z]).before(7)
    assert not game.view().refusal(charge("A", "Z"))
    assert "too far" in game.before(8).view().refusal(charge("A", "Z"))


def test_a_charge_does_not_keep_to_the_path_of_a_walk_that_it_replaces():
    game = Game([A], [Z], rows=field(rough=[(8, 5), (8, 4), (8, 6)])).give(Go("A", target="Z")).before(2)
    run = [square for each in game.play(charge("A", "Z")).log("move") for square in each.path]
    assert game.log("attack") and {(8, 4), (8, 5), (8, 6)}.isdisjoint(run)


def test_a_charge_follows_a_target_that_moves():
    game = Game([A], [Z]).play(charge("A", "Z"), move("Z", 13, 0))
    assert game.log("attack", "A") and game["A"].gap_to(game["Z"]) == 0


def test_a_charger_whose_target_falls_turns_on_another():
    dice = {"B": rolls(1, hit=[20] * 3)}
    game = Game([A, man("B", (16, 5), "dart")], [Z | {"hp": 1}, man("Y", (13, 0))], dice)
    blow = game.play(charge("A", "Z"), shoot("B", "Z")).log("attack", "A")[0]
    assert (blow.target, blow.needed) == ("Y", 11 - 2)


@pytest.mark.parametrize(("ac", "dex", "exposed"), [(5, 17, 5), (5, 10, 6), (10, 10, 10)])
def test_a_charge_costs_the_dexterity_bonus_or_a_point_of_armour_for_the_round(ac, dex, exposed):
    game = Game([A | {"ac": ac, "dex": dex}], [Z]).play(charge("A", "Z"), strike("Z", "A")).play()
    assert [each.ac for each in game.log("attack", "Z")] == [exposed, ac - 3 * (dex == 17)]


def test_a_figure_charges_once_in_ten_rounds():
    game = Game([A], [Z | {"hp": 999}, man("Y", (0, 0))]).play(charge("A", "Z"))
    allowed = []
    for _ in range(10):
        allowed.append(not game.view().refusal(charge("A", "Y")))
        game.play()
    assert allowed == [False] * 9 + [True]


@pytest.mark.parametrize(
    ("mine", "theirs", "fallen"),
    [
        ("battle axe", "long sword", ["Z"]),
        ("dagger", "long sword", ["A"]),
        ("long sword", "broadsword", ["A", "Z"]),
    ],
)
def test_a_waiting_blow_meets_the_charge_and_the_longer_weapon_strikes_first(mine, theirs, fallen):
    game = Game([A | {"hp": 1, "weapons": [mine]}], [man("Z", (13, 5), theirs, hp=1)], DEADLY)
    game.play(charge("A", "Z"), strike("Z", "A"))
    assert [(each.who, each.segment) for each in game.log("down")] == [(name, 4) for name in fallen]


def test_one_who_declared_at_somebody_else_does_not_meet_the_charge():
    game = Game([A, man("B", (14, 5))], [Z], DEADLY).play(charge("A", "Z"), strike("Z", "B"))
    assert game.when("attack", "Z") == [9]


def test_two_chargers_meet_and_the_longer_weapon_strikes_first():
    game = Game([A | {"hp": 1}], [man("Z", (13, 5), "spear", hp=1)], DEADLY)
    assert game.play(charge("A", "Z"), charge("Z", "A")).battle.clock.winners == ("Red",)


def test_a_set_spear_does_double_damage_to_the_charger_alone():
    blue = [A | {"hp": 6}, man("B", (14, 5))]
    game = Game(blue, [fighter("Z", (13, 5), 2, "spear")], {"Z": rolls(6, hit=[20, 20], damage=[3, 3])})
    game.play(charge("A", "Z"), Act("Z", Verb.SET))
    assert [(each.who, each.segment, each.amount) for each in game.log("damage")] == [
        ("A", 4, 6),
        ("B", 4, 3),
    ]


def test_a_set_spear_does_nothing_to_one_who_walks_up():
    game = Game([A], [man("Z", (13, 5), "spear")]).play(Go("A", target="Z"), Act("Z", Verb.SET))
    assert not game.log("attack")


@pytest.mark.parametrize(("die", "shots"), [(2, [3] * 3), (3, [])])
def test_shooters_fire_at_a_charger_until_it_arrives(die, shots):
    game = Game([A], [man("Z", (13, 5), "dart")], {"Z": rolls(die)}).play(charge("A", "Z"), shoot("Z", "A"))
    assert game.when("attack", "Z") == shots
