"""The processor time of the game and all its child processes, while it waits for the player. Linux only.

Each checkout starts once, at 1920x1080 with an empty cache, and both run at the same time. It opens each
screen in turn, waits until any odds are counted, and moves the mouse once. `SETTLE` seconds later the count
begins, and lasts for `QUIET` seconds. Painting is not waited for. Minimising is only the system's event,
since Xvfb has no window manager.
"""

import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.benchmarks.against_release.checkouts import checkouts

SETTLE, QUIET = 4.5, 3
BOTH = ("menu", "scenario list", "battle", "great-battle", "editor")
ONLY_NOW = ("camp", "dungeon", "paused replay", "campaign editor", "players' window", "minimised")
TOUR = Path(__file__).with_name("idling_tour.py")


def processor_seconds(pid):
    """Of each thread of the process and its descendants, from the scheduler's own count."""
    seconds = {}
    for thread in Path(f"/proc/{pid}/task").glob("*"):
        try:
            seconds[thread] = int((thread / "schedstat").read_text().split()[0]) / 1e9
            children = (thread / "children").read_text().split()
        except OSError:  # it has just ended
            continue
        for child in children:
            seconds |= processor_seconds(child)
    return seconds


def share_of_a_core(pid):
    before = processor_seconds(pid)
    time.sleep(QUIET)
    return sum(now - before.get(thread, 0) for thread, now in processor_seconds(pid).items()) / QUIET


def tour(checkout, screens):
    shares, pipes = {}, {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        checkout.start(home, "-P", TOUR, **pipes) as game,
    ):
        try:
            for screen in screens:
                print(screen, file=game.stdin, flush=True)
                assert game.stdout.readline() == "ready\n", screen
                time.sleep(SETTLE)
                shares[screen] = share_of_a_core(game.pid)
        finally:
            game.kill()
    return shares


def main():
    with ThreadPoolExecutor() as threads:
        now, release = threads.map(tour, checkouts(), (BOTH + ONLY_NOW, BOTH))
    for screen, share in now.items():
        against = f" against {release[screen]:.1%}" if screen in release else ""
        print(f"{screen}: {share:.2%} of a core{against}")
