"""The cards of the jobs on offer."""

from collections import defaultdict
from functools import partial

import pygame
from pygame import FRect

from game.campaign import belongings
from game.campaign.job_danger import BATTLES, DANGER_GRADES, DangerEstimate, DangerEstimates
from game.campaign.state import JobOffer
from game.content.phrases import capital, counted
from game.window.art.brush import GOLD, INK, ngon, path, poly
from game.window.gui import icons
from game.window.gui.difficulty_badges import draw_seal
from game.window.gui.responsive_layout import fit_h, fit_text, fit_w, list_summaries, split_columns
from game.window.gui.two_column_layout import draw_parchment
from game.window.gui.widgets import Button
from game.window.screens.camp.gear_text import tallied, thing_tip
from game.window.screens.camp.model import CampModel
from game.window.screens.camp.parchment_drawing import (
    GREEN,
    InkParagraph,
    InkScroller,
    ScrollingText,
    draw_icon,
    draw_meter,
    draw_title,
    text_size,
)
from game.window.screens.sheet.columns import FADED, RED, RULED

_GRADES = [word for word, _, _ in DANGER_GRADES]
_GRADE_COLOURS = (GREEN, "#7d5a08", "#a8460f", RED)
_FEW_DEATHS = 0.25  # in a battle, in the mean
_WIDEST_CARD, _TALLEST_CARD = 640, 500


def _in_ten(count: int, battles: int) -> int:
    """Only every battle is 10, and only none is 0."""
    return max(int(count > 0), min(9 + (count == battles), round(10 * count / battles)))


def danger_title(estimate: DangerEstimate) -> str:
    """A job that is often lost, but seldom kills, is not called deadly."""
    if 2 * estimate.wins < estimate.battles and estimate.deaths <= _FEW_DEATHS * estimate.battles:
        return "Likely to fail"
    return f"{capital(estimate.grade or '')} danger"


def danger_sentence(estimate: DangerEstimate) -> str:
    wins, fatal = (_in_ten(each, estimate.battles) for each in (estimate.wins, estimate.fatal))
    if not (wins or fatal):
        return "Lost every trial; no partner or henchman died."
    winning = {0: "Lost every trial battle", 10: "Won every trial battle"}.get(
        wins, f"Wins about {wins} in 10"
    )
    dying = {0: "nobody died", 10: "somebody always died"}.get(fatal, f"somebody dies in {fatal} in 10")
    return f"{winning}; {dying}."


def time_left(job: JobOffer, day: int) -> str:
    if job.last_day is None:
        return "It can wait"
    return f"{counted(job.last_day - day, 'day')} left" if job.last_day > day else "Today or never"


