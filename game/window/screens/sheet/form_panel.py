"""What the panels that edit a figure share: headings, a strip of statistics, and catalogue selectors."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from game.content.phrases import capital
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem
from game.window.gui.responsive_layout import fit_h, fit_text, fit_w, split_columns
from game.window.gui.stepper import cycling, stepper
from game.window.gui.widgets import Button

Notes = Mapping[str, str]  # the names on offer, each with a short description
OnPick = Callable[[str], object]  # is given the name that was picked
Fact = tuple[str, str, str]  # a value, its name and its tip


class FormPanel:
    def __init__(self, context: Context) -> None:
        self.context, self.ui = context, context.ui

    def draw_heading(self, text: str, x: float, y: float, room: float | None = None) -> float:
        return self.ui.text(text, x, y, 18, GOLD, "Title", room=room)

    def draw_facts(self, rect: FRect, facts: Sequence[Fact]) -> None:
        ui, w, size = self.ui, rect.w / len(facts), round(fit_w(self.ui, 30, 24))
        ui.fill(rect, "#100b08", 6)
        for cell, (value, name, tip) in zip(split_columns(rect, len(facts), 0), facts, strict=True):
            ui.hotspot(cell, tip=tip)
            ui.text(value, cell.centerx, cell.centery + 2, size, CREAM, "ExtraBold", 0.5, w - 8)
            name = fit_text(ui, (name, name.split()[-1]), w - 4, 16)
            ui.text(name, cell.centerx, cell.centery + fit_h(ui, 24, 20), 16, DIM, align=0.5, room=w - 4)

    def browse(self, title: str, notes: Notes, value: str, change: OnPick) -> None:
        entries = [ListItem(Button(capital(x), partial(change, x), on=x == value), notes[x]) for x in notes]
        self.show_picker(title, entries)

    def show_picker(self, title: str, entries: list[ListItem], footnote: str = "") -> None:
        Picker(self.context, title, entries, footnote).show()

    def draw_selector(self, rect: FRect, name: str, notes: Notes, value: str, change: OnPick) -> None:
        """Draw a labelled stepper over the names in `notes`. A click on its value opens the whole list."""
        self.ui.text(capital(name), rect.left, rect.centery + 6, 18, DIM)
        browse = partial(self.browse, capital(name), notes, value, change)
        indent, step = fit_w(self.ui, 76, 66), cycling(list(notes), value, change)
        box = FRect(rect.left + indent, rect.top, rect.w - indent, rect.h)
        stepper(self.ui, box, name, capital(value), step, browse, capital(notes.get(value, "")))
