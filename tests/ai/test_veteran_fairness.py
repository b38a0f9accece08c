"""`veteran`, and `warlord` between its looks ahead, are pure functions of their view, in random battles."""

import random
from dataclasses import replace

import pytest

from game.ai import levels, random_play
from game.ai.give_orders import give_all
from game.battle.components import Identity, Movement, Phase, Plan, Spellbook
from game.battle.orders import Act, Go, PsionicDefence, Verb
from game.battle.viewers import view_of
from tests.battle import random_battles
from tests.battle.fog.test_leaks import otherwise
from tests.battle.fog.witness import foggy_match

LEVELS = [levels.AI_LEVELS[name] for name in ("veteran", "warlord")]


def advice(battle, side):
    return [order for level in LEVELS for order in orders_of(level, battle, side)]


def orders_of(level, battle, side):
    """Less a duel's modes, which are picked by whim."""
    view = view_of(battle, side)
    if view.rules.by_turns:
        return [levels.play(level, view, [figure]) for figure in view.own]
    orders = (order for figure in view.own for order in levels.think(level, view, figure))
    return [
        o for o in orders if not isinstance(o, PsionicDefence) and getattr(o, "verb", "") is not Verb.PSIONIC
    ]


def pauses(match, seed):
    battle, rng = match.start(), random.Random(seed)
    while not battle.over and battle.clock.round < 4:
        if battle.clock.phase in (Phase.DECLARE, Phase.PLAN) and rng.random() < 0.3:
            yield battle, rng.choice(sorted(battle.sides))
        random_battles.take_a_turn(battle)


@pytest.mark.parametrize("seed", range(12))
def test_other_hidden_orders_and_other_dice_to_come_change_none_of_its_orders(seed):
    match = random_battles.random_match(seed)
    for battle, side in pauses(match, seed):
        state, team = battle.snapshot(), battle.sides[side].team
        for figure in state.figures:
            if figure[Identity].team != team:
                figure.update({Plan: Plan(), Movement: Movement(), Spellbook: Spellbook([])})
        other = replace(match, seed=seed + 1000).resume(state)
        assert advice(match.resume(battle.snapshot()), side) == advice(other, side)


@pytest.mark.parametrize("seed", range(20, 28))
def test_unseen_figures_change_none_of_its_orders(seed):
    match, rng = foggy_match(seed), random.Random(seed)
    for battle, side in pauses(match, seed):
        assert advice(match.resume(battle.snapshot()), side) == advice(
            otherwise(match, battle, side, rng), side
        )


@pytest.mark.parametrize("seed", range(12, 24))
def test_to_ask_it_changes_nothing_and_every_order_has_a_reason(seed):
    match = random_battles.random_match(seed)
    for battle, side in pauses(match, seed):
        copy = match.resume(battle.snapshot())
        orders = advice(copy, side)
        assert all(each.why for each in orders if isinstance(each, Act | Go))
        assert copy.snapshot().figures == battle.snapshot().figures
        assert advice(copy, side) == orders


@pytest.mark.parametrize("seed", range(30, 38))
def test_nothing_gives_away_an_order_that_a_foe_has_just_been_given(seed):
    """Not the weapon in its hand, say, nor a sign that it is casting."""
    match = random_battles.random_match(seed)
    for battle, side in pauses(match, seed):
        other, team = match.resume(battle.snapshot()), battle.sides[side].team
        for foe in other.figures:
            if foe.able and foe.identity.team != team and not other.rules.by_turns:
                give_all(other, random_play.think(view_of(other, foe.side), foe))
        assert advice(match.resume(battle.snapshot()), side) == advice(other, side)
