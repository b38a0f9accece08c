"""The referee's dialogs: set a figure's hit points, and add a figure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records import Unit
from game.content.characters.classes import every_unit
from game.content.scenario.form import Character
from game.match.setup import Match
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import ListItem, PickList
from game.window.gui.stepper import clamped, number_stepper, stepper
from game.window.gui.widgets import Button
from game.window.screens.reference.glossary import explain_label
from game.window.stage.components import Actor

_MAX_HIT_POINTS = 9999
_AddFigure = Callable[[str, Character], object]  # takes the side and the figure


class HitPointsDialog(Dialog):
    def __init__(self, context: Context, actor: Actor, change: Callable[[int], object]) -> None:
        super().__init__(context, actor.name)
        self.actor, self.hp, self._typed = actor, max(0, actor.hp), ""
        self._set = self.closing(Button("Set", lambda: change(self.hp), pygame.K_RETURN, main=True))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            for letter in event.text.replace("−", "-"):
                if letter in "+-":
                    self._type(letter)
                elif letter.isascii() and letter.isdigit():
                    if (number := int(self._typed.lstrip("+-") + letter)) <= _MAX_HIT_POINTS:
                        self._type(f"{self._sign}{number}")
                    else:
                        self.ui.notify(f"Hit points cannot be {number}. The most is {_MAX_HIT_POINTS}.")
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_BACKSPACE:
            if self._typed == self._sign != "":
                self._step_to(self.hp)
            else:
                self._type((self._typed or str(self.hp))[:-1])

    @property
    def _sign(self) -> str:
        return self._typed[:1] if self._typed.startswith(("+", "-")) else ""

    def _type(self, typed: str) -> None:
        """A number with a sign is damage or healing. Healing stops at full hit points."""
        self._typed, number = typed, int(typed.lstrip("+-") or 0)
        changed = max(0, self.actor.hp) + (number if self._sign == "+" else -number)
        self.hp = max(0, min(changed, self.actor.full)) if self._sign else number

    def _step_to(self, hp: int) -> None:
        self.hp, self._typed = hp, ""

    def frame(self, seconds: float) -> None:
        ui, rect, actor = self.ui, self.begin_panel(520, 290, self.title), self.actor
        has = f"It has {max(0, actor.hp)} of {actor.full} hit points."
        ui.text(has, rect.centerx, rect.top + 92, 20, align=0.5)
        step = clamped(0, _MAX_HIT_POINTS, self.hp, self._step_to)
        tip = "The hit points that it will have. Its full score rises to suit, and a fallen figure gets up."
        place = FRect(rect.centerx - 90, rect.top + 112, 180, 44)
        stepper(ui, place, "hit points", str(self.hp), step, tip=tip)
        hint = "Type 6 to set, -6 to wound or +6 to heal. At 0 it falls."
        if self._sign:
            verb = "Healed of" if self._sign == "+" else "Wounded for"
            hint = f"{verb} {self._typed[1:] or '…'}, it will have {self.hp}."
        ui.text(hint, rect.centerx, rect.top + 186, 17, DIM, "MediumItalic", 0.5)
        for i, button in enumerate((self.cancel, self._set)):
            ui.button(FRect(rect.left + 46 + 220 * i, rect.bottom - 74, 208, 46), button, 19)


class RecruitDialog(Dialog):
    def __init__(self, context: Context, match: Match, side: str, form: Character, add: _AddFigure) -> None:
        super().__init__(context, "Add a figure")
        self.match, self.side, self.units = match, side, every_unit(match.scenario.catalogue)
        self.unit, self.level = form.unit, max(form.levels, default=0) or 1
        self._names = sorted(self.units)
        self._list = PickList(context.ui, self._choose, lambda _: self.ui.press(self._place), main=True)
        self._list.reveal(self._names.index(self.unit) + 5)

        def place() -> None:
            level = self.level if self.units[self.unit].character_class else None
            add(self.side, Character(unit=self.unit, level=level))

        self._place: Button = self.closing(Button("Place it", place, pygame.K_RETURN, main=True))

    def _choose(self, index: int) -> None:
        self.unit = self._names[index]

    def _entry(self, unit: Unit) -> ListItem:
        button = Button(unit.name, partial(setattr, self, "unit", unit.name), on=unit.name == self.unit)
        if unit.character_class:
            return ListItem(button, "any level")
        hit_dice = unit.hit_dice if unit.hit_dice.dice else "½"
        return ListItem(replace(button, tip=explain_label("Hit dice")), f"hit dice {hit_dice}")

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(760, 620, self.title)
        left, right, top = rect.left + 30, rect.left + 430, rect.top + 80
        self._list.draw_box(FRect(left, top, 370, 40))
        self._list.draw(FRect(left, top + 52, 370, 384), [self._entry(self.units[x]) for x in self._names])
        ui.text("For the side", right, top + 26, 18, DIM, "MediumItalic")
        for i, force in enumerate(self.match.scenario.forces):
            choose = partial(setattr, self, "side", force.name)
            button = Button(force.name, choose, on=force.name == self.side)
            ui.button(FRect(right, top + 52 + 48 * i, 300, 40), button, 18)
        if self.units[self.unit].character_class:
            change, tip = partial(setattr, self, "level"), explain_label("Level")
            field, step = FRect(right, top + 260, 300, 40), clamped(1, MAX_LEVEL, self.level, change)
            number_stepper(ui, field, "level", f"Level {self.level}", (1, MAX_LEVEL), change, step, tip)
        for i, line in enumerate((self.unit.capitalize() + ",", f"for {self.side}")):
            ui.text(line, right, top + 400 + 24 * i, 20, room=300)
        for i, button in enumerate((self.cancel, self._place)):
            ui.button(FRect(rect.centerx - 214 + 220 * i, rect.bottom - 74, 208, 46), button, 19)
