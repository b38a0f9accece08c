"""Whether the AI finishes its fights: `python -m tests.benchmarks.dungeons [-n DUNGEONS] [--first-seed N]`.

It plays each dungeon under every rule set, with and without fog, and lists every draw. Odd seeds are stocked
with locks, secrets, traps, treasure, groups and triggers, and there a party that leaves has not finished.
`--show SEED` prints one dungeon's logs instead.
"""

import argparse
import multiprocessing
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from game.ai.levels import AI_LEVELS
from game.match.library import RULE_SETS
from game.text.narration import narrate
from tests.ai import dungeons

LONGER = 300  # rounds
CALLED_OFF, WRONGLY, GIVEN_TIME = "ended early", "wrongly ended early", f"and was within {LONGER} rounds"
FIRST_SEED = 400_000  # the AI was tuned on lower ones


def play(seed, *how):
    return dungeons.play(seed, *how, stocked=seed % 2 == 1)


def outcome(level, seed, way):
    """Its verdict and, for a draw, how it ended. One that could have been won is tried with more rounds."""
    battle = play(seed, *way, level)
    verdict, clock = dungeons.verdict(battle), battle.clock
    if verdict == dungeons.WON:
        return verdict, ""
    quiet = dungeons.quiet_rounds(battle)
    how = f"round {clock.round}, {battle.events[-1].why or f'{quiet} rounds since the last attack'}"
    if verdict != dungeons.BOTH_FELL and clock.round < clock.max_rounds:
        return f"{verdict}, {CALLED_OFF if verdict == dungeons.HARMLESS else WRONGLY}", how
    if (
        verdict == dungeons.WINNABLE
        and (longer := play(seed, *way, level, LONGER)).clock.winners
        and dungeons.verdict(longer) == dungeons.WON
    ):
        return f"{verdict}, {GIVEN_TIME}", f"{how}; won in round {longer.clock.round}"
    return verdict, how


def outcomes(level, ways, seed):
    return [(seed, way, *outcome(level, seed, way)) for way in ways]


def show(level, ways, seed):
    for way in ways:
        battle = play(seed, *way, level)
        print(*way, *battle.scenario.layout.rows, sep="\n")
        for event in battle.events:
            if not event.retold and (telling := narrate(event)):
                print(f"{event.round}.{event.segment} {telling}")
        print(dungeons.verdict(battle), [each for each in battle.figures if each.fighting])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, metavar="DUNGEONS")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--rules", nargs="+", choices=RULE_SETS, default=list(RULE_SETS))
    parser.add_argument("--ai", choices=AI_LEVELS, default="instinct")
    parser.add_argument("--show", type=int, metavar="SEED")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    asked = parser.parse_args()
    ways = list(product(asked.rules, (False, True)))
    if asked.show is not None:
        show(asked.ai, ways, asked.show)
        return
    counts = {way: Counter() for way in ways}
    with ProcessPoolExecutor(asked.jobs, multiprocessing.get_context("spawn")) as pool:
        seeds = range(asked.first_seed, asked.first_seed + asked.n)
        for results in pool.map(partial(outcomes, asked.ai, ways), seeds):
            for seed, (rules, fog), verdict, how in results:
                counts[rules, fog][verdict] += 1
                if verdict != dungeons.WON:
                    print(f"{seed} {rules}{' fog' * fog}: {verdict}; {how}", flush=True)
    for (rules, fog), count in counts.items():
        print(f"{rules}{', fog' * fog}: " + "; ".join(f"{n} {verdict}" for verdict, n in count.most_common()))
    total = sum(counts.values(), Counter())
    unfinished = sum(n for verdict, n in total.items() if verdict.startswith(dungeons.WINNABLE))
    print(
        f"{unfinished} of {total.total()} battles could have been won, and were not. The aim is 2 in 6,000."
    )
    sys.exit(any(verdict.endswith(WRONGLY) for verdict in total))


if __name__ == "__main__":
    main()
