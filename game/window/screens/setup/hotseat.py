"""Setting up a battle for several players at one screen, or for a referee."""

from dataclasses import replace
from functools import partial
from itertools import zip_longest

from pygame import FRect

from game.ai.levels import AI_LEVELS
from game.content.scenario.form import MAX_SIDES
from game.content.scenario.scenario import HUMAN
from game.match.setup import Match
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.number_input import NumberInput
from game.window.gui.text_field import TextField
from game.window.gui.two_column_layout import TwoColumnLayout
from game.window.gui.widgets import Button
from game.window.screens.setup.briefing import draw_unit_list
from game.window.screens.setup.scenario_list import player_count
from game.window.screens.setup.scene_base import AI_TIP, SetupScene, toggle_button

_COLUMNS = ((112, 128), (156, 212), (76, 96), (146, 168))  # min and max widths: control, name, team, warband
_MAX_NAME_LENGTH = 24
_REFEREE_TIP = "One person gives the orders of every side that is not the AI's, and sees everything."
_TEAM_TIP = "Sides of one team are allies, and win together. Click for the next, or type its number."


class HotseatSetupScene(SetupScene):
    title, for_hotseat = "Hotseat and referee", True

    def __init__(self, context: Context) -> None:
        self.referee = False
        self.names = [""] * MAX_SIDES  # by row, so that players keep theirs from battle to battle
        labels = (f"Name of player {i + 1}" for i in range(MAX_SIDES))
        self._fields = [TextField(context.ui, label, _MAX_NAME_LENGTH) for label in labels]
        for field in self._fields:
            field.tip = "The name by which this player is called to the seat. It may be left blank."
        super().__init__(context)

    def _assign_sides(self) -> None:
        forces, indices = self.scenario.forces, self._side_indices()
        self.controls = {index: forces[index].control for index in indices}
        if player_count(self.scenario) < 2:
            self.controls |= dict.fromkeys(indices[:2], HUMAN)
        teams = list(dict.fromkeys(forces[index].team for index in indices))
        self.teams = {index: teams.index(forces[index].team) + 1 for index in indices}
        self._warbands = {index: each for index, each in self._warbands.items() if index in indices}

    def _match(self) -> Match:
        forces = tuple(
            replace(force, team=f"team {self.teams[index]}") if index in self.teams else force
            for index, force in enumerate(self.scenario.forces)
        )
        players = {
            forces[index].name: " ".join(name.split())
            for index, name in zip(self._side_indices(), self.names, strict=False)
            if name.strip() and self.controls[index] == HUMAN and not self.referee
        }
        return Match(
            replace(self.scenario, rules=self.rules, forces=forces),
            controls={forces[index].name: control for index, control in self.controls.items()},
            options=dict(self.options),
            players=players,
            referee=self.referee,
        )

    def _refusal(self, match: Match) -> str | None:
        return "Nobody has a foe. Put a side on another team." if match.scenario.unplayable else None

    def _next_control(self, index: int) -> None:
        controls = [HUMAN, *AI_LEVELS]
        self.controls[index] = controls[(controls.index(self.controls[index]) + 1) % len(controls)]

    def _next_team(self, index: int) -> None:
        self.teams[index] = self.teams[index] % len(self.teams) + 1

    def _extra_settings(self) -> list[Button]:
        toggle = partial(setattr, self, "referee", not self.referee)
        return [toggle_button("Referee mode", self.referee, toggle, _REFEREE_TIP), self._dice_button()]

    def _sides_height(self, spread: TwoColumnLayout) -> float:
        return spread.fit_y(45, 50) * len(self.teams)

    def _draw_sides(self, spread: TwoColumnLayout, rect: FRect, match: Match) -> None:
        ui, left, indices = self.ui, rect.left, self._side_indices()
        named = [self._fields[row] for row, index in enumerate(indices) if self.controls[index] == HUMAN]
        for field, following in zip_longest(named, named[1:]):
            field.next = following
        widths = [spread.fit_x(*each) for each in _COLUMNS]
        lefts = [rect.right + 8 - sum(w + 8 for w in widths[i:]) for i in range(len(widths))]
        room = lefts[0] - left - 56
        for row, index in enumerate(indices):
            force, control = self.scenario.forces[index], self.controls[index]
            top = rect.top + rect.h * row / len(self.teams) + 5
            who, name, team, warband = (FRect(x, top, w, 38) for x, w in zip(lefts, widths, strict=True))
            chip = self.context.miniatures.chip(None, ui.px(18), match.side_styles[force.name])
            ui.blit(chip, left + 20, top + 19)
            badge = self._warbands and self._draw_difficulty(FRect(left + 50, top, room, 22), force.name, 1)
            ui.text(force.name, left + 50, top + 17, 20, INK, "Bold", room=room - (badge + 8 if badge else 0))
            draw_unit_list(ui, force, FRect(left + 50, top + 22, room, 18), 0, 16)
            label = f"AI: {control}" if control != HUMAN else "The referee" if self.referee else "A player"
            tip = f"Click for a person or the AI. {AI_TIP}"
            ui.button(who, Button(label, partial(self._next_control, index), tip=tip, on=control == HUMAN))
            if control == HUMAN and not self.referee:
                self._fields[row].draw(name, self.names[row], partial(self.names.__setitem__, row), 19)
            next_team, set_team = partial(self._next_team, index), partial(self.teams.__setitem__, index)
            ui.hotspot(team, typing=NumberInput(ui, team, "team", (1, len(self.teams)), set_team))
            ui.button(team, Button(f"Team {self.teams[index]}", next_team, tip=_TEAM_TIP))
            ui.button(warband, self._warband_button(index))
