"""The roll of honour."""

import pygame
from pygame import FRect

from game.campaign.run import CampaignRun
from game.window.gui.context import Context
from game.window.gui.overlay import Overlay, frozen_backdrop
from game.window.gui.widgets import Button


class RollOfHonourScene(Overlay):
    def __init__(self, context: Context, run: CampaignRun) -> None:
        super().__init__(context, frozen_backdrop(context))
        self._dead = run.state.dead

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(900, 680, "The roll of honour")
        for i, dead in enumerate(self._dead[-18:]):
            line = f"{dead.member.name}, {dead.cause}. {dead.battle}, day {dead.day}."
            ui.text(line, rect.left + 40, rect.top + 100 + 27 * i, 19, room=820)
        back = Button("Back", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(rect.centerx - 100, rect.bottom - 64, 200, 44), back, 18)
