"""Times the live odds, from an edit to their figures: `python -m tests.benchmarks.odds`."""

import statistics
import time
from dataclasses import replace

from game.analysis import live_odds
from game.content.scenario.scenario import parse_scenario
from game.match import library
from game.workers.pool import WorkerPool, default_pool_size

FRAME = 1 / 60


def horde():
    """The limit: 1,000 figures."""

    def side(name, left):
        figures = (f'{{ unit = "orc", at = [{left + i % 10}, {i // 10}] }}' for i in range(500))
        return f'[[sides]]\nname = "{name}"\nfigures = [{", ".join(figures)}]\n'

    rows = ("." * 60 + "\n") * 50
    text = f'[map]\nrows = """\n{rows}"""\n{side("West", 0)}{side("East", 50)}'
    return parse_scenario(text, "horde", library.VOCABULARY)


def frames_until(done):
    """Stands in for the frame loop. Returns the time taken, and the most that a frame was held up."""
    began, worst = time.perf_counter(), 0.0
    while not done():
        before = time.perf_counter()
        time.sleep(FRAME)
        worst = max(worst, time.perf_counter() - before - FRAME)
    return time.perf_counter() - began, worst


def edit(maker, scenario):
    maker.set_scenario(scenario)
    first, _ = frames_until(lambda: maker.results.tallies)
    rest, _ = frames_until(lambda: len(maker.results.tallies) == len(library.RULE_SETS))
    return first, first + rest


def main():
    clearing, large = library.load("clearing"), horde()
    maker = live_odds.LiveOdds(WorkerPool(default_pool_size(), live_odds.__name__, low_priority=True))
    print("opening: first {:.2f} s, every rule set {:.2f} s".format(*edit(maker, clearing)))
    times = [edit(maker, replace(clearing, max_rounds=101 + i))[1] for i in range(10)]
    print(f"an edit: every rule set in {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    for seconds in (2, 8):
        time.sleep(seconds)
        print(f"{seconds} s more:", [tally.battles for tally in maker.results.tallies.values()], "battles")
    maker.set_scenario(large)
    end = time.perf_counter() + 4
    _, worst = frames_until(lambda: time.perf_counter() > end)
    print(f"1,000 figures: a frame waits {worst * 1000:.0f} ms at worst")
    print("from those to nine: first {:.2f} s, every rule set {:.2f} s".format(*edit(maker, clearing)))
    maker.close()
    maker.join()


if __name__ == "__main__":
    main()
