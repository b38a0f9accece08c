"""Base classes for scenes that are drawn as a panel over another scene."""

from collections.abc import Sequence
from dataclasses import replace

import pygame
from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button


class Overlay(Scene):
    def __init__(self, context: Context, backdrop: Action) -> None:
        self.context, self.ui, self.backdrop = context, context.ui, backdrop

    def show(self) -> None:
        self.context.scenes.push(self)

    def close(self) -> None:
        self.context.scenes.remove(self)

    def position_panel(self, panel: FRect) -> FRect:
        return panel.move_to(center=self.ui.area.center)

    def begin_panel(self, w: float, h: float, title: str, size: int = 28, colour: str = GOLD) -> FRect:
        self.backdrop()
        self.ui.dim()
        rect = self.position_panel(FRect(0, 0, w, h))
        self.ui.panel(rect)
        self.ui.text(title, rect.centerx, rect.top + 26 + size, size, colour, "Title", 0.5, room=w - 40)
        return rect


class UtilityOverlay(Overlay):
    """Help or settings. Reuses the top scene's backdrop if it has one, or else a screenshot of that scene."""

    def __init__(self, context: Context) -> None:
        top = context.scenes.top
        super().__init__(context, getattr(top, "backdrop", None) or frozen_backdrop(context))
        top.handle(pygame.Event(pygame.WINDOWFOCUSLOST))  # that scene will miss the key releases
        self.back = Button("Back", self.close, pygame.K_ESCAPE, main=True)

    def show(self) -> None:
        """Replaces any open utility overlay."""
        while isinstance(self.context.scenes.top, UtilityOverlay):
            self.context.scenes.pop()
        super().show()

    def draw_tabs(self, rect: FRect, tabs: Sequence[Button]) -> None:
        width = (rect.w - 72) / len(tabs)
        for i, tab in enumerate(tabs):
            tab_rect = FRect(rect.left + 39 + width * i, rect.top + 72, width - 6, 36)
            self.ui.button(tab_rect, replace(tab, key=pygame.K_1 + i), 17)


def frozen_backdrop(context: Context) -> Action:
    """Returns a function that redraws the screen as it is now."""
    image = context.ui.screen.copy()

    def draw() -> None:
        screen = context.ui.screen
        screen.blit(image if image.size == screen.size else pygame.transform.scale(image, screen.size))

    return draw
