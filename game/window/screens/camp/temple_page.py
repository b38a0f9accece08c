"""The temple: healing and cures for the living, and raising for the dead."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.campaign import resting, temple
from game.content.phrases import capital, counted
from game.text.effects import describe_condition
from game.window.art.brush import INK
from game.window.art.miniatures import Outfit
from game.window.gui.dialogs import MessageBox
from game.window.gui.responsive_layout import fit_h, split_columns
from game.window.gui.widgets import Button
from game.window.screens.camp import parchment_drawing
from game.window.screens.camp.member_summary import hit_points_text, outfit_for
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.roll_of_honour import RollOfHonourScene
from game.window.screens.sheet.columns import FADED

_RAISING_TIP = (
    "The temple is paid either way, and tries only once. One who is raised from the dead loses a point of "
    "constitution, and needs time to recover."
)


class _TempleRow(NamedTuple):
    outfit: Outfit
    name: str
    text: str
    button: Button | None


class TemplePage:
    def __init__(self, model: CampModel) -> None:
        self._model, self.ui = model, model.ui
        self._scrollers = parchment_drawing.InkScroller(model.ui), parchment_drawing.InkScroller(model.ui)

    def _living(self) -> Iterator[_TempleRow]:
        model, run = self._model, self._model.run
        days = resting.days_until_fit(run)
        for member in run.state.members:
            row = partial(_TempleRow, model.summary(member).outfit, member.name)
            for name in member.character.conditions:
                action = partial(temple.cure, member_id=member.id, condition=name)
                tip = describe_condition(run.catalogue.conditions[name])
                cure = model.button(f"Cure, {temple.curing_price(run):,} gold", action, tip, "balm")
                yield row(f"{capital(name)} until it is cured.", cure)
            if member.character.wounds:
                label = f"Heal, {temple.healing_price(run, member):,} gold"
                heal = model.button(
                    label, partial(temple.heal, member_id=member.id), "In full, today.", "balm"
                )
                rest = f"Fit after {counted(days[member.id], 'day')} of rest."
                yield row(f"{hit_points_text(member.character)}. {rest}", heal)

    def _dead(self) -> Iterator[_TempleRow]:
        """Those who can be raised come first."""
        model, run = self._model, self._model.run
        for dead in sorted(run.state.dead, key=lambda x: (bool(temple.past_raising(run, x)), -x.day)):
            member, last = dead.member, temple.last_day_to_raise(dead)
            row = partial(_TempleRow, outfit_for(run, member.character), member.name)
            if why := temple.past_raising(run, dead):
                yield row(why, None)
                continue
            label = f"{'Restore' if dead.statue else 'Raise'}, {temple.raising_price(run):,} gold"
            action, tell = partial(temple.raise_dead, member_id=member.id), partial(self._tell, member.name)
            text = f"A chance of {temple.raising_chance(dead)} in 100" + f", until day {last}" * bool(last)
            yield row(f"{text}.", model.button(label, action, _RAISING_TIP, "toll", tell))

    def _tell(self, name: str, lives: bool) -> None:
        title = f"{name} lives" if lives else f"{name} does not wake"
        text = f"{name} is with the company again." if lives else "The temple can do no more."
        MessageBox(self._model.context, title, text).show()

    def draw(self, rect: FRect) -> None:
        model, ui = self._model, self.ui
        left, right = split_columns(rect, 2, 40)
        living, dead = model.derived("temple", lambda: (list(self._living()), list(self._dead())))
        self._draw_rows(
            0, parchment_drawing.under_heading(ui, left, "The hurt and the sick"), living, "Everyone is well."
        )
        honour = Button("Roll of honour", lambda: RollOfHonourScene(model.context, model.run).show())
        ui.button(FRect(right.right - 150, right.top - 2, 150, 28), honour)
        self._draw_rows(1, parchment_drawing.under_heading(ui, right, "The dead"), dead, "Nobody has died.")

    def _draw_rows(self, column: int, rect: FRect, rows: list[_TempleRow], empty: str) -> None:
        ui, size = self.ui, parchment_drawing.text_size(self.ui)
        if not rows:
            parchment_drawing.draw_note(ui, rect, empty)
        for index, cell in self._scrollers[column].rows(rect, len(rows), fit_h(ui, 56, 47)):
            row = rows[index]
            x = parchment_drawing.draw_portrait(self._model.context, row.outfit, cell, cell.h / 2 - 3)
            room = cell.right - x - 160 * bool(row.button)
            ui.text(row.name, x, cell.centery - 3, size + 1, INK if row.button else FADED, "Bold", room=room)
            ui.text(row.text, x, cell.centery + size - 1, size - 1, FADED, "MediumItalic", room=room)
            if row.button:
                ui.button(FRect(cell.right - 154, cell.centery - 17, 150, 34), row.button)
