"""Instinct against monsters, in webs and clouds, and from behind, under each rule set."""

import pytest

from game.content.catalogue.catalogue import default_catalogue
from game.match.setup import Match
from game.rules import mutations
from tests.ai.arena import casts, fight, figure, logged, post, reasons, scenario
from tests.support import IN_SEGMENTS

pytestmark = pytest.mark.parametrize("rules", IN_SEGMENTS)


def wight(at):
    return figure("Wight", "wight", at, move=0, hp=200)


def hero(*weapons, at=(2, 5), **more):
    return figure("Hero", "fighter", list(at), **{"level": 9, "hp": 200, "weapons": list(weapons), **more})


def test_it_picks_the_weapon_that_can_hurt_and_does_not_throw_it_away(rules):
    battle = fight([hero("long sword", "silver spear", move=1)], [wight([6, 5])], rounds=3, rules=rules)
    assert {(each.weapon, each.shot) for each in logged(battle, "attack", "Hero")} == {
        ("silver spear", False)
    }


def test_it_picks_the_missile_that_can_hurt(rules):
    archer = hero("short bow", "silver sling", temperament="skirmisher")
    battle = fight([archer], [wight([12, 5])], rules=rules)
    assert {each.weapon for each in logged(battle, "attack", "Hero")} == {"silver sling"}


@pytest.mark.parametrize("at", [[3, 5], [7, 5]])
def test_it_goes_for_a_foe_that_it_can_hurt(at, rules):
    battle = fight([hero("long sword")], [wight(at), post("Foe", [6, 10])], rounds=3, rules=rules)
    assert {each.target for each in logged(battle, "attack", "Hero") if each.kind == "melee"} == {"Foe"}


def test_with_nothing_that_can_hurt_it_keeps_away_or_parries(rules):
    apart = fight([hero("long sword", at=(8, 5))], [wight([12, 5])], rules=rules)
    assert apart.figure("Hero").at[0] < 8 and "keeping away" in reasons(apart, "Hero")
    caught = fight([hero("long sword")], [wight([3, 5])], rules=rules)
    assert logged(caught, "parry", "Hero") and not logged(caught, "attack", "Hero")


def test_an_invisible_thief_goes_round_behind(rules):
    thief = figure("Thief", "thief", [2, 5], level=9, under=["invisibility"])
    battle = fight([thief], [post("Foe", [9, 5], ac=10, lair=True)], rounds=2, rules=rules)
    assert "backstab" in dict(logged(battle, "attack", "Thief")[0].bonuses)


def test_a_giant_throws_rocks_until_it_is_reached(rules):
    battle = fight([figure("Giant", "hill giant", [1, 5])], [post("Foe", [20, 5])], rules=rules)
    assert [each.weapon for each in logged(battle, "attack", "Giant")] == ["rock"]


def test_a_cunning_flier_goes_over_the_front_rank_for_the_caster(rules):
    mage = figure("Mage", "magic-user", [15, 1], spells=["shocking grasp"], hp=50, move=0)
    rows = ["#" * 20, "." * 20, "#" * 20]
    battle = fight(
        [figure("Wraith", "wraith", [1, 1])], [post("Guard", [8, 1]), mage], rows, rounds=2, rules=rules
    )
    assert logged(battle, "attack", "Wraith")[0].target == "Mage"


def test_it_waits_outside_its_own_sides_cloud(rules):
    mage = figure("Mage", "magic-user", [1, 1], level=5, spells=["stinking cloud"])
    foes = [post("Near", [8, 1]), figure("Far", "skeleton", [18, 1], move=0)]
    party = [mage, figure("Guard", "fighter", [0, 1], move=1)]
    battle = fight(party, foes, ["#" * 20, "." * 20, "#" * 20], rounds=5, rules=rules)
    assert (
        casts(battle, "Mage") and not logged(battle, "save", "Guard") and not logged(battle, "save", "Mage")
    )


def test_it_gets_out_of_a_silence_to_cast(rules):
    priest = figure("Priest", "cleric", [2, 5], level=3, spells=["silence"], move=0)
    mage = figure("Mage", "magic-user", [14, 5], level=29, spells=["shocking grasp"], hp=30)
    left = 0
    for seed in range(4):
        battle = fight(
            [priest], [mage, figure("Guard", "fighter", [22, 0], move=1)], rounds=2, rules=rules, seed=seed
        )
        left += "getting out of the silence" in reasons(battle, "Mage")
    assert left


def test_one_that_cannot_move_gives_no_move(rules):
    battle = Match(scenario([hero("long sword")], [post("Foe", [12, 5])], rules=rules)).start()
    mutations.add_condition(battle, battle.figure("Hero"), default_catalogue().conditions["entangled"], 5)
    battle.advance(1)
    assert battle.movement(battle.figure("Hero")).go is None
