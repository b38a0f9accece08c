"""Wands, potions and turning undead."""

from fractions import Fraction

import pytest

from tests.rules.magic.helpers import FAR, cleric, damage, last_round_of, left, under
from tests.support import Game, cast, fighter, man, rolls, strike, unit

Z = man("Z", (10, 5))


def used(item, *targets, red=(Z,), save=1, level=1, **dice):
    game = Game(
        [fighter("M", (5, 5), level, items=[item], charges=4)],
        [*red, FAR],
        {"M": rolls(1, **dice), "Z": rolls(save=save)},
    )
    game["M"].health.hp = 10
    return game.play(cast("M", item, *targets))


@pytest.mark.parametrize("wand", ["wand of fire", "wand of lightning", "wand of ice"])
@pytest.mark.parametrize(("save", "amount"), [(17, 22), (18, 11)])
def test_a_blasting_wand_does_6d6_with_ones_as_twos_for_two_charges(wand, save, amount):
    game = used(wand, "Z", save=save, damage=[1, 2, 3, 4, 5, 6])
    assert (damage(game), left(game)) == ([("Z", amount)], [wand])


def test_a_cone_is_60_ft_long_and_20_wide():
    places = {"Z": (17, 5), "Edge": (16, 6), "Wide": (16, 8), "Long": (18, 5), "Near": (7, 6)}
    game = used("wand of ice", "Z", red=[man(name, at) for name, at in places.items()])
    assert {who for who, _ in damage(game)} == {"Z", "Edge"}


def test_a_wand_of_magic_missiles_throws_two():
    assert damage(used("wand of magic missiles", "Z", damage=[1, 4])) == [("Z", 2), ("Z", 5)]


def test_a_wand_of_paralysation_holds_for_5d4_rounds():
    assert last_round_of(used("wand of paralysation", "Z", effect=[1, 1, 1, 1, 2]), "Z", "paralysed") == 6


def test_a_wand_of_fear_routs_even_a_hero():
    assert used("wand of fear", "Z").log("left", "Z")


def test_a_wand_is_not_spoiled_by_a_wound():
    game = Game([man("M", (9, 5), items=["wand of ice"])], [Z], {"M": rolls(6), "Z": rolls(1, hit=20)})
    game.play(cast("M", "wand of ice", "Z"), strike("Z", "M"))
    assert game.log("damage", "M") and game.log("cast") and not game.log("casting")


@pytest.mark.parametrize(("potion", "healed"), [("potion of healing", 8), ("potion of extra-healing", 12)])
def test_a_potion_heals_after_d4_and_1_segments(potion, healed):
    game = used(potion, effect=2, damage=[3] * 3)
    assert [(each.amount, each.segment) for each in game.log("heal")] == [(healed, game.when("cast")[0] + 3)]


def test_a_potion_of_speed_hastes_for_5d4_rounds():
    assert last_round_of(used("potion of speed", effect=[1] * 6), "M", "hasted") == 5


@pytest.mark.parametrize(("level", "becomes", "to_hit"), [(3, 6, 16), (4, 6, 16), (8, 9, 12), (10, 10, 12)])
def test_a_potion_of_heroism_lends_levels(level, becomes, to_hit):
    own = used("potion of heroism", level=level)["M"].profile
    assert (own.level, own.to_hit) == (becomes, to_hit)


def test_a_potion_of_invisibility():
    assert under(used("potion of invisibility"), "M") == ["invisible"]


def turning(level, kinds, *effect, **keys):
    dead = [unit(kind, f"U{i}", (10, 2 + i)) for i, kind in enumerate(kinds)]
    return Game(
        [cleric("M", (5, 5), level=level)], [*dead, FAR], {"M": rolls(1, effect=list(effect))}, **keys
    )


def routed(game):
    return [
        each.who for each in game.play(cast("M", "turn undead")).log("condition", condition="turned", on=True)
    ]


@pytest.mark.parametrize("rules", ["revised", "classic"])
@pytest.mark.parametrize(
    ("level", "kind", "needed"), [(1, "skeleton", 10), (3, "ghoul", 10), (5, "wight", 7), (3, "wraith", 20)]
)
def test_turning_follows_the_table_and_one_failure_ends_it(rules, level, kind, needed):
    won, lost = (turning(level, [kind], roll, rules=rules) for roll in (needed, needed - 1))
    assert (routed(won), left(won)) == (["U0"], ["turn undead"])
    assert (routed(lost), left(lost)) == ([], [])


def test_turning_takes_d12_of_the_weakest_first():
    assert routed(turning(5, ["wight", "zombie", "skeleton"], 20, 2)) == ["U2", "U1"]


def test_a_great_cleric_destroys_the_least_undead():
    game = turning(6, ["skeleton", "wight"], 4, 12)
    assert routed(game) == ["U1"] and game.log("down", "U0")


def test_the_turned_cower_for_3d4_rounds_where_they_cannot_flee():
    game = turning(4, ["skeleton"], 1, 1, 1, 1, 2, walls=[[[0, 0], [30, 0], [30, 12], [0, 12], [0, 0]]])
    assert routed(game) and game["U0"].fleeing
    assert last_round_of(game, "U0", "turned") == 4 and game["U0"].steady


def test_the_preview_of_turning_counts_both_dice():
    view = turning(1, ["skeleton", "skeleton"]).view()
    rows = view.rules.forecast(view, cast("M", "turn undead")).odds[:2]
    assert sorted(row.chance for row in rows) == [Fraction(11, 20) * Fraction(11, 12), Fraction(11, 20)]
