"""A referee at the main window, with the players at a second one."""

import zlib

import pygame

from game.window import display
from game.window.art.miniatures import MiniatureRenderer
from tests.window.conftest import IdleImageCache
from tests.window.player import Player, resize_window

SMALL = (640, 360)  # which is quicker to draw
NORMAL, FAST = 1, 2
F7 = pygame.K_F7


class Table(Player):
    def __init__(self, images=None):
        super().__init__(resize_window(SMALL), images or IdleImageCache())
        self.context.miniatures = MiniatureRenderer(self.context.image_cache, clock=lambda: 0.0)
        self.players, self.sounds = self.app.players, []
        self.context.sound.play = lambda name, *where: self.sounds.append((name, *where))

    def open_window(self):
        self.press("Players' window")
        self.frames()
        self.press("Open the window")
        self.window.size = SMALL
        self.frames()

    @property
    def window(self):
        return self.players.window.window

    @property
    def party(self):
        """The players' playback."""
        return self.players.follower.playback

    @property
    def in_window(self):
        return self.players.follower.in_window

    @property
    def seen(self):
        return {name for name, actor in self.party.stage.actors.items() if actor.in_sight}

    def post_in_window(self, kind, **fields):
        self.post(kind, window=self.window, **fields)

    def rule(self, ruling, **arguments):
        self.playback.apply_ruling(lambda battle: ruling(battle, **arguments))
        self.wait()


def pixels(surface):
    return zlib.crc32(surface.get_buffer())


def on_display():
    return pixels(display.surface())
