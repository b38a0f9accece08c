"""Records the README's animation from the real window: `python -m tests.readme_animation docs/battle.gif`."""

import os
import sys
import tempfile
import time

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
from PIL import Image

from game.window.art.image_cache import ImageCache
from game.window.display import open_window
from tests.window.player import Player

WINDOW, SIZE = (1280, 720), (960, 540)
FRAME = 0.1  # seconds
NORMAL = 1  # the speed of play
ARROW = ((0, 0), (0, 21), (5, 17), (9, 25), (12, 23), (9, 15), (15, 15))


class Recorder:
    """Plays through real input events, and draws the pointer. Each scene has a palette of its own."""

    def __init__(self, player):
        self.player, self.frames, self._scene = player, [], []
        self._pointer = pygame.Vector2(WINDOW) / 2

    def film(self, seconds):
        for _ in range(round(seconds / FRAME)):
            self.player.frames(3, FRAME / 3)
            picture = self.player.ui.screen.copy()
            pygame.draw.polygon(picture, "white", arrow := [self._pointer + corner for corner in ARROW])
            pygame.draw.aalines(picture, "black", True, arrow)
            image = Image.frombytes("RGB", WINDOW, pygame.image.tobytes(picture, "RGB"))
            self._scene.append(image.resize(SIZE, Image.Resampling.LANCZOS))

    def point(self, pixel):
        start = self._pointer
        for share in (0.4, 0.8):
            self._pointer = start.lerp(pixel, share)
            self.film(FRAME)
        self._pointer = pygame.Vector2(pixel)
        self.player.point(pixel)

    def click(self, place, pause=0.2):
        self.point(self.player.pixel(place))
        self.film(pause)
        self.player.click(place)

    def play(self, most):
        """Film until the game wants something."""
        for _ in range(round(most / FRAME)):
            self.film(FRAME)
            if self.player.playback.waiting:
                return

    def cut(self):
        samples = self._scene[:: max(1, len(self._scene) // 8)]
        sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
        for i, image in enumerate(samples):
            sheet.paste(image, (0, SIZE[1] * i))
        palette = sheet.quantize(255, kmeans=2)
        self.frames += [image.quantize(palette=palette, dither=Image.Dither.NONE) for image in self._scene]
        self._scene = []


def battle(recorder, player):
    player.begin("witch", seed=1, speed=NORMAL)
    for hero, foe in (("Hild", "Goblin 6"), ("Brother Odo", "Skeleton 2")):
        player.click(hero)
        player.click(foe)
    player.click("Wystan")
    recorder.click("The Witch", pause=2.2)
    player.key(" ")
    recorder.play(2)
    recorder.film(0.8)
    player.key(" ")
    recorder.play(7)


def dungeon(recorder, player):
    player.begin("abbey", seed=1, speed=NORMAL)
    player.frames(30, FRAME)
    recorder.click((33, 14), pause=0.6)
    recorder.play(4)
    recorder.film(1)


def camp(recorder, player):
    player.navigator.show_main_menu()
    player.frames()
    player.key("m", pygame.K_RETURN, pygame.K_RETURN)
    while type(player.scene).__name__ != "CampScene":
        player.key(pygame.K_RETURN)
    for _ in range(60):  # while the jobs' danger is counted
        time.sleep(0.5)
        player.frames()
    recorder.film(2.5)


def main(path):
    with tempfile.TemporaryDirectory() as home:
        os.environ["TELLING_BLOW_HOME"] = home
        player = Player(open_window(WINDOW), ImageCache(background=False))
        recorder = Recorder(player)
        for scene in (battle, dungeon, camp):
            scene(recorder, player)
            recorder.cut()
        player.navigator.show_main_menu()
    first, *rest = recorder.frames
    first.save(path, save_all=True, append_images=rest, duration=1000 * FRAME, loop=0, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1])
