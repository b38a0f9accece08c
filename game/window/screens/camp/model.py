"""`CampModel`: what the camp's pages share, and the one way in which they change the company."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, cast

from game.campaign import roster
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.save_file import CampaignSave
from game.campaign.state import CompanyMember, JobOffer
from game.content.files.errors import BadInput
from game.window.gui.context import Context
from game.window.gui.widgets import Button
from game.window.screens.camp.member_summary import MemberSummary

T = TypeVar("T")
CampAction = Callable[[CampaignRun], object]


class CampPage(StrEnum):
    JOBS = "Jobs"
    COMPANY = "Company"
    GEAR = "Gear"
    HIRE = "Hire"
    TEMPLE = "Temple"


class CampModel:
    def __init__(self, context: Context, save: CampaignSave) -> None:
        self.context, self.ui, self.save = context, context.ui, save
        self.page, self.member_id, self.job_id = CampPage.JOBS, 0, ""
        self.has_changed = False  # since the scene last looked for news
        self._derived_from, self._derived = save.run, dict[Hashable, Any]()

    @property
    def run(self) -> CampaignRun:
        return self.save.run

    @property
    def member(self) -> CompanyMember:
        """The selected one, or else the first."""
        members = self.run.state.members
        return next((each for each in members if each.id == self.member_id), members[0])

    @property
    def job(self) -> JobOffer:
        """The selected one, or else the first."""
        jobs = self.run.state.jobs
        return next((each for each in jobs if each.id == self.job_id), jobs[0])

    @property
    def party(self) -> list[CompanyMember]:
        return self.derived(("party", self.job.id), lambda: roster.party_for(self.run, self.job))

    def derived(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """It is worked out once, and again after the company has changed."""
        if self._derived_from is not self.run:
            self._derived_from, self._derived = self.run, {}
        if key not in self._derived:
            self._derived[key] = work_out()
        return cast(T, self._derived[key])

    def summary(self, member: CompanyMember) -> MemberSummary:
        return self.derived(("summary", member.id), lambda: MemberSummary(self.run, member))

    def refusal(self, action: CampAction) -> str | None:
        try:
            self.run.after(action)
        except CampRefusal as refusal:
            return str(refusal)
        return None

    def do(
        self, action: Callable[[CampaignRun], T], sound: str = "", then: Callable[[T], object] | None = None
    ) -> None:
        """Change the company and save it, or say why not. `then` is given what the action returned."""
        results, fault = list[T](), ""
        try:
            self.save.change(lambda run: results.append(action(run)))
        except (CampRefusal, BadInput) as error:
            fault = "The company was not saved. " * bool(results) + str(error)
        for result in results:  # a change stands even if it could not be written
            self.has_changed = True
            if sound:
                self.context.sound.play(sound)
            if then:
                then(result)
        if fault:
            self.ui.notify(fault)

    def button(
        self,
        label: str,
        action: Callable[[CampaignRun], T],
        tip: str = "",
        sound: str = "coins",
        then: Callable[[T], object] | None = None,
    ) -> Button:
        """It is greyed out, with the reason, if the camp would refuse."""
        button = Button(label, partial(self.do, action, sound, then), tip=tip)
        return replace(button, refusal=self.refusal(action))
