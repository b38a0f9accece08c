"""Times quick skirmishes, and tries them with other dice.

`python -m tests.benchmarks.skirmishes [USUAL [VARIED [BATTLES]]]`
"""

import os
import statistics
import sys
import time
from contextlib import closing
from dataclasses import astuple
from random import Random

from game.analysis.simulation import Tally, simulate
from game.generator import skirmish
from game.generator.options import MAX_HEROES, MAX_PARTY_LEVEL, SkirmishOptions
from game.match.setup import Match
from game.workers.pool import default_pool_size

FIRST_SEED = 9000


def processor_time():
    return sum(os.times()[:4])


def measure(wishes, seed, battles):
    began, used = time.perf_counter(), processor_time()
    with closing(skirmish.create_pool(default_pool_size())) as pool:
        made = skirmish.generate(wishes, seed, pool)
    seconds, used = time.perf_counter() - began, processor_time() - used
    tally, (party, foes) = Tally(), made.scenario.forces
    for batch in simulate(Match(made.scenario, seed), battles, default_pool_size()):
        tally.add(batch)
    won, lost = (tally.wins[each.name] / battles for each in (party, foes))
    print(
        f"{seed} {astuple(wishes)[1:]} {made.scenario.layout.theme}, {len(foes.recruits)} of {foes.name}: "
        f"{seconds:.1f} s ({used:.1f} s of processor), won {won:.0%}, lost {lost:.0%}",
        flush=True,
    )
    return seconds, max(won, lost)


def report(label, results):
    if results:
        seconds, rates = zip(*results, strict=True)
        print(
            f"{label}: {sum(each <= 0.7 for each in rates)} of {len(rates)} within 70%, "
            f"worst {max(rates):.0%}; median {statistics.median(seconds):.1f} s, worst {max(seconds):.1f} s"
        )


def main(usual=20, varied=20, battles=200):
    report("usual", [measure(SkirmishOptions(), FIRST_SEED + i, battles) for i in range(usual)])
    chance = Random(FIRST_SEED)
    spread = [
        SkirmishOptions(None, 1 + i * 5 % MAX_HEROES, chance.randint(1, MAX_PARTY_LEVEL))
        for i in range(varied)
    ]
    report("varied", [measure(each, FIRST_SEED + 500 + i, battles) for i, each in enumerate(spread)])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
