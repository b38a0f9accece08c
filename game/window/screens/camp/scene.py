"""The camp: the company, and the jobs that it is offered."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import FRect

from game.campaign import sensible
from game.campaign.run import CampRefusal
from game.campaign.save_file import CampaignSave
from game.content.files.errors import BadInput
from game.window.gui.context import Context
from game.window.gui.scenes import Scene
from game.window.gui.widgets import Button


class CampScene(Scene):
    def __init__(
        self, context: Context, save: CampaignSave, march: Callable[[str], None], resume: Callable[[], None]
    ) -> None:
        self.context, self.ui, self.save = context, context.ui, save
        self._march, self._resume, self._index = march, resume, 0

    def _get_ready(self, job_id: str) -> None:
        try:
            self.save.change(partial(sensible.do_sensible, job_id=job_id))
        except (CampRefusal, BadInput) as error:
            self.ui.notify(str(error))
        state = self.save.run.state
        if state.read < len(state.journal) or state.ending:
            self._resume()

    def frame(self, seconds: float) -> None:
        ui, jobs = self.ui, self.save.run.state.jobs
        self.context.draw_table()
        leave = Button("Leave", self.context.navigator.show_main_menu, pygame.K_ESCAPE)
        ui.button(FRect(40, 600, 200, 44), leave)
        for i, job in enumerate(jobs):
            choose = partial(setattr, self, "_index", i)
            button = Button(job.title, choose, pygame.K_1 + i, on=i == self._index % len(jobs))
            ui.button(FRect(40, 100 + 60 * i, 420, 44), button)
        if jobs:
            key = jobs[self._index % len(jobs)].id
            ready = Button("Make ready", partial(self._get_ready, key), pygame.K_g, id="sensible")
            ui.button(FRect(260, 600, 200, 44), ready)
            march = Button("March", partial(self._march, key), pygame.K_m, main=True, id="march")
            ui.button(FRect(480, 600, 200, 44), march)
