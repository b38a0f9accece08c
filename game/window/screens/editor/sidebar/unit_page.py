"""The page on which a scenario's own unit is made."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import partial
from typing import get_args

from pygame import FRect

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.limits import MAX_LEVEL, limits_of
from game.content.catalogue.records import Bane, Size, Unit
from game.content.names import folded
from game.content.phrases import capital
from game.content.scenario.figure_factory import FULL_MOVE, UNARMOURED
from game.content.scenario.form import MemberForm
from game.editing.scenario.draft import Keys
from game.editing.warband.member import WarbandMember
from game.window.gui.widgets import Button
from game.window.screens.builder.panel_base import armour_notes, shield_notes, weapon_notes
from game.window.screens.editor.sidebar import unit_edits
from game.window.screens.editor.sidebar.figure_rows import BASES, MOVE_TIP, TRAITS
from game.window.screens.editor.sidebar.figure_tab import draw_figure
from game.window.screens.editor.sidebar.form_column import less
from game.window.screens.editor.sidebar.tab_base import Page, below
from game.window.screens.editor.state import EditorState, Tool

_USUAL = {each.name: each.default for each in fields(Unit)} | {"ac": UNARMOURED, "move": FULL_MOVE}
_NUMBERS = {
    "ac": ("armour class", "Its own. Armour takes its place. Lower is better."),
    "move": ("move", MOVE_TIP),
    "fly": ("flies", "Its move in the air, or 0."),
    "weapon_damage": ("extra damage", "Added when it uses a weapon."),
    "intelligence": ("intelligence", "Some spells take account of it."),
    "hp_per_die": ("points a die", "Fixed hit points for each hit die. With 0 they are rolled."),
    "surprises_on": ("surprises on", "Its chances in 6 of surprising a foe."),
    "surprised_on": ("surprised on", "Its chances in 6 of being surprised."),
}


class UnitPage(Page):
    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self._name: str | None = None
        self._visit = object()

    @property
    def is_open(self) -> bool:
        """An undo can take its unit away."""
        if self._name not in unit_edits.names(self.desk.sheet):
            self._name = None
        return self._name is not None

    def open(self, name: str) -> None:
        self._name, self._visit = unit_edits.heading(self.desk.sheet, name), object()
        self.column.scroller.first = 0

    def make(self, base: str) -> None:
        try:
            sheet, name = unit_edits.copied(self.desk.sheet, self.desk.book, base)
        except ValueError as error:
            self.ui.say(str(error))
            return
        self.desk.change("Make unit", sheet)
        self.open(name)

    def state(self) -> object:
        return self._name, self.desk.sheet.keys, self.desk.side

    def draw(self, rect: FRect) -> None:
        desk, column, name = self.desk, self.column, self._name or ""
        column.field(
            FRect(rect.topleft, (rect.w, 38)),
            "Name this unit",
            name,
            self._rename,
            21,
            tip="Its figures are called by this.",
        )
        unit = next(
            (each for each in desk.book.units.entries.values() if folded(each.name) == folded(name)), None
        )
        if unit:
            member = WarbandMember(MemberForm(unit=unit.name), desk.book)
            draw_figure(self, FRect(rect.left, rect.top + 44, rect.w, 132), member, desk.side)
            self._rows(unit)
        else:
            column.note(
                "The scenario's own definitions have a fault, which the list of problems names. "
                "Mend it in the file, or delete the unit that has it."
            )
        buttons = [
            Button("Delete unit", self._delete, tip="Its figures become the unit that it looks like."),
            Button("Done", self._done, tip="Back to the palette, with this unit in hand.", main=True),
        ]
        column.spread(FRect(rect.left, rect.bottom - 36, rect.w, 36), buttons, 18)
        column.draw(below(FRect(rect.topleft, (rect.w, rect.h - 40)), 186 if unit else 48))

    def _done(self) -> None:
        if self._name and self.desk.recruit({"unit": self._name}):
            self.desk.stamp = ({"unit": self.desk.book.units[self._name].name},)
            self.desk.take_up(Tool.FIGURE)
        self._name = None

    def _delete(self) -> None:
        if self.is_open and self._name:
            self.desk.change("Delete unit", unit_edits.deleted(self.desk.sheet, self.desk.book, self._name))

    def _rename(self, new: str) -> None:
        if self.is_open and self._name:
            sheet = unit_edits.renamed(self.desk.sheet, self.desk.book, self._name, new)
            self.desk.change("Rename unit", sheet, (self._visit, "name"))
            self._name = new

    def _write(self, changes: Keys) -> None:
        if self.is_open and self._name:
            sheet, book = unit_edits.edited(self.desk.sheet, self.desk.book, self._name, changes)
            self.desk.change("Change unit", sheet, (self._visit, *changes))
            self.desk.book = book

    def _put(self, key: str, value: object, **more: object) -> None:
        usual = value in (_USUAL.get(key), [], "")
        try:
            self._write({key: None if usual else value, **more})
        except ValueError as error:
            self.ui.say(str(error))

    def _inner(self, key: str, changes: Keys) -> Keys:
        """One of its tables, changed."""
        table = unit_edits.table_of(self.desk.sheet, self._name or "")
        return unit_edits.amended(unit_edits.value_of(table, key), changes)

    def _number(self, unit: Unit, key: str) -> None:
        (label, tip), value, (least, most) = _NUMBERS[key], getattr(unit, key), limits_of(key)
        shown = _USUAL[key] if value is None else value
        self.column.number(label, shown, (int(least), int(most)), partial(self._put, key), tip)

    def _choice(
        self, label: str, key: str, notes: Mapping[str, str], value: str | None, none: str = "", tip: str = ""
    ) -> None:
        notes = {none: "", **notes} if none else notes
        self.column.choice(
            label, notes, value or none, lambda new: self._put(key, "" if new == none else new), tip
        )

    def _shelf(
        self, key: str, thing: str, title: str, held: Sequence[str], offered: Mapping[str, str]
    ) -> None:
        tips = {name: spell.about for name, spell in self.desk.book.spells.entries.items() if key != "immune"}
        self.column.shelf(
            thing,
            held,
            offered,
            lambda new: self._put(key, [*held, new]),
            lambda old: self._put(key, less(held, old)),
            title,
            tips,
        )

    def _rows(self, unit: Unit) -> None:
        column, book = self.column, self.desk.book
        self._choice(
            "looks like", "looks_like", dict.fromkeys(default_catalogue().units.entries, ""), unit.looks_like
        )
        if not unit.character_class:
            self._hit_dice(unit)
        self._number(unit, "ac")
        self._number(unit, "move")
        tempers = {name: each.about for name, each in book.temperaments.entries.items()}
        self._choice("temperament", "temperament", tempers, unit.temperament, tip="How the AI plays it.")
        column.options("size", dict.fromkeys(get_args(Size), ""), unit.size, partial(self._put, "size"))
        sections: dict[str, Callable[[Unit], None]] = {
            "Attacks": self._attacks,
            "Defences": self._defences,
            "Magic": self._magic,
            "Nature": self._nature,
        }
        for title, rows in sections.items():
            if column.section(title):
                rows(unit)

    def _hit_dice(self, unit: Unit) -> None:
        dice, plus = unit.hit_dice.dice, unit.hit_dice.plus

        def put(dice: int, plus: int) -> None:
            self._put("hit_dice", f"{dice}{plus:+}".removesuffix("+0") if dice else "")

        self.column.number(
            "hit dice",
            dice,
            (0, MAX_LEVEL),
            lambda new: put(new, plus),
            "Each is a d8. With 0 it has less than one.",
        )
        if dice:
            tip = "Hit points added to the dice, as in 4+1."
            self.column.number("plus", plus, (-MAX_LEVEL, MAX_LEVEL), partial(put, dice), tip)
        else:
            points = str(unit.hit_points or "")
            tip = "The dice that are rolled for them, as in d4 or d6+1."
            self.column.text(
                "hit points", "d6", points, lambda new: self._write({"hit_points": new or None}), tip
            )

    def _attacks(self, unit: Unit) -> None:
        column, attack = self.column, unit.attack

        def blows(text: str) -> None:
            first, *routine = [each.strip() for each in text.strip(", ").split(",")]
            name = {} if attack else {"name": "claws"}
            table = self._inner("attack", {**name, "damage": first, "routine": routine or None})
            self._write({"attack": table if first else None})

        dice = ", ".join(map(str, (attack.damage, *attack.routine))) if attack else ""
        column.text(
            "own attack",
            "Dice, as d4, d4, 2d6",
            dice,
            blows,
            "The damage of each claw or bite. It uses them when it has no weapon.",
        )
        if attack:
            column.text(
                "called",
                "Name the attack",
                attack.name,
                lambda new: self._write({"attack": self._inner("attack", {"name": new})}),
            )
        self._shelf("weapons", "weapon", "Weapons", unit.weapons, weapon_notes(self.desk.book))
        self._number(unit, "weapon_damage")

    def _defences(self, unit: Unit) -> None:
        book = self.desk.book
        self._choice("armour", "armour", armour_notes(book), unit.armour, "none")
        self._choice("shield", "shield", shield_notes(book), unit.shield, "none")
        self._choice("hurt by", "hurt_by", dict.fromkeys(get_args(Bane), ""), unit.hurt_by, "any weapon")
        self._number(unit, "hp_per_die")
        self.column.number(
            "regenerates",
            unit.regenerates.points if unit.regenerates else 0,
            (0, int(limits_of("points")[1])),
            lambda new: self._put("regenerates", self._inner("regenerates", {"points": new}) if new else ""),
            "Hit points a round.",
        )
        harms = dict.fromkeys(sorted(unit_edits.harms(book) - set(unit.immune)), "")
        self._shelf("immune", "immunity", "Immune to", unit.immune, harms)

    def _magic(self, unit: Unit) -> None:
        spells, calling = self.desk.book.spells.entries, unit.character_class
        known = {
            name: ""
            for name, each in spells.items()
            if (calling in each.lists if calling else each.kind == "spell")
        }
        self._shelf("spells", "spell", "Spells", unit.spells, known)
        powers = sorted(spells.values(), key=lambda each: each.kind != "ability")
        self._shelf("abilities", "power", "Powers", unit.abilities, {each.name: each.kind for each in powers})

    def _nature(self, unit: Unit) -> None:
        column, book, bases = self.column, self.desk.book, list(BASES)
        tip = "A class gives hit dice, saves and spells by level."
        self._choice(
            "class", "class", dict.fromkeys(book.classes.entries, ""), unit.character_class, "none", tip
        )
        column.options(
            "base", BASES, bases[unit.span - 1], lambda new: self._put("span", bases.index(new) + 1)
        )
        for key in ("fly", "intelligence", "surprises_on", "surprised_on"):
            self._number(unit, key)
        see = partial(self._put, "infravision", not unit.infravision)
        buttons = [Button("Infravision", see, tip="It sees 60 ft in the dark.", on=unit.infravision)]
        for trait, tip in TRAITS.items():
            on = trait in unit.traits
            traits = [each for each in unit.traits if each != trait] + [trait] * (not on)
            turned = {"turned_as": None} if trait == "undead" else {}
            buttons.append(
                Button(capital(trait), partial(self._put, "traits", traits, **turned), tip=tip, on=on)
            )
        column.switches(buttons)
        if "undead" in unit.traits:
            self._choice(
                "turned as",
                "turned_as",
                dict.fromkeys(book.tables.turning, ""),
                unit.turned_as,
                "by hit dice",
            )
