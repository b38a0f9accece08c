"""Frames in the screens outside a battle: `python -m tests.benchmarks.screens [--cpu] [SCREEN...]`.

The window is 1920x1080, and the picture cache starts empty. A bot sweeps the mouse to one control after
another, in 0.4 s each, and clicks it or turns the wheel. It closes any dialog that opens, and comes back to
the screen if it has left. Every frame of that counts. With `--cpu` a frame's time is the frame loop's
processor time, which other programs disturb less.
"""

import gc
import os
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import pygame

from game.content.campaign.listing import shipped_campaigns
from game.content.files.folders import user_folder
from game.match.library import shipped
from game.window.art.image_cache import ImageCache
from game.window.display import open_window
from game.window.frame_pacer import FPS
from game.window.gui.overlay import Overlay
from tests.window.player import Player
from tests.window.screens.campaign import companies
from tests.window.ways_in import click_a_figure, close, full_camp, skirmish, way

CONTROLS = 25  # that the bot uses in each screen
AIMING = 24  # frames from one control to the next: a quick player's 0.4 s


def edit_scenario(player):
    player.navigator.edit_file(Path(shutil.copy(shipped()["abbey"], user_folder(""))))


def edit_campaign(player):
    path = shipped_campaigns()["long-tithe"]
    copy = shutil.copytree(path.parent, user_folder("tale"), dirs_exist_ok=True)
    player.navigator.show_campaign_editor(copy / path.name)


# The way to each screen, and the step that keeps the bot on its page.
SCREENS = {
    "jobs": (full_camp, "Jobs"),
    "company": (full_camp, "Company"),
    "gear": (full_camp, "Gear"),
    "hire": (full_camp, "Hire"),
    "temple": (full_camp, "Temple"),
    "campaigns": (way(lambda player: companies.saved(), "m"), None),
    "campaign-editor": (edit_campaign, None),
    "reference": (way("r"), None),
    "sheet": (way(skirmish, click_a_figure, "x"), None),
    "builder": (way("b"), None),
    "scenarios": (lambda player: player.navigator.show_scenarios(), None),
    "editor": (edit_scenario, None),
}


class Bot(Player):
    def __init__(self, image_cache, timer):
        super().__init__(open_window((1920, 1080)), image_cache)
        self.ui.redraw_budget = type(self.ui)(self.ui.screen, self.context.settings).redraw_budget
        self.timer, self.clock, self.times = timer, pygame.Clock(), []

    def frames(self, number=1, seconds=1 / FPS):
        for _ in range(number):
            self.clock.tick(FPS)
            start = self.timer()
            self.app.frame(seconds)
            self.times.append((self.timer() - start) * 1000)

    def enter(self, way_in):
        """Loading the screen is not counted."""
        counted = len(self.times)
        close(self)
        self.frames()
        way_in(self)
        self.frames()
        del self.times[counted:]
        return self.scene

    def use_a_control(self, chance):
        spot = chance.choice([spot for spot in self.ui.hotspots if spot.button or spot.wheel])
        start, end = pygame.Vector2(self.ui.pointer), self.ui.pixels(spot.rect).center
        for step in range(1, AIMING + 1):
            pixel = tuple(map(round, start.lerp(end, min(1, 2 * step / AIMING))))
            self.post(pygame.MOUSEMOTION, pos=pixel, rel=(1, 1), buttons=(0, 0, 0))
        if spot.button:
            self.drag(end, end)
        else:
            self.post(pygame.MOUSEWHEEL, x=0, y=-3)

    def use(self, name):
        """Returns each frame's milliseconds."""
        (way_in, tab), chance, self.times = SCREENS[name], Random(1), []
        scene = self.enter(way_in)
        for _ in range(CONTROLS):
            if tab:
                self.press(tab)
            self.use_a_control(chance)
            if self.scene is not scene and isinstance(self.scene, Overlay):
                self.frames(AIMING)
                self.key(pygame.K_ESCAPE)
            if self.scene is not scene:
                scene = self.enter(way_in)
        close(self)
        return sorted(self.times)


def main(arguments):
    timer = time.thread_time if "--cpu" in arguments else time.perf_counter
    for name in [each for each in arguments if each != "--cpu"] or SCREENS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            os.environ["TELLING_BLOW_HOME"] = home
            image_cache = ImageCache(cache=Path(home) / "pictures")
            try:
                bot = Bot(image_cache, timer)
                gc.freeze()  # as the game does once it has started
                times = bot.use(name)
            finally:
                image_cache.close()
        print(
            f"{name}, {len(times)} frames: {sum(each < 16 for each in times) / len(times):.1%} under 16 ms; "
            f"median {statistics.median(times):.1f} ms, "
            f"99th percentile {times[len(times) * 99 // 100]:.1f} ms, worst {times[-1]:.0f} ms",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:])
