"""What can have the focus, and so receive every key."""

from typing import Protocol

import pygame


class KeyReceiver(Protocol):
    def handle(self, event: pygame.Event) -> None:
        """Handle a KEYDOWN or TEXTINPUT event."""


class TypingTarget:
    """A number or a list that takes the focus when the player starts to type. `TypingRouter` picks it."""

    is_list = False
    main = False  # it takes what is typed anywhere on its screen, and not only while it is pointed at

    def starts_with(self, letter: str) -> bool:
        return letter.isalpha()

    def begin(self) -> None:
        """Take the focus."""

    def handle(self, event: pygame.Event) -> None:
        """Handle a KEYDOWN or TEXTINPUT event."""

    def on_blur(self) -> None:
        """Called when it has lost the focus."""

    def draw_input(self) -> None:
        """Called after the scene is drawn, while it has the focus."""

    def draw_hint(self) -> None:
        """Called after the scene is drawn, while it is pointed at."""
