"""Clinging, squeezing, swallowing, dragging and leaping."""

import pytest

from game.battle.components import Fate
from tests.rules.magic.helpers import under
from tests.rules.monsters.helpers import B, mauled, meeting, wounds
from tests.support import IN_SEGMENTS, cast, fighter, move, rolls, strike, unit


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_stirge_drains_with_no_roll_and_leaves_when_full(rules):
    dice = rolls(hit=20, damage=[3] * 9, effect=1)
    game = meeting("stirge", own={"hp": 99}, keys={"rules": rules}, Z=dice).play(strike("Z", "B"))
    for _ in range(6):
        game.play()
    assert wounds(game) == [3] * 5 and len(game.log("attack", "Z")) == 1
    assert game["Z"].status.fate is Fate.FLED


def test_a_stirge_hits_as_4_hit_dice():
    assert mauled("stirge").log("attack", "Z")[0].needed == 15 - 10


def test_a_tick_goes_with_its_victim_until_a_friend_kills_it():
    friend = fighter("F", (3, 6), 4)
    game = meeting("giant tick", own={"hp": 1}, friends=[friend], Z=rolls(hit=20), F=rolls(hit=20))
    game.play(strike("Z", "B")).play(move("B", 3, 5))
    assert game["B"].at == (3, 5) and not game["Z"].gap_to(game["B"]) > 5 and len(wounds(game)) == 2
    assert not game.play(strike("F", "Z"))["Z"].fighting and len(wounds(game)) == 2


def test_nothing_drains_the_undead():
    assert not under(mauled("stirge", unit("zombie", "B", (9, 5), hp=30)), "Z")


def test_a_snake_squeezes_and_goes_on_biting():
    game = mauled("giant constrictor", save=19, hit=[1, 20, 20, 20], damage=[2] * 9)
    assert under(game, "B") == ["constricted"] and game.view().refusal(move("B", 3, 5))
    assert wounds(game.play(strike("Z", "B"))) == [4, 2, 4]


def test_a_20_always_breaks_a_hold():
    game = mauled("owlbear", save=20, hit=[18, 1, 1, 1]).play()
    assert game.log("struggle", "B", needed=20, freed=True) and not under(game, "B") + under(game, "Z")


def test_four_strong_friends_free_a_victim():
    friends = [fighter(f"F{i}", at, 1, str=16) for i, at in enumerate([(10, 4), (10, 6), (11, 5), (11, 4)])]
    game = meeting(
        "giant constrictor", friends=friends, own={"hp": 400}, Z=rolls(hit=[1, 20]), B=rolls(save=1)
    )
    assert game.play(strike("Z", "B")).play().log("struggle", "B", freed=True)


def test_a_mound_smothers_in_2d4_rounds_if_both_arms_hit():
    game = mauled("shambling mound", save=[1] * 3, hit=[20, 20], damage=[1] * 4, effect=[1, 2])
    assert game.play().play()["B"].fighting and not game.play()["B"].fighting
    assert not under(mauled("shambling mound", hit=[20, 1]), "B")


def test_killing_a_frog_frees_what_it_has_swallowed():
    friend = fighter("F", (11, 5), 4)
    game = meeting("giant frog", own={"hp": 1}, friends=[friend], Z=rolls(hit=20), F=rolls(hit=20))
    assert under(game.play(strike("Z", "B")), "B") == ["swallowed"]
    assert not under(game.play(strike("F", "Z")), "B")


def test_a_frog_cannot_swallow_an_ogre():
    assert not under(mauled("giant frog", unit("ogre", "B", (9, 5), hp=30)), "B")


@pytest.mark.parametrize(("hit", "at"), [(2, (9, 5)), (1, (6, 5))])
def test_a_tongue_drags_its_prey_at_plus_4(hit, at):
    game = meeting("giant frog", B | {"at": (6, 5)}, Z=rolls(hit=hit)).play(cast("Z", "sticky tongue", "B"))
    assert game["B"].at == at


def test_a_leap_ends_in_the_attack():
    game = meeting("huge spider", B | {"at": (4, 5)}, Z=rolls(hit=20), B=rolls(save=20))
    assert game.play(cast("Z", "spring", "B"))["Z"].at == (5, 5) and wounds(game)
