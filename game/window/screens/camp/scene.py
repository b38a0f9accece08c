"""The camp: the company round its fire, one of five pages, and the way to the next battle."""

import os
from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.campaign import resting
from game.campaign.job_danger import DangerEstimates
from game.campaign.run import CampaignRun
from game.campaign.save_file import CampaignSave
from game.campaign.wages import daily_wages
from game.window.art.brush import CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.responsive_layout import draw_button_row, fit_h, fit_w
from game.window.gui.rows import split
from game.window.gui.scenes import Scene
from game.window.gui.two_column_layout import draw_parchment
from game.window.gui.widgets import Button
from game.window.keys.commands import ARROWS
from game.window.keys.mac import shortcut_name
from game.window.screens.camp.company_page import CompanyPage
from game.window.screens.camp.fireside import Fireside
from game.window.screens.camp.fixed_looks import fix_looks, has_unfixed_looks
from game.window.screens.camp.gear_page import GearPage
from game.window.screens.camp.hire_page import HirePage
from game.window.screens.camp.jobs_page import JobsPage
from game.window.screens.camp.journal import JournalScene
from game.window.screens.camp.menu import show_camp_menu
from game.window.screens.camp.model import CampModel, CampPage
from game.window.screens.camp.parchment_drawing import PALE_RED, draw_icon, draw_title
from game.window.screens.camp.party_dialog import PartyDialog
from game.window.screens.camp.ready_dialog import offer_to_make_ready
from game.window.screens.camp.rest_dialog import RestDialog
from game.window.screens.camp.roll_of_honour import RollOfHonourScene
from game.window.screens.camp.temple_page import TemplePage

_MAX_WIDTH, _MAX_WORKERS = 1800, 4
_TABS = {
    CampPage.JOBS: (pygame.K_j, "Choose the next job."),
    CampPage.COMPANY: (pygame.K_c, "Each member's story, training and spells."),
    CampPage.GEAR: (pygame.K_g, "Share out loot, buy and sell."),
    CampPage.HIRE: (pygame.K_h, "Take on henchmen and hirelings."),
    CampPage.TEMPLE: (pygame.K_t, "Pay to heal, to cure and to raise the dead."),
}
_HINTS = {
    CampPage.COMPANY: "Click a figure at the fire to see another member.",
    CampPage.GEAR: "Drag a thing to a figure, the stash or the shop, or click it. "
    f"{shortcut_name('F')} searches.",
}
_UNREADY_HINT = "The danger is to the company as it is now. Making ready may lower it."
_READY_TIP = (
    "Do the sensible thing for everyone: raise, share out, train, hire, learn, rest and buy, in time for the "
    "chosen job. You see the plan first."
)
_MEMBER_STEPS = {pygame.K_LEFTBRACKET: -1, pygame.K_RIGHTBRACKET: 1}


