"""What a scene is, and the stack of those that are open."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pygame

from game.window.gui.widgets import Action, Ui

if TYPE_CHECKING:
    from game.match.history import BattleHistory


class Scene:
    played: "BattleHistory | None" = None  # the battle that goes on while this is in the stack

    @property
    def holds_work(self) -> bool:
        """Could anything be lost if it were removed without `confirm_leaving`?"""
        return False

    def confirm_leaving(self, go_on: Action) -> None:
        go_on()

    def capture_key(self, key: int) -> bool:
        """Is offered each key first, whatever that is bound to. True if it took it."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """An event that no button took."""

    def frame(self, seconds: float) -> None:
        """Move on, and draw."""

    def on_show(self) -> None:
        """It has come to the top. One that is covered again within the same event is not told."""

    def on_remove(self) -> None:
        """It has left the stack."""


class SceneStack:
    """Only the top scene is drawn and given events. It iterates from the top down."""

    def __init__(self, ui: Ui) -> None:
        self._ui, self._scenes = ui, list[Scene]()

    def __iter__(self) -> Iterator[Scene]:
        return reversed(self._scenes)

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    @property
    def battle(self) -> "BattleHistory | None":
        """The one that is being played."""
        return next((scene.played for scene in self if scene.played), None)

    def push(self, scene: Scene) -> None:
        self._scenes.append(scene)
        self._ui.forget()

    def pop(self) -> None:
        self.remove(self.top)

    def replace(self, scene: Scene) -> None:
        self.pop()
        self.push(scene)

    def pop_to(self, scene: Scene) -> None:
        """Remove all that lies over it."""
        self._cut(self._scenes.index(scene) + 1)

    def remove(self, scene: Scene) -> None:
        """With all that lies over it."""
        self._cut(self._scenes.index(scene))

    def _cut(self, height: int) -> None:
        while len(self._scenes) > height:
            self._scenes.pop().on_remove()
        self._ui.forget()
