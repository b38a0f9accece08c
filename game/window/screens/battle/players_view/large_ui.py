"""The interface kit at a size that can be read across a room."""

import math

import pygame
from pygame import FRect

from game.window.gui.widgets import Ui

_SIZE = (1024, 576)  # the least that the screen measures, in units


class LargeUi(Ui):
    def begin(self, screen: pygame.Surface) -> None:
        super().begin(screen)
        self.redraw_budget = math.inf  # it has few panels, and is drawn after the frame's deadline
        self.scale = max(0.25, round(min(screen.width / _SIZE[0], screen.height / _SIZE[1]), 3))
        self.area = self.notice_area = FRect(0, 0, screen.width / self.scale, screen.height / self.scale)
