"""The chance of spoiling a foe's spell, against the engine itself with every roll of initiative tried."""

from fractions import Fraction as F
from itertools import product

import pytest

from game.analysis.shown_odds import shown
from tests.support import Game, cast, charge, guard, mage, man, rolls, shoot, shove, strike

FIREBALL = cast("Z", "fireball", to=(29, 11))  # it takes the 3 segments that the card assumes
MISSILE = cast("A", "magic missile", "Z")


def card(game, act):
    return shown(game.view(), game.battle.rules.forecast(game.view(), act, None))


def spoils(game, act):
    return next((each.chance for each in card(game, act).odds if each.label == "Spoil its spell"), None)


@pytest.mark.parametrize("rules", ["revised", "classic"])
@pytest.mark.parametrize(
    ("figure", "act", "wounds"),
    [
        (man("A", (7, 5)), strike("A", "Z"), F(10, 20)),
        (man("A", (2, 5)), charge("A", "Z"), F(12, 20)),
        (man("A", (2, 5), "light crossbow"), shoot("A", "Z"), F(10, 20)),
        (mage("A", (2, 5), "magic missile"), MISSILE, 1),
    ],
)
def test_a_foes_spell_is_spoiled_as_often_as_the_card_says(rules, figure, act, wounds):
    def start(own=1, theirs=1):
        dice = {"A": rolls(own, hit=20), "Z": rolls(theirs), "Blue": rolls(own), "Red": rolls(theirs)}
        return Game([figure], [mage("Z", (8, 5), "fireball", hp=40)], dice, rules=rules)

    games = (start(*dice).play(act, FIREBALL) for dice in product(range(1, 7), repeat=2))
    assert spoils(start(), act) == wounds * F(sum(bool(each.log("spoiled", "Z")) for each in games), 36)


@pytest.mark.parametrize(("die", "chance"), [(6, 1), (1, F(1, 2))])
def test_after_the_roll_a_mark_that_is_too_late_for_a_weapon_is_the_spell(die, chance):
    red = [mage("Z", (8, 5), "fireball", hp=40), man("Y", (3, 5), "dagger")]
    game = Game([mage("A", (2, 5), "magic missile")], red, {"A": rolls(2), "Z": rolls(die), "Y": rolls(1)})
    game.give(MISSILE, FIREBALL, strike("Y", "A")).before(1)
    assert spoils(game, MISSILE) == chance  # 3 against marks at 2, and at 9 or 4; a dagger is 7 at most


def test_a_caster_that_is_seen_not_to_cast_has_no_spell_to_spoil():
    game = Game([mage("A", (2, 5), "magic missile")], [mage("Z", (8, 5), "fireball", hp=40)])
    assert card(game, MISSILE).headline.label == "Spoil its spell"
    headline = card(game.give(MISSILE).before(1), MISSILE).headline
    assert (headline.label, headline.chance) == ("Hurt Z", 1)


def test_a_shove_gives_its_modifiers_in_words():
    game = Game([man("A", (7, 5), str=16)], [man("Z", (8, 5))])
    assert card(game, shove("A", "Z")).headline.breakdown.endswith("die; 1 easier for strength")


def test_stakes_that_no_roll_can_change_count_no_rolls():
    game = Game([man("A", (7, 5))], [man("Z", (8, 5))], rules="classic", options={"manoeuvres": True})
    assert game.battle.rules.initiative_hint(game.give(guard("A")).view()) == (
        "A's blow cannot beat their blow. They are first on any roll."
    )
