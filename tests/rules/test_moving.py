"""Moves: their pace, other figures, doors, large bases and facing."""

import pytest

from game.battle.orders import Go, Hold, Refused
from game.board.geometry import COMPASS
from game.rules.reach import engaged_with, in_melee_range, sees, within_blow
from tests.support import Game, cast, door, mage, man, move, rolls, strike, unit

FAR = man("Z", (29, 11))
CORRIDOR = ["." * 20]


def places(game, who):
    return {each.segment: each.to for each in game.log("move", who)}


@pytest.mark.parametrize(("rate", "feet", "segments"), [(9, 60, 4), (12, 30, 2), (12, 60, 3), (1, 10, 5)])
def test_feet_left_over_carry_to_the_next_segment_of_the_same_move(rate, feet, segments):
    game = Game([man("A", (0, 0), move=rate)], [FAR]).play(move("A", feet // 5, 0))
    assert game.when("move", "A", to=(feet // 5, 0)) == [segments]


def test_feet_left_over_do_not_carry_to_another_move():
    game = Game([man("A", (0, 0))], [FAR]).give(move("A", 20, 0)).before(2).play(move("A", 9, 0))
    assert places(game, "A") == {1: (4, 0), 2: (8, 0), 3: (9, 0)}


def test_a_figure_moves_in_every_segment_but_its_own():
    game = Game([man("A", (0, 0), move=5)], [FAR], {"A": rolls(1)}).play(strike("A", "Z"), move("A", 12, 0))
    assert places(game, "A") == {1: (2, 0), 2: (4, 0), 3: (6, 0), 5: (8, 0), 6: (10, 0), 7: (12, 0)}


def test_a_caster_moves_too_and_holding_shifts_its_own_segment():
    game = Game([mage("M", (0, 0), "shield")], [FAR], {"M": rolls(1)})
    game.play(cast("M", "shield"), Hold("M", 3), move("M", 15, 0))
    assert (game.when("move", "M"), game.when("cast")) == ([1, 2, 4, 5], [3])


def test_a_figure_passes_through_friends_but_never_stops_on_one():
    game = Game([man("A", (0, 0)), man("B", (4, 0))], [man("Z", (19, 0))], rows=CORRIDOR).play(
        move("A", 8, 0)
    )
    assert places(game, "A") == {1: (3, 0), 2: (8, 0)}


def test_a_figure_does_not_pass_through_foes():
    game = Game([man("A", (0, 0))], [man("Z", (4, 0))], rows=CORRIDOR).play(move("A", 8, 0))
    assert game["A"].at == (3, 0)


@pytest.mark.parametrize("seed", range(4))
def test_a_file_of_men_can_each_step_into_the_place_of_the_next(seed):
    file = [man(name, (x, 0)) for x, name in enumerate("ABC")]
    game = Game(file, [man("Z", (19, 0))], seed=seed, rows=CORRIDOR)
    game.play(move("A", 1, 0), move("B", 2, 0), move("C", 3, 0))
    assert [places(game, name) for name in "ABC"] == [{1: (1, 0)}, {1: (2, 0)}, {1: (3, 0)}]


def test_one_waits_for_a_slow_friend_to_leave_its_square():
    game = Game([man("A", (0, 0)), man("B", (1, 0), move=1)], [FAR]).play(move("A", 1, 0), move("B", 2, 0))
    assert places(game, "A") == {3: (1, 0)}


def race(seed, rate=12):
    game = Game([man("A", (0, 0))], [man("Z", (6, 0), move=rate)], seed=seed, rows=CORRIDOR)
    return game.give(move("A", 3, 0), move("Z", 3, 0)).before(2).battle.occupied[3, 0].name


def test_steps_happen_in_order_of_their_time_and_a_die_settles_ties():
    assert {race(seed, rate=13) for seed in range(8)} == {"Z"}
    assert 15 <= [race(seed) for seed in range(60)].count("A") <= 45


def test_a_door_takes_a_segment_of_one_who_is_beside_it():
    game = Game([man("A", (0, 0))], [man("Z", (19, 0))], rows=CORRIDOR, doors=[door((2, 0), (2, 1))])
    game.play(move("A", 4, 0))
    assert (places(game, "A"), game.when("door", open=True)) == ({1: (1, 0), 3: (4, 0)}, [2])


def test_one_goes_to_the_half_of_a_door_at_which_no_friend_stands():
    blue, doors = [man("A", (0, 0)), man("B", (2, 0))], [door((3, 0), (3, 2))]
    game = Game(blue, [man("Z", (19, 0))], rows=CORRIDOR * 2, doors=doors)
    assert game.play(move("A", 6, 0))["A"].at == (6, 0)


def test_closing_a_door_ends_a_melee_through_it():
    doors = [door((2, 0), (2, 1), is_open=True)]
    game = Game([man("A", (1, 0))], [man("Z", (2, 0))], rows=CORRIDOR, doors=doors)
    assert engaged_with(game.battle, game["A"])
    game.play(Go("A", door=0, shut=True), strike("Z", "A"))
    assert not game.log("attack") and not engaged_with(game.battle, game["A"])


def test_an_animal_cannot_open_a_door():
    game = Game([unit("wolf", "W", (0, 0))], [man("Z", (19, 0))], rows=CORRIDOR, doors=[door((2, 0), (2, 1))])
    with pytest.raises(Refused, match="no way"):
        game.give(move("W", 4, 0))


def test_figures_do_not_block_sight():
    game = Game([man("A", (0, 0)), man("B", (4, 0))], [man("Z", (19, 0))], rows=CORRIDOR)
    assert sees(game.battle, game["A"], game["Z"])


@pytest.mark.parametrize(
    ("at", "in_range"), [((7, 7), True), ((3, 5), True), ((8, 5), False), ((5, 4), False)]
)
def test_melee_range_is_two_squares_with_no_wall_between(at, in_range):
    game = Game([man("A", (5, 5))], [man("Z", at)], walls=[[(4, 5), (7, 5)]])
    assert in_melee_range(game.battle, game["A"], game["Z"]) == in_range


@pytest.mark.parametrize(
    ("weapon", "reaches"), [("spear", True), ("staff", True), ("halberd", False), ("fist", False)]
)
def test_a_blow_past_a_figure_needs_a_weapon_of_6_ft_and_only_that_engages(weapon, reaches):
    game = Game([man("A", (0, 0), weapon), man("B", (1, 0))], [man("Z", (2, 0))])
    assert within_blow(game.battle, game["A"], game["Z"], game["A"].gear.in_hand) == reaches
    assert (game["A"] in engaged_with(game.battle, game["Z"])) == reaches


def test_a_giant_stands_on_four_squares_and_an_ogre_on_one():
    game = Game([unit("ogre", "G", (0, 0), span=2), unit("ogre", "O", (9, 9))], [man("Z", (3, 3))])
    assert (len(game["G"].squares), len(game["O"].squares)) == (4, 1)
    assert game.play(strike("G", "Z")).log("attack", "G")


def test_a_giant_squeezes_through_a_doorway_and_spreads_again():
    walls = [[(4, 0), (4, 5)], [(4, 6), (4, 12)]]
    game = Game([unit("ogre", "G", (2, 5), span=2, move=5)], [FAR], walls=walls).play(move("G", 6, 5))
    assert [(each.to, each.span) for each in game.log("move")] == [((3, 5), 1), ((5, 5), 2), ((6, 5), 2)]


def test_a_figure_faces_the_nearest_foe_then_its_last_step_then_its_target():
    game = Game([man("A", (5, 5))], [man("Y", (5, 9)), FAR])
    facings = [game["A"].position.facing]
    facings.append(game.play(move("A", 6, 5))["A"].position.facing)
    facings.append(game.play(move("A", 6, 8), strike("A", "Y"))["A"].position.facing)
    assert [COMPASS[each] for each in facings] == ["south", "east", "south-west"]


@pytest.mark.parametrize(
    "go",
    [Go("A"), move("A", -1, 0), move("A", 3, 3, target="Z"), Go("A", door=0), move("A", 3, 3, leave=True)],
)
def test_a_move_that_makes_no_sense_is_refused(go):
    assert Game([man("A", (0, 0))], [FAR]).view().refusal(go)
