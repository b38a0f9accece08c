"""How long a player waits for the warlord, with nine figures: `python -m tests.benchmarks.waiting`.

It times the thinking, which is the whole wait of a player who gives no orders. Where orders are given for the
round, the time that they take comes off it.
"""

import argparse
import time
from dataclasses import replace
from itertools import islice
from statistics import median

from game.ai import system
from game.ai.background_search import BackgroundSearch
from game.match.library import RULE_SETS
from game.match.setup import Match
from tests.benchmarks.tournament import ENDS, FIRST_SEED, mirrored

FRAME = 1 / 60
BRISK = 2  # seconds for a player's orders
ROUNDS = 3  # the later ones have fewer figures, and are quicker


def nine_figures(rules):
    """The tournament's battles of five against five, with one taken away."""
    for seed in range(FIRST_SEED, FIRST_SEED + 1000):
        scenario = mirrored(seed, rules)
        if scenario.figures == 10:
            player, warlord = scenario.forces
            yield replace(scenario, forces=(replace(player, recruits=player.recruits[:4]), warlord))


def waits(thinker, scenario):
    """For each choice, the seconds until the battle could go on, and the longest that a frame was held up."""
    battle = Match(scenario, 1, dict(zip(ENDS, ("veteran", "warlord"), strict=True))).start()
    while not battle.over and battle.clock.round <= ROUNDS:
        began, asked, held, ready = time.perf_counter(), system.pending_searches(battle), 0, False
        while asked and not ready:
            time.sleep(FRAME)
            looked = time.perf_counter()
            ready = thinker.is_ready(battle)
            held = max(held, time.perf_counter() - looked)
        if asked:
            yield time.perf_counter() - began, held
        battle.step()


def costs(scenario):
    """For each choice, the processor's seconds. Other work on the machine hardly changes them."""
    battle = Match(scenario, 1, dict(zip(ENDS, ("veteran", "warlord"), strict=True))).start()
    while not battle.over and battle.clock.round <= ROUNDS:
        began, asked = time.process_time(), system.pending_searches(battle)
        battle.step()
        if asked:
            yield time.process_time() - began


def report_costs(maps):
    for rules in RULE_SETS:
        seconds = [each for scenario in islice(nine_figures(rules), maps) for each in costs(scenario)]
        print(
            f"{rules}: {len(seconds)} choices, median {median(seconds):.2f} s, longest {max(seconds):.2f} s",
            flush=True,
        )


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.waiting", description=__doc__)
    parser.add_argument("--maps", type=int, default=6)
    parser.add_argument("--cpu", action="store_true", help="processor time, with no worker")
    asked = parser.parse_args(arguments)
    maps, thinker = max(1, asked.maps), BackgroundSearch()
    if asked.cpu:
        report_costs(maps)
        return
    thinker.start()
    try:
        next(waits(thinker, next(nine_figures("revised"))))  # in a game it loads while the mat is painted
        system.search_cache.clear()
        for rules in RULE_SETS:
            battles = zip(range(maps), nine_figures(rules), strict=False)
            seconds, held = zip(
                *(each for _, scenario in battles for each in waits(thinker, scenario)), strict=True
            )
            left = [max(0, each - BRISK * (not RULE_SETS[rules].by_turns)) for each in seconds]
            print(
                f"{rules}: {len(seconds)} choices, median thinking {median(seconds):.2f} s, "
                f"longest {max(seconds):.2f} s; a brisk player waits {max(left):.2f} s at most; "
                f"a frame is held up {1000 * max(held):.1f} ms at most"
            )
    finally:
        thinker.close()
        thinker.join()


if __name__ == "__main__":
    main()
