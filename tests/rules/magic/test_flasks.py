"""Oil, holy water and acid."""

from fractions import Fraction

import pytest

from game.battle.components import Life
from tests.rules.magic.helpers import FAR, damage, left, under
from tests.support import Game, cast, mage, man, rolls, shoot, unit

OIL = "flask of oil"


def table(flask, *red, blue=(), rules="revised", **dice):
    thrower = man("M", (5, 5), items=[flask])
    return Game([thrower, *blue], [*red, FAR], {"M": rolls(1, **dice)}, rules=rules)


@pytest.mark.parametrize("rules", ["revised", "classic"])
def test_oil_does_2d6_and_then_d6_and_splashes_the_eight_neighbours_for_d3(rules):
    red = man("Z", (8, 5)), man("Corner", (9, 6)), man("Clear", (10, 5))
    game = table(OIL, *red, rules=rules, hit=20, damage=[3, 4, 2]).play(cast("M", OIL, "Z"))
    assert (damage(game), left(game), under(game, "Z")) == ([("Z", 7), ("Corner", 2)], [], ["ablaze"])
    assert [each.sides for each in game.log("damage")] == [6, 3]
    later = game.play().play().log("damage")[2:]
    assert [(each.who, each.round, each.sides, len(each.faces)) for each in later] == [("Z", 2, 6, 1)]
    assert not under(game, "Z")


@pytest.mark.parametrize(("x", "penalty"), [(8, 0), (9, -2), (10, -2), (11, -4), (12, -4)])
def test_each_ten_feet_after_the_first_costs_two(x, penalty):
    game = table(OIL, man("Z", (x, 5))).play(cast("M", OIL, "Z"))
    assert dict(game.log("attack")[0].bonuses).get("range", 0) == penalty


def test_a_miss_hits_whoever_is_on_the_square_that_a_d8_gives():
    red = man("Z", (8, 5)), man("South", (8, 6)), man("North", (8, 4))
    game = table(OIL, *red, hit=1, effect=3, damage=[6, 6, 1]).play(cast("M", OIL, "Z"))
    assert (game.log("cast")[0].at, damage(game)) == ((8, 6), [("South", 12), ("Z", 1)])


def test_a_miss_lands_clear_of_a_large_base():
    game = table(OIL, unit("hill giant", "Z", (8, 5), span=2), hit=1, effect=1).play(cast("M", OIL, "Z"))
    assert (game.log("cast")[0].at, game.log("damage")[0].note) == ((10, 5), "splashed")


def test_holy_water_hurts_only_the_undead_and_fiends():
    red = unit("wight", "Z", (8, 5), hp=30), unit("imp", "Imp", (8, 6), hp=9), man("Man", (8, 4))
    game = table("holy water", *red, hit=20, damage=[4, 3]).play(cast("M", "holy water", "Z"))
    assert damage(game) == [("Z", 7), ("Imp", 2)]


def test_acid_does_2d4_and_splashes_for_one():
    game = table("acid", man("Z", (8, 5)), man("Y", (8, 6)), hit=20, damage=[1, 4])
    assert damage(game.play(cast("M", "acid", "Z"))) == [("Z", 5), ("Y", 1)]


def test_a_flask_may_stand_under_weapons_and_be_thrown_by_an_order_to_shoot():
    game = Game([man("M", (5, 5), weapons=["Holy Water", "dagger"])], [unit("zombie", "Z", (8, 5)), FAR])
    assert game.play(shoot("M", "Z", using="holy water")).log("cast", kind="flask")


def test_a_flask_is_not_thrown_from_melee():
    game = table(OIL, man("Z", (8, 5)), man("Near", (6, 5)))
    assert "in contact" in game.battle.rules.forecast(game.view(), cast("M", OIL, "Z")).obstacle


def test_oil_kills_a_fallen_troll():
    blue = [man("F", (12, 5))]
    game = table(OIL, unit("troll", "T", (10, 5), hp=1), blue=blue, hit=20)
    game.play(cast("M", OIL, "T", reckless=True))
    assert game["T"].life is Life.DEAD


def test_oil_burns_a_web():
    game = table(OIL, man("Z", (10, 5)), blue=[mage("W", (8, 1), "web")], hit=20)
    game.play(cast("W", "web", to=(11, 5)))
    assert game.battle.zones
    assert not game.play(cast("M", OIL, "Z")).battle.zones


def test_a_ring_of_fire_resistance_ignores_oil():
    game = table(OIL, man("Z", (8, 5), items=["ring of fire resistance"]), hit=20)
    assert not damage(game.play(cast("M", OIL, "Z")).play())


def test_the_card_gives_exact_odds_and_warns_of_friends():
    blue = [man("Beside", (8, 6)), man("Behind", (10, 5))]
    game = table(OIL, man("Z", (8, 5), hp=12), blue=blue)
    card = game.battle.rules.forecast(game.view(), cast("M", OIL, "Z"))
    odds = {each.label: each.chance for each in card.odds}
    hit = odds["Hit Z"]
    assert hit == Fraction(21 - game.play(cast("M", OIL, "Z", reckless=True)).log("attack")[0].needed, 20)
    assert odds["Kill Z"] == hit / 36
    assert odds["Hurt Beside"] == hit + (1 - hit) * Fraction(5, 8)
    assert odds["Hurt Behind"] == (1 - hit) * Fraction(3, 8)
    assert len(card.area) == 9
    assert {"It would splash your own: Beside.", "A miss could splash your own: Behind."} <= set(card.notes)
