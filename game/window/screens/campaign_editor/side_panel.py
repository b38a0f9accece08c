"""The panel left of the map: adding to the story, the AI's odds, and the list of problems."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.campaign.autoplay import CampaignTally
from game.campaign.founding import USUAL_DIFFICULTY
from game.content.campaign.campaign import Campaign
from game.content.campaign.form import CAMPAIGN_DIFFICULTIES
from game.content.phrases import capital, counted
from game.editing.campaign.problems import CampaignProblem
from game.window.art.brush import CREAM, DIM, GOLD, WOUND
from game.window.gui.lists import Scroller
from game.window.gui.responsive_layout import draw_button_row
from game.window.gui.widgets import Button
from game.window.screens.campaign_editor.campaign_odds import CAMPAIGNS_IN_A_RUN, AiRun
from game.window.screens.campaign_editor.live_check import LiveCheck
from game.window.screens.campaign_editor.story_actions import StoryActions
from game.workers.pool import default_pool_size

_LINE, _MAX_PROBLEMS = 19, 100
_LEGEND = "× stops the campaign from being played, and ! does not. Click one to go to its place."
_INVITATION = "The AI can play the story, camp and all. Each battle's wins and deaths then show on its card."


class CampaignSidePanel:
    def __init__(
        self, actions: StoryActions, check: LiveCheck, playable: Callable[[], Campaign | None]
    ) -> None:
        self.state, self.ui, self._actions = actions.state, actions.ui, actions
        self._check, self._playable = check, playable
        self.run: AiRun | None = None
        self._difficulty, self._scroller = USUAL_DIFFICULTY, Scroller(self.ui)

    @property
    def tally(self) -> CampaignTally | None:
        return self.run.tally if self.run and self.run.tally.campaigns else None

    def stop_run(self) -> None:
        if self.run:
            self.run.cancel()

    def update(self) -> None:
        if self.run and self.run.version != self._check.version:
            self.stop_run()
            self.run = None

    def _start_run(self) -> None:
        self.stop_run()
        if campaign := self._playable():
            workers = default_pool_size() if self.state.context.image_cache.background else 1
            self.run = AiRun(campaign, self._difficulty, self._check.version, workers)

    def _set_difficulty(self, name: str) -> None:
        self.stop_run()
        self._difficulty, self.run = name, None

    def go_to(self, problem: CampaignProblem) -> None:
        self.state.go_to(problem.at)
        if problem.in_scenario:
            self.ui.notify("This is in the battle's scenario. “Edit the scenario” opens it.")

    def draw(self, rect: FRect) -> None:
        run, check = self.run, self._check
        progress = run and (run, run.tally.campaigns, run.is_running, run.fault)
        refusals = [self._actions.refusal_to_add(each) for each in ("battles", "endings")]
        key = (
            self,
            progress,
            self._difficulty,
            check.problems,
            check.is_current,
            self._scroller.first,
            refusals,
        )
        self.ui.cached("campaign's side panel", rect, key, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        ui, actions, inside = self.ui, self._actions, rect.inflate(-28, -24)
        ui.panel(rect)
        tip = "From any scenario. It follows a win of the selected battle."
        battle = Button(
            "Add a battle", actions.add_battle, pygame.K_a, tip=tip, refusal=actions.refusal_to_add("battles")
        )
        ending = Button(
            "Add an ending", actions.add_ending, pygame.K_e, refusal=actions.refusal_to_add("endings")
        )
        ui.button(inside.move_to(h=34), battle, 17)
        ui.button(inside.move_to(h=34).move(0, 40), ending, 17)
        self._draw_odds(FRect(inside.left, inside.top + 88, inside.w, 230))
        self._draw_problems(FRect(inside.left, inside.top + 322, inside.w, inside.h - 322))

    def _heading(self, text: str, rect: FRect) -> None:
        self.ui.text(text, rect.left, rect.top + 18, 18, GOLD, "Title")
        self.ui.hline(rect.left, rect.top + 26, rect.w)

    def _draw_odds(self, rect: FRect) -> None:
        ui, run, tally = self.ui, self.run, self.tally
        self._heading("Odds", rect)
        levels = [
            Button(
                capital(x),
                partial(self._set_difficulty, x),
                tip="The run's difficulty.",
                on=x == self._difficulty,
            )
            for x in CAMPAIGN_DIFFICULTIES
        ]
        draw_button_row(ui, FRect(rect.left, rect.top + 34, rect.w, 30), levels, 4, 16)
        tip = f"It plays up to {CAMPAIGNS_IN_A_RUN} campaigns, and stops if you change anything."
        button = Button("Run the AI", self._start_run, pygame.K_r, "dice", tip)
        if run and run.is_running:
            button = Button("Stop", self.stop_run, pygame.K_r, "pause")
        ui.button(FRect(rect.left, rect.top + 70, rect.w, 34), button, 17)
        if not tally or (run and run.fault):
            waiting = "Playing the first campaign…" if run and run.is_running else _INVITATION
            for i, line in enumerate(ui.wrap((run and run.fault) or waiting, rect.w, 16, "MediumItalic")[:5]):
                ui.text(line, rect.left, rect.top + 130 + _LINE * i, 16, DIM, "MediumItalic")
            return
        result = f"{tally.mean(tally.completed):.0%} completed"
        if self.state.draft.get(("endless",)):
            result = f"Mean score {tally.mean(tally.score):,.0f}"
        ui.text(result, rect.left, rect.top + 138, 26, CREAM, "ExtraBold", room=rect.w)
        lines = (
            f"in {counted(tally.campaigns, 'campaign')}. On average:",
            f"{tally.mean(tally.fought.total()):.1f} battles, {tally.mean(tally.deaths.total()):.1f} deaths,",
            f"{tally.mean(tally.days):.0f} days, ending at level {tally.mean_level:.1f}",
        )
        for i, line in enumerate(lines):
            ui.text(line, rect.left, rect.top + 162 + 21 * i, 17, DIM, room=rect.w)

    def _draw_problems(self, rect: FRect) -> None:
        ui, problems, current = self.ui, self._check.problems, self._check.is_current
        self._heading(f"Problems: {len(problems) or ('none' if current else '…')}", rect)
        ui.hotspot(rect.move_to(h=26), tip=_LEGEND)
        if not problems:
            ui.text(
                "Ready to play." if current else "Checking…",
                rect.left,
                rect.top + 52,
                17,
                DIM,
                "MediumItalic",
            )
        lines = [
            (problem, i, line)
            for problem in problems[:_MAX_PROBLEMS]
            for i, line in enumerate([*ui.wrap(problem.text, rect.w - 36, 15), ""])
        ]
        page = FRect(rect.left, rect.top + 34, rect.w, rect.h - 34)
        rows = [(*lines[index], row) for index, row in self._scroller.rows(page, len(lines), _LINE)]
        for problem in dict.fromkeys(each for each, *_ in rows):
            own = [row for each, _, line, row in rows if each == problem and line]
            box = own[0].unionall(own) if own else None
            if box and ui.hotspot(box, Button(problem.text, partial(self.go_to, problem))):
                ui.fill(box, "#30261f", 5)
        for problem, i, line, row in rows:
            if not i:
                sign, colour = ("×", WOUND) if problem.blocks_play else ("!", GOLD)
                ui.text(sign, row.left + 8, row.top + 16, 22, colour, "Black", 0.5)
            ui.text(line, row.left + 20, row.top + 14, 15)
