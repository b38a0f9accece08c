"""Draws the sheet's columns of gear, spells and notes."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.content.phrases import capital, counted
from game.window.art.brush import INK
from game.window.gui.lists import Scroller, SearchList
from game.window.gui.number_input import NumberInput
from game.window.gui.responsive_layout import fit_h, fit_text, fit_w
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Action, Button, Hotspot, Ui
from game.window.screens.reference.glossary import explain_notation
from game.window.screens.sheet.edits import SheetEdits
from game.window.screens.sheet.entries import Entry, SheetNote

FADED, RED, SHADED, RULED, LIT, FIELD = "#5a4630", "#8a2a1c", "#dfcb9a", "#b79f6c", "#f0c96a", "#f7edd0"
_BAR = SHADED, FADED, RED
_BLANK_LINE = "#d6c290"
_MOST = {"charges": 100, "shots": 999}


def draw_heading(ui: Ui, row: FRect, text: str) -> float:
    """Returns the right edge of the text."""
    ui.hline(row.left, row.bottom, row.w, RED)
    return ui.text(text, row.left, row.bottom - 8, round(fit_w(ui, 20, 18)), RED, "Title", room=row.w)


class InkList(SearchList):
    def draw_bar(self, rect: FRect, count: int, visible: int, colours: Sequence[str] = _BAR) -> int:
        return super().draw_bar(rect, count, visible, colours)


class EntryColumn:
    def __init__(self, ui: Ui, edits: SheetEdits | None, look_up: Callable[[str], object] | None) -> None:
        self.ui, self._edits, self._look_up = ui, edits, look_up
        self._entries: Sequence[Entry] = ()
        self.list = InkList(ui, take=lambda index: self._open(self._entries[index]))

    def _open(self, entry: Entry) -> None:
        if self._edits and entry.piece:
            self._edits.choose_option(entry.piece)
        elif self._look_up and entry.name:
            self._look_up(entry.name)
        elif entry.tip:
            self.ui.notify(entry.tip)

    def _remover(self, entry: Entry) -> Action | None:
        if self._edits and entry.piece:
            return partial(self._edits.exchange, entry.piece, None)
        return partial(self._edits.forget, entry.name) if self._edits and entry.prepared else None

    def draw(self, rect: FRect, entries: Sequence[Entry], empty: str) -> None:
        ui, self._entries = self.ui, entries
        for i, line in enumerate(() if entries else ui.wrap(empty, rect.w, 17, "MediumItalic")):
            ui.text(line, rect.left, rect.top + 20 + 21 * i, 17, FADED, "MediumItalic")
        height = fit_h(ui, 29, 26)
        for number in range(max(2, len(entries) + 1), int(rect.h // height) + 1):  # the blank lines of a form
            ui.hline(rect.left, rect.top + number * height - 1, rect.w, _BLANK_LINE)
        for index, row in self.list.cells(rect, len(entries), lambda i: entries[i].label, height):
            entry = entries[index]
            if entry.name:
                self._draw_entry(row, entry)
            else:
                ui.hotspot(row, tip=entry.tip)
                ui.text(entry.label, row.left, row.bottom - 6, 16, RED, "BoldItalic")
                ui.text(entry.note, row.right - 4, row.bottom - 6, 16, RED, "MediumItalic", 1)

    def _draw_entry(self, row: FRect, entry: Entry) -> None:
        ui, baseline, size = self.ui, row.centery + 6, round(fit_w(self.ui, 19, 17))
        ui.hline(row.left, row.bottom - 1, row.w, _BLANK_LINE)
        if remove := self._remover(entry):
            row.w -= 22
            cross = FRect(row.right, row.top, 22, row.h)
            hovered = ui.hotspot(cross, Button(f"Remove {entry.name}", remove, tip="Remove it."))
            ui.text("×", cross.centerx, baseline + 1, 22, RED if hovered else FADED, "Bold", 0.5)
        if ui.hotspot(row, Button(entry.label, partial(self._open, entry), tip=entry.tip)):
            ui.fill(row, LIT, 4)
        if entry.marked:
            ui.fill(FRect(row.left, row.centery - 3, 7, 7), RED, 4)
        note, left, right = entry.note, counted(*entry.left) if entry.left else "", row.right - 4
        spare = row.w - 28 - ui.width(entry.label, size - 2, "Bold")
        if ui.width(f"{note}   {left}", 16) > spare:
            left = left.partition(" ")[0]
            note = fit_text(ui, (note, ""), spare - ui.width(f"   {left}", 16), 17)
        if left:
            box = FRect(0, row.top + 2, ui.width(left, 16) + 10, row.h - 5).move_to(right=row.right)
            self._draw_left(box, row, entry)
            ui.text(left, box.centerx, baseline, 16, FADED, align=0.5)
            right = box.left - 4
        ui.text(note, right, baseline, 16, FADED, align=1)
        room = right - ui.width(note, 16) - row.left - 16
        face: Face = "Bold" if entry.marked else "Medium"
        if ui.width(entry.label, size - 3, face) <= room:
            ui.text(entry.label, row.left + 12, baseline, size, INK, face, room=room)
        else:
            first, *rest = ui.wrap(entry.label, room, 14, face) or [""]
            for i, line in enumerate((first, " ".join(rest))):
                ui.text(line, row.left + 12, row.centery - 2 + 12 * i, 14, INK, face, room=room)

    def _draw_left(self, box: FRect, row: FRect, entry: Entry) -> None:
        if not (self._edits and entry.piece and entry.left):
            return
        name, change = f"{entry.left[1]}s", partial(self._edits.set_left, entry.piece)
        typed = NumberInput(self.ui, box.move_to(w=90).clamp(row), name, (0, _MOST[name]), change)
        self.ui.hotspots.append(Hotspot(box, typing=typed))
        label, tip = f"{capital(name)} of {entry.name}", f"Its {name}. Click, and type a number."
        self.ui.fill(box, LIT if self.ui.hotspot(box, Button(label, typed.begin, tip=tip)) else FIELD, 4)


class NotesColumn:
    def __init__(self, ui: Ui) -> None:
        self.ui, self.scroller = ui, Scroller(ui)

    def draw(self, rect: FRect, notes: Sequence[SheetNote]) -> None:
        ui, size = self.ui, round(fit_w(self.ui, 18, 16))
        lines: list[tuple[str, SheetNote, bool]] = []
        for note in notes:
            lines.append((note.heading, note, True))
            lines += [(line, note, False) for line in ui.wrap(note.text, rect.w - 16, size)]
        height = size + 4
        visible = int(rect.h // height)
        first = self.scroller.draw_bar(rect, len(lines), visible, _BAR) if len(lines) > visible else 0
        for i, (line, note, is_heading) in enumerate(lines[first : first + visible]):
            row = FRect(rect.left, rect.top + i * height, rect.w - 16, height)
            ui.hotspot(row, tip=note.tip or explain_notation(note.text) or note.text * (not is_heading))
            if is_heading:
                ui.text(line, row.left, row.bottom - 1, 16, RED, "BoldItalic", room=row.w)
            else:
                ui.text(line, row.left, row.bottom - 2, size, INK)
