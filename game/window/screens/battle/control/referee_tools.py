"""The referee's tools, which work at any pause: set hit points, move, add, rule on anything, roll dice."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from functools import partial

import pygame
from pygame import FRect

from game.battle import events as ev
from game.battle.components import STANDING, Fate
from game.content.scenario.character_form import Character
from game.match import referee
from game.match.referee import rolls
from game.text.ruling_lines import dice_line
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.screens.battle.control.click_orders import MouseTarget
from game.window.screens.battle.control.rulings.dice_dialog import DiceDialog
from game.window.screens.battle.control.rulings.figure_menu import FigureMenu
from game.window.screens.battle.control.rulings.menu import RulingMenus
from game.window.screens.battle.control.rulings.panel import draw_referee_panel
from game.window.screens.battle.control.rulings.place_menu import PlaceMenu, show_door_menu
from game.window.screens.battle.control.selection import FigureSelection
from game.window.screens.battle.referee_dialogs import HitPointsDialog, RecruitDialog

_RefereeTool = Enum("_RefereeTool", "HIT_POINTS MOVE ADD RULE DICE")
_RULE_TIP = (
    "A figure or the selection: conditions, saves, morale, side and sheet. "
    "A door or a square: locks, traps, chests, secrets and waiting groups."
)
_TOOLS = (
    (_RefereeTool.HIT_POINTS, "Hit points", pygame.K_F2, "Wound, heal, fell or raise anyone."),
    (_RefereeTool.MOVE, "Move a figure", pygame.K_F3, "Put anyone on any free square. It draws no blow."),
    (_RefereeTool.ADD, "Add a figure", pygame.K_F4, "Any unit, for any side."),
    (_RefereeTool.DICE, "Roll dice", pygame.K_QUOTE, "Any dice, in the open or in secret."),
    (_RefereeTool.RULE, "Rule on…", pygame.K_F12, _RULE_TIP),
)


class RefereeTools:
    def __init__(self, context: Context, selection: FigureSelection) -> None:
        self.context, self.selection, self.playback = context, selection, selection.playback
        self.match = selection.playback.history.match
        self.tool: _RefereeTool | None = None
        self.lifted: str | None = None  # the figure that is being moved
        self._recruit = (selection.view.sides[-1].name, Character(unit="orc"))
        self._menus, self._last_dice = RulingMenus(context, self.playback), ("", False)
        self.playback.listeners.append(self._show_roll)
        self.extra_buttons: list[Callable[[], Button]] = []  # made in each frame, for the foot of the panel

    @property
    def prompt(self) -> str:
        if self.tool is _RefereeTool.MOVE:
            text = f"Click where {self.lifted} is to stand" if self.lifted else "Click the figure to move"
        elif self.tool is _RefereeTool.ADD:
            text = f"Click a square for each {self._recruit[1].unit} that joins {self._recruit[0]}"
        elif self.tool is _RefereeTool.RULE:
            text = "Click the figure, door or square to rule on"
        else:
            text = "Click a figure, standing or fallen, to set its hit points"
        return f"{text}. Right-click when done." if self.tool else ""

    @property
    def takes_doors(self) -> bool:
        return self.tool is _RefereeTool.RULE

    def cancel(self) -> bool:
        """Returns whether a tool was active."""
        held, self.tool, self.lifted = self.tool, None, None
        return bool(held)

    def draw(self, left: float, top: float) -> FRect:
        """Returns the panel's rectangle."""
        refusal = self.playback.ruling_refusal
        tools = [
            Button(label, partial(self._toggle, tool), key, None, tip, refusal, tool == self.tool)
            for tool, label, key, tip in _TOOLS
        ]
        return draw_referee_panel(self.context.ui, left, top, tools + [make() for make in self.extra_buttons])

    def _toggle(self, tool: _RefereeTool) -> None:
        again = tool == self.tool
        self.cancel()
        self.selection.cancel()
        if tool is _RefereeTool.ADD and not again:
            RecruitDialog(self.context, self.match, *self._recruit, self._start_adding).show()
        elif tool is _RefereeTool.DICE:
            DiceDialog(self.context, *self._last_dice, self._roll).show()
        elif not again:
            self.tool = tool
            # A party that explores is selected whether or not the referee means it.
            if tool is _RefereeTool.RULE and self.selection.selected[1:] and not self.playback.exploring:
                FigureMenu(self._menus, self.selection.selected).show()

    def _roll(self, typed: str, secret: bool) -> None:
        self._last_dice = typed, secret
        self._menus.rule(partial(rolls.roll_dice, typed=typed, secret=secret))

    def _show_roll(self, event: ev.Event) -> None:
        if isinstance(event, ev.DiceRolled):
            self.context.ui.notify(str(replace(dice_line(event), breakdown=())), is_good=True)

    def _start_adding(self, side: str, form: Character) -> None:
        self.tool, self._recruit = _RefereeTool.ADD, (side, form)

    def click(self, at: MouseTarget) -> None:
        if self.tool is _RefereeTool.ADD:
            side, form = self._recruit
            self._menus.rule(lambda battle: referee.add(self.match, battle, side, form, at.square))
        elif self.tool is _RefereeTool.MOVE and self.lifted:
            if self._menus.rule(partial(referee.move, name=self.lifted, to=at.square)):
                self.lifted = None
        elif self.tool is _RefereeTool.RULE and at.door is not None:
            show_door_menu(self._menus, at.door)
        elif name := at.figure or (self.tool is not _RefereeTool.MOVE and self._fallen_at(at)):
            self.use_on(name)
        elif self.tool is _RefereeTool.RULE:
            PlaceMenu(self._menus, at.square).show()

    def use_on(self, name: str) -> bool:
        """Apply the active tool to a figure. Returns whether a tool is active."""
        if self.tool is _RefereeTool.ADD:
            self.context.ui.notify("Click a free square on the mat for the new figure.")
        elif self.tool is _RefereeTool.MOVE and self.playback.stage.actors[name].fate not in STANDING:
            self.context.ui.notify(f"{name} is out of the battle, and cannot be moved.")
        elif self.tool is _RefereeTool.MOVE:
            self.lifted = name
        elif self.tool and (actor := self.playback.stage.actors[name]).fate is Fate.FLED:
            self.context.ui.notify(f"{actor.name} has left the field.")
        elif self.tool is _RefereeTool.RULE:
            FigureMenu(self._menus, [name]).show(self.selection.selected)
        elif self.tool:
            set_hp = partial(self._set_hit_points, name)
            HitPointsDialog(self.context, self.playback.stage.actors[name], set_hp).show()
        return bool(self.tool)

    def _set_hit_points(self, name: str, hp: int) -> None:
        self._menus.rule(partial(referee.set_hit_points, name=name, hp=hp))

    def _fallen_at(self, at: MouseTarget) -> str | None:
        lying = (each for each in self.selection.view.figures if each.is_body)
        return next((each.name for each in lying if at.square in each.squares), None)
