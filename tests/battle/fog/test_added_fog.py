"""The players' view of a battle without fog tells only of what the party sees.

`python -m tests.battle.fog.test_added_fog FIRST LAST` puts a range of seeds through the check.
"""

import sys
from dataclasses import replace

import pytest

from game.battle.players_view import PlayersView
from tests.battle import random_battles
from tests.battle.conjured_battles import conjured_match
from tests.battle.fog.witness import Witness, foggy_match, is_seen

_MOST_ROUNDS = 6


class PlayersWitness(Witness):
    def __init__(self, battle, side):
        view = PlayersView(battle, side)
        super().__init__(view._battle, side)
        self.view = view


def unfogged_match(seed):
    make = (random_battles.random_match, lambda seed: random_battles.random_match(seed, stocked=True))
    match = foggy_match(seed, (*make, conjured_match)[seed // 3 % 3])
    return replace(match, options={"fog": False}, referee=True)


def check_added_fog(seed):
    """Its events alone give its picture, name nobody unseen, and its sight is the manual's."""
    battle = unfogged_match(seed).start()
    witnesses = [PlayersWitness(battle, side) for side in list(battle.sides)[:2]]
    while not battle.over and battle.clock.round <= _MOST_ROUNDS:
        read = len(battle.events)
        random_battles.take_a_turn(battle)
        if battle.over or len(battle.events) == read or any(battle.movement(f).trail for f in battle.figures):
            continue
        for witness in witnesses:
            witness.watch()
            view = witness.view
            for foe in (f for f in battle.figures if f.fighting and f.identity.team != view.team):
                assert (foe in view.figures) == is_seen(battle, view.team, foe), foe
    return battle, witnesses


@pytest.mark.parametrize("seed", [1, 3, 8])
def test_the_party_follows_a_battle_without_fog_from_what_it_sees_alone(seed):
    _, witnesses = check_added_fog(seed)
    assert all(each.read > 10 for each in witnesses)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, flush=True)
        check_added_fog(seed)
