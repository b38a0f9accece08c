"""Those who offer to join the company."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.campaign import hiring
from game.campaign.state import Applicant, CompanyMember, Rank
from game.campaign.wages import daily_wage
from game.content.campaign.form import MAX_COMPANY
from game.content.phrases import capital, counted
from game.window.art.brush import INK
from game.window.gui.responsive_layout import split_columns
from game.window.gui.widgets import Button
from game.window.screens.camp import parchment_drawing
from game.window.screens.camp.member_dialogs import MemberSheetScene
from game.window.screens.camp.member_summary import race_and_trade, sheet_facts
from game.window.screens.camp.model import CampModel
from game.window.screens.sheet.columns import FADED, LIT, SHADED
from game.window.screens.sheet.facts import SheetFacts

_COLUMNS = 3
_RANK_TIPS = {
    Rank.HENCHMAN: "A henchman gains levels, takes a share of the gold, and may become a partner.",
    Rank.HIRELING: "A hireling is a plain soldier, who fights for a wage and gains no levels.",
}


class _ApplicantCard(NamedTuple):
    facts: SheetFacts
    trade: str
    numbers: str
    tip: str
    hire: Button


class HirePage:
    def __init__(self, model: CampModel) -> None:
        self._model, self.ui, self._scroller = model, model.ui, parchment_drawing.InkScroller(model.ui)

    def _card(self, applicant: Applicant) -> _ApplicantCard:
        model, character = self._model, applicant.character
        facts, wage = sheet_facts(model.run, character), daily_wage(model.run, applicant)
        action = partial(hiring.hire, applicant=applicant)
        hire = model.button(
            f"Hire, {applicant.fee:,} gold", action, f"Hire {facts.name}.", then=self._welcome
        )
        trade = f"{race_and_trade(character, applicant.title)} · {wage:,} gold a day"
        numbers = f"{counted(facts.full, 'hit point')} · armour class {facts.ac} · {facts.in_hand}"
        tip = f"{_RANK_TIPS[applicant.rank]} Click to read its sheet."
        return _ApplicantCard(facts, trade, numbers, tip, replace(hire, id="hire"))

    def _welcome(self, member: CompanyMember) -> None:
        self.ui.notify(f"{member.name} joins the company.")

    def draw(self, rect: FRect) -> None:
        model, ui, run = self._model, self.ui, self._model.run
        cards = model.derived("applicants", lambda: [self._card(each) for each in run.state.applicants])
        body = parchment_drawing.under_heading(ui, rect, "Looking for work")
        limits = f"the company has {len(run.state.members)} of {MAX_COMPANY} members, and "
        limits += f"{len(run.ranked(Rank.HENCHMAN))} of the {hiring.most_henchmen(run)} henchmen allowed"
        ui.text(capital(limits), rect.right, rect.top + 22, 16, FADED, "MediumItalic", 1)
        if not cards:
            parchment_drawing.draw_note(
                ui, body, "Nobody is left. Others will come when new jobs are offered."
            )
        for line, row in self._scroller.rows(body, -(-len(cards) // _COLUMNS), min(108, body.h // 3)):
            cells = split_columns(row.inflate(0, -6), _COLUMNS, 10)
            for cell, card in zip(cells, cards[line * _COLUMNS :], strict=False):
                self._draw_card(cell, card)

    def _draw_card(self, cell: FRect, card: _ApplicantCard) -> None:
        ui, context, size = self.ui, self._model.context, parchment_drawing.text_size(self.ui)
        read = Button(card.facts.name, lambda: MemberSheetScene(context, card.facts).show(), tip=card.tip)
        button = FRect(cell.right - 132, cell.top + 6, 126, 30)
        ui.fill(cell, LIT if ui.hotspot(cell, read) else SHADED, 7)
        x = parchment_drawing.draw_portrait(context, card.facts.outfit, cell, min(36, cell.h / 2 - 8)) - 4
        ui.text(
            card.facts.name, x, cell.centery - size + 3, size + 2, INK, "ExtraBold", room=button.left - x - 4
        )
        ui.text(card.trade, x, cell.centery + 7, size - 1, INK, room=button.left - x + 60 * (cell.h > 90))
        ui.text(
            card.numbers, x, cell.centery + size + 9, size - 2, FADED, "MediumItalic", room=cell.right - x - 6
        )
        ui.button(button, card.hire, 15)
