"""Random battles in stocked dungeons, with a player who orders anything at all.

`python -m tests.battle.random_dungeons FIRST LAST` puts a range of seeds through every check.
"""

import sys
from dataclasses import replace

from game.match.setup import Match
from tests.ai.dungeons import dungeon
from tests.battle import battle_checks, random_battles
from tests.battle.fog import witness


def dungeon_match(seed, fog=False):
    """In turn, a jumble of walls with anyone in it, and a party among rooms."""
    if seed % 2:
        return replace(random_battles.random_match(seed, stocked=True), options={"fog": fog})
    setting = dungeon(seed, random_battles.RULES[seed % 5], max_rounds=8, stocked=True)
    controls = {
        "Party": "instinct" if seed % 8 == 0 else "human",
        "Monsters": "human" if seed % 6 == 0 else "instinct",
    }
    return Match(setting, seed, controls, {"fog": fog})


def foggy_dungeon_match(seed):
    return witness.foggy_match(seed, dungeon_match)


def check_all(seed):
    make = foggy_dungeon_match if seed % 4 < 2 else dungeon_match
    (witness.check_witnesses if make is foggy_dungeon_match else battle_checks.check_conduct)(seed, make)
    for check in (
        battle_checks.check_restoring,
        battle_checks.check_saving,
        battle_checks.check_looking_ahead,
    ):
        check(seed, make)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, flush=True)
        check_all(seed)
