"""The frame loop, and what all scenes share."""

from collections.abc import Callable
from typing import Protocol

import pygame

from game.window.painting.mat import Table
from game.window.painting.miniatures import Miniatures
from game.window.painting.studio import Studio
from game.window.ui.kit import Action, Ui

FRAMES_A_SECOND = 60
_LONGEST_FRAME = 0.1  # seconds; after a stall, animations go on from where they were
_WOOD = "#3c2517"


class Scene(Protocol):
    def handle(self, event: pygame.Event) -> None:
        """An event that no button took."""

    def frame(self, seconds: float) -> None:
        """Move on, and draw."""


class App:
    scene: Scene

    def __init__(self, screen: pygame.Surface, studio: Studio) -> None:
        self.studio = studio
        self.miniatures = Miniatures(studio)
        self.ui = Ui(screen)
        self.running = True
        self.speed = 1  # an index into the speeds of play; it lasts from battle to battle
        # Set while there is work that closing the window could lose. It is given the way to close.
        self.before_closing: Callable[[Action], None] | None = None

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.ui.forget()

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        clock = pygame.Clock()
        while self.running:
            self.frame(min(_LONGEST_FRAME, clock.tick(FRAMES_A_SECOND) / 1000))

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT and self.before_closing:
                self.before_closing(self.quit)
            elif event.type == pygame.QUIT:
                self.quit()
            elif not self.ui.take(event):
                self.scene.handle(event)
        self.studio.pump()
        self.ui.begin(pygame.display.get_surface() or self.ui.screen)
        self.scene.frame(seconds)
        self.ui.end(seconds)
        pygame.display.flip()

    def draw_table(self) -> bool:
        """True if it was finished painting."""
        screen = self.ui.screen
        if table := self.studio.get(Table(screen.size)):
            screen.blit(table, (0, 0))
        else:
            screen.fill(_WOOD)
        return table is not None
