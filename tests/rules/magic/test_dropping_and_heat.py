"""Spells that make a victim drop things, a burning wall's heat, and breaking a wall of force."""

import pytest

from game.rules.magic import can_target
from tests.rules.magic.helpers import FAR, after, caster, damage, put, under
from tests.support import IN_SEGMENTS, Game, cast, fighter, mage, man, rolls, strike, unit


def lying(game):
    return [each.thing.name for each in game.battle.lying]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize(("save", "dropped"), [(1, ["long sword", "torch"]), (20, [])])
def test_fumble_empties_the_hands_of_one_who_fails(rules, save, dropped):
    red = [man("Z", (9, 5), held=["torch"])]
    assert lying(after("fumble", "Z", red=red, dice={"Z": {"save": [save]}}, rules=rules)) == dropped


@pytest.mark.parametrize(
    ("level", "roll", "drops"), [(1, 55, 1), (1, 56, 0), (4, 40, 1), (4, 41, 0), (12, 1, 0)]
)
def test_fear_makes_60_in_100_drop_less_5_a_hit_die(level, roll, drops):
    game = after("fear", "Z", red=[fighter("Z", (9, 5), level)], dice={"Z": {"save": [1], "effect": [roll]}})
    assert game.log("condition", "Z", condition="afraid") and lying(game) == ["long sword"] * drops


@pytest.mark.parametrize(("weapon", "dropped"), [("long sword", ["long sword"]), ("club", [])])
def test_heated_metal_is_dropped_in_the_third_round(weapon, dropped):
    game = after(
        "heat metal", "Z", red=[man("Z", (11, 5), weapon, armour="chain mail")], caster=caster("druid")
    )
    assert (lying(game.play()), lying(game.play())) == ([], dropped)


@pytest.mark.parametrize(("kind", "heated"), [("orc", True), ("lizard man", False), ("troglodyte", False)])
def test_scales_are_not_metal(kind, heated):
    game = after("heat metal", "Z", red=[unit(kind, "Z", (11, 5))], caster=caster("druid"))
    assert ("scalded" in under(game, "Z")) == heated


def test_only_a_fire_that_wounds_can_be_aimed_at_a_fallen_troll():
    druid = caster("druid")("M", (5, 9), "heat metal", "produce flame", "produce fire")
    red = [unit("troll", "Z", (6, 5), hp=1), FAR]
    game = Game([man("A", (5, 5)), druid], red, {"A": rolls(1, hit=20, damage=8)}).play(strike("A", "Z"))
    assert [s.name for s in game.battle.spells(game["M"]) if can_target(s, game["Z"])] == ["produce fire"]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_wall_of_fire_is_hot_on_its_far_side(rules):
    red = [man(f"Z{x}", (x, 5)) for x in (9, 12, 13, 14, 15)]
    red.append(unit("fire giant", "G", (11, 8)))
    game = after("wall of fire", to=(10, 5), red=red, dice={"M": {"damage": [3] * 9}}, rules=rules)
    assert damage(game) == [("Z12", 6), ("Z13", 3), ("Z14", 3)]


def test_the_odds_card_names_those_in_the_heat():
    game = Game([mage("M", (5, 5), "wall of fire")], [man("Z", (12, 5)), FAR])
    card = game.battle.rules.forecast(game.view(), cast("M", "wall of fire", to=(10, 5)))
    assert "Its heat would reach Z." in card.notes


@pytest.mark.parametrize(("spell", "walls"), [("dispel magic", 1), ("disintegrate wall", 0)])
def test_only_disintegration_ends_a_wall_of_force(spell, walls):
    game = Game([mage("M", (5, 5), "wall of force", spell, level=12)], [FAR])
    game.play(cast("M", "wall of force", to=(9, 5))).play(cast("M", spell, to=(8, 5))).play()
    assert len(game.log("cast", "M")) == 2 and len(game.battle.zones) == walls


def test_not_even_heal_closes_a_clay_golems_wounds():
    game = Game([caster("cleric")("M", (5, 5), "heal", level=11, hp="5/50")], [FAR])
    assert put(game, "M", "past healing").play(cast("M", "heal", "M")).play()["M"].health.hp == 5


def test_the_rod_spends_a_charge_on_a_golem():
    """d8+3, and d8+3 more while it has a charge."""
    wielder = man("A", (5, 5), weapons=[], items=["rod of striking (1 charge)"])
    game = Game([wielder], [unit("stone golem", "Z", (6, 5))], {"A": rolls(hit=[19, 19], damage=[4] * 3)})
    blow = strike("A", "Z", using="rod of striking +3")
    assert (game.play(blow)["Z"].health.hp, game.play(blow)["Z"].health.hp) == (60 - 14, 60 - 21)
