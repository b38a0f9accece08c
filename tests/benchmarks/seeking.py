"""Seeks in replays of 30 rounds. It can be run alone: `python -m tests.benchmarks.seeking`."""

import gc
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from game.match.history import BattleHistory
from tests.match.recorded import RULES, match_of, play

ROUNDS, SEEKS = 30, 200
PAINTING = 8  # seconds, at most, for the mat and the figures
UNITS = ["fighter"] * 8 + ["cleric", "magic-user", "thief", "ogre", "orc", "orc", "goblin", "troll"]


def long_battle(rules, **options):
    """Sixteen a side, with so many hit points that the battle runs its full length."""
    text = (
        f'format = 1\nname = "Long"\nmax_rounds = {ROUNDS}\n[map]\nrows = """\n'
        + ("." * 24 + "\n") * 16
        + '"""\n'
    )
    for side, x in (("West", 6), ("East", 17)):
        figures = (f'{{ unit = "{unit}", at = [{x}, {y}] }}' for y, unit in enumerate(UNITS))
        text += f'[[sides]]\nname = "{side}"\nfigures = [{", ".join(figures)}]\n'
    record = BattleHistory(match_of(text, rules, options=options).with_ai_only())
    for figure in record.battle.figures:  # here, since the balanced rules take no notice of a scenario's `hp`
        figure.health.hp = figure.health.full = 900
    return play(record)


def timed(action, *arguments):
    """Milliseconds on the clock, and of this thread's own work, which other programs hardly change."""
    start, worked = time.perf_counter(), time.thread_time()
    action(*arguments)
    return (time.perf_counter() - start) * 1000, (time.thread_time() - worked) * 1000


def measure(app, label, record, viewer):

    assert record.battle.clock.round == ROUNDS
    opening, _ = timed(lambda: app.navigator.show_replay(record, viewer))
    gc.freeze()  # as `telling-blow replay` does once the save is open
    replay = app.context.scenes.top.replay
    replay.timeline.playing = False
    app.frame(0)
    deadline = time.perf_counter() + PAINTING
    while app.context.image_cache.busy and time.perf_counter() < deadline:
        app.frame(0)
        time.sleep(0.02)

    def seek(position):
        replay.seek(position)
        app.frame(0)

    # The end of a round is the furthest from a snapshot.
    timeline, chance = replay.timeline, Random(1)
    places = [each.start - 1 for each in timeline.rounds[1:]] + [len(timeline.steps)]
    places += chance.choices(range(len(timeline.steps)), k=SEEKS - len(places))
    chance.shuffle(places)
    times, work = zip(*(timed(seek, place) for place in places), strict=True)
    print(
        f"seek, {label}, {len(record.battle.events)} events: median {statistics.median(times):.0f} ms, "
        f"worst {max(times):.0f} ms; processor time, median {statistics.median(work):.0f} ms, "
        f"worst {max(work):.0f} ms; opening {opening:.0f} ms",
        flush=True,
    )


def main():
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    from game.window.app import App
    from game.window.art.image_cache import ImageCache
    from game.window.launch import open_window

    with tempfile.TemporaryDirectory() as cache:
        image_cache = ImageCache(cache=Path(cache))
        try:
            app = App(open_window((1600, 900)), image_cache)
            for rules in RULES:
                measure(app, rules, long_battle(rules), None)
            measure(app, "revised, a side in the fog", long_battle("revised", fog=True), "West")
        finally:
            image_cache.close()


if __name__ == "__main__":
    main()
