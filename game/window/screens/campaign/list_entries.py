"""What the campaign screen lists. A file is read when its entry is first shown."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from game.campaign.save_file import CampaignSave
from game.campaign.save_label import CampaignLabel, saved_campaigns
from game.content.campaign.bundle import read_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.listing import shipped_campaigns, user_campaign_paths
from game.content.files.errors import BadInput, collected_warnings, printable
from game.content.files.folders import is_shipped
from game.match.library import VOCABULARY
from game.window.screens.campaign.line_up import company_facts, facts_of
from game.window.screens.sheet.facts import SheetFacts


class CampaignEntry:
    icon = "book"

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _read(self) -> Campaign | BadInput:
        """Its battles are checked only when it is opened, since that takes a moment."""
        try:
            with collected_warnings():
                return Campaign(read_bundle(self.path), VOCABULARY)
        except BadInput as error:
            return error

    @property
    def campaign(self) -> Campaign | None:
        return self._read if isinstance(self._read, Campaign) else None

    @property
    def error(self) -> BadInput | None:
        return self._read if isinstance(self._read, BadInput) else None

    @property
    def title(self) -> str:
        return self.campaign.name if self.campaign else printable(self.path.name)

    @property
    def note(self) -> str:
        if not self.campaign:
            return "This campaign has a fault"
        return "Begin endless jobs, for a score" if self.campaign.form.endless else "Begin a story"

    @cached_property
    def figures(self) -> list[SheetFacts]:
        """Its first ready-made company."""
        with suppress(BadInput, ValueError), collected_warnings():  # opening it reports the fault
            if (campaign := self.campaign) and campaign.companies:
                return [facts_of(campaign, each) for each in campaign.companies[0].members]
        return []


class CompanyEntry:
    def __init__(self, path: Path, label: CampaignLabel | BadInput) -> None:
        self.path = path
        self.label = label if isinstance(label, CampaignLabel) else None
        self.error = label if isinstance(label, BadInput) else None

    @property
    def icon(self) -> str:
        return "tick" if self.label and self.label.ending else "rally"

    @property
    def title(self) -> str:
        return self.label.company if self.label else printable(self.path.name)

    @property
    def note(self) -> str:
        if self.error or not (label := self.label):
            return "This save cannot be opened"
        state = label.ending or f"{'a copy of ' * label.copy_of_day}day {label.day}"
        return f"{label.campaign}: {state}" + ", in battle" * label.in_battle

    @cached_property
    def figures(self) -> list[SheetFacts]:
        """Its living members. Reading them may find that the save is damaged."""
        try:
            with collected_warnings():
                return company_facts(CampaignSave.open(self.path).run)
        except BadInput as error:
            self.error = error
            return []


def list_entries(old: Sequence[CampaignEntry | CompanyEntry] = ()) -> list[CampaignEntry | CompanyEntry]:
    """The company that was played last, the campaigns, and then the other companies, those under way first.

    An `old` entry is reused if its file cannot have changed. A company's label has the time of its saving.
    """
    read: dict[object, CompanyEntry] = {
        (x.path, x.label): x for x in old if isinstance(x, CompanyEntry) and not x.error
    }
    companies = [
        read.get((path, label)) or CompanyEntry(path, label) for path, label in saved_campaigns().items()
    ]
    companies.sort(
        key=lambda each: (not each.label, each.label and (bool(each.label.ending), each.label.copy_of_day))
    )
    latest = [each for each in companies[:1] if each.label and not each.label.ending]
    kept = {each.path: each for each in old if is_shipped(each.path)}
    campaigns = [
        kept.get(path) or CampaignEntry(path)
        for path in (*shipped_campaigns().values(), *user_campaign_paths())
    ]
    return [*latest, *campaigns, *companies[len(latest) :]]
