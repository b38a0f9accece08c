"""Start-up and frames: `python -m tests.benchmarks.window`. Every run starts with an empty picture cache.

Name some of `RUNS` after it, such as `army`, to measure only their frames.
"""

import statistics
import subprocess
import sys
import time

STARTS = 3
RUNS = {  # a bot, and the arguments of `play`
    "clearing": ("play", "clearing"),
    "toll-house": ("play", "toll-house"),
    "tokens": ("tokens", "toll-house"),
    "danger": ("danger", "toll-house"),
    "dungeon": ("explore", "greywater"),
    "referee": ("referee", "toll-house", "--referee"),
    "replay": ("replay", "toll-house"),
    "zoom": ("zoom", "great-battle"),
    "army": ("army", "great-battle"),
    "limits": ("limits",),
}


def measure(*arguments):
    """Start the game in a process of its own. Yields each line that it prints, with the time since."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "tests.benchmarks.probe", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as game:
        for line in game.stdout:
            yield time.perf_counter() - start, line.strip()


def start_up(label, *arguments):
    times = {}
    for _ in range(STARTS):
        for seconds, stage in measure("start", *arguments):
            times.setdefault(stage, []).append(seconds)
    for stage, seconds in times.items():
        print(f"{label}, {stage}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s")


def summary(seconds):
    times = sorted(each * 1000 for each in seconds)
    under = sum(each < 16 for each in times) / len(times)
    return (
        f"{len(times)} frames: {under:.1%} under 16 ms; median {statistics.median(times):.1f} ms, "
        f"99th percentile {percentile_99(times):.1f} ms, worst {times[-1]:.0f} ms"
    )


def percentile_99(times):
    return sorted(times)[len(times) * 99 // 100]


def main(*names):
    if not names:
        start_up("menu")
        for name in ("clearing", "toll-house"):
            start_up(name, "play", name)
    for name in names or RUNS:
        print(f"{name}, {summary(float(line) for _, line in measure(*RUNS[name]))}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
