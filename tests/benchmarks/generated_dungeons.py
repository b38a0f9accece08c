"""How often the AI's party wins generated dungeons, at each difficulty. Each dungeon is played once.

`python -m tests.benchmarks.generated_dungeons [EACH [FIRST_SEED]]`
"""

import sys
from collections import defaultdict
from random import Random

from game.analysis.simulation import Tally, play_battle
from game.generator import skirmish
from game.generator.options import DIFFICULTIES, MAX_PARTY_LEVEL, MAX_ROOMS, MIN_ROOMS, SkirmishOptions
from game.match.library import RULE_SETS
from game.match.setup import Match

FIRST_SEED = 90_000  # the strengths were not fitted to these


def options_for(seed, difficulty):
    chance = Random(seed)
    party, level = chance.randint(3, 6), chance.randint(1, MAX_PARTY_LEVEL)
    rules, rooms = chance.choice(list(RULE_SETS)), chance.randint(MIN_ROOMS, MAX_ROOMS)
    return SkirmishOptions(None, party, level, difficulty, rules, rooms)


def main(each=40, first_seed=FIRST_SEED):
    tallies, won, difficulties = defaultdict(Tally), defaultdict(int), list(DIFFICULTIES)
    for seed in range(first_seed, first_seed + each * len(difficulties)):
        difficulty = difficulties[seed % len(difficulties)]
        made = skirmish.generate(options_for(seed, difficulty), seed, skirmish.create_pool(0))
        tally = play_battle(Match(made.scenario, seed).with_ai_only(), 0)
        tallies[difficulty].add(tally)
        won[difficulty] += (wins := tally.wins[made.scenario.forces[0].name])
        result = "won" if wins else "drawn" if tally.draws else "lost"
        print(f"{result} in {tally.rounds} rounds {made.text.splitlines()[0]}", flush=True)
    for difficulty, aim in DIFFICULTIES.items():
        tally, wins = tallies[difficulty], won[difficulty]
        rate = f"{wins / tally.battles:.0%} ± {tally.margin(wins):.0%}"
        print(f"{difficulty}: won {rate} of {tally.battles}, with {tally.draws} drawn; the aim is {aim:.0%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
