"""A column of labelled controls that scrolls, in sections that fold."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.content.catalogue.limits import MAX_LISTED
from game.content.phrases import capital
from game.window.art.brush import CREAM, DIM, GOLD, WOUND, path
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import Entry, Scroller
from game.window.gui.stepper import stepper, through
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Action, Button
from game.window.screens.builder.layout import fullest, shortenings
from game.window.screens.builder.panel_base import Bench

ROW, MIXED = 35, "mixed"
Row = Callable[[FRect], object]
Typed = Callable[[str], object]  # raises ValueError, with a sentence, for text that will not do
_LABEL, _RESET = 112, 26  # wide


class Column(Bench):
    """A page adds its rows afresh each time that it is drawn. Only those in view are painted."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.scroller, self.unfolded = Scroller(context.ui), frozenset[str]()
        self._rows: list[Row] = []
        self._fields: dict[tuple[str, int], TextField] = {}
        self._before: dict[TextField, str] = {}  # what each field held when typing began
        self._fault: tuple[TextField, FRect, str] | None = None

    @property
    def state(self) -> object:
        return self.scroller.first, self.unfolded

    def add(self, row: Row) -> None:
        self._rows.append(row)

    def draw(self, rect: FRect) -> None:
        rows, self._rows = self._rows, []
        for index, place in self.scroller.rows(rect, len(rows), ROW):
            spots, before = self.ui.spots, len(self.ui.spots)
            rows[index](FRect(place.left, place.top, place.w, ROW - 5))
            # The wheel only scrolls: it must not change the values that pass under the mouse.
            spots[before:] = [spot for spot in spots[before:] if not spot.wheel]
        if self._fault and self._fault[0] is self.ui.focus:
            self._show_fault(rect, *self._fault[1:])
        else:
            self._fault = None

    def _show_fault(self, column: FRect, field: FRect, fault: str) -> None:
        lines = self.ui.wrap(fault, column.w - 20)[:4]
        box = FRect(column.left, field.bottom + 2, column.w, 12 + 19 * len(lines))
        if box.bottom > column.bottom:
            box.bottom = field.top - 2
        self.ui.fill(box, "#5a1f18", 6)
        for i, line in enumerate(lines):
            self.ui.text(line, box.left + 10, box.top + 20 + 19 * i)

    # Controls, drawn at once.

    def field(
        self, rect: FRect, label: str, value: str, change: Typed, size: int = 18, row: int = -1, tip: str = ""
    ) -> None:
        """While what is typed will not do, the value is as it was before the typing began."""
        field = self._field(label, row)
        field.tip = tip
        if self.ui.focus is not field:
            self._before[field] = value
        field.draw(rect, value, partial(self._typed, field, rect, change), size)

    def _field(self, label: str, row: int) -> TextField:
        return self._fields.setdefault((label, row), TextField(self.ui, label))

    def _typed(self, field: TextField, rect: FRect, change: Typed, text: str) -> None:
        self._fault = None
        try:
            change(" ".join(text.split()))
        except ValueError as error:
            self._fault = field, rect, str(error)
            if field in self._before:
                with suppress(ValueError):
                    change(self._before[field])

    def spread(self, rect: FRect, buttons: Sequence[Button], size: int = 16) -> None:
        each = (rect.w + 4) / max(1, len(buttons))
        for i, button in enumerate(buttons):
            self.ui.button(FRect(rect.left + i * each, rect.top, each - 4, rect.h), button, size)

    def cross(self, row: FRect, button: Button) -> FRect:
        """At the end of a row. Returns the rest of it."""
        place = FRect(row.right - _RESET, row.top, _RESET, row.h)
        lit = self.ui.spot(place, button)
        self.ui.text("×", place.centerx + 2, place.centery + 8, 26, WOUND if lit else DIM, "Bold", 0.5)
        return FRect(row.left, row.top, row.w - _RESET, row.h)

    def pick(self, title: str, entries: Sequence[Entry], footnote: str = "") -> None:
        Picker(self.context, title, entries, footnote).show()

    # Rows.

    def labelled(self, label: str, control: Row, tip: str = "", reset: Action | None = None) -> None:
        def row(rect: FRect) -> None:
            self.ui.spot(FRect(rect.topleft, (_LABEL, rect.h)), tip=tip)
            colour = CREAM if reset else DIM
            self.ui.text(capital(label), rect.left, rect.centery + 6, 17, colour, room=_LABEL - 6)
            if reset:
                self.cross(rect, Button(f"Reset {label}", reset, tip="Back to the usual."))
            control(FRect(rect.left + _LABEL, rect.top, rect.w - _LABEL - _RESET, rect.h))

        self.add(row)

    def title(self, text: str, button: Button | None = None, tip: str = "") -> None:
        def row(rect: FRect) -> None:
            if tip:
                self.ui.spot(rect.move_to(w=rect.w - 136 * bool(button)), tip=tip)
            self.ui.text(
                text, rect.left, rect.bottom - 7, 18, GOLD, "Title", room=rect.w - 136 * bool(button)
            )
            if button:
                self.ui.button(FRect(rect.right - 130, rect.top, 130, rect.h), button)
            else:
                self.ui.rule(rect.left, rect.bottom, rect.w)

        self.add(row)

    def section(self, title: str, summary: str = "") -> bool:
        """True if it is unfolded, and its rows are to follow."""
        ui, unfolded, index = self.ui, title in self.unfolded, len(self._rows)

        def turn() -> None:
            self.unfolded ^= {title}
            if not unfolded:
                self.scroller.first = index

        def row(rect: FRect) -> None:
            ui.fill(
                rect, "#4a3820" if ui.spot(rect, Button(title, turn, tip=capital(summary))) else "#30261f", 5
            )
            arrow = path("M1 3l6 7 6-7z" if unfolded else "M4 1l7 6-7 6z", GOLD, GOLD, 1)
            ui.put(icons.drawing(arrow, 14, 14, ui.scale), rect.left + 15, rect.centery)
            left = ui.text(title, rect.left + 30, rect.centery + 6, 17, GOLD, "Title") + 12
            if not unfolded:
                room = rect.right - 8 - left
                shown = fullest(ui, [*shortenings(summary), "…"], room, 16)
                ui.text(shown, rect.right - 8, rect.centery + 5, 16, DIM, align=1, room=room)

        self.add(row)
        return unfolded

    def note(self, text: str) -> None:
        def row(lines: Sequence[str], rect: FRect) -> None:
            for i, line in enumerate(lines):
                self.ui.text(line, rect.left, rect.top + 13 + ROW / 2 * i, 16, DIM, "MediumItalic")

        lines = self.ui.wrap(text, 350, 16, "MediumItalic")
        for first in range(0, len(lines), 2):
            self.add(partial(row, lines[first : first + 2]))

    def buttons(self, buttons: Sequence[Button], label: str = "", tip: str = "") -> None:
        if label:
            self.labelled(label, partial(self.spread, buttons=buttons), tip)
        else:
            self.add(partial(self.spread, buttons=buttons))

    def switches(self, buttons: Sequence[Button], across: int = 3) -> None:
        for first in range(0, len(buttons), across):
            self.buttons(buttons[first : first + across])

    def options(
        self, label: str, tips: Mapping[str, str], value: str, change: Callable[[str], object], tip: str = ""
    ) -> None:
        """A button for each of a few."""
        buttons = [
            Button(capital(each), partial(change, each), tip=about, on=each == value)
            for each, about in tips.items()
        ]
        self.buttons(buttons, label, tip)

    def text(self, label: str, hint: str, value: str, change: Typed, tip: str = "") -> None:
        self.labelled(
            label,
            partial(self.field, label=hint, value=value, change=change, row=len(self._rows), tip=tip),
            tip,
        )

    def choice(
        self,
        label: str,
        notes: Mapping[str, str],
        value: str,
        change: Callable[[str], object],
        tip: str = "",
        reset: Action | None = None,
    ) -> None:
        """Its arrows step through the names, and a click on it lists them."""
        tip = tip or capital(notes.get(value, ""))
        browse, step = (
            partial(self.browse, capital(label), notes, value, change),
            through([*notes], value, change),
        )
        self.labelled(
            label, lambda rect: stepper(self.ui, rect, label, capital(value), step, browse, tip), tip, reset
        )

    def number(
        self,
        label: str,
        shown: object,
        limits: tuple[int, int],
        change: Callable[[int], object],
        tip: str = "",
        reset: Action | None = None,
        step: Callable[[int], object] | None = None,
    ) -> None:
        """A click on it lets a number be typed. One that is not shown as a plain number needs a `step`."""
        least, most = limits
        field = self._field(f"{capital(label)}: {least} to {most}", len(self._rows))

        def typed(text: str) -> None:
            if re.fullmatch(r"-?[0-9]{1,6}", text) and least <= int(text) <= most:
                change(int(text))
            elif text not in ("", "-"):
                raise ValueError(f"Type a number from {least} to {most}.")

        def plain_step(by: int) -> None:
            change(max(least, min(most, int(str(shown)) + by)))

        def control(rect: FRect) -> None:
            take = partial(self._typed, field, rect, typed)
            if self.ui.focus is field:
                field.draw(rect, "", take, 18)
            else:
                about = f"{tip} Click to type a number.".strip()
                value = re.sub("^-", "−", str(shown))
                stepper(self.ui, rect, label, value, step or plain_step, partial(field.begin, take), about)

        self.labelled(label, control, tip, reset)

    def shelf(
        self,
        thing: str,
        held: Sequence[str],
        offered: Mapping[str, str],
        add: Callable[[str], object],
        remove: Callable[[str], object],
        title: str,
        tips: Mapping[str, str] | None = None,
        tip: str = "",
    ) -> None:
        """A list of names, with one row for all that are alike."""
        about = tips or {}

        def offer() -> None:
            entries = [
                Entry(Button(capital(name), partial(add, name), tip=about.get(name, "")), note)
                for name, note in offered.items()
            ]
            self.pick(title, entries)

        def row(name: str, count: int, rect: FRect) -> None:
            rest = self.cross(rect, Button(f"Remove {name}", partial(remove, name)))
            self.ui.spot(rest, tip=about.get(name) or capital(offered.get(name, "")))
            self.ui.fill(rest, "#100b08", 6)
            label = capital(name) + f" ×{count}" * (count > 1)
            self.ui.text(label, rest.left + 10, rest.centery + 6, 18, room=rest.w - 20)

        adding = Button(f"Add {thing}", offer)
        self.title(
            title,
            replace(adding, refusal=f"The limit is {MAX_LISTED}.") if len(held) >= MAX_LISTED else adding,
            tip,
        )
        for name, count in Counter(held).items():
            self.add(partial(row, name, count))


def less(names: Sequence[str], name: str) -> list[str]:
    """Without the last of that name."""
    index = max((i for i, each in enumerate(names) if each == name), default=len(names))
    return [*names[:index], *names[index + 1 :]]
