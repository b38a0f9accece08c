"""The settings, and the rebinding of keys."""

from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import DIM, GOLD, Point
from game.window.gui.context import Context
from game.window.gui.overlay import Aside
from game.window.gui.stepper import stepper, through
from game.window.gui.widgets import Button
from game.window.keys.commands import BATTLE, COMMANDS, Command
from game.window.keys.keymap import key_name
from game.window.settings import LEAST_SCALE, MOST_SCALE, SPEED_NAMES

_STEP = 5  # per cent
_ROW, _KEY_ROWS = 68, 12
_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


class SettingsScene(Aside):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings = context.settings
        self._rect = FRect()
        self._pinned: tuple[Point, Point] | None = None  # a point of the window, in shares, and of the panel

    def place(self, panel: FRect) -> FRect:
        """It grows round the arrow that resizes it, which would otherwise slip from under the mouse."""
        area, self._rect = self.ui.area, super().place(panel)
        if self._pinned:
            (across, down), (x, y) = self._pinned
            self._rect = panel.move_to(topleft=(area.w * across - x, area.h * down - y)).clamp(area)
        return self._rect

    def _pin(self) -> None:
        (x, y), area = self.ui.mouse, self.ui.area
        self._pinned = (x / area.w, y / area.h), (x - self._rect.left, y - self._rect.top)

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.open(760, 180 + 6 * _ROW, "Settings")
        ui.arrows_are_free = True
        rows = (FRect(rect.left + 44, rect.top + 90 + _ROW * i, rect.w - 88, 42) for i in range(6))
        self._per_cent(next(rows), "volume", "Volume", "Of every sound.", 0, 100)
        self._switch(next(rows), "muted", "Mute", f"{ui.key_name(pygame.K_F8)} does it at any time.")
        about = "Makes panels and text larger or smaller."
        self._per_cent(next(rows), "scale", "Interface size", about, LEAST_SCALE, MOST_SCALE)
        about = f"{ui.key_name(pygame.K_F11)} does it at any time."
        self._switch(next(rows), "full_screen", "Full screen", about)
        about = "No shaking, flashing, sparks or gliding camera."
        self._switch(next(rows), "reduced_motion", "Reduced motion", about)
        place = self._labelled(
            next(rows), "Speed of play", "How fast a round is shown. It changes no result."
        )
        step = through(SPEED_NAMES, self.settings.speed, partial(setattr, self.settings, "speed"))
        stepper(ui, place, "speed", self.settings.speed.capitalize(), step)
        keys = Button("Change the keys", lambda: KeysScene(self.context).show(), pygame.K_k)
        ui.button(FRect(rect.centerx - 236, rect.bottom - 70, 230, 44), keys, 19)
        ui.button(FRect(rect.centerx + 6, rect.bottom - 70, 230, 44), self.back, 19)

    def _labelled(self, row: FRect, label: str, about: str) -> FRect:
        """Returns the place for the row's control."""
        self.ui.text(label, row.left, row.top + 17, 21, face="Bold")
        self.ui.text(about, row.left, row.top + 40, 17, DIM, "MediumItalic", room=row.w - 220)
        return FRect(row.right - 200, row.top, 200, row.h)

    def _switch(self, row: FRect, field: str, label: str, about: str) -> None:
        on = getattr(self.settings, field)
        switch = Button(
            f"{label}: {'on' if on else 'off'}", partial(setattr, self.settings, field, not on), on=on
        )
        self.ui.button(self._labelled(row, label, about), switch, 18)

    def _per_cent(self, row: FRect, field: str, label: str, about: str, least: int, most: int) -> None:
        now = getattr(self.settings, field)

        def step(by: int) -> None:
            self._pin()
            setattr(self.settings, field, max(least, min(most, now + _STEP * by)))

        tip = f"From {least}% to {most}%."
        stepper(self.ui, self._labelled(row, label, about), label.lower(), f"{now}%", step, tip=tip)


class KeysScene(Aside):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.keymap, self.group = context.ui.keymap, BATTLE
        self._asking: Command | None = None

    def show(self) -> None:
        """Over the settings, and not in their place."""
        self.context.scenes.push(self)

    def on_show(self) -> None:
        self._asking = None

    def capture_key(self, key: int) -> bool:
        command = self._asking
        if command and key not in _MODIFIERS:  # some keys are only to be had with Shift
            self._asking = None
            self._bind(command, key)
        return bool(command)

    def _bind(self, command: Command, key: int) -> None:
        if key != pygame.K_ESCAPE:
            try:
                other = self.keymap.bind(self.group, command, key)
            except ValueError as refusal:
                self.ui.say(str(refusal))
            else:
                if other:
                    self.ui.say(f"“{other.words}” is now {self._name(other)}.")

    def _name(self, command: Command) -> str:
        return key_name(self.keymap.key_of(self.group, command))

    def _turn_to(self, group: str) -> None:
        self.group, self._asking = group, None

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.open(1100, 700, "Keys")
        ui.arrows_are_free = True
        asking = self._asking
        tabs = [Button(g.capitalize(), partial(self._turn_to, g), on=g == self.group) for g in COMMANDS]
        self.draw_tabs(rect, tabs)
        for i, command in enumerate(COMMANDS[self.group]):
            row = FRect(
                rect.left + 39 + 347 * (i // _KEY_ROWS), rect.top + 128 + 38 * (i % _KEY_ROWS), 328, 34
            )
            hovered = ui.spot(row, Button(command.words, partial(setattr, self, "_asking", command)))
            ui.fill(row, "#265fa6" if command == asking else "#4a3820" if hovered else "#30261f", 5)
            ui.text(command.words, row.left + 12, row.centery + 6, 18, room=row.w - 90)
            name = "…" if command == asking else self._name(command)
            ui.text(name, row.right - 12, row.centery + 6, 18, GOLD, "Bold", 1)
        words = (
            f"Press the new key for “{asking.words}”, or Esc."
            if asking
            else "Pick a command, then press its new key."
        )
        ui.text(words, rect.centerx, rect.bottom - 86, 19, GOLD if asking else DIM, "MediumItalic", 0.5)
        unchanged = None if self.keymap.bindings else "No key has been changed."
        reset = Button("Put them all back", self.keymap.bindings.clear, refusal=unchanged)
        ui.button(FRect(rect.centerx - 236, rect.bottom - 64, 230, 44), reset, 19)
        ui.button(FRect(rect.centerx + 6, rect.bottom - 64, 230, 44), self.back, 19)
