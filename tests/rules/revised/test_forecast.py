"""The hover card's odds, against sums done by hand and against the engine itself with every die tried."""

from fractions import Fraction as F
from itertools import product

import pytest

from game.battle.orders import Go
from tests.support import Game, cast, charge, fighter, mage, man, rolls, shoot, strike, unit

A, Z = man("A", (5, 5)), man("Z", (6, 5))
D4, D6, D20 = range(1, 5), range(1, 7), range(1, 21)


def card(game, act, go=None):
    return game.battle.rules.forecast(game.view(), act, go)


def odds(game, act, go=None):
    return {each.label: each.chance for each in card(game, act, go).odds}


def share(outcomes):
    outcomes = list(outcomes)
    return F(sum(map(bool, outcomes)), len(outcomes))


def test_to_hit_and_to_kill_with_one_blow():
    shown = odds(Game([A], [Z | {"ac": 7, "hp": 6}]), strike("A", "Z"))
    assert (shown["Hit"], shown["Kill"]) == (F(7, 20), F(7, 20) * F(3, 8))


def test_to_kill_with_two_blows_of_which_a_small_shield_meets_one():
    game = Game([fighter("A", (5, 5), 2, "dagger", str=16)], [Z | {"hp": 5, "shield": "small"}])
    expected = share(
        (first >= 11) * (a + 1) + (second >= 10) * (b + 1) >= 5
        for first, second, a, b in product(D20, D20, D4, D4)
    )
    assert odds(game, strike("A", "Z"))["Kill"] == expected


def test_the_odds_of_a_blow_are_those_from_where_the_move_ends():
    game = Game([man("A", (0, 5)), man("B", (7, 5))], [Z | {"facing": "east"}])
    assert card(game, strike("A", "Z")).obstacle
    shown = card(game, strike("A", "Z"), Go("A", target="Z"))
    assert (shown.needs, shown.obstacle) == (11 - 2, "")


def test_a_shot_that_cannot_hit_has_no_chance():
    shown = odds(Game([man("A", (29, 5), "sling")], [Z | {"ac": 0}]), shoot("A", "Z"))
    assert shown["Hit"] == shown["Kill"] == 0


def test_an_order_that_would_be_refused_has_only_the_reason():
    shown = card(Game([A], [Z]), shoot("A", "Z"))
    assert not shown.odds and "nothing to shoot" in shown.obstacle


def test_to_strike_first_toe_to_toe():
    # d6 + 1 is under d6 + 3 in 26 ways of 36.
    assert odds(Game([man("A", (5, 5), "dagger")], [Z]), strike("A", "Z"))["Strike first"] == F(26, 36)


@pytest.mark.parametrize(
    ("x", "mine", "theirs", "act", "go"),
    [
        (20, "dagger", "spear", strike("A", "Z"), Go("A", target="Z")),
        (26, "dagger", "long sword", strike("A", "Z"), Go("A", target="Z")),
        (9, "pike", "long sword", charge("A", "Z"), None),
        (22, "spear", "dagger", charge("A", "Z"), None),
        (25, "spear", "dagger", charge("A", "Z"), None),
        (28, "club", "sling", charge("A", "Z"), None),
        (15, "sling", "light crossbow", shoot("A", "Z"), None),
    ],
)
def test_to_strike_first_is_how_often_one_really_does(x, mine, theirs, act, go):
    def start(dice=None):
        return Game([man("A", (x, 5), mine)], [man("Z", (6, 5), theirs, hp=1)], dice)

    def unanswered(a, z):
        answer = strike if start()["Z"].gear.in_hand.melee else shoot
        game = start({"A": rolls(a, hit=20), "Z": rolls(z)}).play(act, *filter(None, [go]), answer("Z", "A"))
        return not game.log("attack", "Z")

    assert odds(start(), act, go)["Strike first"] == share(unanswered(a, z) for a, z in product(D6, D6))


def test_after_the_roll_a_foe_is_any_mark_that_its_weapon_allows():
    red = [Z, man("Y", (6, 6)), man("X", (6, 4), "dagger")]
    game = Game([A], red, {"A": rolls(3), "Z": rolls(1), "Y": rolls(6), "X": rolls(1)})
    game.give(strike("A", "Z"), *(strike(name, "A") for name in "XYZ")).before(1)
    assert odds(game, strike("A", "Z"))["Strike first"] == F(1, 2)  # 6 against 4 or 9; a sword cannot be 2


def test_a_stray_hits_a_friend_as_often_as_it_really_does():
    def start(dice=None):
        return Game(
            [man("A", (0, 5), "sling"), man("B", (5, 5), ac=7)], [Z | {"ac": 5}, man("Y", (7, 5))], dice
        )

    hurt = (
        start({"A": rolls(hit=roll, pick=pick)}).play(shoot("A", "Z")).log("damage", "B")
        for roll, pick in product(D20, "BY")
    )
    assert odds(start(), shoot("A", "Z"))["Stray hits a friend"] == share(hurt) == F(6, 20) / 2


@pytest.mark.parametrize(("x", "weapon"), [(6, "long sword"), (17, "dagger"), (24, "club"), (12, "sling")])
def test_a_spell_is_spoiled_as_often_as_it_really_is(x, weapon):
    spell = cast("M", "fireball", to=(0, 11))

    def start(dice=None):
        return Game([mage("M", (5, 5), "fireball", dex=15)], [man("Z", (x, 5), weapon)], dice)

    def spoiled(m, z):
        orders = [shoot("Z", "M")] if weapon == "sling" else [strike("Z", "M"), Go("Z", target="M")]
        return start({"M": rolls(m), "Z": rolls(z, hit=20)}).play(spell, *orders).log("spoiled")

    # A caster has no dexterity, so 11 hits.
    assert odds(start(), spell)["Spoiled"] == F(10, 20) * share(spoiled(m, z) for m, z in product(D6, D6))


def test_the_chance_that_a_fireball_kills_counts_the_save():
    game = Game([mage("M", (20, 5), "fireball", level=2), man("B", (7, 5), hp=13)], [Z | {"hp": 5}])
    expected = share((a + b) // (2 if save >= 19 else 1) >= 5 for a, b, save in product(D6, D6, D20))
    victims = card(game, cast("M", "fireball", "Z")).odds[:2]
    assert [(each.label, each.chance, each.risk) for each in victims] == [
        ("Kill B", 0, True),
        ("Kill Z", expected, False),
    ]


def test_magic_missiles_are_dealt_round_their_targets():
    game = Game([mage("M", (20, 5), "magic missile")], [Z | {"hp": 9}, man("Y", (6, 6), hp=5)])
    shown = odds(game, cast("M", "magic missile", "Z", "Y"))
    assert (shown["Kill Z"], shown["Kill Y"]) == (F(3, 16), F(1, 4))


def test_the_chance_of_sleep_falls_with_each_figure_before():
    wolves = [unit("wolf", f"W{i}", (6 + i, 5)) for i in range(3)]
    shown = odds(
        Game([mage("M", (0, 5), "sleep")], [*wolves, unit("skeleton", "S", (6, 6))]), cast("M", "sleep", "W0")
    )
    assert [shown[f"{name} asleep"] for name in ("W0", "W1", "W2", "S")] == [1, F(3, 4), F(2, 4), 0]
