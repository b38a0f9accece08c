"""The Scene base class and the scene stack."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.content.files.errors import BadInput
from game.window.gui.widgets import Action, Ui

if TYPE_CHECKING:
    from game.match.history import BattleHistory


class BattleStore(Protocol):
    """Keeps a battle in a campaign's file. Such a battle has no other save, and cannot be branched."""

    def autosave(self) -> None:
        """Called in every frame."""

    def save_now(self) -> BadInput | None:
        """Save and wait. Returns any failure, which the caller must report."""


class Scene:
    active_battle: "BattleHistory | None" = None  # the battle being played while this scene is in the stack
    battle_store: BattleStore | None = None
    help_page: str | None = None  # the title of the page at which the help opens, outside a battle
    reads_text = False  # it takes typed text itself, with no field

    @property
    def has_unsaved_work(self) -> bool:
        """Whether removing the scene without `confirm_leaving` could lose anything."""
        return False

    def confirm_leaving(self, proceed: Action) -> None:
        proceed()

    @property
    def awaits_key(self) -> bool:
        """Whether `capture_key` wants the next key, which an input method must then not take."""
        return False

    def capture_key(self, key: int) -> bool:
        """Receives each key first, before key bindings apply. Returns True if it used the key."""
        return False

    def handle(self, event: pygame.Event) -> None:
        """Handle an event that no widget used."""

    def open_file(self, path: Path) -> bool:
        """Receives a file that is dropped on the window. Returns False to leave it to the editor."""
        return False

    def frame(self, seconds: float) -> None:
        """Update and draw."""

    def on_show(self) -> None:
        """Called when the scene reaches the top, unless it is covered again within the same event."""

    def on_hide(self) -> None:
        """Called when another scene, even a dialog, is pushed onto this one."""

    def keep_work(self) -> None:
        """Bring any recovery file up to date. Called on every scene of the stack when the frames stop."""

    def after_crash(self) -> None:
        """Called on every scene of the stack after a bug, to put its unsaved work out of harm's way."""
        self.keep_work()

    def on_remove(self) -> None:
        """Called when the scene has left the stack."""


class SceneStack:
    """Only the top scene is drawn and given events. Iteration is from the top down."""

    def __init__(self, ui: Ui) -> None:
        self._ui, self._scenes = ui, list[Scene]()

    def __iter__(self) -> Iterator[Scene]:
        return reversed(self._scenes)

    @property
    def top(self) -> Scene:
        return self._scenes[-1]

    @property
    def battle(self) -> "BattleHistory | None":
        return next((scene.active_battle for scene in self if scene.active_battle), None)

    @property
    def battle_store(self) -> BattleStore | None:
        return next((scene.battle_store for scene in self if scene.battle_store), None)

    def push(self, scene: Scene) -> None:
        if self._scenes:
            self.top.on_hide()
        self._scenes.append(scene)
        self._ui.reset()

    def pop(self) -> None:
        self.remove(self.top)

    def replace(self, scene: Scene) -> None:
        self.pop()
        self.push(scene)

    def pop_to(self, scene: Scene) -> None:
        """Remove every scene above this one."""
        self._truncate(self._scenes.index(scene) + 1)

    def remove(self, scene: Scene) -> None:
        """Remove this scene and every scene above it."""
        self._truncate(self._scenes.index(scene))

    def _truncate(self, length: int) -> None:
        while len(self._scenes) > length:
            self._scenes.pop().on_remove()
        self._ui.reset()
