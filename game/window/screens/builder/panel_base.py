"""What the builder's panels share: headings, a strip of numbers, and choosing from the catalogue."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.records import Weapon
from game.content.phrases import capital
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import Entry
from game.window.gui.stepper import stepper, through
from game.window.gui.widgets import Button
from game.window.screens.builder.layout import fullest, tall, wide

Fact = tuple[str, str, str]  # a value, its name and its tip


def weapon_note(weapon: Weapon) -> str:
    reach = f" · {weapon.ranges[-1]} ft" if weapon.ranges else ""
    return f"{weapon.damage}{reach}" + " · two hands" * (weapon.hands > 1)


def weapon_notes(book: Catalogue) -> dict[str, str]:
    return {name: weapon_note(each) for name, each in book.weapons.entries.items() if not each.natural}


def unit_notes(book: Catalogue) -> dict[str, str]:
    return {
        name: "a class"
        if unit.character_class
        else f"hit dice {unit.hit_dice if unit.hit_dice.dice else '½'}"
        for name, unit in book.units.entries.items()
    }


def armour_notes(book: Catalogue) -> dict[str, str]:
    return {name: f'armour class {each.ac} · move {each.move}"' for name, each in book.armour.entries.items()}


def shield_notes(book: Catalogue) -> dict[str, str]:
    shields = book.shields.entries.items()
    return {"none": ""} | {name: f"counts against {each.blocks} a round" for name, each in shields}


class Bench:
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui

    def heading(self, text: str, x: float, y: float, room: float | None = None) -> float:
        return self.ui.text(text, x, y, 18, GOLD, "Title", room=room)

    def facts(self, rect: FRect, facts: Sequence[Fact]) -> None:
        ui, each = self.ui, rect.w / len(facts)
        ui.fill(rect, "#100b08", 6)
        for i, (value, name, tip) in enumerate(facts):
            cell = FRect(rect.left + i * each, rect.top, each, rect.h)
            ui.spot(cell, tip=tip)
            ui.text(
                value,
                cell.centerx,
                cell.centery + 2,
                round(wide(ui, 30, 24)),
                CREAM,
                "ExtraBold",
                0.5,
                each - 8,
            )
            name = fullest(ui, (name, name.split()[-1]), each - 4, 16)
            ui.text(name, cell.centerx, cell.centery + tall(ui, 24, 20), 16, DIM, align=0.5, room=each - 4)

    def browse(
        self, title: str, notes: Mapping[str, str], value: str, change: Callable[[str], object]
    ) -> None:
        entries = [
            Entry(Button(capital(each), partial(change, each), on=each == value), note)
            for each, note in notes.items()
        ]
        Picker(self.context, title, entries).show()

    def one_of(
        self, rect: FRect, name: str, notes: Mapping[str, str], value: str, change: Callable[[str], object]
    ) -> None:
        """A labelled stepper through names, whose value opens the whole list."""
        self.ui.text(capital(name), rect.left, rect.centery + 6, 18, DIM)
        browse = partial(self.browse, capital(name), notes, value, change)
        label = wide(self.ui, 76, 66)
        place, tip = FRect(rect.left + label, rect.top, rect.w - label, rect.h), capital(notes.get(value, ""))
        stepper(self.ui, place, name, capital(value), through(list(notes), value, change), browse, tip)
