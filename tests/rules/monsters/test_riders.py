"""What a hit does besides its damage."""

from fractions import Fraction

import pytest

from game.rules import odds
from game.rules.attack import Attack
from tests.rules.magic.helpers import under
from tests.rules.monsters.helpers import B, mauled, meeting, wounds
from tests.support import cast, field, fighter, mage, rolls, strike, unit


@pytest.mark.parametrize(("hit", "alive"), [([20, 20, 1], True), ([1, 1, 20], False)])
def test_only_a_scorpions_sting_is_poisonous(hit, alive):
    assert mauled("giant scorpion", hit=hit)["B"].fighting == alive


@pytest.mark.parametrize(("kind", "needed"), [("large spider", 11), ("huge spider", 10), ("cockatrice", 14)])
def test_a_rider_has_its_own_save(kind, needed):
    assert mauled(kind, save=needed)["B"].fighting and not mauled(kind, save=needed - 1)["B"].fighting


def test_a_centipedes_venom_does_d8_to_one_who_saves():
    assert wounds(mauled("giant centipede", save=13, damage=[2, 7])) == [2, 7]


@pytest.mark.parametrize(("save", "done"), [(13, 4), (12, 12)])
def test_an_ants_sting_does_3d4_or_d4_after_a_save(save, done):
    assert sum(wounds(mauled("giant soldier ant", save=save, hit=[1, 20], damage=[4] * 3))) == done


@pytest.mark.parametrize(("hit", "done"), [([20, 20, 8, 7, 1], [1, 1, 3]), ([20, 1, 20], [1, 1])])
def test_a_tiger_rakes_twice_at_plus_4_when_both_claws_hit(hit, done):
    """It needs 12 against armour class 1."""
    assert wounds(mauled("tiger", B | {"ac": 1}, hit=hit, damage=[1] * 5)) == done


def test_a_lizards_20_doubles_its_bite():
    assert sum(wounds(mauled("giant lizard", damage=5))) == 12
    assert wounds(mauled("giant lizard", hit=19, damage=5)) == [6]


def test_a_spectre_drains_two_levels():
    assert mauled("spectre", fighter("B", (9, 5), 5), damage=1)["B"].profile.level == 3


def test_a_wraith_drains_nothing_in_sunlight():
    game = mauled("wraith", keys={"sunlight": True})
    assert wounds(game) and not game.log("drain")


def test_a_shadow_takes_strength_point_by_point_and_kills_at_0():
    game = mauled("shadow", B | {"str": 3}, hit=[20] * 3, damage=[1] * 3)
    assert game["B"].profile.strength == 2 and game.play(strike("Z", "B"))["B"].profile.strength == 1
    assert not game.play(strike("Z", "B"))["B"].fighting


def test_a_mummys_rot_stops_cures():
    priest = unit("cleric", "P", (8, 5), level=5, spells=["cure light wounds"], hp=20)
    game = meeting(
        "mummy", friends=[priest], Z=rolls(hit=[20, 1], damage=9), B=rolls(save=20), P=rolls(save=20)
    )
    game.play(strike("Z", "B")).play(cast("P", "cure light wounds", "B"))
    assert game["B"].health.hp == 41 and under(game, "B") == ["rotting"]


@pytest.mark.parametrize(("hp", "cursed"), [(32, ["moon-cursed"]), (33, [])])
def test_one_who_loses_half_its_hit_points_to_a_werewolf_is_infected(hp, cursed):
    game = mauled("werewolf", B | {"hp": hp}, hit=[20, 20], damage=[4] * 4).play(strike("Z", "B"))
    assert under(game, "B") == cursed


def test_a_harpys_touch_charms():
    assert mauled("harpy", save=[20, 15])["B"].side == "Red"


@pytest.mark.parametrize(
    ("kind", "foe", "dice"),
    [
        ("minotaur", "bandit", [4, 4]),
        ("minotaur", "kobold", [4]),
        ("earth elemental", "bandit", [8] * 4),
        ("earth elemental", "giant wasp", [6] * 4),
        ("fire elemental", "hell hound", [6] * 3),
        ("water elemental", "bandit", [4] * 5),
    ],
)
def test_some_blows_do_other_damage_to_some_foes(kind, foe, dice):
    (wound,) = mauled(kind, unit(foe, "B", (9, 5), hp=99), hit=[20] * 3).log("damage", "B")
    assert [wound.sides] * len(wound.faces) == dice


def test_a_water_elemental_does_5d6_in_water():
    game = mauled("water elemental", keys={"rows": field(water=[(10, 5)])})
    assert game.log("damage", "B", sides=6)


@pytest.mark.parametrize(("armour", "hits"), [("chain mail", 1), ("plate mail", 2), ("plate mail +1", 3)])
def test_a_pudding_eats_metal_armour(armour, hits):
    hero = unit("fighter", "B", (9, 5), level=4, hp=99, armour=armour)
    game = meeting("black pudding", hero, Z=rolls(hit=[20] * 3, damage=[1] * 9))
    assert [game.play(strike("Z", "B"))["B"].profile.ac == 10 for _ in range(hits)] == [False] * (
        hits - 1
    ) + [True]


def test_leather_is_not_eaten():
    assert mauled("grey ooze", unit("fighter", "B", (9, 5), hp=99, armour="leather"))["B"].profile.ac == 8


def kill_chance(kind, hero, attacks):
    game = meeting(kind, hero)
    return odds.kill_chance(game.battle, Attack(game["Z"], game["B"], game["Z"].profile.weapons[-1]), attacks)


def test_the_chance_to_kill_counts_only_the_sting_as_deadly():
    """5+5 hit dice need 13 against armour class 0, and a save of 13 fails 12 times in 20."""
    assert kill_chance("giant scorpion", B | {"ac": 0}, 3) == Fraction(8, 20) * Fraction(12, 20)


def test_the_chance_to_kill_counts_the_rending():
    """Only the most on every die makes 24, and all three must hit on 15."""
    assert kill_chance("carnivorous ape", B | {"ac": 0, "hp": 24}, 3) == Fraction(6, 20) ** 3 / (
        4 * 4 * 8 * 8
    )


def test_the_odds_card_has_a_row_for_each_rider():
    view = meeting("wyvern", mage("B", (9, 5), ac=0)).view("Red")
    card = view.rules.forecast(view, strike("Z", "B"))
    assert [each.chance for each in card.odds if each.label == "Poison"] == [
        Fraction(9, 20) * Fraction(13, 20)
    ]


def test_one_whom_the_peck_fells_is_not_turned_to_stone():
    game = mauled("cockatrice", B | {"hp": 1})
    assert game.log("down", "B") and not game.log("petrified")
