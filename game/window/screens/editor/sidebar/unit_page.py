"""The sidebar page that edits a unit which the scenario defines."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from functools import partial
from itertools import chain
from typing import get_args

from pygame import FRect

from game.content.catalogue.catalogue import default_catalogue
from game.content.catalogue.checks.whole_catalogue import harms_in
from game.content.catalogue.equipping import FULL_MOVE, UNARMOURED
from game.content.catalogue.limits import MAX_LEVEL, limits_of
from game.content.catalogue.records import Bane, Size, Trait, Unit
from game.content.files.errors import BadInput, printable
from game.content.phrases import capital
from game.content.scenario.character_form import Character
from game.editing.scenario.draft import Keys
from game.editing.scenario.to_library import put_in_library
from game.editing.warband.member import WarbandMember
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar import unit_edits
from game.window.screens.editor.sidebar.field_labels import field_label
from game.window.screens.editor.sidebar.figure_tab import draw_summary
from game.window.screens.editor.sidebar.form_column import Notes, without_last
from game.window.screens.editor.sidebar.record_rows import Place, RecordRows, fields_in, with_value
from game.window.screens.editor.sidebar.tab_base import SidebarPage, below
from game.window.screens.editor.sidebar.token_row import add_token_row
from game.window.screens.editor.state import EditorState, Tool
from game.window.screens.sheet.choices import (
    BASES,
    MOVE_TIP,
    TRAITS,
    armour_notes,
    shield_notes,
    weapon_notes,
)

_DEFAULTS = {each.name: each.default for each in fields(Unit)} | {"ac": UNARMOURED, "move": FULL_MOVE}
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

_COUNTER = "a lettered counter"
_SPECIAL = "Special"
# The fields that each section's own controls show in full. Any other gets a row under `_SPECIAL`.
_TOP_FIELDS = ("name", "looks_like", "token", "ac", "move", "temperament", "size")
_NAMED_IN_SUMMARY = ("attack", "weapons", "spells", "abilities", "traits")
_SECTION_FIELDS = {
    "Attacks": ("attack.name", "attack.damage", "attack.routine", "weapons", "weapon_damage"),
    "Defences": ("armour", "shield", "hurt_by", "hp_per_die", "regenerates.points", "immune"),
    "Magic": ("spells", "abilities"),
    "Nature": (
        *("character_class", "span", "fly", "intelligence", "surprises_on", "surprised_on"),
        *("infravision", "traits", "turned_as"),
    ),
}


def _places_with_controls(unit: Unit) -> set[Place]:
    shown = [*_TOP_FIELDS, *chain.from_iterable(_SECTION_FIELDS.values())]
    if not unit.character_class:
        shown += ["hit_dice"] if unit.hit_dice.dice else ["hit_dice", "hit_points"]
    return {tuple(each.split(".")) for each in shown}


class UnitPage(SidebarPage):
    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._name: str | None = None
        self._merge_token = object()

    @property
    def is_open(self) -> bool:
        """The page closes if an undo removes its unit."""
        if self._name not in unit_edits.own_units(self.state.draft):
            self._name = None
        return self._name is not None

    def open(self, name: str) -> None:
        self._name, self._merge_token = unit_edits.own_name(self.state.draft, name), object()
        self.column.scroller.first = 0

    def create(self, base: str) -> None:
        try:
            draft, name = unit_edits.copy_unit(
                self.state.draft, self.state.catalogue, self.state.library, base, self.state.document.folder
            )
        except (ValueError, BadInput) as error:
            self.ui.notify(str(error))
            return
        self.state.change("Make unit", draft)
        self.open(name)

    def cache_key(self) -> object:
        return self._name, self.state.draft.keys, self.state.side, self.state.library

    def draw(self, rect: FRect) -> None:
        state, column, name = self.state, self.column, self._name or ""
        tip = "Its figures are called by this."
        column.field(rect.move_to(h=38), "Name this unit", name, self._rename, 21, tip=tip)
        unit = state.catalogue.units.get(name)
        if unit:
            member = WarbandMember(Character(unit=unit.name), state.catalogue)
            draw_summary(self, FRect(rect.left, rect.top + 44, rect.w, 132), member, state.side)
            self._add_rows(unit)
        else:
            column.note(
                "The scenario's own definitions have a fault, which the list of problems names. "
                "Mend it in the file, or delete the unit that has it."
            )
        buttons = [
            Button("Delete unit", self._delete, tip="Its figures become the unit that it looks like."),
            self._library_button(name, usable=bool(unit)),
            Button("Done", self._done, tip="Back to the palette, with this unit in hand.", main=True),
        ]
        column.button_row(FRect(rect.left, rect.bottom - 36, rect.w, 36), buttons, 18)
        column.draw(below(FRect(rect.topleft, (rect.w, rect.h - 40)), 186 if unit else 48))

    def _library_button(self, name: str, usable: bool) -> Button:
        library = self.state.library
        row = library.rows("units").get(library.catalogue.units.name_of(name) or "")
        tip = "Copy it into your library, which every scenario and warband can use."
        if row:
            tip = "Replace the unit of this name in your library. Its file is kept as a backup."
        refusal = "Your library has it as it is." if row and row.keys == self._table else None
        label = "Update library" if row else "To library"
        return Button(label, self._put_in_library, tip=tip, refusal=refusal if usable else "It has a fault.")

    def _put_in_library(self) -> None:
        state = self.state
        if self.is_open and self._name:
            state.refresh_library()
            try:
                name, path = put_in_library(state.library, state.draft, self._name, state.document.folder)
            except BadInput as error:
                self.ui.notify(str(error))
                return
            state.refresh_library()
            self.ui.notify(printable(f"“{name}” is in your library, in {path}."))

    @property
    def _table(self) -> Keys:
        table = unit_edits.own_units(self.state.draft).get(self._name or "")
        return table if isinstance(table, dict) else {}

    def _done(self) -> None:
        if self._name and self.state.recruit({"unit": self._name}):
            self.state.stamp = ({"unit": self.state.catalogue.units[self._name].name},)
            self.state.set_tool(Tool.FIGURE)
        self._name = None

    def _delete(self) -> None:
        if self.is_open and self._name:
            draft = unit_edits.delete_unit(
                self.state.draft, self.state.catalogue, self.state.library, self._name
            )
            self.state.change("Delete unit", draft)

    def _rename(self, new: str) -> None:
        if self.is_open and self._name:
            draft = unit_edits.rename_unit(self.state.draft, self.state.catalogue, self._name, new)
            self.state.change("Rename unit", draft, (self._merge_token, "name"))
            self._name = new

    def _write(self, changes: Keys) -> None:
        self._replace(unit_edits.merge_table(self._table, changes), tuple(changes))

    def _write_at(self, place: Place, value: object) -> None:
        with suppress(IndexError):  # a button can be pressed a frame after its row has gone
            self._replace(with_value(Unit, self._table, place, value), place)

    def _replace(self, table: Keys, changed: Place) -> None:
        """Raises ValueError if the unit would have a fault."""
        if self.is_open and self._name:
            draft = unit_edits.with_unit(self.state.draft, self._name, table)
            try:
                catalogue = self.state.catalogue_of(draft)
            except BadInput as error:
                raise ValueError(capital(error.problems[0].fault)) from None
            self.state.change("Change unit", draft, (self._merge_token, *changed))
            self.state.catalogue = catalogue

    def _set(self, key: str, value: object, **more: object) -> None:
        usual = value in (_DEFAULTS.get(key), [], "")
        try:
            self._write({key: None if usual else value, **more})
        except ValueError as error:
            self.ui.notify(str(error))

    def _sub_table(self, key: str, changes: Keys) -> Keys:
        """The unit's sub-table `key`, with the changes applied."""
        return unit_edits.merge_table(unit_edits.value_of(self._table, key), changes)

    def _number(self, unit: Unit, key: str) -> None:
        (label, tip), value, (minimum, maximum) = _NUMBERS[key], getattr(unit, key), limits_of(key)
        shown = _DEFAULTS[key] if value is None else value
        self.column.number(label, shown, (int(minimum), int(maximum)), partial(self._set, key), tip)

    def _choice(
        self, label: str, key: str, notes: Notes, value: str | None, none: str = "", tip: str = ""
    ) -> None:
        def change(new: str) -> None:
            self._set(key, "" if new == none else new)

        self.column.choice(label, {none: "", **notes} if none else notes, value or none, change, tip)

    def _name_list(self, key: str, noun: str, title: str, held: Sequence[str], offered: Notes) -> None:
        def add(name: str) -> None:
            self._set(key, [*held, name])

        def remove(name: str) -> None:
            self._set(key, without_last(held, name))

        tips = {
            name: spell.about
            for name, spell in self.state.catalogue.spells.entries.items()
            if key != "immune"
        }
        self.column.name_list(noun, held, offered, add, remove, title, tips)

    def _add_rows(self, unit: Unit) -> None:
        column, catalogue = self.column, self.state.catalogue
        shipped = dict.fromkeys(sorted(default_catalogue().units.entries), "")
        drawn = unit.looks_like if unit.looks_like in shipped else None
        self._choice("looks like", "looks_like", shipped, drawn, "" if unit.name in shipped else _COUNTER)
        add_token_row(
            column, self.state, unit.token.name if unit.token else None, partial(self._set, "token")
        )
        if not unit.character_class:
            self._hit_dice(unit)
        self._number(unit, "ac")
        self._number(unit, "move")
        temperaments = {name: each.about for name, each in catalogue.temperaments.entries.items()}
        self._choice("temperament", "temperament", temperaments, unit.temperament, tip="How the AI plays it.")
        column.options("size", dict.fromkeys(get_args(Size), ""), unit.size, partial(self._set, "size"))
        sections = {
            "Attacks": self._attacks,
            "Defences": self._defences,
            "Magic": self._magic,
            "Nature": self._nature,
        }
        for title, rows in sections.items():
            if column.section(title, self._summary(_SECTION_FIELDS[title])):
                rows(unit)
        examples = (row.keys for row in self.state.library.definitions.raw["units"].rows.values())
        special = RecordRows(column, catalogue, Unit, examples, self._write_at, _places_with_controls(unit))
        if column.section(_SPECIAL, special.summary(self._table)):
            special.add_rows(self._table)

    def _summary(self, shown: Sequence[str]) -> str:
        """What the unit has in a section, so that nothing that it inherits is out of sight."""
        held = fields_in(Unit, self._table)
        held["attack"] = [name] if (name := unit_edits.value_of(held.get("attack"), "name")) else []
        fields = dict.fromkeys(each.partition(".")[0] for each in shown)
        return ", ".join(
            ", ".join(dict.fromkeys(map(str, held[each])))
            if each in _NAMED_IN_SUMMARY
            else field_label(Unit, each).label
            for each in fields
            if held.get(each)
        )

    def _hit_dice(self, unit: Unit) -> None:
        dice, plus = unit.hit_dice.dice, unit.hit_dice.plus

        def put(dice: int, plus: int) -> None:
            self._set("hit_dice", f"{dice}{plus:+}".removesuffix("+0") if dice else "")

        tip = "Each is a d8. With 0 it has less than one."
        self.column.number("hit dice", dice, (0, MAX_LEVEL), lambda new: put(new, plus), tip)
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

        def set_damage(text: str) -> None:
            first, *routine = [each.strip() for each in text.strip(", ").split(",")]
            name = {} if attack else {"name": "claws"}
            table = self._sub_table("attack", {**name, "damage": first, "routine": routine or None})
            self._write({"attack": table if first else None})

        def rename(name: str) -> None:
            self._write({"attack": self._sub_table("attack", {"name": name})})

        dice = ", ".join(map(str, (attack.damage, *attack.routine))) if attack else ""
        tip = "The damage of each claw or bite. It uses them when it has no weapon."
        column.text("own attack", "Dice, as d4, d4, 2d6", dice, set_damage, tip)
        if attack:
            column.text("called", "Name the attack", attack.name, rename)
        self._name_list("weapons", "weapon", "Weapons", unit.weapons, weapon_notes(self.state.catalogue))
        self._number(unit, "weapon_damage")

    def _defences(self, unit: Unit) -> None:
        def set_regeneration(points: int) -> None:
            self._set("regenerates", self._sub_table("regenerates", {"points": points}) if points else "")

        catalogue = self.state.catalogue
        self._choice("armour", "armour", armour_notes(catalogue), unit.armour, "none")
        self._choice("shield", "shield", shield_notes(catalogue), unit.shield, "none")
        self._choice("hurt by", "hurt_by", dict.fromkeys(get_args(Bane), ""), unit.hurt_by, "any weapon")
        self._number(unit, "hp_per_die")
        points, limits = unit.regenerates.points if unit.regenerates else 0, (0, int(limits_of("points")[1]))
        self.column.number("regenerates", points, limits, set_regeneration, "Hit points a round.")
        immunity_names = dict.fromkeys(sorted(harms_in(catalogue) - set(unit.immune)), "")
        self._name_list("immune", "immunity", "Immune to", unit.immune, immunity_names)

    def _magic(self, unit: Unit) -> None:
        spells, caster = self.state.catalogue.spells.entries.values(), unit.character_class
        known = [each for each in spells if (caster in each.lists if caster else each.kind == "spell")]
        self._name_list("spells", "spell", "Spells", unit.spells, {each.name: "" for each in known})
        powers = sorted(spells, key=lambda each: each.kind != "ability")
        kinds = {each.name: each.kind for each in powers}
        self._name_list("abilities", "power", "Powers", unit.abilities, kinds)

    def _nature(self, unit: Unit) -> None:
        column, catalogue, bases = self.column, self.state.catalogue, list(BASES)
        tip = "A class gives hit dice, saves and spells by level."
        classes = dict.fromkeys(catalogue.classes.entries, "")
        self._choice("class", "class", classes, unit.character_class, "none", tip)
        base = bases[unit.span - 1]
        column.options("base", BASES, base, lambda new: self._set("span", bases.index(new) + 1))
        for key in ("fly", "intelligence", "surprises_on", "surprised_on"):
            self._number(unit, key)
        toggle = partial(self._set, "infravision", not unit.infravision)
        buttons = [Button("Infravision", toggle, tip="It sees 60 ft in the dark.", on=unit.infravision)]
        for trait in get_args(Trait):
            on = trait in unit.traits
            traits = [each for each in unit.traits if each != trait] + [trait] * (not on)
            turned = {"turned_as": None} if trait == "undead" else {}
            toggle = partial(self._set, "traits", traits, **turned)
            buttons.append(Button(capital(trait), toggle, tip=TRAITS.get(trait, ""), on=on))
        column.button_grid(buttons)
        if "undead" in unit.traits:
            rows = dict.fromkeys(catalogue.tables.turning, "")
            self._choice("turned as", "turned_as", rows, unit.turned_as, "by hit dice")
