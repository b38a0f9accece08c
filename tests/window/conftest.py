import os
import secrets
from functools import lru_cache
from random import Random

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

import pygame
import pytest

from game.campaign import job_danger
from game.window import display
from game.window.art import brush
from game.window.art.image_cache import ImageCache
from game.window.display import open_window
from tests.window.player import Player, resize_window

SIZE = (1280, 720)
_rasterised = lru_cache(maxsize=2048)(brush.rasterise)


class IdleImageCache(ImageCache):
    """Never finishes a picture, so the window shows its plain stand-ins, and tests need not wait."""

    def __init__(self):
        super().__init__(background=False, cache=None)

    def get(self, job):
        return None


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """A battle that is begun from a menu has the same dice in every run."""
    monkeypatch.setattr(secrets, "randbelow", Random(1).randrange)


@pytest.fixture
def player(monkeypatch):
    """Each has a new app, but the fonts and the drawn SVG are shared, since they are slow to make."""
    monkeypatch.setattr(brush, "rasterise", lambda *drawing: _rasterised(*drawing).copy())
    monkeypatch.setattr(job_danger, "BATTLES", 0)  # or every camp would start a worker
    screen = resize_window(SIZE) if display._main else open_window(SIZE)
    pygame.event.clear()
    player = Player(screen, IdleImageCache())
    player.frames()
    return player
