from fractions import Fraction

import pytest

from tests.support import IN_SEGMENTS, Game, cast, field, mage, man, move, unit

CLERIC = unit("cleric", "Edda", (2, 2), level=5, spells=[])
SEVEN_OR_MORE = Fraction(14, 20)  # what a cleric of level 5 needs against a wight


def forecast(red, rules, go=None, **ground):
    game = Game([CLERIC], red, rules=rules, **ground)
    return game.battle.rules.forecast(game.view(), cast("Edda", "turn undead"), go)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
@pytest.mark.parametrize("at", [(25, 2), (8, 2)], ids=["too far", "behind a tree"])
def test_undead_that_may_come_into_range_have_their_real_chance(rules, at):
    card = forecast([unit("wight", "W", at)], rules, rows=field(T=[(5, 2)]))
    (row,) = card.odds
    assert (row.label, row.chance, row.breakdown) == (
        "Turn W",
        SEVEN_OR_MORE,
        "needs 7, once in range and in sight",
    )
    assert card.assumes == ["that those out of range come within 60 ft and in sight before it is used"]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_those_that_come_later_share_the_d12_with_those_in_range(rules):
    card = forecast([unit("wight", "Near", (6, 2)), unit("wight", "Far", (25, 2))], rules)
    near, far = card.odds
    assert card.notes[0].startswith("A d12 says how many it takes")
    assert (near.chance, near.breakdown) == (SEVEN_OR_MORE, "needs 7")
    assert far.chance == SEVEN_OR_MORE * Fraction(11, 12)


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_sight_is_judged_from_where_the_cleric_will_stand(rules):
    card = forecast([unit("wight", "W", (8, 2))], rules, move("Edda", 4, 4), rows=field(T=[(5, 2)]))
    assert [(each.chance, each.breakdown) for each in card.odds] == [(SEVEN_OR_MORE, "needs 7")]
    assert not card.assumes


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_no_risk_of_a_spoiled_spell_says_that_it_leaves_out_foes_round_a_corner(rules):
    game = Game([mage("M", (2, 2), "shield")], [man("X", (8, 2))], rules=rules, rows=field(T=[(5, 2)]))
    card = game.battle.rules.forecast(game.view(), cast("M", "shield"))
    assert card.odds[-1].chance == 0 and "no other foe comes into sight of M" in card.assumes
