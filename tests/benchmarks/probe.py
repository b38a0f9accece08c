"""The real game, with a stop-watch in its frame loop: `probe BOT ARGUMENTS...`, for a bot in `bots.py`.

It prints the seconds that each frame took, from reading the input to the autosave. The loop's sleeps are not
frames, so every frame that is counted was drawn.
"""

import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random


def largest_scenario():
    """300 by 300, with four sides of 250."""
    from tests.support import toml

    chance = Random(1)
    rows = ["".join(chance.choices(".T,", (94, 3, 3), k=300)) for _ in range(300)]
    rows[120:180] = [row[:120] + "." * 60 + row[180:] for row in rows[120:180]]
    sides = [
        {
            "name": f"The {unit}s",
            "figures": [{"unit": unit, "at": [left + i % 10, top + i // 10]} for i in range(250)],
        }
        for unit, left, top in (
            ("man-at-arms", 125, 122),
            ("orc", 165, 122),
            ("goblin", 125, 153),
            ("gnoll", 165, 153),
        )
    ]
    return f"sides = {toml(sides)}\n[map]\nrows = {toml(rows)}\n"


def resident_megabytes():
    """Of this process and its workers, with shared pages shared out. Only Linux tells."""
    own = Path("/proc/self")
    children = [pid for task in own.glob("task/*/children") for pid in task.read_text().split()]
    if not own.exists():
        return 0
    kilobytes = 0
    for pid in ("self", *children):
        with suppress(OSError):  # a painter that has just finished
            kilobytes += int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("\nPss:")[2].split()[0])
    return kilobytes / 1000


def main(what, *arguments):
    from game.cli import main as game
    from game.window import launch
    from game.window.app import App
    from tests.benchmarks import bots

    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    frame, times, script, memory = App.frame, [], [], [0]

    def timed(app, seconds):
        start = time.perf_counter()
        frame(app, seconds)
        times.append(time.perf_counter() - start)
        script[:] = script or [bots.after_placing(getattr(bots, what), app)]
        if what == "army" and len(times) % 200 == 0:
            memory.append(resident_megabytes())
        if next(script[0], "done") == "done":
            app.navigator.quit()

    App.frame = timed
    launch.open_window = partial(launch.open_window, (1600, 900) if what == "limits" else (1920, 1080))
    with tempfile.TemporaryDirectory() as cache:
        os.environ["TELLING_BLOW_HOME"] = cache
        if what == "limits":
            arguments = [str(Path(cache) / "largest.toml")]
            Path(arguments[0]).write_text(largest_scenario())
        launch.ImageCache = partial(launch.ImageCache, cache=Path(cache))
        game(arguments if what == "start" else ["play", *arguments, "--seed", "1"])
    if what == "army":
        print(f"memory {max(memory):.0f} MB", file=sys.stderr)
    if what != "start":
        print(*times, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
