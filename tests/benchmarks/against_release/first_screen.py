"""Seconds from the command to a finished screen, at 1920 by 1080 with an empty picture cache.

The clock starts before the process does. It stops at the end of the first frame from which nothing is a
stand-in: no picture that was asked for is missing, and every miniature has been made from its own painting.
The same probe, `first_screen_probe.py`, watches both checkouts. "Busy" adds a process that never rests for
each core, and gives up after `LIMIT` seconds.
"""

import contextlib
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from tests.benchmarks.against_release.checkouts import compare

LIMIT = 15
PROBE = Path(__file__).with_name("first_screen_probe.py")
SCREENS = {
    "the menu": (),
    "a small battle": ("play", "clearing", "--seed", "1"),
    "a larger battle": ("play", "toll-house", "--seed", "1"),
}


def seconds_to_finish(arguments, checkout, home):
    began = time.time()
    return float(checkout.output(home, PROBE, began + LIMIT, *arguments).split()[-1]) - began


@contextlib.contextmanager
def busy_cores():
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def main():
    for name, arguments in SCREENS.items():
        compare(name, "s", partial(seconds_to_finish, arguments))
    with busy_cores():
        for name, arguments in SCREENS.items():
            compare(f"{name}, busy (at most {LIMIT} s)", "s", partial(seconds_to_finish, arguments), runs=1)
