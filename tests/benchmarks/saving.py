"""What autosaves cost the frame loop in a battle of 30 rounds: `python -m tests.benchmarks.saving`."""

import gc
import os
import statistics
import tempfile
import time

from game.match.history import BattleHistory
from game.saves import listing
from game.saves.save_and_load import read_save
from game.window.autosave import Autosaver
from tests.benchmarks.seeking import long_battle


def timed(action, *arguments):
    """The frame loop's own share of the processor, so that a busy machine does not swell it."""
    start = time.thread_time()
    action(*arguments)
    return (time.thread_time() - start) * 1000


def measure(label, match):
    history, autosaver = BattleHistory(match), Autosaver(print)
    battle, saving, others = history.battle, [], []
    for figure in battle.figures:
        figure.health.hp = figure.health.full = 900
    first = timed(autosaver.update, history)
    while not battle.over:
        was = len(history.round_starts)
        history.step()
        (others if len(history.round_starts) == was else saving).append(timed(autosaver.update, history))
        autosaver.flush()
    closing, path = timed(autosaver.save_now), next(iter(listing.saved_battles()))
    print(
        f"{label}, {len(battle.events)} events: first save {first:.0f} ms; a round's autosave, median "
        f"{statistics.median(saving):.1f} ms, worst {max(saving):.1f} ms; other frames, worst "
        f"{max(others):.1f} ms; closing {closing:.0f} ms; loading {timed(read_save, path):.0f} ms; "
        f"{path.stat().st_size // 1024} kB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["TELLING_BLOW_HOME"] = home
        for label, options in (("open", {}), ("fog", {"fog": True})):
            match = long_battle("revised", **options).match
            gc.freeze()  # as the window does
            measure(label, match)