class CampScene(Scene):
    def __init__(
        self, context: Context, save: CampaignSave, march: Callable[[str], None], resume: Callable[[], None]
    ) -> None:
        """`march` is given a job's id. `resume` is called when a change brings news or ends the campaign."""
        self.context, self.ui, self.save = context, context.ui, save
        self._march, self._resume = march, resume
        self.model = model = CampModel(context, save)
        self.danger = DangerEstimates(min(_MAX_WORKERS, (os.cpu_count() or 1) - 1))
        self._weighed: CampaignRun | None = None  # the run whose danger is being counted
        self._made_ready: tuple[int, int] | None = None  # the chapter, and how many battles were taken back
        self._chapter = save.run.state.chapter
        self.fireside = Fireside(model, self._select, lambda: RollOfHonourScene(context, model.run).show())
        self.gear, self._jobs = GearPage(model), JobsPage(model, self.danger)
        self._pages: dict[CampPage, Callable[[FRect], None]] = {
            CampPage.COMPANY: CompanyPage(model).draw,
            CampPage.GEAR: self.gear.draw,
            CampPage.HIRE: HirePage(model).draw,
            CampPage.TEMPLE: TemplePage(model).draw,
        }

    @property
    def _is_open(self) -> bool:
        state = self.save.run.state
        return bool(state.jobs and state.members and not state.mission)

    def on_show(self) -> None:
        self.gear.drag, model = None, self.model
        if self._is_open and model.derived("looks", lambda: has_unfixed_looks(model.run)):
            model.do(fix_looks)

    def on_remove(self) -> None:
        self.danger.close()

    def _pause_danger(self) -> None:
        """Until the camp is next on top."""
        self._weighed = None
        self.danger.pause()

    def _set_out(self, job_id: str) -> None:
        self._pause_danger()
        self._march(job_id)

    def _select(self, member_id: int) -> None:
        self.model.member_id = member_id
        if self.model.page is not CampPage.GEAR:
            self.model.page = CampPage.COMPANY

    def capture_key(self, key: int) -> bool:
        """While a thing is dragged, only the keyboard cursor works, and Esc lets go."""
        if not self.gear.drag or key in (*ARROWS, pygame.K_TAB, pygame.K_RETURN):
            return False
        if key == pygame.K_ESCAPE:
            self.gear.drag = None
        return True

    def handle(self, event: pygame.Event) -> None:
        model, drag = self.model, self.gear.drag
        if event.type == pygame.WINDOWFOCUSLOST:  # also sent when the help or the settings open
            self.gear.drag = None
            self._pause_danger()
        elif event.type == pygame.MOUSEBUTTONUP and drag:
            self.gear.drag = None
            if event.button == pygame.BUTTON_LEFT:
                drag.drop(self.gear.target(self.fireside.places))
        elif event.type == pygame.KEYDOWN and event.key in _MEMBER_STEPS and self._is_open:
            members = model.run.state.members
            self._select(members[(members.index(model.member) + _MEMBER_STEPS[event.key]) % len(members)].id)

    def frame(self, seconds: float) -> None:
        ui, model, area = self.ui, self.model, self.ui.area
        self._follow_run()
        bar = FRect(0, area.bottom - fit_h(ui, 62, 54), min(_MAX_WIDTH, area.w) - 40, fit_h(ui, 48, 44))
        bar.centerx = area.centerx
        depth = min(area.h * 0.455, area.w * 0.258)
        page = FRect(bar.left - 12, depth - 6, bar.w + 24, bar.top - depth - 12)
        drag = self.gear.drag if self.gear.drag and self.gear.drag.has_moved else None
        self.fireside.draw(depth, seconds, drag.remarks() if drag else {})
        self._draw_top(bar.move_to(top=10, h=36))
        ui.arrows_are_free = True
        if self._is_open:
            if model.page is CampPage.JOBS:
                self._jobs.draw(page)
            else:
                draw_parchment(self.context, page)
                self._pages[model.page](page.inflate(-fit_w(ui, 84, 64), -fit_h(ui, 64, 50)).move(0, -2))
            self._draw_bottom(bar)
        if drag:
            drag.draw(self.gear.target(self.fireside.places))
        self._pass_on_news()

    def _follow_run(self) -> None:
        run, top = self.save.run, self.context.scenes.top
        if self._chapter != run.state.chapter:
            self._chapter, self.model.page = run.state.chapter, CampPage.JOBS
        if self._is_open and self._weighed is not run and (top is self or isinstance(top, PartyDialog)):
            self._weighed = run
            self.danger.update(run)

    def _pass_on_news(self) -> None:
        """It waits for any dialog, which may be the report of that change."""
        model, state = self.model, self.save.run.state
        if model.has_changed and self.context.scenes.top is self:
            model.has_changed = False
            if state.read < len(state.journal) or state.ending:
                self._pause_danger()
                self._resume()

    def _draw_top(self, row: FRect) -> None:
        ui, run, edge = self.ui, self.save.run, "#0e0c18"
        state, wages = run.state, self.model.derived("wages", lambda: daily_wages(run))
        draw_title(ui, state.name, row.left + 2, row.bottom - 7, 28, GOLD, row.w * 0.42, edge=edge)
        journal = Button(
            "Journal", lambda: JournalScene(self.context, state.journal).show(), pygame.K_l, "book"
        )
        menu = Button("Menu", partial(show_camp_menu, self.model), pygame.K_ESCAPE)
        draw_button_row(ui, FRect(row.right - 246, row.top, 246, row.h), (journal, menu), 6, 16)
        purse = f"{state.gold:,} gold" if state.gold >= 0 else f"{-state.gold:,} owed"
        facts = [
            ("coin", purse, f"The purse. Wages and keep take {wages:,} gold a day."),
            ("hold", f"Day {state.day}", "Days pass when the company rests."),
            *[("level up", f"{state.score:,}", "The company's score.")] * run.campaign.form.endless,
        ]
        x = row.right - 266
        for icon, text, tip in facts:
            cell = row.move_to(w=ui.width(text, 21, "Bold") + 28).move_to(right=x)
            colour = PALE_RED if text is purse and state.gold < wages else CREAM
            ui.hotspot(cell, tip=tip)
            draw_icon(ui, icon, cell.left + 10, cell.centery, GOLD, 20)
            ui.text(text, cell.left + 25, cell.centery + 7, 21, colour, "Bold", edge=edge)
            x = cell.left - 16

    def _has_work_to_do(self) -> bool:
        """A quick guess at whether it is worth making ready."""
        model, state = self.model, self.save.run.state

        def guess() -> bool:
            marks = (mark for each in state.members for mark in model.summary(each).marks)
            unfit = not all(map(resting.is_fit, state.members))
            return bool(state.stash) or unfit or any(marks)

        return self._made_ready != (state.chapter, state.retries) and model.derived("work", guess)

    def _draw_bottom(self, row: FRect) -> None:
        ui, model, state, size = self.ui, self.model, self.save.run.state, round(fit_w(self.ui, 19, 17))
        tabs = [
            Button(page, partial(setattr, model, "page", page), key, tip=tip, on=page is model.page)
            for page, (key, tip) in _TABS.items()
        ]
        draw_button_row(ui, row.move_to(w=fit_w(ui, 720, 600)), tabs, 5, size)
        done, work = (
            partial(setattr, self, "_made_ready", (state.chapter, state.retries)),
            self._has_work_to_do(),
        )
        ready = partial(offer_to_make_ready, model, done)
        rest_tip = "Days heal wounds and bring back spells, but cost wages, and jobs expire."
        buttons = (
            Button("Rest", lambda: RestDialog(model).show(), pygame.K_r, "rest", rest_tip, id="rest"),
            Button("Make ready", ready, pygame.K_SPACE, "tick", _READY_TIP, main=work, id="sensible"),
            Button(
                "March",
                self._choose_party,
                pygame.K_m,
                "rally",
                "Choose who goes.",
                main=not work,
                id="march",
            ),
        )
        actions = row.move_to(w=fit_w(ui, 620, 540)).move_to(right=row.right)
        for cell, button in zip(split(actions, (130, 210, 170), 6), buttons, strict=True):
            ui.button(cell, button, size + 1)
        choose = "choose a job, and " * (len(state.jobs) > 1 and model.page is CampPage.JOBS)
        step = (
            f"Next: {choose}{'make ready for' if work else 'march to'} {'it' if choose else model.job.title}."
        )
        ui.text(step, row.right - 4, row.top - 9, size - 1, GOLD, "MediumItalic", 1, room=actions.w + 60)
        hint = _UNREADY_HINT * work if model.page is CampPage.JOBS else _HINTS.get(model.page, "")
        ui.text(hint, row.left + 4, row.top - 9, size - 1, DIM, "MediumItalic")

    def _choose_party(self) -> None:
        PartyDialog(self.model, self.danger, self._set_out).show()
