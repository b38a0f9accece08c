"""The book's numbers, and what changes them."""

import pytest

from game.battle.orders import Hold
from game.rules.attack import Attack, damage_roll, matrix_number, to_hit
from tests.support import Game, cast, field, fighter, mage, man, rolls, shoot, strike, unit

AGAINST_AC_0 = {
    "fighter": [20, 20, 18, 18, 16, 16, 14, 14, 12, 12, 10, 10],
    "cleric": [20, 20, 20, 18, 18, 18, 16, 16, 16, 14, 14, 14],
    "magic-user": [21, 21, 21, 21, 21, 19, 19, 19, 19, 19, 16, 16],
    "thief": [21, 21, 21, 21, 19, 19, 19, 19, 16, 16, 16, 16],
}
AGAINST_SPELLS = {
    "fighter": [17, 17, 16, 16, 14, 14, 13, 13, 11, 11, 10, 10],
    "cleric": [15, 15, 15, 14, 14, 14, 12, 12, 12, 11, 11, 11],
    "magic-user": [12] * 5 + [10] * 5 + [8] * 2,
    "thief": [15] * 4 + [13] * 4 + [11] * 4,
}
Z = man("Z", (6, 5))


def attack(game, **keys):
    weapon = game["A"].gear.in_hand
    return Attack(game["A"], game["Z"], weapon, shot=not weapon.melee, **keys)


def aim(blue, red, **keys):
    game = Game(blue, red, **keys)
    return to_hit(game.battle, attack(game))


def test_the_attack_matrix_repeats_its_20():
    needs = {ac: matrix_number(21, ac) for ac in (10, 2, 1, 0, -4, -5, -10)}
    assert needs == {10: 11, 2: 19, 1: 20, 0: 20, -4: 20, -5: 21, -10: 26}


@pytest.mark.parametrize("character_class", AGAINST_AC_0)
def test_each_class_hits_and_saves_by_its_level(character_class):
    game = Game([unit(character_class, f"L{level}", (level, 0), level=level) for level in range(1, 13)], [Z])
    profiles = [game[f"L{level}"].profile for level in range(1, 13)]
    assert [each.to_hit for each in profiles] == AGAINST_AC_0[character_class]
    assert [each.saves[-1] for each in profiles] == AGAINST_SPELLS[character_class]


@pytest.mark.parametrize(
    ("kind", "needed", "save"),
    [("kobold", 11, 19), ("bandit", 11, 19), ("orc", 9, 17), ("wolf", 6, 16), ("ogre", 5, 14)],
)
def test_monsters_hit_by_their_hit_dice_and_save_as_fighters(kind, needed, save):
    game = Game([unit(kind, "A", (5, 5))], [Z])
    assert (to_hit(game.battle, attack(game)).needed, game["A"].profile.saves[-1]) == (needed, save)


@pytest.mark.parametrize(
    ("strength", "hit", "damage"),
    [
        (3, -3, -1),
        (5, -2, -1),
        (7, -1, 0),
        (15, 0, 0),
        (16, 0, 1),
        (17, 1, 1),
        (18, 1, 2),
        ("18/50", 1, 3),
        ("18/75", 2, 3),
        ("18/90", 2, 4),
        ("18/99", 2, 5),
        ("18/00", 3, 6),
    ],
)
def test_strength_adds_to_hit_and_to_damage(strength, hit, damage):
    game = Game([fighter("A", (5, 5), 1, str=strength)], [Z])
    assert (to_hit(game.battle, attack(game)).needed, damage_roll(attack(game)).bonus) == (10 - hit, damage)


@pytest.mark.parametrize(
    ("dex", "reaction", "ac"),
    [
        (3, -3, 4),
        (4, -2, 3),
        (5, -1, 2),
        (6, 0, 1),
        (14, 0, 0),
        (15, 0, -1),
        (16, 1, -2),
        (17, 2, -3),
        (18, 3, -4),
    ],
)
def test_dexterity_adds_to_shots_and_to_armour_class(dex, reaction, ac):
    assert aim([man("A", (0, 5), "sling", dex=dex)], [Z]).needed == 11 - reaction
    assert aim([man("A", (5, 5))], [Z | {"ac": 5, "dex": dex}]).ac == 5 + ac


@pytest.mark.parametrize(("squares", "needed"), [(11, 11), (12, 13), (21, 13), (22, 16)])
def test_medium_range_costs_2_and_long_range_5(squares, needed):
    assert aim([man("A", (0, 0), "sling")], [man("Z", (squares, 0))]).needed == needed


def test_partial_cover_is_worth_4_against_a_shot():
    assert aim([man("A", (0, 5), "sling")], [Z], rows=field(T=[(5, 5)])).ac == 6


def test_orcs_are_dazzled_by_sunlight():
    assert aim([unit("orc", "A", (5, 5))], [Z], sunlight=True).needed == 10


GUARDED = Z | {"ac": 7, "shield": True, "dex": 16, "facing": "east"}  # armour class 4 from the front


@pytest.mark.parametrize(("at", "needed"), [((7, 4), 17), ((6, 4), 16), ((5, 4), 16), ((5, 5), 14 - 2)])
def test_a_flank_blow_ignores_the_shield_and_a_rear_one_dexterity_too(at, needed):
    assert aim([man("A", at), man("B", (7, 5))], [GUARDED]).needed == needed


