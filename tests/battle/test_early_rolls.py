"""At a shared screen each side rolls as it commits. The round must go as if all had rolled together."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from game.battle.components import Question
from game.battle.orders import Act, Delegate, Refused, Verb
from game.battle.viewers import view_of
from tests.battle import random_battles
from tests.battle.restoring import through_json
from tests.support import Game, man, rolls, strike


def played(match, early):
    battle = match.start()
    while not battle.over and battle.clock.round < 3:
        for side in [each.side for each in battle.decisions if each.question is Question.DECLARE]:
            rng, view = Random(f"{side} {battle.clock.round}"), view_of(battle, side)
            for figure in view.own * 4:
                with suppress(Refused):
                    battle.give(
                        rng.choice((random_battles.random_act, random_battles.random_go))(rng, view, figure)
                    )
            if early:
                battle.commit(side)
                logged, battle = battle.events, match.resume(through_json(battle.snapshot()))
                battle.events += logged
            battle.ready(side)
        for side in battle.sides:
            battle.ready(side)
        battle.step()
    logged = [each.as_json() for each in battle.events if not each.retold]
    scores = sorted(str(each) for each in logged if each["event"] == "initiative")
    return scores, [each for each in logged if each["event"] != "initiative"]


@pytest.mark.parametrize("seed", [0, 2, 5, 7, 10, 12])
def test_rolling_early_and_saving_in_the_pause_change_nothing(seed):
    match = replace(random_battles.random_match(seed), referee=False, options={"fog": seed % 2 == 1})
    assert played(match, early=True) == played(match, early=False)


def duel():
    return Game([man("Ash", (1, 1), "long sword", "dagger")], [man("Yew", (2, 1))], {"Ash": rolls(2)})


def test_handing_a_figure_to_the_ai_after_its_roll_is_no_second_declaration():
    game = duel().give(Act("Ash", Verb.PARRY))
    game.battle.commit("Blue")
    game.give(Delegate("Ash", True)).before(1)
    assert [each.roll for each in game.log("initiative", "Ash")] == [2]
    assert game["Ash"].status.parrying


def test_taking_a_figure_back_from_the_ai_after_the_roll_is_a_change_of_mind_as_ever():
    orders = strike("Ash", "Yew", using="dagger"), Delegate("Ash", False)
    early, usual = (duel().give(Delegate("Ash", True)) for _ in range(2))
    early.battle.commit("Blue")
    early.give(*orders).before(1)
    usual.before(1).give(*orders)
    assert early.battle.plan(early["Ash"]).now == usual.battle.plan(usual["Ash"]).now
    assert [each.roll for each in early.log("initiative", "Ash")] == [2]
