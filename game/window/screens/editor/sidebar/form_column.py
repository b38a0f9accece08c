"""A scrolling column of labelled controls, in collapsible sections."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pygame import FRect

from game.content.catalogue.limits import MAX_LISTED, MAX_PROSE
from game.content.phrases import capital
from game.window.art.brush import CREAM, DIM, GOLD, WOUND, path
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem, Scroller
from game.window.gui.responsive_layout import draw_button_row, fit_text, list_summaries
from game.window.gui.stepper import cycling, number_stepper, stepper
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Action, Button
from game.window.screens.sheet.form_panel import FormPanel

ROW_HEIGHT, MIXED = 35, "mixed"
Row = Callable[[FRect], object]
OnText = Callable[[str], object]  # for a text field, raises ValueError with a sentence if the text is invalid
Notes = Mapping[str, str]  # each name that can be chosen, and a note on it
_LABEL_WIDTH, _RESET_WIDTH = 112, 26


class FormColumn(FormPanel):
    """A page adds its rows again before each draw. Only the rows in view are drawn."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.scroller, self.unfolded = Scroller(context.ui), frozenset[str]()
        self._rows: list[Row] = []
        self._fields: dict[tuple[str, int], TextField] = {}
        self._initial_text: dict[TextField, str] = {}  # what each field held when typing began
        self._fault: tuple[TextField, FRect, str] | None = None

    @property
    def cache_key(self) -> object:
        return self.scroller.first, self.unfolded

    def add(self, row: Row) -> None:
        self._rows.append(row)

    def draw(self, rect: FRect) -> None:
        rows, self._rows = self._rows, []
        for index, cell in self.scroller.rows(rect, len(rows), ROW_HEIGHT):
            spots, before = self.ui.hotspots, len(self.ui.hotspots)
            rows[index](FRect(cell.left, cell.top, cell.w, ROW_HEIGHT - 5))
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

    # Controls that are drawn immediately.

    def field(
        self,
        rect: FRect,
        label: str,
        value: str,
        change: OnText,
        size: int = 18,
        row: int = -1,
        tip: str = "",
        is_long: bool = False,
    ) -> None:
        """While the typed text is invalid, the value reverts to what it was before typing began."""
        field = self._field(label, row)
        field.tip, field.max_length = tip, MAX_PROSE if is_long else field.max_length
        if self.ui.focus is not field:
            self._initial_text[field] = value
        field.draw(rect, value, partial(self._on_typed, field, rect, change), size)

    def _field(self, label: str, row: int) -> TextField:
        return self._fields.setdefault((label, row), TextField(self.ui, label))

    def _on_typed(self, field: TextField, rect: FRect, change: OnText, text: str) -> None:
        self._fault = None
        try:
            change(" ".join(text.split()))
        except ValueError as error:
            self._fault = field, rect, str(error)
            if field in self._initial_text:
                with suppress(ValueError):
                    change(self._initial_text[field])

    def button_row(self, rect: FRect, buttons: Sequence[Button], size: int = 16) -> None:
        draw_button_row(self.ui, rect, buttons, 4, size)

    def remove_button(self, row: FRect, button: Button) -> FRect:
        """Draw a × button at the end of a row. Returns the rest of the row."""
        cell = FRect(row.right - _RESET_WIDTH, row.top, _RESET_WIDTH, row.h)
        hovered = self.ui.hotspot(cell, button)
        self.ui.text("×", cell.centerx + 2, cell.centery + 8, 26, WOUND if hovered else DIM, "Bold", 0.5)
        return FRect(row.left, row.top, row.w - _RESET_WIDTH, row.h)

    # Rows, which are queued until `draw`.

    def labelled(self, label: str, control: Row, tip: str = "", reset: Action | None = None) -> None:
        def row(rect: FRect) -> None:
            self.ui.hotspot(FRect(rect.topleft, (_LABEL_WIDTH, rect.h)), tip=tip)
            colour = CREAM if reset else DIM
            self.ui.text(capital(label), rect.left, rect.centery + 6, 17, colour, room=_LABEL_WIDTH - 6)
            if reset:
                self.remove_button(rect, Button(f"Reset {label}", reset, tip="Back to the usual."))
            control(FRect(rect.left + _LABEL_WIDTH, rect.top, rect.w - _LABEL_WIDTH - _RESET_WIDTH, rect.h))

        self.add(row)

    def title(
        self, text: str, button: Button | None = None, tip: str = "", remove: Button | None = None
    ) -> None:
        def row(rect: FRect) -> None:
            if remove:
                rect = self.remove_button(rect, remove)
            room = rect.w - 136 * bool(button)
            if tip:
                self.ui.hotspot(rect.move_to(w=room), tip=tip)
            self.ui.text(text, rect.left, rect.bottom - 7, 18, GOLD, "Title", room=room)
            if button:
                self.ui.button(FRect(rect.right - 130, rect.top, 130, rect.h), button)
            else:
                self.ui.hline(rect.left, rect.bottom, rect.w)

        self.add(row)

    def section(self, title: str, summary: str = "") -> bool:
        """Add a section's header. Returns True if it is unfolded, so that the caller adds its rows."""
        ui, unfolded, index = self.ui, title in self.unfolded, len(self._rows)

        def toggle() -> None:
            self.unfolded ^= {title}
            if not unfolded:
                self.scroller.first = index

        def row(rect: FRect) -> None:
            hovered = ui.hotspot(rect, Button(title, toggle, tip=capital(summary)))
            ui.fill(rect, "#4a3820" if hovered else "#30261f", 5)
            arrow = path("M1 3l6 7 6-7z" if unfolded else "M4 1l7 6-7 6z", GOLD, GOLD, 1)
            ui.blit(icons.from_svg(arrow, 14, 14, ui.scale), rect.left + 15, rect.centery)
            left = ui.text(title, rect.left + 30, rect.centery + 6, 17, GOLD, "Title") + 12
            if not unfolded:
                room = rect.right - 8 - left
                shown = fit_text(ui, [*list_summaries(summary), "…"], room, 16)
                ui.text(shown, rect.right - 8, rect.centery + 5, 16, DIM, align=1, room=room)

        self.add(row)
        return unfolded

    def note(self, text: str) -> None:
        def row(lines: Sequence[str], rect: FRect) -> None:
            for i, line in enumerate(lines):
                self.ui.text(line, rect.left, rect.top + 13 + ROW_HEIGHT / 2 * i, 16, DIM, "MediumItalic")

        lines = self.ui.wrap(text, 350, 16, "MediumItalic")
        for first in range(0, len(lines), 2):
            self.add(partial(row, lines[first : first + 2]))

    def link(self, button: Button, note: str) -> None:
        """A row of a list, which opens a page."""

        def row(rect: FRect) -> None:
            ui = self.ui
            ui.fill(
                rect,
                "#4a3820"
                if ui.hotspot(rect, replace(button, tip=capital(note) or "Click to open it."))
                else "#100b08",
                6,
            )
            room = rect.w - 20 - min(ui.width(note, 16), rect.w / 3)
            right = ui.text(button.label, rect.left + 10, rect.centery + 6, 18, room=room)
            ui.text(note, rect.right - 8, rect.centery + 6, 16, DIM, align=1, room=rect.right - right - 20)

        self.add(row)

    def buttons(self, buttons: Sequence[Button], label: str = "") -> None:
        if label:
            self.labelled(label, partial(self.button_row, buttons=buttons))
        else:
            self.add(partial(self.button_row, buttons=buttons))

    def button_grid(self, buttons: Sequence[Button], across: int = 3) -> None:
        for first in range(0, len(buttons), across):
            self.buttons(buttons[first : first + across])

    def options(self, label: str, tips: Notes, value: str, change: OnText) -> None:
        """A row of radio buttons."""
        buttons = [Button(capital(key), partial(change, key), tip=tips[key], on=key == value) for key in tips]
        self.buttons(buttons, label)

    def text(
        self, label: str, hint: str, value: str, change: OnText, tip: str = "", reset: Action | None = None
    ) -> None:
        control = partial(
            self.field, label=hint, value=value, change=change, row=len(self._rows), tip=tip, is_long=True
        )
        self.labelled(label, control, tip, reset)

    def choice(
        self, label: str, notes: Notes, value: str, change: OnText, tip: str = "", reset: Action | None = None
    ) -> None:
        """A stepper through the names. A click on its value lists them."""
        tip, step = tip or capital(notes.get(value, "")), cycling([*notes], value, change)
        browse = partial(self.browse, capital(label), notes, value, change)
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
        """A stepper whose value can be clicked and typed. `step` is needed unless `shown` is a number."""

        def control(rect: FRect) -> None:
            number_stepper(self.ui, rect, label, shown, limits, change, step, tip)

        self.labelled(label, control, tip, reset)

    def name_list(
        self,
        noun: str,
        held: Sequence[str],
        offered: Notes,
        add: OnText,
        remove: OnText,
        title: str,
        tips: Notes,
    ) -> None:
        """An editable list of names. Duplicates share a row."""

        def offer() -> None:
            entries = [
                ListItem(Button(capital(name), partial(add, name), tip=tips.get(name, "")), note)
                for name, note in offered.items()
            ]
            Picker(self.context, title, entries).show()

        described = {name: tips.get(name) or capital(offered.get(name, "")) for name in held}
        self.names(title, Button(f"Add {noun}", offer), held, remove, described)

    def names(
        self,
        title: str,
        add: Button,
        held: Sequence[str],
        remove: OnText,
        tips: Notes | None = None,
    ) -> None:
        """The rows of a `name_list`, for a caller with its own way to add a name."""

        def row(name: str, count: int, rect: FRect) -> None:
            rest = self.remove_button(rect, Button(f"Remove {name}", partial(remove, name)))
            self.ui.hotspot(rest, tip=(tips or {}).get(name, ""))
            self.ui.fill(rest, "#100b08", 6)
            label = capital(name) + f" ×{count}" * (count > 1)
            self.ui.text(label, rest.left + 10, rest.centery + 6, 18, room=rest.w - 20)

        refusal = f"The limit is {MAX_LISTED}." if len(held) >= MAX_LISTED else None
        self.title(title, replace(add, refusal=refusal))
        for name, count in Counter(held).items():
            self.add(partial(row, name, count))


def without_last(names: Sequence[str], name: str) -> list[str]:
    index = max((i for i, each in enumerate(names) if each == name), default=len(names))
    return [*names[:index], *names[index + 1 :]]
