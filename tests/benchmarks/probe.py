"""The real game, with a stop-watch in its frame loop."""

import os
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

SECONDS = 45
AIMING = 24  # frames from pointing to clicking: a quick player's 0.4 s


def watch_start(app):
    scene = app.scene
    while hasattr(scene, "seat") and not scene.seat.takes_orders:
        yield
    print("usable", flush=True)
    while app.studio._urgent:  # pictures that the screen is waiting for
        yield
    print("fully painted", flush=True)


def play(app):
    """Points at foes and at the ground, gives orders, pans and zooms, and then plays on at normal speed."""
    import pygame

    scene, chance = app.scene, Random(1)
    seat = scene.seat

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
    while not seat.over and time.perf_counter() < deadline:
        yield
        if seat.takes_orders and seat.view.clock.declaring:
            yield from press(pygame.K_EQUALS)
            yield from press(pygame.K_RIGHT, 15)
            yield from press(pygame.K_MINUS)
            yield from press(pygame.K_LEFT, 15)
            for figure in scene.desk.idle():
                yield from click(seat.stage.actors[figure.name].chest)
                yield from point((chance.uniform(4, 18), chance.uniform(3, 9)))
                yield from click(seat.stage.actors[min(seat.view.foes(figure), key=figure.gap_to).name].chest)
        if seat.waiting:
            yield from press(pygame.K_SPACE)


def main(what, *arguments):
    from game.cli import main as game
    from game.window import launch
    from game.window.app import App

    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    frame, times, script = App.frame, [], []

    def timed(app, seconds):
        start = time.perf_counter()
        frame(app, seconds)
        times.append(time.perf_counter() - start)
        script[:] = script or [(watch_start if what == "start" else play)(app)]
        if next(script[0], "done") == "done":
            app.quit()

    App.frame = timed
    launch.open_window = partial(launch.open_window, (1600, 900))
    with tempfile.TemporaryDirectory() as cache:
        launch.Studio = partial(launch.Studio, cache=Path(cache))
        game(arguments if what == "start" else ["play", *arguments, "--seed", "1"])
    if what == "frames":
        print(*times, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
