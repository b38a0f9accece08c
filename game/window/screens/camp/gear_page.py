"""The selected member's gear, the stash and the shop, side by side."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.campaign import belongings, outfitting, shop
from game.campaign.state import Belonging
from game.content.phrases import capital, counted
from game.window.art.brush import INK
from game.window.gui.responsive_layout import fit_w, split_columns
from game.window.gui.widgets import Button
from game.window.screens.camp.gear_drag import GearDrag
from game.window.screens.camp.gear_moves import GearPlace, GearStore, weapon_in_hand
from game.window.screens.camp.gear_text import thing_icon, thing_tip
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.number_boxes import draw_numbers
from game.window.screens.camp.parchment_drawing import (
    GREEN,
    GREYED,
    draw_icon,
    draw_note,
    row_height,
    text_size,
    under_heading,
)
from game.window.screens.sheet.columns import FADED, LIT, RED, InkList

_MAGIC = "#4a2f8c"
_SLOT_NOTES = {"armour": "worn", "shield": "on the arm", "held": "held"}


class _GearRow(NamedTuple):
    thing: Belonging
    label: str
    note: str
    tip: str
    icon: str
    colour: str


class _GearList(InkList):
    """Only Ctrl+F begins a search, since the letters are the camp's keys."""

    def starts_with(self, letter: str) -> bool:
        return False

    def draw_hint(self) -> None:
        """The page's own hint tells of it."""


class GearPage:
    def __init__(self, model: CampModel) -> None:
        self._model, self.ui = model, model.ui
        self._lists = [
            _GearList(model.ui, take=partial(self._open, column), main=column == 2) for column in range(3)
        ]
        self._columns: dict[GearPlace, FRect] = {}
        self.drag: GearDrag | None = None

    def _places(self) -> Sequence[GearPlace]:
        return self._model.member.id, GearStore.STASH, GearStore.SHOP

    def _rows(self, place: GearPlace) -> list[_GearRow]:
        return self._model.derived(("gear", place), lambda: list(self._make_rows(place)))

    def _make_rows(self, place: GearPlace) -> Iterable[_GearRow]:
        run = self._model.run
        if place is GearStore.SHOP:
            for ware in shop.wares(run):
                note = f"{ware.left} left · " * bool(ware.left) + (
                    f"{ware.price:,} gold" if ware.price else "free"
                )
                row = self._row(belongings.new_belonging(run, ware.name), 1, note)
                yield row._replace(colour=GREYED) if ware.price > max(0, run.state.gold) else row
            return
        held = belongings.held_by(run, None if place is GearStore.STASH else place)
        for thing, number in Counter(held).items():
            notes = [] if thing.shots is None else [counted(thing.shots, "shot")]
            if place is GearStore.STASH:
                price = shop.selling_price(run, thing)
                notes.append(f"sells for {price:,}" if price else "worth nothing")
            else:
                notes.append("in hand" if thing == weapon_in_hand(held) else _SLOT_NOTES.get(thing.slot, ""))
            yield self._row(thing, number, " · ".join(filter(None, notes)))

    def _row(self, thing: Belonging, number: int, note: str) -> _GearRow:
        held = belongings.possession_of(self._model.run, thing)
        label, colour = (
            capital(thing.name) + f" ×{number}" * (number > 1),
            _MAGIC if shop.is_magic(held) else INK,
        )
        return _GearRow(thing, label, note, thing_tip(held), thing_icon(held), colour)

    def _pick_up(self, thing: Belonging, place: GearPlace) -> None:
        self.drag = GearDrag(self._model, thing, place)

    def _open(self, column: int, index: int) -> None:
        place = self._places()[column]
        GearDrag(self._model, self._rows(place)[index].thing, place).drop(None)

    def target(self, members: Mapping[int, FRect]) -> GearPlace | None:
        """What the mouse is over."""
        places = (*members.items(), *self._columns.items())
        return next((place for place, rect in reversed(places) if rect.collidepoint(self.ui.mouse)), None)

    def draw(self, rect: FRect) -> None:
        model, ui = self._model, self.ui
        columns = split_columns(rect, 3, fit_w(ui, 36, 24))
        self._columns = dict(zip(self._places(), columns, strict=True))
        if self.drag and self.drag.has_moved:
            for place, column in self._columns.items():
                if (move := self.drag.moves.get(place)) and column.collidepoint(ui.mouse):
                    ui.fill(column.inflate(16, 12), RED if move.refusal else GREEN, 8, 2.5)
        own, stash, wares = columns
        restock, share = model.derived(("gear buttons", model.member.id), self._buttons)
        body = self._draw_heading(own, model.member.name, restock)
        draw_numbers(ui, body.move_to(h=48), model.summary(model.member).facts)
        self._draw_list(0, FRect(body.left, body.top + 52, body.w, body.h - 52), "Nothing at all.")
        self._draw_list(
            1, self._draw_heading(stash, "The stash", share), "Empty. Loot and spare gear go here."
        )
        body = under_heading(ui, wares, "The shop")
        ui.text("Drop a thing here to sell it", wares.right, wares.top + 22, 16, FADED, "MediumItalic", 1)
        self._draw_list(2, body, "")

    def _draw_heading(self, column: FRect, title: str, button: Button | None) -> FRect:
        w = self.ui.width(button.label, 16, "Bold") + 28 if button else 0
        if button:
            self.ui.button(FRect(column.right - w, column.top - 2, w, 28), button)
        return under_heading(self.ui, column, title, w)

    def _buttons(self) -> tuple[Button | None, Button | None]:
        model, restock = self._model, None
        if (price := shop.restocking_price(model.run, model.member.id)) is not None:
            action = partial(shop.restock, member_id=model.member.id)
            restock = model.button(
                f"Restock, {price:,} gold", action, "Replace the missiles that it has used."
            )
        share = Button("Share out", self._share_out, tip="Give each thing to whoever gains most by it.")
        return restock, share if model.run.state.stash else None

    def _share_out(self) -> None:
        def tell(told: list[str]) -> None:
            self.ui.notify(" ".join(told) or "Nobody would gain by anything in the stash.")

        self._model.do(lambda run: list(outfitting.share_out(run)), "rummage", tell)

    def _draw_list(self, column: int, rect: FRect, empty: str) -> None:
        ui, place, size, drag = self.ui, self._places()[column], text_size(self.ui), self.drag
        if not (rows := self._rows(place)):
            ui.hotspot(rect, tip="Drag a thing here.")  # also a stop for the keyboard cursor
            draw_note(ui, rect, empty)
        for index, cell in self._lists[column].cells(
            rect, len(rows), lambda i: rows[i].label, row_height(ui)
        ):
            row = rows[index]
            button = Button(row.label, partial(self._pick_up, row.thing, place), tip=row.tip * (not drag))
            hovered = ui.hotspot(cell, button)
            if (drag.thing, drag.source) == (row.thing, place) if drag else hovered:
                ui.fill(cell, LIT, 5)
            draw_icon(ui, row.icon, cell.left + 12, cell.centery, FADED if row.colour == INK else row.colour)
            y, taken = cell.centery + size * 0.32, ui.width(row.note, size - 2)
            ui.text(row.label, cell.left + 28, y, size, row.colour, room=cell.w - 42 - taken)
            ui.text(row.note, cell.right - 6, y, size - 2, FADED, align=1)
