"""High-level casters with random spells, played by the AI: it all saves, restores and previews."""

import random

import pytest

from game.content.catalogue.catalogue import default_catalogue
from game.match.setup import Match
from game.text.narration import narrate
from tests.battle.battle_checks import check_looking_ahead, check_restoring
from tests.battle.random_battles import SPELLS, play_out
from tests.support import IN_SEGMENTS, field, scenario
from tests.sweeps import seeds

CASTERS = ("cleric", "druid", "magic-user", "illusionist")
OTHERS = [name for name, unit in default_catalogue().units.entries.items() if unit.span == 1]


def duel(seed):
    rng = random.Random(seed)

    def side(name, x):
        casters = [
            {
                "unit": rng.choice(CASTERS),
                "at": (x, y),
                "level": 12,
                "hp": 60,
                "spells": rng.sample(SPELLS, 4),
            }
            for y in (2, 5)
        ]
        others = [{"unit": rng.choice(OTHERS), "at": (x, y)} for y in (3, 6)]
        return {
            "name": name,
            "control": rng.choice(("instinct", "veteran", "random")),
            "figures": casters + others,
        }

    sides, options = [side("West", 2), side("East", rng.randint(4, 12))], {"fog": seed % 3 == 0}
    rows = field(15, 9, rock=[(3, 1), (3, 4)])
    return Match(scenario(sides, rows, rules=IN_SEGMENTS[seed % 2], max_rounds=5, options=options), seed)


@pytest.mark.parametrize("seed", seeds(3, 200))
def test_a_duel_is_told_restored_and_previewed(seed):
    assert all(str(narrate(event)) for event in play_out(duel(seed).start()).events)
    check_restoring(seed, duel)
    check_looking_ahead(seed, duel)
