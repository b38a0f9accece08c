"""Measures the engine, with `instinct` on both sides: `python -m tests.benchmarks.engine [PART...]`.

A figure-round is one figure, still in the battle, for one round. Setting each battle up is counted in.
"""

import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count, cycle

from game.analysis.simulation import simulate
from game.match.library import RULE_SETS, load
from game.match.setup import Match
from tests.benchmarks import yardstick


def play(scenario, seed):
    battle, figure_rounds = Match(scenario, seed).with_ai_only().start(), 0
    while not battle.over:
        figure_rounds += sum(figure.fighting for figure in battle.figures)
        battle.advance(max(1, battle.clock.round))
    return figure_rounds


def rates(players, turns, seconds):
    """Figure-rounds a CPU-second. They take turns, so that a busy machine slows all alike.

    No seed is played twice. The first quarter of the turns fill the caches, and do not count.
    """
    seeds, done, spent = count(), [0] * len(players), [0.0] * len(players)
    for turn in range(turns):
        for i, player in enumerate(players):
            began, figure_rounds = time.process_time(), 0
            while time.process_time() - began < seconds:
                figure_rounds += player(next(seeds))
            if turn >= turns / 4:
                done[i] += figure_rounds
                spent[i] += time.process_time() - began
    return [figure_rounds / cpu for figure_rounds, cpu in zip(done, spent, strict=True)]


def speed():
    players = [partial(play, load("clearing", rules)) for rules in RULE_SETS]
    bare, *ours = rates([yardstick.play, *players], turns=16, seconds=0.2)
    print(f"yardstick: {bare:,.0f} figure-rounds a CPU-second")
    for rules, rate in zip(RULE_SETS, ours, strict=True):
        print(f"clearing, {rules}: {rate:,.0f}, or {rate / bare:.2f} of the yardstick")


def every_tenth(scenario, first):
    return replace(
        scenario, forces=tuple(replace(f, recruits=f.recruits[first::10]) for f in scenario.forces)
    )


def play_the_next(scenarios, seed):
    return play(next(scenarios), seed)


def scale():
    """The great battle, against each tenth of it in turn: the same map and the same mix of figures."""
    for rules in RULE_SETS:
        great = load("great-battle", rules)
        tenths = [every_tenth(great, first) for first in range(10)]
        players = [partial(play_the_next, cycle(tenths)), partial(play, great)]
        few, many = rates(players, turns=40, seconds=0.5)
        print(
            f"{rules}: a figure-round takes {1000 / few:.2f} ms among {tenths[0].figures} figures and "
            f"{1000 / many:.2f} ms among {great.figures}, or {few / many:.2f} times as long"
        )


def seconds_to_simulate(battles, jobs):
    match, began = Match(load("clearing")), time.perf_counter()
    assert sum(batch.battles for batch in simulate(match, battles, jobs)) == battles
    return time.perf_counter() - began


def peak_megabytes():
    import resource  # Windows has none

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def alone(battles, parts):
    """The seconds that one worker takes, and its peak memory after each part of its battles."""
    match, began, fought, peaks = Match(load("clearing")), time.perf_counter(), 0, {}
    for batch in simulate(match, battles, 1):
        fought += batch.battles
        if sys.platform != "win32" and fought * parts >= battles * (len(peaks) + 1):
            peaks[fought] = peak_megabytes()
    return time.perf_counter() - began, peaks


def workers(battles=3000):
    """By the clock, so it needs two idle cores. Both start cold, and the two pay for starting up."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        one, peaks = fresh.submit(alone, battles, 5).result()
    two = seconds_to_simulate(battles, 2)
    print(
        f"{battles} battles: {one:.1f} s with one worker, {two:.1f} s with two: {one / two:.2f} times as fast"
    )
    print("peak memory: " + ", ".join(f"{size:.0f} MB after {fought}" for fought, size in peaks.items()))


# A new process begins with its parent's peak of memory, so the workers come first.
PARTS = {"workers": workers, "speed": speed, "scale": scale}


def main(*parts):
    for part in parts or PARTS:
        PARTS[part]()
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
