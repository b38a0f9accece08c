"""Lays out the character sheet. With `edits` it can be changed, and without them only read."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import FRect

from game.content.phrases import capital
from game.rules.magic.targets import race_of
from game.window.art.brush import INK
from game.window.gui.context import Context
from game.window.gui.responsive_layout import fit_h, fit_text, fit_w, split_columns
from game.window.gui.text_field import TextField
from game.window.gui.two_column_layout import draw_parchment
from game.window.gui.widgets import Action, Button, Hotspot
from game.window.screens.sheet import entries, numbers
from game.window.screens.sheet.appearance import Preview
from game.window.screens.sheet.columns import (
    FADED,
    FIELD,
    LIT,
    RED,
    RULED,
    SHADED,
    EntryColumn,
    NotesColumn,
    draw_heading,
)
from game.window.screens.sheet.details import DetailsScene
from game.window.screens.sheet.edits import SheetEdits
from game.window.screens.sheet.facts import SheetFacts
from game.window.screens.sheet.inputs import FieldInput
from game.window.screens.sheet.numbers import Number

ROLES = {
    "hero": "A hero never checks morale, and is dying at 0 hit points, not dead.",
    "leader": "A leader sets its side's morale, can rally it, and is missed if it falls.",
}
_ROLL_TIP = (
    "Roll its abilities, with its race's adjustments, and its hit points, gear and spells. "
    "It keeps its race, class and level, and any gear or spells that you chose."
)
_FIELD_WIDTHS = {"race": 1.05, "class": 2.1, "experience": 1.9, "number": 0.7}  # the others are 0.85


class SheetView:
    def __init__(
        self,
        context: Context,
        edits: SheetEdits | None = None,
        look_up: Callable[[str], object] | None = None,
    ) -> None:
        self.context, self.ui, self.edits = context, context.ui, edits
        self._gear, self._spells = (EntryColumn(self.ui, edits, look_up) for _ in range(2))
        self.notes, self._preview = NotesColumn(self.ui), Preview(context)
        self._name = TextField(self.ui, "Name this figure")
        self._inputs: list[FieldInput] = []

    def draw(self, rect: FRect, facts: SheetFacts) -> None:
        ui = self.ui
        draw_parchment(self.context, rect)
        ui.hotspot(rect)
        inner = rect.inflate(-fit_w(ui, 88, 68), -fit_h(ui, 72, 60))
        side = inner.move_to(w=fit_w(ui, 216, 184))
        below = 0 if facts.numbers else fit_h(ui, 432, 372)
        portrait = side.move_to(h=min(1.2 * side.w, side.h - below - 36 * bool(self.edits)))
        left = side.right + fit_w(ui, 28, 18)
        main = FRect(left, inner.top, inner.right - left, inner.h)
        name = self.edits.name if self.edits else facts.name
        name_box = FRect(main.topleft, (main.w - fit_w(ui, 480, 430) * bool(self.edits), fit_h(ui, 46, 40)))
        typing = ui.focus is self._name
        state = facts, name, typing, self._gear.list.state, self._spells.list.state, self.notes.scroller.first

        def draw() -> None:
            self._inputs = []
            self._draw_title(main.move_to(h=name_box.h), name_box, facts, "" if typing else name)
            self._draw_main(FRect(main.left, name_box.bottom + 8, main.w, main.h - name_box.h - 8), facts)
            self._draw_side(side, portrait, facts)

        ui.cached("sheet", rect, state, draw, 0)
        self._preview.draw(portrait.inflate(-4, -4), facts.outfit, facts.side_style)
        if typing and self.edits:
            self._name.draw(name_box, name, self.edits.rename, 26)

    # The title and the fields under it.

    def _draw_title(self, row: FRect, box: FRect, facts: SheetFacts, name: str) -> None:
        ui, edits, size = self.ui, self.edits, round(fit_h(self.ui, 36, 30))
        if not edits:
            role = f"{'A leader of' if facts.profile.leader else 'Fighting for'} {facts.side}"
            room = min(ui.width(role, 19, "MediumItalic") + 4, row.w * 0.45)
            ui.hotspot(row, tip=f"{name}. {role}.")
            ui.text(role, row.right, row.bottom - 10, 19, FADED, "MediumItalic", 1, room)
            ui.text(name, row.left, row.bottom - 8, size, INK, "Title", room=row.w - room - 12)
            return
        self._draw_blank(box, Button(self._name.label, self._begin_naming, tip="Click, and type its name."))
        if name:
            ui.text(name, box.left + 10, box.centery + size * 0.33, size - 2, INK, "Title", room=box.w - 20)
        elif ui.focus is not self._name:
            ui.text(self._name.label, box.left + 12, box.centery + 7, 22, FADED, "MediumItalic")
        x = box.right + 14
        for key, tip in ROLES.items():
            on, w = getattr(facts.profile, key), ui.width(capital(key), 18) + 38
            cell = FRect(x, row.centery - 15, w, 30)
            hovered = ui.hotspot(cell, Button(capital(key), partial(edits.put, key, not on), tip=tip, on=on))
            mark = FRect(x + 2, cell.centery - 9, 18, 18)
            ui.fill(mark, LIT if hovered else FIELD, 3)
            ui.fill(mark, FADED, 3, 1.5)
            if on:
                ui.fill(mark.inflate(-8, -8), RED, 2)
            ui.text(capital(key), x + 26, cell.centery + 6, 18, INK)
            x += w
        refusal = None if facts.profile.classes else "Only a figure with a class can be rolled."
        roll = Button("Roll", edits.roll, pygame.K_d, "dice", _ROLL_TIP, refusal, ctrl=True)
        anyone = Button("Random", edits.roll_anew, None, "dice", "Roll its race, class and level too.")
        for cell, button in zip(
            split_columns(FRect(x, row.centery - 18, row.right - x, 36), 2, 6), (roll, anyone), strict=True
        ):
            ui.button(cell, button, 17)

    def _begin_naming(self) -> None:
        """The old name is selected, so that typing replaces it."""
        assert self.edits
        field, name = self._name, self.edits.name
        field.focus_empty(self.edits.rename)
        field.text, field.caret, field.selected = name, len(name), bool(name)

    def _draw_blank(self, box: FRect, button: Button) -> None:
        """A paler box shows what can be changed."""
        self.ui.fill(box, LIT if self.ui.hotspot(box, button) else FIELD, 5)
        self.ui.fill(box, RULED, 5, 1)

    def _draw_box(self, box: FRect, number: Number, choose: Action | None = None) -> None:
        ui, edits = self.ui, self.edits
        if choose:
            self._draw_blank(box, Button(f"Choose {number.label}", choose, tip=number.tip))
        elif edits and number.key:
            typed = FieldInput(edits, box, number)
            inputs, index = self._inputs, len(self._inputs)
            typed.neighbour = lambda by: inputs[(index + by) % len(inputs)]
            inputs.append(typed)
            ui.hotspots.append(Hotspot(box, wheel=typed.step, typing=typed))
            tip = f"{number.tip} Type a number {typed.allowed}."
            self._draw_blank(box, Button(f"Choose {number.label}", typed.begin, tip=tip))
        else:
            ui.hotspot(box, tip=number.tip)
            ui.fill(box, SHADED, 5)

    def _draw_fields(self, row: FRect, facts: SheetFacts) -> None:
        ui, edits, profile = self.ui, self.edits, facts.profile
        usual = facts.catalogue.tables.usual_race if profile.classes else race_of(profile) or "—"
        fields = [
            Number(capital(profile.race or usual), "race", "Its people."),
            Number(capital(profile.unit), "class", "Its class or classes, or its kind of monster."),
            *numbers.standing(facts),
        ]
        choosers = [edits.choose_race, edits.choose_unit] if edits else []
        if edits and facts.form and max(edits.most_copies, facts.form.count) > 1:
            fields.append(Number(str(facts.form.count), "number", "How many of it there are.", "count"))
        shares = [_FIELD_WIDTHS.get(each.label, 0.85) for each in fields]
        x, unit = row.left, (row.w + 6) / sum(shares)
        for i, (field, share) in enumerate(zip(fields, shares, strict=True)):
            box, size = FRect(x, row.top, share * unit - 6, row.h - 20), round(fit_w(ui, 20, 18))
            self._draw_box(box, field, choosers[i] if i < len(choosers) else None)
            short = (
                "/".join(each[:5] for each in field.value.split("/"))
                if "/" in field.value
                else field.value.partition(" of ")[0]
            )
            value = fit_text(ui, (field.value, short), box.w - 6, size, "Bold")
            ui.text(value, box.centerx, box.centery + size * 0.32, size, INK, "Bold", 0.5, box.w - 10)
            ui.text(capital(field.label), box.centerx, row.bottom - 4, 15, FADED, "MediumItalic", 0.5)
            x += share * unit

    # The numbers and the columns.

    def _draw_main(self, rect: FRect, facts: SheetFacts) -> None:
        ui = self.ui
        fields = rect.move_to(h=fit_h(ui, 56, 52))
        strip = FRect(rect.left, fields.bottom + fit_h(ui, 10, 6), rect.w, fit_h(ui, 78, 64))
        self._draw_fields(fields, facts)
        self._draw_numbers(strip, facts)
        top = strip.bottom + fit_h(ui, 12, 8)
        bottom = self._draw_departures(rect, facts.departures)
        self._draw_columns(FRect(rect.left, top, rect.w, bottom - top), facts)

    def _draw_numbers(self, strip: FRect, facts: SheetFacts) -> None:
        ui, shown, size = self.ui, numbers.combat_numbers(facts), round(fit_h(self.ui, 32, 26))
        first, *cells = split_columns(strip, len(shown) + 1, 6)
        cells[0] = first.union(cells[0])
        for cell, number in zip(cells, shown, strict=True):
            self._draw_box(cell, number)
            ui.fill(cell, FADED, 5, 1.5)
            ui.text(number.value, cell.centerx, cell.centery + 2, size, INK, "ExtraBold", 0.5, cell.w - 8)
            ui.text(
                capital(number.label),
                cell.centerx,
                cell.bottom - 12,
                16,
                FADED,
                "MediumItalic",
                0.5,
                cell.w - 6,
            )
        if facts.full and not facts.hidden:
            bar = FRect(cells[0].left + 8, strip.bottom - 8, cells[0].w - 16, 4)
            ui.fill(bar, RULED, 2)
            ui.fill(bar.move_to(w=bar.w * max(0, min(1, facts.hp / facts.full))), RED, 2)

    def _draw_departures(self, rect: FRect, departures: Sequence[str]) -> float:
        """Returns the top of what it has drawn."""
        if not departures:
            return rect.bottom
        ui, title = self.ui, "Not by the book"
        indent = ui.width(title, 16, "BoldItalic") + 12
        for shown in range(len(departures), -1, -1):
            more = [f"({len(departures) - shown} more)"] * (shown < len(departures))
            lines = ui.wrap(" ".join([*departures[:shown], *more]), rect.w - indent, 16, "MediumItalic")
            if len(lines) <= 2:
                break
        box = FRect(rect.left, rect.bottom - 19 * len(lines) - 4, rect.w, 19 * len(lines) + 4)
        ui.hotspot(box, tip=f"{' '.join(departures[:12])} It can be played all the same.")
        ui.hline(box.left, box.top, box.w, RULED)
        ui.text(title, box.left, box.top + 19, 16, FADED, "BoldItalic")
        for i, line in enumerate(lines):
            ui.text(line, box.left + indent, box.top + 19 + 19 * i, 16, FADED, "MediumItalic")
        return box.top - 4

    def _draw_columns(self, rect: FRect, facts: SheetFacts) -> None:
        ui, edits, gap = self.ui, self.edits, fit_w(self.ui, 24, 14)
        spells, rest = entries.spell_entries(facts), rect.copy()

        shares = (0.38, 0.29) if facts.profile.classes else (0.31, 0.25)  # a monster has longer notes

        def column(share: float, title: str, add: Button | None = None) -> FRect:
            head = FRect(rest.topleft, (min(rest.w, share * rect.w), 32))
            draw_heading(ui, head, title)
            if add:
                ui.button(FRect(head.right - 94, head.top, 94, 28), add)
            rest.left, rest.w = head.right + gap, rest.w - head.w - gap
            return FRect(head.left, head.bottom + 2, head.w, rect.h - 34)

        if not facts.numbers:
            tip = "Weapons, armour, magic items and scrolls."
            add = Button("Add gear", edits.choose_gear, tip=tip) if edits else None
            room = column(shares[0], "Gear", add)
            self._gear.draw(room, entries.gear_entries(facts), "")
            if pounds := entries.weight(facts):
                label = FRect(room.left + 70, rect.top, 80, 30)
                ui.hotspot(label, tip="The weight of all that it has. Weight does not count in a battle.")
                ui.text(
                    f"{pounds:,.0f} lb", label.left, label.bottom - 6, 16, FADED, "MediumItalic", room=label.w
                )
        if not facts.numbers and (edits or spells or facts.profile.caster):
            add = Button("Add spells", edits.choose_spells, tip="Prepare spells.") if edits else None
            room = column(shares[1], "Spells", add)
            if edits and facts.form and facts.form.spells is not None:
                room.h -= 32
                usual = Button(
                    "Usual spells", partial(edits.put, "spells", None), tip="Fill its slots as usual."
                )
                ui.button(FRect(room.left, room.bottom + 4, room.w, 28), usual)
            self._spells.draw(room, spells, "Only its own side knows." if facts.spells is None else "None.")
        self.notes.draw(column(1, "Notes"), entries.notes(facts))

    # The portrait, the abilities and the saves.

    def _draw_side(self, rect: FRect, portrait: FRect, facts: SheetFacts) -> None:
        ui, y = self.ui, portrait.bottom
        ui.fill(portrait, SHADED, 10)
        ui.fill(portrait, RULED, 10, 1.5)
        if edits := self.edits:
            tip = "Its colours, token, traits, house rules and the rest."
            more = Button("Looks and more", lambda: DetailsScene(edits).show(), tip=tip)
            ui.button(FRect(rect.left, y + 6, rect.w, 30), more)
            y += 36
        if facts.numbers:
            return
        for title, rows, pitch in (
            ("Abilities", numbers.abilities(facts), fit_h(ui, 37, 32)),
            ("Saves", numbers.saves(facts), fit_h(ui, 26, 22)),
        ):
            draw_heading(ui, head := FRect(rect.left, y, rect.w, fit_h(ui, 36, 31)), title)
            y = head.bottom + 4
            for number in rows:
                row = FRect(rect.left, y, rect.w, pitch - 4 * bool(number.key))
                box = FRect(row.right - 72, row.top, 72, row.h)
                ui.hotspot(row, tip=number.tip)
                if number.key:
                    self._draw_box(box, number)
                ui.text(capital(number.label), row.left + 2, row.centery + 6, 18, INK, room=row.w - 78)
                size = 21 if number.key else 18
                ui.text(
                    number.value,
                    box.centerx,
                    row.centery + size * 0.32,
                    size,
                    INK,
                    "ExtraBold",
                    0.5,
                    box.w - 4,
                )
                y += pitch
