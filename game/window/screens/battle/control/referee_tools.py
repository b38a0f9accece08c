"""The referee's tools, which work at any pause: set hit points, move a figure, add one."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.orders import Refused
from game.content.scenario.form import MemberForm
from game.match import referee
from game.window.art.brush import GOLD
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.screens.battle.control.click_orders import Pointing
from game.window.screens.battle.control.selection import Selection
from game.window.screens.battle.referee_dialogs import HitPointsDialog, RecruitDialog

HIT_POINTS, MOVE, ADD = "Hit points", "Move a figure", "Add a figure"
_TOOLS = (
    (HIT_POINTS, pygame.K_F2, "Wound, heal, fell or raise anyone."),
    (MOVE, pygame.K_F3, "Put anyone on any free square. It draws no blow."),
    (ADD, pygame.K_F4, "Any unit, for any side."),
)


class RefereeTools:
    def __init__(self, context: Context, desk: Selection) -> None:
        self.context, self.desk, self.seat = context, desk, desk.seat
        self.tool: str | None = None
        self.lifted: str | None = None  # the figure that is being moved
        self._recruit = (desk.view.sides[-1].name, MemberForm(unit="orc"))

    @property
    def prompt(self) -> str:
        if self.tool == MOVE:
            asking = f"Click where {self.lifted} is to stand" if self.lifted else "Click the figure to move"
        elif self.tool == ADD:
            asking = f"Click a square for each {self._recruit[1].unit} that joins {self._recruit[0]}"
        else:
            asking = "Click a figure, standing or fallen, to set its hit points"
        return f"{asking}. Right-click when done." if self.tool else ""

    def cancel(self) -> bool:
        """False if no tool was in hand."""
        held, self.tool, self.lifted = self.tool, None, None
        return bool(held)

    def draw(self, left: float, top: float) -> None:
        ui, seat = self.context.ui, self.seat
        ui.panel(FRect(left, top, 178, 154))
        ui.text("Referee", left + 89, top + 27, 16, GOLD, "Title", 0.5)
        refusal = None if seat.waiting else "The battle is over." if seat.over else "Press Pause first."
        for i, (tool, key, tip) in enumerate(_TOOLS):
            button = Button(tool, partial(self._take_up, tool), key, None, tip, refusal, tool == self.tool)
            ui.button(FRect(left + 10, top + 38 + 36 * i, 158, 32), button, 15)

    def _take_up(self, tool: str) -> None:
        again = tool == self.tool
        self.cancel()
        self.desk.cancel()
        if tool == ADD and not again:
            RecruitDialog(self.context, self.seat.record.match, *self._recruit, self._enlist).show()
        elif not again:
            self.tool = tool

    def _enlist(self, side: str, form: MemberForm) -> None:
        self.tool, self._recruit = ADD, (side, form)

    def click(self, at: Pointing) -> None:
        if self.tool == ADD:
            side, form = self._recruit
            self._rule(lambda battle: referee.add(self.seat.record.match, battle, side, form, at.square))
        elif self.tool == MOVE and self.lifted:
            if self._rule(partial(referee.move, name=self.lifted, to=at.square)):
                self.lifted = None
        elif self.tool == MOVE:
            self.lifted = at.figure
        elif name := at.figure or self._fallen(at):

            def change(hp: int) -> None:
                self._rule(partial(referee.set_hit_points, name=name, hp=hp))

            HitPointsDialog(self.context, self.seat.stage.actors[name], change).show()

    def _fallen(self, at: Pointing) -> str | None:
        lying = (each for each in self.desk.view.figures if each.status.fate is Fate.DOWN)
        return next((each.name for each in lying if at.square in each.squares), None)

    def _rule(self, ruling: Callable[[Battle], object]) -> bool:
        try:
            self.seat.rule(ruling)
        except Refused as refused:
            self.context.ui.say(str(refused))
            return False
        return True
