"""What holds when a side retreats from a random battle. `python -m` with FIRST LAST tries more seeds."""

import sys
from dataclasses import replace

import pytest

from game.battle.components import Life, Phase
from game.battle.viewers import view_of
from game.rules import dying, retreat
from tests.battle.random_battles import log_of, random_match, take_a_turn
from tests.battle.restoring import through_json


def heroic(figure):
    return figure | {"hero": True}


def check_carrying(battle):
    for figure in battle.figures:
        if figure.carrying:
            body = battle.figure(figure.carrying)
            assert figure.able and body.is_body
            assert (body.carrier, body.at) == (figure.name, figure.at)
        assert not figure.carrier or battle.figure(figure.carrier).carrying == figure.name
        assert not (figure.carried_off and figure.life is Life.DYING)
    for view in (view_of(battle, side) for side in battle.sides if not battle.over):
        seen = {each.name for each in view.figures}
        assert all(each.carrier in seen for each in view.figures if each.carrier and each.lingers)


def retreated(seed, restores=False):
    """One figure of the first side is struck down, and the side retreats as round 2 begins."""
    match = random_match(seed, heroic)
    side = match.scenario.forces[0].name
    match = replace(match, controls={**match.controls, side: "veteran"}, options={"fog": seed % 3 == 0})
    battle, log = match.start(), []
    while not battle.over:
        if (battle.clock.phase, battle.clock.round) == (Phase.ROUND_START, 2):
            own = view_of(battle, side).own
            if own[1:]:
                own[0].health.hp = 0
                dying.fall(battle, own[0])
            if not retreat.refusal(battle, side):
                retreat.begin(battle, side)
        if restores and battle.clock.phase is Phase.PLAN and battle.clock.segment % 4 == 0:
            log += log_of(battle)
            battle = match.resume(through_json(battle.snapshot()))
        take_a_turn(battle)
        check_carrying(battle)
    return battle, log + log_of(battle)


def test_a_body_stays_with_its_carrier_and_is_never_seen_without_it():
    seen = {event.name for seed in range(25) for event in retreated(seed)[0].events}
    assert seen >= {"retreat", "carry", "carry off"}


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_a_retreat_restored_from_json_goes_on_the_same(seed):
    assert retreated(seed, restores=True)[1] == retreated(seed)[1]


if __name__ == "__main__":
    for number in range(int(sys.argv[1]), int(sys.argv[2])):
        print(number, flush=True)
        retreated(number)
