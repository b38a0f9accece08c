"""Choosing a battle and a side, to play against the AI."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.ai.levels import AI_LEVELS, DEFAULT_LEVEL
from game.content.scenario.scenario import HUMAN, Scenario
from game.content.scenario.warband import Warband
from game.match import library
from game.match.setup import Match
from game.window.gui.context import Context
from game.window.gui.responsive_layout import split_columns
from game.window.gui.two_column_layout import TwoColumnLayout
from game.window.gui.widgets import Button
from game.window.screens.setup.briefing import draw_unit_list
from game.window.screens.setup.hotseat import HotseatSetupScene
from game.window.screens.setup.scenario_cards import draw_count_won
from game.window.screens.setup.scene_base import AI_TIP, SetupScene, toggle_button

_TAKE_BACK_TIP = "Lets you go back to the start of a round that went badly."


class SoloSetupScene(SetupScene):
    title, for_hotseat = "Choose a battle", False

    def __init__(self, context: Context) -> None:
        self.ai_level, self.take_back = DEFAULT_LEVEL, False
        self.side_index = 0  # the index of the player's side
        super().__init__(context)

    @property
    def side(self) -> str:
        return self.scenario.forces[self.side_index].name

    def preselect(self, scenario_id: str, options: Mapping[str, bool]) -> None:
        """Choose a shipped scenario, and make its rules and these options the default for every other."""
        path = library.shipped().get(scenario_id)
        for index, file in enumerate(self.files):
            if file.path == path:
                self._default_rules, self._default_options = file.scenario.rules, dict(options)
                self._choose(index)

    def set_player_warband(self, warband: Warband) -> None:
        """Replace the player's side with a warband."""
        self._set_warband(warband, self.side_index)

    def _assign_sides(self) -> None:
        self.side_index, self._warbands = self._carried_over(self.scenario)

    def _carried_over(self, scenario: Scenario) -> tuple[int, dict[int, Warband]]:
        """The player's side in another scenario, and the warbands: the player's own, and the rest as foes."""
        own, forces = self._warbands.get(self.side_index), scenario.forces
        others = [each for index, each in self._warbands.items() if index != self.side_index]
        sides = (index for index, force in enumerate(forces) if force.recruits)
        side, *indices = sorted(sides, key=lambda i: forces[i].control != HUMAN)
        return side, dict(zip(indices, others, strict=False)) | ({side: own} if own else {})

    def _warbands_in(self, index: int) -> dict[int, Warband]:
        return self._warbands if index == self.chosen else self._carried_over(self.files[index].scenario)[1]

    def _match(self) -> Match:
        sides = (self.scenario.forces[index].name for index in self._side_indices())
        controls = {side: HUMAN if side == self.side else self.ai_level for side in sides}
        scenario = replace(self.scenario, rules=self.rules)
        return Match(scenario, controls=controls, options=dict(self.options), take_back=self.take_back)

    def _next_ai_level(self) -> None:
        levels = list(AI_LEVELS)
        self.ai_level = levels[(levels.index(self.ai_level) + 1) % len(levels)]

    def _open_hotseat(self) -> None:
        scene = HotseatSetupScene(self.context)
        scene.copy_choice_from(self)
        self.context.scenes.push(scene)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        tip = "Set this battle up for two to four players, or run it as a referee."
        hotseat = Button("Hotseat and referee", self._open_hotseat, pygame.K_h, tip=tip, ctrl=True)
        foot = (spread := TwoColumnLayout(self.ui)).footer
        self.ui.button(FRect(foot.left + 160, foot.top, foot.w - 160, foot.h), hotseat, 19)
        draw_count_won(self.ui, self.listing, spread.column.right, spread.baseline)

    def _extra_settings(self) -> list[Button]:
        toggle = partial(setattr, self, "take_back", not self.take_back)
        return [
            Button(f"Foes' AI: {self.ai_level}", self._next_ai_level, tip=AI_TIP),
            toggle_button("Take back the round", self.take_back, toggle, _TAKE_BACK_TIP),
            self._dice_button(),
        ]

    def _sides_height(self, spread: TwoColumnLayout) -> float:
        return 136

    def _draw_sides(self, spread: TwoColumnLayout, rect: FRect, match: Match) -> None:
        indices = self._side_indices()
        for i, cell in enumerate(split_columns(rect.move_to(h=44), len(indices), 12)):
            self._draw_side(cell, indices[i], pygame.K_1 + i)

    def _draw_side(self, rect: FRect, index: int, key: int) -> None:
        ui, force = self.ui, self.scenario.forces[index]
        choose = partial(setattr, self, "side_index", index)
        size = 20 if rect.w > 300 else 17
        ui.button(rect, Button(f"Play {force.name}", choose, key, on=index == self.side_index), size)
        under = FRect(rect.left, rect.bottom + 7, rect.w, 46)
        if self._draw_difficulty(mark := under.move_to(h=24), force.name, 0.5):
            under = FRect(under.left, mark.bottom, under.w, under.h - mark.h)
        draw_unit_list(ui, force, under, 0.5)
        swap = FRect(0, rect.bottom + 58, min(180, rect.w), 30).move_to(centerx=rect.centerx)
        ui.button(swap, self._warband_button(index), 16)
