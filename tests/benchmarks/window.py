"""Start-up and frames: `python -m tests.benchmarks.window`. Every run starts with an empty picture cache.

With `army` after it, only the frames of `great-battle` are measured.
"""

import statistics
import subprocess
import sys
import time

RUNS = 3


def measure(*arguments):
    """Start the game in a process of its own. Yields each line that it prints, with the time since."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "tests.benchmarks.probe", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:
        for line in game.stdout:
            yield time.perf_counter() - start, line.strip()


def start_up(label, *arguments):
    times = {}
    for _ in range(RUNS):
        for seconds, stage in measure("start", *arguments):
            times.setdefault(stage, []).append(seconds)
    for stage, seconds in times.items():
        print(f"{label}, {stage}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


def frames(bot, *scenario):
    times = sorted(float(line) * 1000 for _, line in measure(bot, *scenario))
    under = sum(each < 16 for each in times) / len(times)
    print(
        f"{''.join(scenario) or bot}, {len(times)} frames: {under:.1%} under 16 ms; "
        f"median {statistics.median(times):.1f} ms, "
        f"99th percentile {times[len(times) * 99 // 100]:.1f} ms, worst {times[-1]:.0f} ms"
    )


def army():
    frames("army", "great-battle")


def main():
    start_up("menu")
    for name in ("clearing", "toll-house"):
        start_up(name, "play", name)
    for name in ("clearing", "toll-house"):
        frames("frames", name)
    army()
    frames("limits")


if __name__ == "__main__":
    army() if sys.argv[1:] == ["army"] else main()
