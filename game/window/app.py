"""The frame loop."""

import gc
from functools import partial

import pygame

from game.content.files.errors import BadInput, warnings_to
from game.window import display
from game.window.art.image_cache import ImageCache
from game.window.frame_pacer import FramePacer
from game.window.gui.context import Context
from game.window.gui.input.router import InputRouter
from game.window.gui.loading_notice import LoadingNotice
from game.window.gui.widgets import Action
from game.window.navigation import WindowNavigator
from game.window.save_controller import SaveController
from game.window.screens.battle.players_view.screens import PlayersScreens
from game.window.settings import read_settings, write_settings

_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL)


class App:
    def __init__(self, screen: pygame.Surface, image_cache: ImageCache) -> None:
        settings, fault = read_settings()
        self.context = context = Context(screen, image_cache, settings)
        self.saver = context.saver = SaveController(context)
        self.navigator = context.navigator = WindowNavigator(context, self.saver)
        self.players = PlayersScreens(context)
        self.pacer = FramePacer()
        self.router = InputRouter(context, self._intercept)
        self._loading_notice = LoadingNotice(context)
        self.crash_count = 0
        self._full_screen, self._last_seen = False, settings.model_copy(deep=True)
        self._written = self._last_seen  # differs from `_last_seen` only after a failed write
        if fault:
            context.ui.notify(f"Some settings are back at their defaults.\n{fault.problems[0]}")

    def run(self) -> None:
        # Young objects are collected in small batches. A full collection is slow, so the pacer does it.
        gc.set_threshold(700, 3, 1000)
        with self.context.sound.enabled():
            while self.context.running:
                self.run_guarded(partial(self.frame, self.pacer.wait()))

    def run_guarded(self, action: Action) -> None:
        try:
            action()
        except Exception as error:
            from game.window.crash_handler import recover  # loads the engine

            self.crash_count += 1
            recover(self.context, self.navigator, self.saver.autosaver, error)

    def frame(self, seconds: float) -> None:
        context, ui = self.context, self.context.ui
        with warnings_to(context.warn):
            if not self.pacer.holds_input:
                self.router.process_events()
            self._apply_settings()
            context.image_cache.pump()
            self.router.follow_top_scene()
            ui.begin(self.players.begin_frame(display.surface()))
            context.scenes.top.frame(seconds)
            self.router.follow_top_scene()
            if not ui.dimmed and (button := self.navigator.editor_button):
                ui.button(pygame.FRect(ui.area.right - 188, ui.area.bottom - 236, 180, 32), button, 15)
            self._loading_notice.draw(seconds)
            self.router.typing.draw()
            self.router.cursor.frame(seconds)
            ui.end(0 if self.players.turned_screen.is_turned else seconds)  # a notice waits for the referee
            self.players.update(seconds)
            self._show_frame(seconds)
            if context.sound.device or not context.image_cache.busy:  # it is made after the first pictures
                context.sound.frame(seconds)
            self.saver.update()
            if self.pacer.dormant:
                self._go_dormant()

    def _go_dormant(self) -> None:
        """No timer runs until the player returns, and the machine may be switched off before that."""
        self.context.sound.suspend()
        for scene in self.context.scenes:
            scene.keep_work()
        if failure := self.saver.save_now():
            self.context.ui.notify(f"The autosave failed. {failure}")

    def _intercept(self, event: pygame.Event) -> bool:
        self.pacer.note_event(event)
        if event.type in _PRESSES or (event.type == pygame.MOUSEMOTION and any(event.rel)):
            self.context.image_cache.favour_frames()
        return self.players.take_event(event)

    def _show_frame(self, seconds: float) -> None:
        main, second = display.main_window(), self.players.window
        windows = [main, second.window] if second and second.is_open else [main]
        if self.pacer.end_frame(seconds, windows) and main not in self.pacer.minimised:
            display.flip()

    def _apply_settings(self) -> None:
        """Apply and store any changed settings, so that scenes only need to assign them."""
        ui, settings = self.context.ui, self.context.settings
        if self._full_screen != settings.full_screen:
            self._full_screen = settings.full_screen
            try:
                display.set_full_screen(display.main_window(), self._full_screen)
            except pygame.error as error:
                self._full_screen = settings.full_screen = not self._full_screen
                ui.notify(f"The screen cannot be changed ({error}).")
        if self._last_seen != settings:
            self._last_seen = settings.model_copy(deep=True)
            try:
                write_settings(self._written, settings)
                self._written = self._last_seen
            except BadInput as error:
                ui.notify(str(error))
