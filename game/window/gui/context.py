"""What all scenes share."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame

from game.content.files.errors import Problem
from game.content.files.writing import UserFile
from game.window.art.image_cache import ImageCache
from game.window.art.mat import TableJob
from game.window.art.miniatures import MiniatureRenderer
from game.window.audio.mixer import SoundMixer
from game.window.gui.navigator import Navigator
from game.window.gui.scenes import SceneStack
from game.window.gui.widgets import Action, Ui
from game.window.settings import SPEED_NAMES, Settings

_WOOD = "#3c2517"


class Saver(Protocol):
    """Saves the battle that is being played."""

    def quick_save(self) -> None: ...
    def save_as(self, name: str, replaced: UserFile | None) -> None: ...
    def once_saved(self, leave: Action) -> None: ...
    def settle(self) -> None: ...


class Context:
    navigator: Navigator  # both are made from the context, and then set by whoever made it
    saver: Saver

    def __init__(self, screen: pygame.Surface, studio: ImageCache, settings: Settings) -> None:
        self.studio, self.miniatures, self.settings = studio, MiniatureRenderer(studio), settings
        self.ui, self.sound = Ui(screen, settings), SoundMixer(settings)
        self.ui.click = partial(self.sound.play, "click")
        self.scenes = SceneStack(self.ui)
        self.running = True

    @property
    def speed(self) -> int:
        """An index into the speeds of play."""
        return SPEED_NAMES.index(self.settings.speed)

    @speed.setter
    def speed(self, index: int) -> None:
        self.settings.speed = SPEED_NAMES[index % len(SPEED_NAMES)]

    def warn(self, warning: Problem) -> None:
        self.ui.say(str(replace(warning, source=Path(warning.source).name)))

    def draw_table(self) -> bool:
        """True if it was finished painting."""
        screen = self.ui.screen
        if table := self.studio.get(TableJob(screen.size)):
            screen.blit(table, (0, 0))
        else:
            screen.fill(_WOOD)
        return table is not None
