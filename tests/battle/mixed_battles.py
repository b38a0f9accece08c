"""Random battles of the whole catalogue at once: half the figures are characters, and any AI level plays.

`python -m tests.battle.mixed_battles FIRST LAST` puts each seed through one check, in turn.
"""

import random
import sys
import traceback
from dataclasses import replace
from functools import cache

from game.ai.levels import AI_LEVELS
from game.content.catalogue.possessions import scroll_names
from tests.battle import battle_checks, random_battles
from tests.battle.fog import test_leaks, witness
from tests.battle.random_battles import CATALOGUE, ITEMS, SPELLS

CLASSES = [name for name, unit in CATALOGUE.units.entries.items() if unit.character_class]
MULTI_CLASSES = sorted({each for race in CATALOGUE.races.entries.values() for each in race.multi_classes})
CONTROLS = (*["human"] * 7, *["instinct", "veteran"] * 4, "random", *AI_LEVELS)  # a search is slow


@cache
def mixed_match(seed):
    rng = random.Random(f"mixed {seed}")

    def vary(figure):
        if rng.random() < 0.5:
            return figure
        return {key: value for key, value in figure.items() if key != "spells"} | {
            "unit": rng.choice(rng.choice((CLASSES, CLASSES, MULTI_CLASSES))),
            "race": rng.choice(list(CATALOGUE.races.entries)),
            "level": rng.randint(1, 12),
            "hero": True,
            "items": [*rng.choices(ITEMS, k=4), rng.choice(scroll_names(CATALOGUE))],
            **rng.choice(({}, {"spells": rng.choices(SPELLS, k=6)})),
        }

    match = random_battles.random_match(seed, vary)
    return replace(match, controls={force.name: rng.choice(CONTROLS) for force in match.scenario.forces})


def foggy_match(seed):
    return witness.foggy_match(seed, mixed_match)


CHECKS = (
    (battle_checks.check_conduct, mixed_match),
    (battle_checks.check_restoring, mixed_match),
    (battle_checks.check_looking_ahead, mixed_match),
    (battle_checks.check_saving, mixed_match),
    (battle_checks.check_saving, foggy_match),
    (witness.check_witnesses, foggy_match),
    (test_leaks.check_shuffling, foggy_match),
)


def check(seed):
    test, make = CHECKS[seed % len(CHECKS)]
    test(seed, make)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, flush=True)
        try:
            check(seed)
        except Exception:
            traceback.print_exc(-4, sys.stdout)
            print("FAILED", seed)
