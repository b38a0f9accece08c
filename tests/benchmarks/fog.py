"""Plays the shipped scenarios under fog, AI against AI: `python -m tests.benchmarks.fog [BATTLES]`.

It counts the battles that run out of rounds, and times each step, since the window waits for one.
"""

import sys
import time
from statistics import mean, quantiles

from game.match.library import RULE_SETS, load, shipped
from game.match.setup import Match


def measure(rules, battles):
    rounds, steps, undecided = [], [], 0
    for setting in (load(name, rules) for name in shipped()):
        for seed in range(battles):
            battle = Match(setting, seed, options={"fog": True}).with_ai_only().start()
            while not battle.over:
                began = time.process_time()
                battle.step()
                steps.append(1000 * (time.process_time() - began))
            rounds.append(battle.clock.round)
            undecided += not battle.clock.winners and battle.clock.round >= setting.max_rounds
    return (
        f"{rules}: {len(rounds)} battles, {undecided} out of rounds, {mean(rounds):.0f} rounds on average; "
        f"99 steps in 100 under {quantiles(steps, n=100)[-1]:.0f} ms, the slowest {max(steps):.0f} ms"
    )


if __name__ == "__main__":
    for name in RULE_SETS:
        print(measure(name, int(sys.argv[1]) if sys.argv[1:] else 20), flush=True)
