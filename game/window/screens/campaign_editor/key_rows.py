"""The rows that a campaign's pages are made of. Each edits the key at a path in the draft."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import FRect

from game.content.files.errors import printable
from game.content.phrases import listed
from game.editing.campaign.draft import ENTRY_KEYS, KeyPath, UnreadValue
from game.editing.scenario.toml_format import as_inline
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.art.brush import path as svg_path
from game.window.gui import icons
from game.window.gui.widgets import Action, Button
from game.window.screens.campaign_editor.pickers import CampaignPickers, OnName
from game.window.screens.campaign_editor.state import CampaignEditorState
from game.window.screens.editor.sidebar.form_column import ROW_HEIGHT, FormColumn

_TEXT_WIDTH, _MAX_TEXT_LINES, _MAX_LISTED = 322, 6, 50


def condition_text(entry: dict[str, Any]) -> str:
    parts = [
        f"{key} {listed(entry[key], joiner)}"
        for key, joiner in (("if", "and"), ("unless", "or"))
        if key in entry
    ]
    return ", ".join(parts)


class KeyRows(FormColumn):
    def __init__(self, state: CampaignEditorState) -> None:
        super().__init__(state.context)
        self.state, self.pickers = state, CampaignPickers(state)

    def _reset(self, path: KeyPath) -> Action | None:
        return None if self.state.draft.get(path) is None else partial(self.state.remove, path)

    def whole(
        self, label: str, path: KeyPath, limits: tuple[int, int], tip: str, by: int = 1, unset: str = ""
    ) -> None:
        """`unset` is shown for a key that has no default."""
        put, value = partial(self.state.put, path), self.state.draft.value(path)

        def step(direction: int) -> None:
            put(max(limits[0], min(limits[1], (self.state.draft.value(path) or 0) + direction * by)))

        self.number(
            label, unset if value is None else f"{value:,}", limits, put, tip, self._reset(path), step
        )

    def factor(self, label: str, path: KeyPath, limits: tuple[float, float], tip: str) -> None:
        def change(text: str) -> None:
            try:
                number = float(text.replace(",", "."))
            except ValueError:
                number = -1
            if not limits[0] <= number <= limits[1]:
                raise ValueError(f"Type a number from {limits[0]:g} to {limits[1]:g}.")
            self.state.put(path, number)

        self.text(label, label, f"{self.state.draft.value(path):g}", change, tip, self._reset(path))

    def name(self, label: str, path: KeyPath, hint: str) -> None:
        put = partial(self.state.put, path)
        self.labelled(
            label, partial(self.field, label=hint, value=self.state.draft.get(path, ""), change=put)
        )

    def picked(self, label: str, shown: str, choose: Action, tip: str, reset: KeyPath | None = None) -> None:
        """A value that is chosen from a list."""
        button = Button(printable(shown), choose, tip=tip)
        self.labelled(
            label, lambda rect: self.ui.button(rect, button), tip, self._reset(reset) if reset else None
        )

    def switch(self, label: str, path: KeyPath, tip: str) -> None:
        on, put = self.state.draft.value(path), partial(self.state.put, path)
        choices = ("Yes", True), ("No", False)
        self.buttons(
            [Button(word, partial(put, value), tip=tip, on=value == on) for word, value in choices], label
        )

    def heading(self, title: str, add: Action, tip: str, count: int = 0, refusal: str | None = None) -> None:
        """With a button that adds to the list under it."""
        refusal = refusal or (f"The limit here is {_MAX_LISTED}." if count >= _MAX_LISTED else None)

        def row(rect: FRect) -> None:
            self.ui.hotspot(rect, tip=tip)
            self.ui.text(title, rect.left, rect.bottom - 7, 18, GOLD, "Title", room=rect.w - 80)
            self.ui.hline(rect.left, rect.bottom, rect.w - 78)
            self.ui.button(
                cell := rect.move_to(w=72).move_to(right=rect.right), Button("Add", add, refusal=refusal)
            )
            self.ui.hotspot(cell, Button(f"Add to {title}", add, tip=tip, refusal=refusal))

        self.add(row)

    def item(
        self,
        path: KeyPath,
        label: str,
        note: str = "",
        click: Action | None = None,
        colour: str = CREAM,
        ordered: bool = False,
    ) -> None:
        """One item of a list, which can be removed. In an `ordered` list it can be moved up."""
        label, note = printable(label), printable(note)

        def row(rect: FRect) -> None:
            ui = self.ui
            rect = self.remove_button(rect, Button(f"Remove {label}", partial(self.state.remove, path)))
            if ordered and path[-1]:
                rect = self._move_up_button(rect, path, label)
            hovered = ui.hotspot(
                rect, Button(label, click) if click else None, f"{label}: {note}" if note else ""
            )
            ui.fill(rect, "#4a3820" if hovered and click else "#100b08", 6)
            room = rect.w - 20 - min(ui.width(note, 16), rect.w / 2)
            right = ui.text(label, rect.left + 10, rect.centery + 6, 18, colour, room=room)
            ui.text(note, rect.right - 8, rect.centery + 6, 16, DIM, align=1, room=rect.right - right - 18)

        self.add(row)

    def _move_up_button(self, row: FRect, path: KeyPath, label: str) -> FRect:
        """Returns the rest of the row."""
        cell, tip = row.move_to(w=26).move_to(right=row.right), "Move it up. The first that applies is used."
        hovered = self.ui.hotspot(
            cell, Button(f"Move {label} up", partial(self.state.move, path, -1), tip=tip)
        )
        colour = GOLD if hovered else DIM
        self.ui.blit(
            icons.from_svg(svg_path("M1 10l6-7 6 7z", colour, colour, 1), 14, 14, self.ui.scale), *cell.center
        )
        return row.move_to(w=row.w - cell.w)

    def names_at(self, title: str, path: KeyPath, choose: Callable[[OnName], object], tip: str) -> None:
        held = self.state.draft.get(path, ())
        self.heading(title, partial(choose, partial(self.state.add, path)), tip, len(held))
        for index, name in enumerate(held):
            self.item((*path, index), name)

    def conditions(self, path: KeyPath, what: str) -> None:
        self.names_at("Only if", (*path, "if"), self.pickers.flag, f"{what} only if all these flags are set.")
        self.names_at(
            "Unless", (*path, "unless"), self.pickers.flag, f"{what} only if none of these flags is set."
        )

    def add_entry(self, path: KeyPath, entry: dict[str, Any] | None = None) -> None:
        """Add to a list of tables, and open the new one's page."""
        self.state.add(path, entry or {})
        self.state.go_to((*path, len(self.state.draft.get(path, ())) - 1))

    def entries(self, path: KeyPath) -> None:
        """The wares of the shop, or those who are left out of a battle."""
        for index, entry in enumerate(self.state.draft.get(path, ())):
            value, at = entry.get(ENTRY_KEYS[str(path[-1])], "nobody"), (*path, index)
            label = value if isinstance(value, str) else listed(value)
            self.item(at, label, condition_text(entry), partial(self.state.go_to, at))

    def paragraphs(self, title: str, path: KeyPath, tip: str) -> None:
        held = self.state.draft.get(path, ())
        self.heading(title, partial(self.add_entry, path), tip, len(held))
        for index, entry in enumerate(held):
            text = " ".join(entry.get("text", "").split()) or "Nothing is written yet."
            lines = [
                (each, GOLD) for each in self.ui.wrap(condition_text(entry), _TEXT_WIDTH, 15)[:2] if each
            ]
            lines += [(each, CREAM) for each in self.ui.wrap(text, _TEXT_WIDTH, 15)]
            if lines[_MAX_TEXT_LINES:]:
                lines[_MAX_TEXT_LINES - 1 :] = [
                    (lines[_MAX_TEXT_LINES - 1][0].rpartition(" ")[0] + " …", CREAM)
                ]
            for first in range(0, len(lines), 2):
                self.add(partial(self._text_row, (*path, index), text, lines, first))

    def _text_row(
        self, path: KeyPath, text: str, lines: Sequence[tuple[str, str]], first: int, rect: FRect
    ) -> None:
        ui, box = self.ui, FRect(rect.left, rect.top, rect.w - 26, ROW_HEIGHT)
        if not first:
            self.remove_button(rect, Button(f"Remove {text}", partial(self.state.remove, path)))
        if not first and path[-1]:
            ui.hline(box.left, box.top - 1, box.w)
        if ui.hotspot(box, Button(text, partial(self.state.go_to, path), tip="Click to edit it.")):
            ui.fill(box, "#30261f")
        for i, (line, colour) in enumerate(lines[first : first + 2]):
            ui.text(line, box.left + 4, box.top + 13 + ROW_HEIGHT / 2 * i, 15, colour, room=box.w - 6)

    def unread(self, path: KeyPath) -> None:
        """The table's faulty keys, so that they can be removed."""
        for key, each in self.state.draft.get(path, {}).items():
            if isinstance(each, UnreadValue):
                self.item(
                    (*path, key), f"{key} = {as_inline(each.value)[:80]}", "cannot be read", colour=WOUND
                )
