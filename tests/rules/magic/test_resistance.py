"""Magic resistance, and the conditions that spells and monsters share."""

from fractions import Fraction

import pytest

from game.battle.components import Fate
from game.rules import reach
from tests.rules.magic.helpers import FAR, after, bonuses, damage, put, under
from tests.support import Game, cast, mage, man, rolls, shoot, strike, unit

UNITS = {
    "warded": {"hit_dice": "1", "ac": 10, "temperament": "savage", "magic_resistance": 25},
    "wakeful": {
        "hit_dice": "1",
        "ac": 10,
        "temperament": "savage",
        "resists": [{"against": ["asleep"], "chance": 90}],
    },
}


@pytest.mark.parametrize(("level", "chance"), [(11, 25), (5, 55), (13, 15)])
@pytest.mark.parametrize("over", [0, 1])
def test_magic_resistance_moves_five_points_a_level_and_is_rolled_once(level, chance, over):
    red, dice = [unit("warded", "Z", (9, 5), hp=90)], {"Z": rolls(effect=chance + over)}
    game = after("magic missile", "Z", red=red, dice=dice, own={"level": level}, units=UNITS)
    assert [(each.chance, each.resisted) for each in game.log("resistance")] == [(chance, not over)]
    assert bool(damage(game)) == bool(over)


def test_a_breath_is_not_resisted():
    game = after("frost breath", "Z", red=[unit("warded", "Z", (9, 5), hp=90)], units=UNITS)
    assert damage(game) and not game.log("resistance")


@pytest.mark.parametrize(("roll", "conditions"), [(90, []), (91, ["asleep"])])
def test_a_resistance_with_a_chance_may_ignore_its_danger(roll, conditions):
    red = [unit("wakeful", "Z", (12, 5))]
    assert under(after("sleep", "Z", red=red, dice={"Z": rolls(effect=roll)}, units=UNITS), "Z") == conditions


def test_the_odds_card_allows_for_resistance():
    game = Game([mage("M", (5, 5), "sleep")], [unit("warded", "Z", (12, 5))], units=UNITS)
    odds = game.battle.rules.forecast(game.view(), cast("M", "sleep", "Z")).odds
    (row,) = (each for each in odds if each.label == "Z asleep")
    assert row.chance == Fraction(45, 100)


def test_the_blind_strike_at_minus_four_and_cannot_shoot():
    blue, red = [man("A", (5, 5)), man("B", (2, 2), "short bow")], [man("Z", (6, 5))]
    game = put(put(Game(blue, red), "A", "blinded"), "B", "blinded").play(strike("A", "Z"), shoot("B", "Z"))
    assert bonuses(game, "A") == {"unseen": -4} and not game.log("attack", "B")


def test_a_statue_is_out_of_the_fight_and_past_harm():
    game = put(Game([mage("M", (1, 5), "fireball")], [man("Z", (12, 5)), FAR]), "Z", "petrified")
    game.play(cast("M", "fireball", to=(12, 5)))
    assert game["Z"].status.fate is Fate.PETRIFIED and game.log("cast") and not damage(game)


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("x", "seen"), [(14, True), (22, False)])
def test_keen_eyes_see_the_invisible_within_their_range(x, seen, fog):
    game = Game([man("A", (5, 5))], [man("Z", (x, 5), under=["invisibility"])], options={"fog": fog})
    put(game, "A", "keen-eyed").play()
    assert reach.sees(game.battle, game["A"], game["Z"]) == seen
    assert bool(game.battle.known_to(game["A"]).foes(game["A"])) == (seen or not fog)
