"""The referee's tools, which work at any pause: set hit points, move a figure, add one."""

from collections.abc import Callable
from enum import Enum
from functools import partial

import pygame
from pygame import FRect

from game.battle.battle import Battle
from game.battle.orders import Refused
from game.content.scenario.character_form import Character
from game.match import referee
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.hud.referee_panel import draw_referee_panel
from game.window.screens.battle.referee_dialogs import HitPointsDialog, RecruitDialog

_RefereeTool = Enum("_RefereeTool", "HIT_POINTS MOVE ADD")
_TOOLS = (
    (_RefereeTool.HIT_POINTS, "Hit points", pygame.K_F2, "Wound, heal, fell or raise anyone."),
    (_RefereeTool.MOVE, "Move a figure", pygame.K_F3, "Put anyone on any free square. It draws no blow."),
    (_RefereeTool.ADD, "Add a figure", pygame.K_F4, "Any unit, for any side."),
)


class RefereeTools:
    def __init__(self, context: Context, selection: FigureSelection) -> None:
        self.context, self.selection, self.playback = context, selection, selection.playback
        self.match = selection.playback.history.match
        self.tool: _RefereeTool | None = None
        self.lifted: str | None = None  # the figure that is being moved
        self._recruit = (selection.view.sides[-1].name, Character(unit="orc"))
        self.extra_buttons: list[Callable[[], Button]] = []  # made in each frame, for the foot of the panel

    @property
    def prompt(self) -> str:
        if self.tool is _RefereeTool.MOVE:
            text = f"Click where {self.lifted} is to stand" if self.lifted else "Click the figure to move"
        elif self.tool is _RefereeTool.ADD:
            text = f"Click a square for each {self._recruit[1].unit} that joins {self._recruit[0]}"
        else:
            text = "Click a figure, standing or fallen, to set its hit points"
        return f"{text}. Right-click when done." if self.tool else ""

    def cancel(self) -> bool:
        """Returns whether a tool was active."""
        held, self.tool, self.lifted = self.tool, None, None
        return bool(held)

    def draw(self, left: float, top: float) -> FRect:
        """Returns the panel's rectangle."""
        playback = self.playback
        refusal = None if playback.waiting or playback.over else "Press Pause first."
        tools = [
            Button(label, partial(self._toggle, tool), key, None, tip, refusal, tool == self.tool)
            for tool, label, key, tip in _TOOLS
        ]
        return draw_referee_panel(self.context.ui, left, top, tools, [make() for make in self.extra_buttons])

    def _toggle(self, tool: _RefereeTool) -> None:
        again = tool == self.tool
        self.cancel()
        self.selection.cancel()
        if tool is _RefereeTool.ADD and not again:
            RecruitDialog(self.context, self.match, *self._recruit, self._start_adding).show()
        elif not again:
            self.tool = tool

    def _start_adding(self, side: str, form: Character) -> None:
        self.tool, self._recruit = _RefereeTool.ADD, (side, form)

    def click(self, at: MouseTarget) -> None:
        if self.tool is _RefereeTool.ADD:
            side, form = self._recruit
            self._try_ruling(lambda battle: referee.add(self.match, battle, side, form, at.square))
        elif self.tool is _RefereeTool.MOVE and self.lifted:
            if self._try_ruling(partial(referee.move, name=self.lifted, to=at.square)):
                self.lifted = None
        elif name := at.figure or (self.tool is not _RefereeTool.MOVE and self._fallen_at(at)):
            self.use_on(name)

    def use_on(self, name: str) -> bool:
        """Apply the active tool to a figure. Returns whether a tool is active."""
        if self.tool is _RefereeTool.ADD:
            self.context.ui.notify("Click a free square on the mat for the new figure.")
        elif self.tool is _RefereeTool.MOVE:
            self.lifted = name
        elif self.tool:
            set_hp = partial(self._set_hit_points, name)
            HitPointsDialog(self.context, self.playback.stage.actors[name], set_hp).show()
        return bool(self.tool)

    def _set_hit_points(self, name: str, hp: int) -> None:
        self._try_ruling(partial(referee.set_hit_points, name=name, hp=hp))

    def _fallen_at(self, at: MouseTarget) -> str | None:
        lying = (each for each in self.selection.view.figures if each.is_body)
        return next((each.name for each in lying if at.square in each.squares), None)

    def _try_ruling(self, ruling: Callable[[Battle], object]) -> bool:
        try:
            self.playback.apply_ruling(ruling)
        except Refused as refused:
            self.context.ui.notify(str(refused))
            return False
        return True
