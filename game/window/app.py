"""The frame loop, and what all scenes share."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from game.content.files.errors import BadInput, Problem, warnings_to
from game.window.art.image_cache import ImageCache
from game.window.art.mat import Table
from game.window.art.miniatures import Miniatures
from game.window.audio.mixer import MixingDesk
from game.window.display import fill_screen
from game.window.gui.input.router import Switchboard
from game.window.gui.widgets import Action, Button, Ui
from game.window.settings import SPEED_NAMES, read_settings, write_settings

if TYPE_CHECKING:
    from game.window.autosave import Keeper
    from game.window.screens.battle.session import BattleSession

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

    def __init__(self, screen: pygame.Surface, studio: ImageCache) -> None:
        self.studio = studio
        self.miniatures = Miniatures(studio)
        self.settings, damage = read_settings()
        self.ui = Ui(screen, self.settings)
        self.sound = MixingDesk(self.settings)
        self.ui.click = partial(self.sound.play, "click")
        self._switchboard = Switchboard(self)
        self.cursor = self._switchboard.cursor
        self.running = True
        # Set while there is work that closing the window could lose. It is given the way to close.
        self.before_closing: Callable[[Action], None] | None = None
        self.host: BattleSession | None = None  # of the battle that is being played
        self.home: Action = self.quit  # shows the main menu
        self.way_back: Button | None = None  # to the editor, from a battle that is being tried out
        self.dropped: Callable[[Path], None] | None = None  # takes a file that is dropped on the window
        self.next_key: Callable[[int], object] | None = None  # takes the next key, whatever it is bound to
        self.release_draft: Action = lambda: None  # lets the editor's unsaved work be offered back
        self.bugs = 0
        self._keeper: Keeper | None = None
        self._full_screen, self._remembered = False, self.settings.model_copy(deep=True)
        self._written = self._remembered  # lags behind it only after a failure
        if damage:
            self.ui.say(f"Some settings are back at their defaults.\n{damage.problems[0]}")

    @property
    def speed(self) -> int:
        """An index into the speeds of play."""
        return SPEED_NAMES.index(self.settings.speed)

    @speed.setter
    def speed(self, index: int) -> None:
        self.settings.speed = SPEED_NAMES[index % len(SPEED_NAMES)]

    @property
    def keeper(self) -> "Keeper":
        """It loads the engine, so the menu does without it."""
        if not self._keeper:
            from game.window.autosave import Keeper

            self._keeper = Keeper(self.ui.say)
        return self._keeper

    def show(self, scene: Scene) -> None:
        self.scene, self.next_key = scene, None
        self.ui.forget()
        self.cursor.follow(scene)

    def show_help(self) -> None:
        from game.window.screens.help import HelpScene  # as every scene does, it imports this module

        self.show(HelpScene(self))

    def show_settings(self) -> None:
        from game.window.screens.settings import SettingsScene

        self.show(SettingsScene(self))

    def quit(self) -> None:
        self.once_saved(partial(setattr, self, "running", False))

    def close(self) -> None:
        """As the window's own button does."""
        if self.before_closing:
            self.before_closing(self.quit)
        else:
            self.quit()

    def once_saved(self, leave: Action) -> None:
        """Save the battle and leave it. If it cannot be saved, the player is asked."""
        self._keep()
        if self._keeper and (failure := self._keeper.secure()):
            from game.window.gui.dialogs import Question

            anyway = Button("Leave it unsaved", leave)
            self.show(Question(self, "The battle was not saved", str(failure), anyway, still=True))
        else:
            leave()

    def quick_save(self) -> None:
        self._keep()
        self.keeper.quick_save()

    def settle(self) -> None:
        """Bring the saves on disk up to date, before they are listed."""
        self._keep()
        if self._keeper:
            self._keeper.settle()

    def _keep(self) -> None:
        host = None if self.way_back else self.host  # a trial would push real battles off the list
        if host or self._keeper:
            self.keeper.watch(host.record if host else None)

    def run(self) -> None:
        clock = pygame.Clock()
        with self.sound.switched_on():
            while self.running:
                self.guarded(partial(self.frame, min(_LONGEST_FRAME, clock.tick(FRAMES_A_SECOND) / 1000)))

    def guarded(self, action: Action) -> None:
        try:
            action()
        except Exception as error:
            from game.window.crash_handler import survive

            self.bugs += 1
            survive(self, error)

    def warn(self, warning: Problem) -> None:
        self.ui.say(str(replace(warning, source=Path(warning.source).name)))

    def frame(self, seconds: float) -> None:
        with warnings_to(self.warn):
            self._frame(seconds)

    def _frame(self, seconds: float) -> None:
        self._switchboard.take_input()
        self._obey_settings()
        self.studio.pump()
        self.ui.begin(pygame.display.get_surface() or self.ui.screen)
        self.scene.frame(seconds)
        if self.way_back:
            self.ui.button(
                pygame.FRect(self.ui.area.right - 188, self.ui.area.bottom - 236, 180, 32), self.way_back, 15
            )
        self.cursor.frame(seconds)
        self.ui.end(seconds)
        pygame.display.flip()
        self.sound.frame(seconds)
        self._keep()

    def _obey_settings(self) -> None:
        """Whoever changes a setting need do no more."""
        if self._full_screen != self.settings.full_screen:
            self._full_screen = self.settings.full_screen
            try:
                fill_screen(self._full_screen)
            except pygame.error as error:
                self._full_screen = self.settings.full_screen = not self._full_screen
                self.ui.say(f"The screen cannot be changed ({error}).")
        if self._remembered != self.settings:
            self._remembered = self.settings.model_copy(deep=True)
            try:
                write_settings(self._written, self.settings)
                self._written = self._remembered
            except BadInput as error:
                self.ui.say(str(error))

    def draw_table(self) -> bool:
        """True if it was finished painting."""
        screen = self.ui.screen
        if table := self.studio.get(Table(screen.size)):
            screen.blit(table, (0, 0))
        else:
            screen.fill(_WOOD)
        return table is not None
