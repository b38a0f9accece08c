"""The briefing for the job that the company has set out on."""

from functools import partial

import pygame
from pygame import FRect

from game.campaign.save_file import CampaignSave
from game.match.setup import Match
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Action, Button
from game.window.screens.campaign.mission_session import MissionExits, give_up_button
from game.window.screens.campaign.parchment import draw_footer, draw_sheet
from game.window.screens.setup.briefing import draw_briefing

_WIDTH = 1280


class MissionBriefingScene(Scene):
    def __init__(
        self, context: Context, save: CampaignSave, match: Match, exits: MissionExits, begin: Action
    ) -> None:
        self.context, self.ui, self.match = context, context.ui, match
        tip = "The company is saved, on its way to this job."
        leave = Button("Save and leave", exits.leave, pygame.K_ESCAPE, tip=tip)
        turn_back = give_up_button(context, save, "Turn back", exits.go_back)
        go = Button("To battle", begin, pygame.K_RETURN, "strike", main=True)
        self._draw_buttons = partial(
            draw_footer, self.ui, [leave, *[turn_back] * save.can_go_back], [go], _WIDTH
        )

    def frame(self, seconds: float) -> None:
        ui, inside = self.ui, draw_sheet(self.context, _WIDTH)
        ui.text(self.match.scenario.name, inside.centerx, inside.top + 28, 34, INK, "Title", 0.5, inside.w)
        draw_briefing(self.context, self.match, FRect(inside.left, inside.top + 46, inside.w, inside.h - 46))
        self._draw_buttons()
