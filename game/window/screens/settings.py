"""The settings screen and the key bindings screen."""

from functools import partial

import pygame
from pygame import FRect

from game.window.art.brush import DIM, GOLD, Point
from game.window.gui.context import Context
from game.window.gui.lists import SearchList
from game.window.gui.overlay import UtilityOverlay
from game.window.gui.responsive_layout import draw_dialog_buttons
from game.window.gui.stepper import cycling, number_stepper, stepper
from game.window.gui.widgets import Button
from game.window.keys.commands import BATTLE, COMMANDS, Command
from game.window.keys.keymap import key_name
from game.window.keys.mac import ctrl_name
from game.window.settings import MAX_SCALE, MIN_SCALE, SPEED_NAMES, WHEEL_USES

_STEP = 5  # per cent
_ROW, _KEY_ROW = 66, 34
_WHEEL_ABOUT = {
    "automatic": "A wheel zooms. Two fingers pan, or zoom with {}.",
    "zoom": "A wheel and two fingers both zoom.",
    "pan": "A wheel and two fingers both pan, or zoom with {}.",
}
_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


class SettingsScene(UtilityOverlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings = context.settings
        self._rect = FRect()
        self._pinned: tuple[Point, Point] | None = None  # the mouse, as window fractions and in the panel

    def position_panel(self, panel: FRect) -> FRect:
        """Keep the clicked arrow under the mouse while it resizes the interface."""
        area, self._rect = self.ui.area, super().position_panel(panel)
        if self._pinned:
            (share_x, share_y), (x, y) = self._pinned
            self._rect = panel.move_to(topleft=(area.w * share_x - x, area.h * share_y - y)).clamp(area)
        return self._rect

    def _pin(self) -> None:
        (x, y), area = self.ui.mouse, self.ui.area
        self._pinned = (x / area.w, y / area.h), (x - self._rect.left, y - self._rect.top)

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(760, 180 + 7 * _ROW, "Settings")
        ui.arrows_are_free = True
        rows = (FRect(rect.left + 44, rect.top + 90 + _ROW * i, rect.w - 88, 42) for i in range(7))
        self._percentage(next(rows), "volume", "Volume", "Of every sound.", 0, 100)
        self._toggle(next(rows), "muted", "Mute", f"{ui.key_name(pygame.K_F8)} does it at any time.")
        about = "Makes panels and text larger or smaller."
        self._percentage(next(rows), "scale", "Interface size", about, MIN_SCALE, MAX_SCALE)
        about = f"{ui.key_name(pygame.K_F11)} does it at any time."
        self._toggle(next(rows), "full_screen", "Full screen", about)
        about = "No shaking, flashing, sparks or gliding camera."
        self._toggle(next(rows), "reduced_motion", "Reduced motion", about)
        control = self._label(next(rows), "Speed of play", "How fast a round is shown. It changes no result.")
        step = cycling(SPEED_NAMES, self.settings.speed, partial(setattr, self.settings, "speed"))
        stepper(ui, control, "speed", self.settings.speed.capitalize(), step)
        about = _WHEEL_ABOUT[self.settings.wheel].format(ctrl_name())
        control = self._label(next(rows), "Wheel on the mat", about)
        step = cycling(WHEEL_USES, self.settings.wheel, partial(setattr, self.settings, "wheel"))
        stepper(ui, control, "wheel", self.settings.wheel.capitalize(), step)
        keys = Button("Change the keys", lambda: KeysScene(self.context).show(), pygame.K_k)
        draw_dialog_buttons(ui, [keys, self.back], rect.centerx, rect.bottom - 70, 230, 44)

    def _label(self, row: FRect, label: str, about: str) -> FRect:
        """Draw a row's label and description. Returns the rectangle for its control."""
        self.ui.text(label, row.left, row.top + 17, 21, face="Bold")
        self.ui.text(about, row.left, row.top + 40, 17, DIM, "MediumItalic", room=row.w - 220)
        return FRect(row.right - 200, row.top, 200, row.h)

    def _toggle(self, row: FRect, field: str, label: str, about: str) -> None:
        on = getattr(self.settings, field)
        text, toggle = f"{label}: {'on' if on else 'off'}", partial(setattr, self.settings, field, not on)
        self.ui.button(self._label(row, label, about), Button(text, toggle, on=on), 18)

    def _percentage(self, row: FRect, field: str, label: str, about: str, low: int, high: int) -> None:
        value = getattr(self.settings, field)

        def step(by: int) -> None:
            self._pin()
            setattr(self.settings, field, max(low, min(high, value + _STEP * by)))

        control, change = self._label(row, label, about), partial(setattr, self.settings, field)
        number_stepper(self.ui, control, label.lower(), f"{value}%", (low, high), change, step)


class KeysScene(UtilityOverlay):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.keymap, self.group = context.ui.keymap, BATTLE
        self._rebinding: Command | None = None
        self._list = SearchList(context.ui, take=self._rebind, main=True, columns=3)

    def _rebind(self, index: int) -> None:
        self._rebinding = COMMANDS[self.group][index]

    def show(self) -> None:
        """Opens over the settings, instead of replacing them."""
        self.context.scenes.push(self)

    def on_show(self) -> None:
        self._rebinding = None

    @property
    def awaits_key(self) -> bool:
        return self._rebinding is not None

    def capture_key(self, key: int) -> bool:
        command = self._rebinding
        if command and key not in _MODIFIERS:  # some keys can only be typed with Shift
            self._rebinding = None
            if key != pygame.K_ESCAPE:
                self._bind(command, key)
        return bool(command)

    def _bind(self, command: Command, key: int) -> None:
        try:
            if other := self.keymap.bind(self.group, command, key):
                self.ui.notify(f"“{other.label}” is now {self._key_name(other)}.")
        except ValueError as refusal:
            self.ui.notify(str(refusal))

    def _key_name(self, command: Command) -> str:
        return key_name(self.keymap.key_of(self.group, command))

    def _select_group(self, group: str) -> None:
        self.group, self._rebinding, self._list.first = group, None, 0

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(1100, 700, "Keys")
        ui.arrows_are_free = True
        rebinding = self._rebinding
        tabs = [Button(g.capitalize(), partial(self._select_group, g), on=g == self.group) for g in COMMANDS]
        self.draw_tabs(rect, tabs)
        commands, grid = (
            COMMANDS[self.group],
            FRect(rect.left + 36, rect.top + 154, rect.w - 72, 13 * _KEY_ROW),
        )
        self._list.draw_box(FRect(grid.left + 3, rect.top + 116, grid.w - 6, 32))
        for index, cell in self._list.cells(grid, len(commands), lambda i: commands[i].label, _KEY_ROW):
            command, row = commands[index], cell.inflate(-6, -4)
            hovered = ui.hotspot(row, Button(command.label, partial(self._rebind, index)))
            ui.fill(row, "#265fa6" if command == rebinding else "#4a3820" if hovered else "#30261f", 5)
            ui.text(command.label, row.left + 12, row.centery + 6, 18, room=row.w - 90)
            name = "…" if command == rebinding else self._key_name(command)
            ui.text(name, row.right - 12, row.centery + 6, 18, GOLD, "Bold", 1)
        prompt = "Pick a command, then press its new key."
        if rebinding:
            prompt = f"Press the new key for “{rebinding.label}”, or Esc."
        ui.text(prompt, rect.centerx, rect.bottom - 80, 19, GOLD if rebinding else DIM, "MediumItalic", 0.5)
        unchanged = None if self.keymap.bindings else "No key has been changed."
        reset = Button("Put them all back", self.keymap.bindings.clear, refusal=unchanged)
        draw_dialog_buttons(ui, [reset, self.back], rect.centerx, rect.bottom - 64, 230, 44)
