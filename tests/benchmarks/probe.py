"""The real game, with a stop-watch in its frame loop."""

import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

SECONDS = 45
AIMING = 24  # frames from pointing to clicking: a quick player's 0.4 s


def after_placing(bot, app):
    """Accepts the scenario's own placing, where the battle has that step."""
    import pygame

    while type(app.context.scenes.top).__name__ == "DeploymentScene":
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
        yield
    yield from bot(app)


def watch_start(app):
    scene = app.context.scenes.top
    while hasattr(scene, "playback") and not scene.playback.takes_orders:
        yield
    print("usable", flush=True)
    while app.context.image_cache.busy:  # pictures that the screen is waiting for
        yield
    print("fully painted", flush=True)


def play(app):
    """Points at foes and at the ground, gives orders, pans and zooms, and then plays on at normal speed."""
    import pygame

    scene, chance = app.context.scenes.top, Random(1)
    playback = scene.playback

    def point(place):
        x, y = scene.camera.pixel(place)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=(x, y), rel=(0, 0), buttons=(0, 0, 0)))
        yield from range(AIMING)
        return x, y

    def click(place):
        pixel = yield from point(place)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pygame.event.post(pygame.Event(kind, pos=pixel, button=1))
        yield

    def press(key, frames=2):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
        yield from range(frames)
        pygame.event.post(pygame.Event(pygame.KEYUP, key=key, mod=0))

    deadline = time.perf_counter() + SECONDS
    yield from range(AIMING)
    while not playback.over and time.perf_counter() < deadline:
        yield
        if playback.takes_orders and playback.view.clock.declaring:
            yield from press(pygame.K_EQUALS)
            yield from press(pygame.K_RIGHT, 15)
            yield from press(pygame.K_MINUS)
            yield from press(pygame.K_LEFT, 15)
            for figure in scene.selection.idle():
                yield from click(playback.stage.actors[figure.name].chest)
                yield from point((chance.uniform(4, 18), chance.uniform(3, 9)))
                yield from click(
                    playback.stage.actors[min(playback.view.foes(figure), key=figure.gap_to).name].chest
                )
        if playback.waiting:
            yield from press(pygame.K_y if scene.selection.confirmations.open else pygame.K_SPACE)


def command(app):
    """The same with an army: it boxes companies and points them at foes, and then hands all to the AI."""
    import pygame

    scene, playback = app.context.scenes.top, app.context.scenes.top.playback

    def post(kind, frames=2, **fields):
        pygame.event.post(pygame.Event(kind, fields))
        yield from range(frames)

    def press(key, frames=2):
        yield from post(pygame.KEYDOWN, frames, key=key, mod=0)
        yield from post(pygame.KEYUP, key=key, mod=0)

    def drag(start, end):
        yield from post(pygame.MOUSEMOTION, AIMING, pos=start, rel=(0, 0), buttons=(0, 0, 0))
        yield from post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        yield from post(pygame.MOUSEMOTION, AIMING * (start != end), pos=end, rel=(0, 0), buttons=(1, 0, 0))
        yield from post(pygame.MOUSEBUTTONUP, pos=end, button=1)

    deadline = time.perf_counter() + 2 * SECONDS
    yield from range(AIMING)
    yield from press(pygame.K_w)
    while not playback.over and time.perf_counter() < deadline:
        yield
        if playback.takes_orders and playback.view.clock.declaring and playback.view.clock.round == 1:
            for top, bottom in ((7, 16), (17, 25), (26, 34)):
                yield from drag(scene.camera.pixel((20.9, top)), scene.camera.pixel((19.1, bottom)))
                foe = scene.camera.pixel((40.5, top + 3.5))
                yield from drag(foe, foe)
        elif playback.takes_orders and playback.view.clock.declaring:
            yield from press(pygame.K_EQUALS if playback.view.clock.round < 5 else pygame.K_MINUS)
            yield from press(pygame.K_RIGHT, 15)
            yield from press(pygame.K_LEFT, 15)
            if playback.view.clock.round == 2:
                yield from press(pygame.K_e)
                yield from press(pygame.K_i)
        if playback.waiting:
            yield from press(pygame.K_y if scene.selection.confirmations.open else pygame.K_SPACE)


def at_the_limits(app):
    """Hands everyone to the AI and plays a round, with the mouse on the move."""
    import pygame

    playback, chance = app.context.scenes.top.playback, Random(1)
    while not playback.takes_orders:
        yield
    for key in "wei":
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=ord(key), mod=0))
        yield from range(3)
    app.context.speed, deadline = 2, time.perf_counter() + SECONDS
    while playback.round < 2 and time.perf_counter() < deadline:
        place = chance.uniform(400, 1200), chance.uniform(200, 600)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=place, rel=(0, 0), buttons=(0, 0, 0)))
        yield from range(AIMING)
        if playback.waiting:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))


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

    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    frame, times, script, memory = App.frame, [], [], [0]

    def timed(app, seconds):
        start = time.perf_counter()
        frame(app, seconds)
        times.append(time.perf_counter() - start)
        bot = {"start": watch_start, "frames": play, "army": command, "limits": at_the_limits}[what]
        script[:] = script or [after_placing(bot, app)]
        if what == "army" and len(times) % 200 == 0:
            memory.append(resident_megabytes())
        if next(script[0], "done") == "done":
            app.navigator.quit()

    App.frame = timed
    launch.open_window = partial(launch.open_window, (1920, 1080) if what == "army" else (1600, 900))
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
