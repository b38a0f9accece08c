"""Choosing who goes on the job, and setting out."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.campaign import roster, spellbooks
from game.campaign.job_danger import DangerEstimates
from game.campaign.state import CompanyMember
from game.content.phrases import capital, some_listed
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.dialogs import Dialog
from game.window.gui.difficulty_badges import draw_seal
from game.window.gui.responsive_layout import draw_dialog_buttons, split_columns
from game.window.gui.widgets import Button
from game.window.screens.camp import parchment_drawing
from game.window.screens.camp.jobs_page import danger_sentence, danger_title
from game.window.screens.camp.member_summary import BADLY_HURT, health_of
from game.window.screens.camp.model import CampModel

_WIDTH, _ROW = 1120, 76


def party_warnings(model: CampModel) -> list[str]:
    party, job, warnings = model.party, model.job, []
    if (room := job.party - len(party)) > 0:
        idle = [each.name for each in model.run.state.members if each not in party and not each.absence]
        short = f"The party is short: there is room for {room} more."
        if idle:
            warnings.append(f"{short} Left in camp: {some_listed(idle)}.")
        elif room > 1 or len(party) < len(model.run.state.members):
            warnings.append(short)
    if hurt := [each.name for each in party if health_of(each.character) <= BADLY_HURT]:
        warnings.append(f"Badly hurt: {some_listed(hurt, 4)}.")
    if spent := [each.name for each in party if spellbooks.spells_spent(each)]:
        warnings.append(f"Short of spells until after a night's rest: {some_listed(spent)}.")
    return warnings


class PartyDialog(Dialog):
    def __init__(self, model: CampModel, danger: DangerEstimates, march: Callable[[str], None]) -> None:
        super().__init__(model.context, f"Who goes to {model.job.title}?")
        self._model, self._danger, self._march = model, danger, march

    def frame(self, seconds: float) -> None:
        model, ui, job = self._model, self.ui, self._model.job
        members, party = model.run.state.members, model.party
        warnings = model.derived(("warnings", job.id), partial(party_warnings, model))
        columns = 4 if len(members) > 9 else 3
        lines = -(-len(members) // columns)
        rect = self.begin_panel(_WIDTH, 316 + _ROW * lines, self.title)
        ui.arrows_are_free = True
        count = f"{len(party)} of {job.party} places are filled. Click a name to change who goes."
        ui.text(count, rect.centerx, rect.top + 84, 18, DIM, "MediumItalic", 0.5)
        for i, member in enumerate(members):
            row = FRect(rect.left + 30, rect.top + 102 + _ROW * (i // columns), rect.w - 60, _ROW - 8)
            self._draw_member(split_columns(row, columns, 8)[i % columns], member, member in party)
        y = rect.top + 128 + _ROW * lines
        if (estimate := self._danger.of(job.id)) and not estimate.fault:
            text = "Weighing the danger…"
            if estimate.grade:
                text = f"{danger_title(estimate)}. {danger_sentence(estimate)}"
                text += " Still counting…" * (not estimate.finished)
            ui.text(text, rect.centerx, y, 20, GOLD, "Bold", 0.5)
        for i, warning in enumerate(warnings):
            ui.text(
                warning,
                rect.centerx,
                y + 30 + 24 * i,
                18,
                parchment_drawing.PALE_RED,
                align=0.5,
                room=rect.w - 60,
            )
        fittest = Button("Take the fittest", partial(model.do, roster.choose_strongest), pygame.K_f)
        nobody = None if party else "Nobody is going. Choose who goes, or rest until somebody can."
        go = Button(
            "Set out", partial(self._march, job.id), pygame.K_RETURN, "rally", refusal=nobody, main=True
        )
        draw_dialog_buttons(
            ui, (self.cancel, fittest, self.closing(go)), rect.centerx, rect.bottom - 74, 220, 46
        )

    def _draw_member(self, cell: FRect, member: CompanyMember, goes: bool) -> None:
        model, ui, summary = self._model, self.ui, self._model.summary(member)
        action = partial(roster.set_going, job_id=model.job.id, member_id=member.id, goes=not goes)
        hovered = ui.hotspot(cell, Button(member.name, partial(model.do, action), tip=summary.tip, on=goes))
        ui.fill(cell, "#4a3820" if goes else "#261e19", 6)
        ui.fill(cell, CREAM if hovered else GOLD if goes else "#453826", 6, 1.5)
        x = parchment_drawing.draw_portrait(model.context, summary.outfit, cell.move(2, 0), 27) - 4
        room = cell.right - x - 8
        ui.text(member.name, x, cell.top + 24, 18, CREAM if goes else DIM, "Bold", room=room - 24)
        away = f"{capital(member.absence)} until day {member.back_on}" if member.absence else ""
        ui.text(
            away or summary.trade,
            x,
            cell.top + 44,
            16,
            parchment_drawing.PALE_RED if away else DIM,
            room=room,
        )
        bar = FRect(x, cell.bottom - 15, room - 50, 5)
        parchment_drawing.draw_meter(
            ui, bar, summary.health, parchment_drawing.health_colour(summary.health), "#17100c"
        )
        character = member.character
        points = f"{character.full_hp - character.wounds}/{character.full_hp}"
        ui.text(points, cell.right - 8, cell.bottom - 8, 15, DIM, align=1, room=46)
        if goes:
            draw_seal(ui, cell.right - 17, cell.top + 17, 22)
