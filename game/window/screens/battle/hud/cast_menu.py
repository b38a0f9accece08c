"""The Cast menu: a figure's spells in groups, above a description of the one that is pointed at."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import cast

from pygame import FRect

from game.battle.components.clock import SEGMENTS
from game.content.phrases import capital, counted
from game.text.spells import describe_spell, facts_text, spell_facts
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.lists import SearchList
from game.window.gui.widgets import Button, Ui
from game.window.keys.mac import shortcut_name
from game.window.screens.battle.control.order_menus import CastChoice

_COLUMN, _LONE_COLUMN, _ROW = 270, 460, 28
_USUAL_ROWS = 12  # a column grows longer only when there is no room for another
_LINE, _TEXT, _DESCRIPTION_LINES = 20, 16, 5
_MARGIN, _SEARCH_BOX = 10, 44
_HINT = f"Point at one to read about it. {shortcut_name('F')} searches."
_TIME_TIP = "The casting time, in segments. A hit on the caster in that time spoils a spell."
_Row = str | int | None  # a heading, the index of a choice, or a gap


def _time_text(segments: int) -> str:
    rounds, rest = divmod(segments, SEGMENTS)
    return counted(rounds, "round") if rounds and not rest else str(segments)


class CastMenuPanel(SearchList):
    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, take=lambda index: ui.press(self._buttons[index]))
        self._buttons: list[Button] = []
        self._choices: list[CastChoice] = []

    def draw(self, left: float, lane: FRect, buttons: list[Button], choices: list[CastChoice]) -> None:
        """`buttons` are those of the choices, with their keys."""
        ui, self._buttons, self._choices = self.ui, buttons, choices
        footer = _LINE * _DESCRIPTION_LINES + 14
        most_rows = max(3, int((lane.h - footer - 2 * _MARGIN - _SEARCH_BOX) // _ROW))
        most_columns = max(1, int((lane.right - 28) // (0.85 * _COLUMN)))
        everything = range(len(buttons))
        lengths = range(min(_USUAL_ROWS, most_rows), most_rows + 1)
        down = next((n for n in lengths if len(self._columns(everything, n)) <= most_columns), most_rows)
        whole = self._columns(everything, down)  # the panel keeps its size during a search
        across, rows = min(most_columns, len(whole)), max(map(len, whole))
        w = min(lane.right - 28, max(_LONE_COLUMN, _COLUMN * across))
        rect = FRect(0, 0, w + 2 * _MARGIN, rows * _ROW + footer + 2 * _MARGIN)
        rect.bottomleft = (min(left, lane.right - rect.w), lane.bottom)
        ui.panel(rect)
        self.offer(rect, len(buttons), lambda index: f"{buttons[index].label}, {choices[index].group}")
        table = FRect(rect.left + _MARGIN, rect.top + _MARGIN, w, rows * _ROW)
        pointed = self._draw_columns(table, self._columns(self.matches, down), across)
        ui.hline(table.left, table.bottom + 6, table.w)
        self._draw_description(pointed, FRect(table.left + 6, table.bottom + 10, table.w - 12, footer))

    def _columns(self, indices: Sequence[int], down: int) -> list[list[_Row]]:
        rows: list[_Row] = []
        for heading, group in groupby(indices, lambda i: "Found" if self.query else self._choices[i].group):
            if len(rows) % down == down - 1:  # a heading never ends a column
                rows.append(None)
            rows.append(heading)
            for index in group:
                rows += [heading, index] if len(rows) % down == 0 else [index]
        return [rows[i : i + down] for i in range(0, len(rows), down)]

    def _draw_columns(self, rect: FRect, columns: list[list[_Row]], across: int) -> int | None:
        """Columns that do not fit are scrolled to. Returns the choice that is pointed at or searched for."""
        ui, pointed = self.ui, self.current
        if not columns:
            ui.text("Nothing has that name.", rect.left + 6, rect.top + 20, 17, DIM, "MediumItalic")
        if pointed is not None:
            self.reveal(next(i for i, column in enumerate(columns) if pointed in column))
        first = self.draw_bar(rect, len(columns), across)
        w = (rect.w - 14 * (len(columns) > across)) / across
        for x, column in enumerate(columns[first : first + across]):
            for y, row in enumerate(column):
                cell = FRect(rect.left + x * w, rect.top + y * _ROW, w - 6, _ROW)
                if isinstance(row, str):
                    ui.text(row, cell.left + 4, cell.top + 20, 15, GOLD, "Title", room=cell.w - 44)
                    if column[y + 1 :] and self._choices[cast(int, column[y + 1])].spell:
                        ui.text("time", cell.right - 4, cell.top + 20, 14, DIM, "MediumItalic", 1)
                        ui.hotspot(cell, tip=_TIME_TIP)
                elif row is not None and self._draw_choice(row, cell) and self.current is None:
                    pointed = row
        return pointed

    def _draw_choice(self, index: int, cell: FRect) -> bool:
        ui, button, spell = self.ui, self._buttons[index], self._choices[index].spell
        hovered = ui.hotspot(cell, replace(button, tip=""))  # the description is below
        time = _time_text(spell.time) if spell else ""
        time_width = ui.width(time, 15) + 12 if spell else 4
        if spell:
            time_box = FRect(cell.right - time_width, cell.top, time_width, cell.h)
            hovered |= ui.hotspot(time_box, replace(button, tip=_TIME_TIP))
        lit = hovered or index == self.current
        ui.fill(cell.inflate(0, -2), "#265fa6" if button.on else "#4a3820" if lit else "#30261f", 5)
        if lit or button.on:
            ui.fill(cell.inflate(0, -2), GOLD, 5, 1.5)
        cap, baseline = ui.key_cap(button), cell.top + 19
        left = max(cell.left + 22, ui.text(cap, cell.left + 7, baseline, 14, GOLD, "Bold") + 6)
        colour = "#85776a" if button.refusal else CREAM
        room = cell.right - left - time_width
        ui.text(capital(button.label), left, baseline, 16, colour, "Bold", room=room)
        if spell:
            ui.text(time, cell.right - 6, baseline, 15, DIM, align=1)
        return hovered

    def _draw_description(self, index: int | None, rect: FRect) -> None:
        ui = self.ui
        if index is None:
            ui.text(_HINT, rect.left, rect.top + 18, _TEXT, DIM, "MediumItalic", room=rect.w)
            return
        button, spell = self._buttons[index], self._choices[index].spell
        facts = facts_text(spell_facts(spell)) if spell else ""
        head = ui.wrap(
            f"{capital(spell.name if spell else button.label)}. {facts}".strip(), rect.w, _TEXT, "Bold"
        )
        body = ui.wrap(button.refusal or (spell.about if spell else button.tip), rect.w, _TEXT)
        for paragraph in filter(None, describe_spell(spell) if spell else ()):  # as many as fit whole
            longer = ui.wrap(" ".join((*body, paragraph)), rect.w, _TEXT)
            if len(head) + len(longer) > _DESCRIPTION_LINES:
                break
            body = longer
        for i, line in enumerate((*head, *body)[:_DESCRIPTION_LINES]):
            y = rect.top + 16 + i * _LINE
            ui.text(
                line,
                rect.left,
                y,
                _TEXT,
                GOLD if i < len(head) else CREAM,
                "Bold" if i < len(head) else "Medium",
            )