class JobsPage:
    def __init__(self, model: CampModel, danger: DangerEstimates) -> None:
        self._model, self.ui, self._danger = model, model.ui, danger
        self._texts = defaultdict[str, ScrollingText](lambda: ScrollingText(InkScroller(model.ui)))

    def draw(self, rect: FRect) -> None:
        jobs = self._model.run.state.jobs
        row = FRect(0, 0, min(rect.w, _WIDEST_CARD * len(jobs)), min(rect.h, _TALLEST_CARD))
        row.center = rect.center
        for i, (job, card) in enumerate(zip(jobs, split_columns(row, len(jobs), -6), strict=True)):
            self._draw_card(card, job, i)

    def _draw_card(self, card: FRect, job: JobOffer, index: int) -> None:
        model, ui, size = self._model, self.ui, text_size(self.ui)
        chosen, inner = job is model.job, card.inflate(-fit_w(ui, 76, 60), -fit_h(ui, 64, 50))
        draw_parchment(model.context, card)
        choose = Button(job.title, partial(setattr, model, "job_id", job.id), pygame.K_1 + index, on=chosen)
        ui.hotspot(card.inflate(-20, -20), choose)
        ui.hotspot(head := inner.move_to(h=size + 14), choose)  # the keyboard cursor stops here
        if chosen:
            ui.fill(card.inflate(-14, -14).move(-1, -2), GOLD, 10, 3.5)
            draw_seal(ui, head.right - 13, head.centery - 3)
        else:
            ui.text(str(index + 1), head.right - 13, head.centery + 3, 16, FADED, "Bold", 0.5)
            ui.fill(FRect(0, 0, 24, 24).move_to(center=(head.right - 13, head.centery - 3)), RULED, 12, 1.5)
        draw_title(ui, job.title, head.left, head.bottom - 9, size + 5, RED if chosen else INK, head.w - 32)
        pitch = size + 6
        if ready := self._danger.of(job.id, made_ready=True):
            inner.h -= pitch
            self._draw_when_ready(FRect(inner.left, inner.bottom, inner.w, pitch), ready, choose)
        terms = FRect(inner.left, inner.bottom - (4 + bool(job.items)) * pitch - 8, inner.w, pitch)
        text = FRect(inner.left, head.bottom, inner.w + 8, terms.top - head.bottom - 2)
        self._texts[job.id].draw(
            text, [InkParagraph(each) for each in job.text], self._prose_size(text, pitch * (not job.items))
        )
        ui.hotspot(text.move_to(w=text.w - 16), choose)  # over the scroller, which would take the click
        ui.hline(terms.left, terms.top, terms.w, RULED)
        self._draw_terms(terms.move(0, 3), job, choose)
        ui.hline(terms.left, inner.bottom - 2 * pitch - 2, terms.w, RULED)
        self._draw_danger(FRect(inner.left, inner.bottom - 2 * pitch, inner.w, 2 * pitch), job, choose)

    def _prose_size(self, room: FRect, spare: float) -> int:
        """The same on every card: larger, if the longest text still fits."""
        ui, least = self.ui, text_size(self.ui)
        longest = max(("\n".join(each.text) for each in self._model.run.state.jobs), key=len)
        sizes, height = range(least + 3, least, -1), room.h - spare
        return next((x for x in sizes if len(ui.wrap(longest, room.w - 16, x)) * (x + 4) <= height), least)

    def _draw_term(
        self, cell: FRect, icon: str, text: str, tip: str, choose: Button, colour: str = INK
    ) -> None:
        ui = self.ui
        ui.hotspot(cell, choose, tip)
        draw_icon(ui, icon, cell.left + 9, cell.centery, FADED)
        ui.text(text, cell.left + 25, cell.centery + 6, text_size(ui), colour, "Bold", room=cell.w - 27)

    def _draw_terms(self, row: FRect, job: JobOffer, choose: Button) -> None:
        run = self._model.run
        day, (left, right) = run.state.day, split_columns(row, 2, 4)
        pay = f"{job.gold:,} gold" if job.gold else "No fee"
        self._draw_term(left, "coin", pay, "Paid if the job is won, besides any loot.", choose)
        if job.points:
            self._draw_term(
                right, "level up", counted(job.points, "point"), "For the company's score.", choose
            )
        elif job.xp:
            tip = "For each partner who goes and lives, besides a share for foes and gold."
            self._draw_term(right, "level up", f"{job.xp:,} experience", tip, choose)
        if job.items:
            row = row.move(0, row.h)
            tips = (f"{capital(x)}: {thing_tip(belongings.possession_of(run, x))}" for x in job.items)
            tip = self._model.derived(("reward", job.id), lambda: "\n".join(dict.fromkeys(tips)))
            wordings = list_summaries(capital(", ".join(tallied(job.items))))
            self._draw_term(row, "loot", fit_text(self.ui, wordings, row.w - 27, 16, "Bold"), tip, choose)
        left, right = split_columns(row.move(0, row.h), 2, 4)
        tip = (
            "It never expires." if job.last_day is None else f"Day {job.last_day} is the last day to set out."
        )
        self._draw_term(left, "hold", time_left(job, day), tip, choose, RED if job.last_day == day else INK)
        self._draw_term(right, "rally", f"{job.party} may go", "You choose who goes when you march.", choose)

    def _draw_when_ready(self, rect: FRect, estimate: DangerEstimate, choose: Button) -> None:
        ui, size, y = self.ui, text_size(self.ui), rect.bottom - 5
        tip = "The danger after Make ready, with the rest and the training that this job has time for."
        ui.hotspot(rect, choose, f"{tip} {danger_sentence(estimate)}" if estimate.grade else tip)
        x = ui.text("Once made ready: ", rect.left, y, size, INK, "MediumItalic")
        colour = _GRADE_COLOURS[_GRADES.index(estimate.grade)] if estimate.grade else FADED
        words = danger_title(estimate).lower() if estimate.grade else "weighing…"
        ui.text(words, x, y, size, colour, "Bold", room=rect.right - x)

    def _draw_danger(self, rect: FRect, job: JobOffer, choose: Button) -> None:
        ui, size, estimate = self.ui, text_size(self.ui), self._danger.of(job.id)
        top, bottom = rect.top + size + 2, rect.bottom - 5
        if not estimate or estimate.fault:
            ui.hotspot(rect, choose, estimate.fault if estimate else "")
            why = "The danger could not be worked out." if estimate else "Nobody would go today."
            ui.text(why, rect.left, top, size, RED, "MediumItalic", room=rect.w)
            return
        tip = (
            f"From {counted(estimate.battles, 'trial battle')}, in which a veteran AI leads those who "
            "would go today, with their wounds, spells and gear as they are. Making ready may lower it. "
            "A hireling's death is not counted."
        )
        ui.hotspot(rect, choose, tip)
        if not estimate.finished:
            draw_meter(ui, FRect(rect.right - 70, top - 8, 70, 5), estimate.battles / BATTLES, FADED)
        if not estimate.grade:
            ui.text("Weighing the danger…", rect.left, top, size, FADED, "MediumItalic")
            return
        level = _GRADES.index(estimate.grade)
        colour, shape = _GRADE_COLOURS[level], poly(ngon(8, 8, 6.4, 4))
        x = ui.text(danger_title(estimate), rect.left, top, size + 2, colour, "ExtraBold")
        for i in range(len(_GRADES)):
            pip = path(shape, colour if i <= level else "none", colour, 1.2)
            ui.blit(icons.from_svg(pip, 16, 16, ui.scale), x + 16 + 15 * i, top - 6)
        ui.text(danger_sentence(estimate), rect.left, bottom, size, INK, "MediumItalic", room=rect.w)
