"""Routes each event to a global key, typing, the keyboard cursor, a widget, or else the top scene."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame

from game.window.gui.context import Context
from game.window.gui.input.cursor import Cursor
from game.window.gui.input.text_input import TextInput
from game.window.gui.input.typing_router import TypingRouter
from game.window.gui.input.window_units import in_pixels, shrink_to_monitor
from game.window.gui.scenes import Scene
from game.window.gui.wheel import is_wheel_click
from game.window.gui.widgets import is_shortcut
from game.window.keys.commands import CTRL_OR_CMD
from game.window.keys.keyboard_layout import forget_layout
from game.window.keys.keymap import normalised_key

_ACTIONS = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.DROPFILE)


class InputRouter:
    def __init__(self, context: Context, intercept: Callable[[pygame.Event], bool]) -> None:
        """`intercept` is offered each event first, and returns True to keep it from the scenes."""
        self.context, self.ui, self._intercept = context, context.ui, intercept
        self.cursor = Cursor(context.ui, self._deliver)
        self.text_input = TextInput(context.ui)
        self.typing = TypingRouter(context.ui, self.text_input)
        self._queue = deque[pygame.Event]()
        self._shown: Scene | None = None
        self._held: int | None = None  # the scancode of a key that has ended some typing and is still down

    def follow_top_scene(self) -> None:
        """If the top scene has changed, notify it and the cursor."""
        while (top := self.context.scenes.top) is not self._shown:
            self._shown = top
            self.cursor.follow(top)
            top.on_show()

    def process_events(self) -> None:
        events = [event for event in pygame.event.get() if not is_wheel_click(event)]
        self._queue.extend(self.text_input.with_text(events))
        self._route_queue()
        scene = self.context.scenes.top
        self.text_input.switch(scene.reads_text or (self.typing.wants_text and not scene.awaits_key))

    def _route_queue(self) -> None:
        """After any action the hotspots are out of date, so the next press waits for the next frame."""
        acted = False
        while self._queue:
            kind = self._queue[0].type
            is_command = kind == pygame.KEYDOWN and (not self.ui.focus or is_shortcut(self._queue[0]))
            if acted and (kind == pygame.MOUSEBUTTONDOWN or is_command):
                return
            self._route_unless_repeated(self._queue.popleft())
            acted |= kind in _ACTIONS

    def _route_unless_repeated(self, event: pygame.Event) -> None:
        """A key that is pressed while typing repeats. The repeats must not reach a screen that it opens."""
        scancode, focus = getattr(event, "scancode", None), self.ui.focus
        if scancode and scancode == self._held:
            if event.type == pygame.KEYDOWN:
                return
            self._held = None
        self._route(self.ui.wheel.decode(in_pixels(event), self.ui.scale))
        if event.type == pygame.KEYDOWN and focus and self.ui.focus is not focus:
            self._held = scancode

    def _route(self, event: pygame.Event) -> None:
        self.follow_top_scene()
        if event.type == pygame.KEYMAPCHANGED:
            forget_layout()
        elif event.type == pygame.WINDOWDISPLAYCHANGED and event.window:
            shrink_to_monitor(event.window, event.display_index)
        if self._intercept(event):
            return
        context, ui = self.context, self.ui
        if event.type == pygame.TEXTEDITING:
            self.typing.handle(event)
        if self.text_input.handle(event):
            return
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            key = pressed = normalised_key(event)
            mod = event.mod & ~pygame.KMOD_META if pressed == pygame.K_INSERT else event.mod  # a Mac's Cmd+I
            if not (event.mod & CTRL_OR_CMD and pygame.K_a <= key <= pygame.K_z):  # Ctrl+S is never rebound
                key = ui.keymap.translate(key, ui.mat.key_group if ui.mat and not ui.focus else None)
            event = pygame.Event(event.type, event.dict | {"key": key, "pressed": pressed, "mod": mod})
        if event.type == pygame.KEYDOWN:
            self.typing.skip_text_of(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            context.navigator.quit()
        elif event.type == pygame.DROPFILE:
            if not context.scenes.top.open_file(Path(event.file)):
                context.navigator.edit_file(Path(event.file))
        elif event.type == pygame.KEYDOWN and (
            context.scenes.top.capture_key(event.pressed) or self._hotkey(event.key)
        ):
            return
        elif not self.typing.handle(event) and not self.cursor.handle(event):
            self._deliver(event)

    def _deliver(self, event: pygame.Event) -> None:
        if not self.ui.handle(event):
            self.context.scenes.top.handle(event)

    def _hotkey(self, key: int) -> bool:
        """Handle a key that works in every scene. Returns False for any other key."""
        settings = self.context.settings
        if key == pygame.K_F5 and self.context.scenes.battle:
            self.context.saver.quick_save()
        elif key == pygame.K_F8:
            settings.muted = not settings.muted
            self.ui.notify("Sound is off." if settings.muted else "Sound is on.")
        elif key == pygame.K_F9 and (back := self.context.navigator.editor_button):
            self.ui.press(back)
        elif key == pygame.K_F11:
            settings.full_screen = not settings.full_screen
        elif key == pygame.K_F1:
            self.context.navigator.show_help()
        elif key == pygame.K_F10:
            self.context.navigator.show_settings()
        else:
            return False
        return True
