"""The curtain between two players at one screen. It shows nothing of the battle."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.overlay import Overlay
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.screens.battle.control.double_press_guard import DOUBLE_PRESS

_FOLDS = 13


@lru_cache(maxsize=1)
def _background(size: tuple[int, int]) -> pygame.Surface:
    x, y = np.meshgrid(np.linspace(0, 1, 400), np.linspace(0, 1, 120), indexing="ij")
    folds = np.sin(2 * np.pi * _FOLDS * (x + 0.012 * np.sin(9 * x + 2.5 * y)))
    light = (0.62 + 0.3 * folds + 0.08 * folds**2) * (1 - 1.5 * (x - 0.5) ** 2) * (1 - 1.2 * (y - 0.4) ** 2)
    cloth = pygame.surfarray.make_surface((light[..., None] * (140, 28, 34)).astype(np.uint8))
    return pygame.transform.smoothscale(cloth.convert(), size)


class Curtain(Scene):
    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        side_styles: list[int],
        lift: Action | None,
        label: str = "",
        menu: Sequence[Button] = (),
    ) -> None:
        """`side_styles` are those of the sides called. With no `lift`, the curtain has no button."""
        self.context, self.ui = context, context.ui
        self.title, self.text, self.side_styles = title, text, side_styles
        self._button = lift and Button(label or "I am ready", lift, pygame.K_SPACE, main=True)
        self._menu, self._age = menu, 0.0

    def frame(self, seconds: float) -> None:
        ui, self._age = self.ui, self._age + seconds
        ui.screen.blit(_background(ui.screen.size), (0, 0))
        rect = FRect(0, 0, 720, 360).move_to(center=ui.area.center)
        ui.panel(rect, GOLD)
        for i, side_style in enumerate(self.side_styles):
            x = rect.centerx + 84 * (i - (len(self.side_styles) - 1) / 2)
            ui.blit(self.context.miniatures.chip(None, ui.px(30), side_style), x, rect.top + 70)
        ui.text(self.title, rect.centerx, rect.top + 164, 42, GOLD, "Title", 0.5, room=rect.w - 60)
        for i, line in enumerate(ui.wrap(self.text, rect.w - 80, 21)[:2]):
            ui.text(line, rect.centerx, rect.top + 206 + 27 * i, 21, DIM if i else CREAM, align=0.5)
        if self._button and self._age >= DOUBLE_PRESS:
            ui.button(FRect(rect.centerx - 150, rect.bottom - 92, 300, 54), self._button, 22)
            if self._menu:
                menu = Button("Menu", lambda: _CurtainMenu(self.context, self._menu).show(), pygame.K_ESCAPE)
                ui.button(FRect(ui.area.right - 100, 8, 92, 34), menu, 15)


class _CurtainMenu(Dialog):
    """The pause menu while the curtain is down."""

    def __init__(self, context: Context, own: Sequence[Button]) -> None:
        super().__init__(context, "Paused", frozen=True)
        self._buttons = [
            self.closing(Button("Back", lambda: None, pygame.K_ESCAPE, main=True)),
            Button("How to play", context.navigator.show_help, pygame.K_F1),
            Button("Settings", context.navigator.show_settings, pygame.K_F10),
            *own,
            Button("Quit the game", context.navigator.quit),
        ]

    def frame(self, seconds: float) -> None:
        draw_pause_menu(self, self._buttons)


def draw_pause_menu(overlay: Overlay, buttons: Sequence[Button]) -> None:
    step = min(50, (overlay.ui.area.h - 126) // len(buttons))
    rect = overlay.begin_panel(380, 110 + step * len(buttons), "Paused")
    overlay.ui.arrows_are_free = True
    for i, button in enumerate(buttons):
        overlay.ui.button(FRect(rect.left + 40, rect.top + 84 + step * i, 300, step - 6), button, 19)
