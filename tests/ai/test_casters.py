"""Casters keep their place and their spells, and nobody stays in harm or holds up the battle."""

from itertools import pairwise

import pytest

from game.ai.levels import AI_LEVELS, think
from game.battle.events import SpellLapsed
from game.battle.orders import Verb
from game.rules import magic
from tests.ai import rolled_battles
from tests.ai.arena import casts, fight, figure, logged, post
from tests.rules.magic.helpers import odds, put
from tests.support import IN_SEGMENTS, Game, cast, mage, man, unit

CORRIDOR = ["." * 24] * 3


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_a_leading_priest_lets_his_troops_go_first(rules):
    priest = figure("P", "cleric", [1, 5], level=5, leader=True, spells=["cause fear", "animate dead"])
    troops = [figure(f"T{y}", "lizard man", [4, y], hp=40) for y in (4, 6)]
    battle = fight([priest, *troops], [post("Z", [16, 5])], rules=rules)
    assert battle.figure("P").at[0] < min(battle.figure(each).at[0] for each in ("T4", "T6"))


def test_no_spell_of_a_whole_round_is_begun_in_melee():
    priest = figure("P", "cleric", [2, 5], level=5, hp=60, spells=["animate dead"])
    foes = [figure("C", "bandit", [3, 5], hp=1), figure("Z", "ogre", [2, 6], hp=200)]
    battle = fight([priest], foes, rounds=5)
    assert not battle.figure("C").fighting
    assert not casts(battle, "P") and "animate dead" in [s.name for s in battle.spells(battle.figure("P"))]


@pytest.mark.parametrize("seed", range(4))
def test_no_blast_is_aimed_where_a_dog_will_run(seed):
    own = [figure("M", "magic-user", [2, 1], spells=["sleep"]), figure("D", "war dog", [4, 1])]
    foes = [figure(f"Z{y}", "orc", [13, y]) for y in range(3)]
    battle = fight(own, foes, CORRIDOR, rules="classic", seed=seed)
    assert not [each for each in battle.events if isinstance(each, SpellLapsed) and "catch" in each.why]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_it_steps_out_from_behind_its_friends_to_cast_a_cone(rules):
    caster = figure("M", "magic-user", [2, 5], level=7, spells=["fear"], weapons=[])
    wall = [figure(f"F{y}", "fighter", [4, y], hp=90, move=3) for y in (4, 5, 6)]
    foes = [post(f"Z{y}", [12, y]) for y in (4, 5, 6)]
    assert casts(fight([caster, *wall], foes, rounds=6, rules=rules), "M") == ["fear"]


@pytest.mark.parametrize("rules", IN_SEGMENTS)
def test_the_card_counts_a_foe_beside_an_invisible_caster(rules):
    game = Game([mage("M", (2, 2), "fireball", level=5)], [unit("troll", "T", (3, 2))], rules=rules)
    assert odds(put(game, "M", "invisible"), cast("M", "fireball", to=(20, 2)))["Spoiled"] > 0


def test_the_card_warns_that_foes_may_move_where_orders_bind():
    game = Game([mage("M", (2, 2), "sleep")], [man("Z", (9, 2))], rules="classic")
    for act in (cast("M", "sleep", "Z"), cast("M", "sleep", to=(9, 2))):
        assert "withheld" in game.battle.rules.forecast(game.view(), act).notes[0]


@pytest.mark.parametrize("condition", [None, "invisible", "in sanctuary"])
def test_no_default_order_ends_a_protection(condition):
    game = Game([man("A", (2, 2))], [man("Z", (3, 2))])
    if condition:
        put(game, "A", condition)
    act = game.play().battle.plan(game["A"]).act
    assert (act and act.verb) == (None if condition else Verb.STRIKE)


def test_a_limited_spell_passes_over_those_whom_it_cannot_affect():
    beasts = [unit("wolf", f"W{y}", (6, y)) for y in (3, 4, 5)]
    druid = unit("druid", "D", (2, 4), level=3, spells=["heat metal"])
    game = Game([druid], [*beasts, man("Z", (7, 5), armour="chain mail")])
    spell = game.battle.spells(game["D"])[0]
    aim = magic.aim(game.battle, game["D"], spell, [], (6, 4))
    assert len(aim.targets) == 4 and game["Z"] in magic.recipients(game.battle, aim, spell.effects[0])


def test_a_weapon_is_left_lying_while_it_burns():
    druid = figure("D", "druid", [2, 5], level=3, spells=["heat metal"], weapons=[], move=0)
    victim = figure("Z", "fighter", [6, 5], hp=90, armour="chain mail", weapons=["long sword"], move=0)
    battle = fight([druid], [victim], rounds=5)
    assert casts(battle, "D") and battle.lying


def test_a_cornered_beast_turns_at_bay():
    rows = ["#######", "#.....#", "#######"]
    wolf = figure("W", "wolf", [1, 1], hero=False, hp=60)
    foes = [figure(f"F{x}", "fighter", [x, 1], hp=90) for x in (2, 3, 4)]
    changes = logged(fight([wolf], foes, rows, rounds=20), "nerve", "W")
    turns = [then for first, then in pairwise(changes) if first.nerve == "fleeing"]
    assert turns and all(each.at_bay for each in turns)


def test_a_blow_at_a_fallen_troll_does_not_hide_a_lull():
    heroes = [figure(f"F{y}", "fighter", [2, y], level=9, hp=200, move=3) for y in (4, 5)]
    battle = fight(heroes, [figure("T", "troll", [3, 5], hp=1), post("P", [23, 0], hp=900)], rounds=8)
    assert logged(battle, "damage", "T")[-1].round > battle.figure("T").health.hurt_in > 0


def test_one_who_is_shut_in_by_fire_goes_where_the_heat_is_least():
    game = Game([mage("M", (12, 1), "wall of fire", level=9)], [man("Z", (20, 1), hp=60)], rows=CORRIDOR)
    game.play(cast("M", "wall of fire", to=(19, 1)))
    for _ in range(2):
        game.play(*think(AI_LEVELS["instinct"], game.view("Red"), game["Z"]))
    assert game["Z"].at[0] >= 22  # more than 10 ft from the wall


@pytest.mark.parametrize("seed", range(4))
def test_a_rolled_party_finishes_its_battle(seed):
    battle = rolled_battles.play(seed)
    assert battle.over and battle.clock.round < battle.clock.max_rounds
