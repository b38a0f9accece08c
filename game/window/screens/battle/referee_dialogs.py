"""The referee's dialogs: set a figure's hit points, and add a figure."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.content.catalogue.limits import MAX_LEVEL
from game.content.catalogue.records import Unit
from game.content.characters.classes import every_unit
from game.content.phrases import capital
from game.content.scenario.character_form import Character
from game.match.setup import Match
from game.window.art.brush import DIM
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog
from game.window.gui.lists import ListItem, PickList
from game.window.gui.stepper import clamped, cycling, number_stepper, stepper
from game.window.gui.widgets import Button
from game.window.screens.reference.glossary import explain_label
from game.window.stage.components import Actor

_MAX_HIT_POINTS = 9999
_AddFigure = Callable[[str, Character], object]  # takes the side and the figure


class HitPointsDialog(Dialog):
    reads_text = True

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
        self.match, self.side, self.catalogue = match, side, match.scenario.catalogue
        self.units = every_unit(self.catalogue)
        self.unit, self.level = form.unit, max(form.levels, default=0) or 1
        self.race = form.race or self.catalogue.tables.usual_race
        self._names = sorted(
            self.units, key=lambda name: (not self.units[name].character_class, name.casefold())
        )
        self._listed = form.unit if form.unit in self.units else form.unit.partition("/")[0]
        self._list = PickList(context.ui, self._choose, lambda _: self.ui.press(self._place), main=True)
        self._list.reveal(self._names.index(self._listed) + 5)

        def place() -> None:
            level, race = (
                (self.level, self.race) if self.units[self._listed].character_class else (None, None)
            )
            add(self.side, Character(unit=self.unit, level=level, race=race))

        self._place: Button = self.closing(Button("Place it", place, pygame.K_RETURN, main=True))

    def _choose(self, index: int) -> None:
        self.unit = self._listed = self._names[index]

    def _mixes(self) -> list[str]:
        """The chosen unit alone, and each multi-class with it that the book allows the race."""
        mixes = self.catalogue.races[self.race].multi_classes
        return [self._listed, *(each for each in mixes if self._listed in each.split("/"))]

    def _set_race(self, race: str) -> None:
        self.race = race
        self.unit = self.unit if self.unit in self._mixes() else self._listed

    def _entry(self, index: int, unit: Unit) -> ListItem:
        button = Button(unit.name, partial(self._choose, index), on=unit.name == self._listed)
        if unit.character_class:
            return ListItem(button, "any level")
        hit_dice = unit.hit_dice if unit.hit_dice.dice else "½"
        return ListItem(replace(button, tip=explain_label("Hit dice")), f"hit dice {hit_dice}")

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(760, 660, self.title)
        left, right, top = rect.left + 30, rect.left + 430, rect.top + 80
        self._list.draw_box(FRect(left, top, 370, 40))
        entries = [self._entry(i, self.units[name]) for i, name in enumerate(self._names)]
        self._list.draw(FRect(left, top + 52, 370, 416), entries)
        ui.text("For the side", right, top + 26, 18, DIM, "MediumItalic")
        for i, force in enumerate(self.match.scenario.forces):
            choose = partial(setattr, self, "side", force.name)
            button = Button(force.name, choose, on=force.name == self.side)
            ui.button(FRect(right, top + 52 + 48 * i, 300, 40), button, 18)
        unit = self.units[self._listed]
        if unit.character_class:
            self._draw_character(FRect(right, top + 256, 300, 40))
        else:
            for i, line in enumerate(ui.wrap(unit.about, 300, 17, "MediumItalic")[:7]):
                ui.text(line, right, top + 276 + 21 * i, 17, DIM, "MediumItalic")
        name = f"{self.race} {self.unit}" if unit.character_class else self.unit
        for i, line in enumerate((capital(name) + ",", f"for {self.side}")):
            ui.text(line, right, top + 438 + 24 * i, 20, room=300)
        for i, button in enumerate((self.cancel, self._place)):
            ui.button(FRect(rect.centerx - 214 + 220 * i, rect.bottom - 74, 208, 46), button, 19)

    def _draw_character(self, row: FRect) -> None:
        ui, change, tip = self.ui, partial(setattr, self, "level"), explain_label("Level")
        step = clamped(1, MAX_LEVEL, self.level, change)
        number_stepper(ui, row, "level", f"Level {self.level}", (1, MAX_LEVEL), change, step, tip)
        race = self.catalogue.races[self.race]
        step = cycling(list(self.catalogue.races.entries), self.race, self._set_race)
        stepper(ui, row.move(0, 48), "race", capital(race.name), step, tip=race.about)
        if len(self._mixes()) > 1:
            shown = "One class" if self.unit == self._listed else capital(self.unit)
            tip = "The classes that this race may combine. Each has the level above."
            step = cycling(self._mixes(), self.unit, partial(setattr, self, "unit"))
            stepper(ui, row.move(0, 96), "classes", shown, step, tip=tip)