def test_a_figure_turns_to_an_attacker_unless_it_is_engaged_with_another():
    game = Game([man("A", (5, 5))], [GUARDED]).play(strike("A", "Z"))
    assert game.log("attack")[0].needed == 17 and game["Z"].position.facing == game["Z"].bearing_to(game["A"])


def test_two_who_come_at_both_flanks_at_once_fare_alike():
    game = Game([man("A", (6, 4)), man("B", (6, 6))], [GUARDED], {"A": rolls(1), "B": rolls(1)})
    assert [each.needed for each in game.play(strike("A", "Z"), strike("B", "Z")).log("attack")] == [16, 16]


@pytest.mark.parametrize(("shield", "blocks"), [("small", 1), ("medium", 2), (True, 3)])
def test_a_shield_meets_only_so_many_attacks_a_round(shield, blocks):
    game = Game([fighter("A", (5, 5), 4)], [Z | {"shield": shield, "hp": 99}]).play(strike("A", "Z")).play()
    assert [each.ac for each in game.log("attack", "A")] == 2 * ([9] * blocks + [10] * (4 - blocks))


def test_a_shield_is_no_use_with_a_two_handed_weapon():
    assert aim([man("A", (5, 5))], [man("Z", (6, 5), "halberd", shield=True)]).ac == 10


@pytest.mark.parametrize(
    ("weapon", "foe", "rolled", "damage"),
    [
        ("long sword", "ogre", 12, 12),
        ("long sword +2", "orc", 3, 5),
        ("long sword", "skeleton", 7, 3),
        ("long sword", "skeleton", 1, 1),
        ("club", "skeleton", 6, 6),
        ("hammer", "orc", 4, 5),
    ],
)
def test_damage_depends_on_the_weapon_and_the_foe(weapon, foe, rolled, damage):
    game = Game([man("A", (5, 5), weapon)], [unit(foe, "Z", (6, 5))], {"A": rolls(hit=20, damage=rolled)})
    assert game.play(strike("A", "Z")).log("damage")[0].amount == damage


@pytest.mark.parametrize(
    ("level", "foe", "blows"),
    [(4, "kobold", [4, 4]), (4, "orc", [1, 1]), (7, "orc", [2, 1]), (13, "orc", [2, 2])],
)
def test_a_fighter_has_a_blow_a_level_against_foes_under_one_hit_die(level, foe, blows):
    game = Game([fighter("A", (5, 5), level)], [unit(foe, "Z", (6, 5), hp=99)]).play(strike("A", "Z")).play()
    assert [len(game.log("attack", "A", round=round)) for round in (1, 2)] == blows


def test_spare_blows_go_on_to_another_foe_in_reach():
    game = Game([fighter("A", (5, 5), 3)], [Z | {"hp": 1}, man("Y", (6, 6))], {"A": rolls(hit=[20, 1, 1])})
    assert [each.target for each in game.play(strike("A", "Z")).log("attack")] == ["Z", "Y", "Y"]


def test_hit_points_that_are_not_given_are_rolled():
    mob = [unit("wolf", f"W{x} {y}", (x, y)) for x in range(30) for y in range(5)]
    points = [figure.health.hp for figure in Game(mob, [Z]).view().own]
    assert 4 <= min(points) < 7 and 15 < max(points) <= 18 and 10 < sum(points) / 150 < 12


def test_equal_scores_are_simultaneous_so_two_can_kill_each_other():
    dice = {"A": rolls(2, hit=20), "Z": rolls(2, hit=20)}
    game = Game([man("A", (5, 5), hp=1)], [Z | {"hp": 1}], dice).play(strike("A", "Z"), strike("Z", "A"))
    assert game.when("down") == [5, 5] and game.log("end")[0].winner is None


def test_one_who_falls_earlier_loses_its_blow():
    dice = {"A": rolls(2, hit=20), "Z": rolls(3, hit=20)}
    game = Game([man("A", (5, 5), hp=1)], [Z | {"hp": 1}], dice).play(strike("A", "Z"), strike("Z", "A"))
    assert not game.log("attack", "Z") and game.battle.clock.winners == ("Blue",)


def sleeper(*others):
    blue = [mage("M", (0, 5), "sleep"), unit("ogre", "A", (5, 5), level=5, weapons=["club"])]
    game = Game(blue, [Z, man("X", (29, 0)), *others], {"M": rolls(1)})
    return game.play(cast("M", "sleep", "Z"), strike("A", "Z"), Hold("A", 5))


def test_the_helpless_are_slain_outright_by_one_whom_nobody_hinders():
    assert [each.amount for each in sleeper().log("damage", "Z")] == [50]


def test_in_a_melee_the_helpless_take_double_blows_at_full_damage_and_wake():
    game = sleeper(unit("skeleton", "Y", (5, 6)))
    assert [each.amount for each in game.log("damage", "Z")] == [6 + 2, 6 + 2] and game["Z"].able


def test_a_thrown_weapon_is_gone():
    game = Game([man("A", (0, 5), "spear", "dagger")], [Z]).play(shoot("A", "Z", using="spear"))
    assert game["A"].gear.in_hand.name == "dagger" and game.view().refusal(strike("A", "Z", using="spear"))
