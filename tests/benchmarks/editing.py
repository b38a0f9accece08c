"""Frames while painting on a 100×100 map: `python -m tests.benchmarks.editing`."""

import math
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from tests.support import toml

SECONDS = 30
STROKE = 45  # frames


def scenario(rng):
    rows = ["".join(rng.choices(".,T~#", (80, 6, 8, 3, 3), k=100)) for _ in range(100)]
    rows[50] = "." * 100
    walls = [[[x, y], [x + 6, y], [x + 6, y + 5]] for x in range(2, 90, 12) for y in range(2, 90, 11)]
    sides = [
        {"name": f"{unit}s", "figures": [{"unit": unit, "at": [x, 50]} for x in columns]}
        for unit, columns in (("fighter", range(44, 47)), ("orc", range(52, 58)))
    ]
    return f"sides = {toml(sides)}\n[map]\nrows = {toml(rows)}\nwalls = {walls}\n"


def paint(app, rng):
    """Strokes of every kind, with a rest after each, first on the whole map and then closer."""
    import pygame

    def post(kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    viewport = app.context.scenes.top.camera.viewport
    for number in range(10**6):
        for key in (rng.choice("bbbblr"), rng.choice("12345678"), "=" * (number % 4 == 3 and number < 36)):
            if key:
                post(pygame.KEYDOWN, key=ord(key), mod=0)
            yield
        x, y = viewport.centerx + rng.uniform(-250, 50), viewport.centery + rng.uniform(-150, 50)
        post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        for step in range(STROKE):
            place = x + 7 * step, y + 3 * step + 40 * math.sin(step / 6)
            post(pygame.MOUSEMOTION, pos=place, rel=(7, 3), buttons=(1, 0, 0))
            yield
        post(pygame.MOUSEBUTTONUP, pos=place, button=1)
        yield from range(STROKE // 2)


def main():
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    import gc

    import pygame

    from game.editing.scenario.document import ScenarioDocument
    from game.window.app import App
    from game.window.art.image_cache import ImageCache
    from game.window.launch import open_window

    rng, times = Random(1), []
    with tempfile.TemporaryDirectory() as home:
        os.environ["TELLING_BLOW_HOME"] = home
        app = App(open_window((1600, 900)), ImageCache(cache=Path(home) / "cache"))
        app.navigator.show_editor(ScenarioDocument(scenario(rng)))
        editor, clock = app.context.scenes.top, pygame.Clock()
        for _ in range(60):  # opening the map is not painting on it
            app.frame(clock.tick(60) / 1000)
        gc.freeze()
        deadline = time.perf_counter() + SECONDS
        for _ in paint(app, rng):
            seconds, start = clock.tick(60) / 1000, time.perf_counter()
            app.frame(seconds)
            times.append((time.perf_counter() - start) * 1000)
            if start > deadline:
                break
        editor.odds.close()
        editor.file_actions.recovery_writer.discard()
        app.context.image_cache.close()
    times.sort()
    under = sum(each < 16 for each in times) / len(times)
    print(
        f"painting 100×100, {len(times)} frames: {under:.1%} under 16 ms; "
        f"median {statistics.median(times):.1f} ms, 99th percentile {times[len(times) * 99 // 100]:.1f} ms, "
        f"worst {times[-1]:.0f} ms"
    )


if __name__ == "__main__":
    main()
