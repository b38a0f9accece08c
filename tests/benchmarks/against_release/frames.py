"""The 99th-percentile frame of `great-battle`, at 1920×1080 with an empty picture cache.

Each checkout runs its own `tests.benchmarks.probe`, with the same bot, once for 90 s. A frame is one call of
`App.frame`, by the wall clock, with any step of the battle that it plays. Each call draws the screen. The
time that the loop sleeps adds no frames.
"""

from tests.benchmarks.against_release.checkouts import compare
from tests.benchmarks.window import percentile_99, summary


def slow_frame(checkout, home):
    seconds = list(
        map(float, checkout.output(home, "-m", "tests.benchmarks.probe", "army", "great-battle").split())
    )
    print(f"{checkout.name}, {summary(seconds)}", flush=True)
    return 1000 * percentile_99(seconds)


def main():
    compare("great-battle, the 99th-percentile frame", "ms", slow_frame, runs=1)
