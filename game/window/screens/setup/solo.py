"""Choosing a battle and a side, to play against the AI."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.ai.levels import AI_LEVELS, DEFAULT_LEVEL
from game.content.scenario.scenario import HUMAN
from game.content.scenario.warband import Warband
from game.match.setup import Match
from game.window.art.brush import INK
from game.window.gui.badges import difficulty_tip, difficulty_width, draw_difficulty
from game.window.gui.context import Context
from game.window.gui.two_column_layout import Spread
from game.window.gui.widgets import Button
from game.window.screens.setup.briefing import draw_roll_call
from game.window.screens.setup.hotseat import SeatingScene
from game.window.screens.setup.scenario_cards import draw_count_won
from game.window.screens.setup.scene_base import AI_TIP, Chooser, switch

_TAKE_BACK = "Lets you go back to the start of a round that went badly."


class ScenarioScene(Chooser):
    title, for_hotseat = "Choose a battle", False

    def __init__(self, context: Context) -> None:
        self.mind, self.take_back = DEFAULT_LEVEL, False
        self.seat = 0  # the place of the player's side
        super().__init__(context)

    @property
    def side(self) -> str:
        return self.scenario.forces[self.seat].name

    def keep_to(self, shipped: str, options: Mapping[str, bool]) -> None:
        """Turn to a shipped scenario, and offer its rules and these options for every other too."""
        for index, scenario in enumerate(self.scenarios):
            if self.shelf.id_of(scenario) == shipped:
                self._kept_rules, self._kept_options = scenario.rules, dict(options)
                self._choose(index)

    def send(self, warband: Warband) -> None:
        """In the player's place."""
        self._send(warband, self.seat)

    def _seat_sides(self) -> None:
        """Warbands go along to the next battle: the player's stays the player's, and the rest stay foes."""
        own, others = self._warbands.pop(self.seat, None), list(self._warbands.values())
        forces = self.scenario.forces
        self.seat, *places = sorted(self._places(), key=lambda place: forces[place].control != HUMAN)
        self._warbands = dict(zip(places, others, strict=False)) | ({self.seat: own} if own else {})

    def _match(self) -> Match:
        sides = (self.scenario.forces[place].name for place in self._places())
        controls = {side: HUMAN if side == self.side else self.mind for side in sides}
        scenario = replace(self.scenario, rules=self.rules)
        return Match(scenario, controls=controls, options=dict(self.options), take_back=self.take_back)

    def _next_mind(self) -> None:
        minds = list(AI_LEVELS)
        self.mind = minds[(minds.index(self.mind) + 1) % len(minds)]

    def _go_across(self) -> None:
        seating = SeatingScene(self.context)
        seating.carry_on_from(self)
        self.context.scenes.push(seating)

    def frame(self, seconds: float) -> None:
        super().frame(seconds)
        tip = "Set this battle up for two to four players, or run it as a referee."
        across = Button("Hotseat and referee", self._go_across, pygame.K_h, tip=tip)
        foot = (spread := Spread(self.ui)).foot
        self.ui.button(FRect(foot.left + 160, foot.top, foot.w - 160, foot.h), across, 19)
        draw_count_won(self.ui, self.shelf, spread.column.right, spread.baseline)

    def _own_settings(self) -> list[Button]:
        turn = partial(setattr, self, "take_back", not self.take_back)
        return [
            Button(f"Foes' AI: {self.mind}", self._next_mind, tip=AI_TIP),
            switch("Take back the round", self.take_back, turn, _TAKE_BACK),
        ]

    def _sides_height(self, spread: Spread) -> float:
        return 136

    def _draw_sides(self, spread: Spread, rect: FRect, match: Match) -> None:
        places = self._places()
        each = (rect.w + 12) / len(places)
        for i, place in enumerate(places):
            self._side(FRect(rect.left + i * each, rect.top, each - 12, 44), place, pygame.K_1 + i)

    def _side(self, rect: FRect, place: int, key: int) -> None:
        ui, force = self.ui, self.scenario.forces[place]
        choose = partial(setattr, self, "seat", place)
        size = 20 if rect.w > 300 else 17
        ui.button(rect, Button(f"Play {force.name}", choose, key, on=place == self.seat), size)
        under = FRect(rect.left, rect.bottom + 7, rect.w, 46)
        # It was measured with the scenario's own figures, so it says nothing of a warband's chances.
        difficulty = None if self._warbands else self.shelf.difficulty(self.scenario, self.rules, force.name)
        if difficulty:
            mark = under.move_to(w=difficulty_width(ui, difficulty), h=24).move_to(centerx=rect.centerx)
            draw_difficulty(ui, difficulty, mark.right, mark.top + 17, INK)
            ui.spot(mark, tip=difficulty_tip(difficulty, force.name, self.rules))
            under = FRect(under.left, mark.bottom, under.w, under.h - mark.h)
        draw_roll_call(ui, force, under, 0.5)
        swap = FRect(0, rect.bottom + 58, min(180, rect.w), 30).move_to(centerx=rect.centerx)
        ui.button(swap, self._warband_button(place), 16)
