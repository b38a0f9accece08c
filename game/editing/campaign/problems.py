"""Finds the problems of a campaign's draft, with the reader that `check` uses, and where each one is."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.content.campaign.bundle import folder_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.problems import check_campaign
from game.content.files.errors import BadInput, Problem, collected_warnings, printable
from game.content.names import folded
from game.content.phrases import capital
from game.editing.campaign import to_toml
from game.editing.campaign.draft import STORY_TABLES, CampaignDraft, KeyPath
from game.match.file_warnings import campaign_warnings
from game.match.library import VOCABULARY
from game.workers.pool import Wanted


@dataclass(frozen=True, slots=True)
class CampaignProblem:
    text: str
    blocks_play: bool
    at: KeyPath
    in_scenario: bool = False  # it is in the scenario of the battle `at`


def find_problems(draft: CampaignDraft, path: Path, wanted: Wanted = lambda: True) -> list[CampaignProblem]:
    """`path` is the campaign's file. This takes too long for a frame, so it is a task for a worker."""
    faults: tuple[Problem, ...] = ()
    with collected_warnings() as warnings:
        try:
            campaign = Campaign(folder_bundle(path, to_toml.dump(draft)), VOCABULARY)
            check_campaign(campaign)
            warnings += campaign_warnings(campaign) if wanted() else ()
        except BadInput as error:
            faults = error.problems
    return [_locate(draft, path, each, each in faults) for each in dict.fromkeys((*faults, *warnings))]


def _locate(draft: CampaignDraft, path: Path, problem: Problem, blocks_play: bool) -> CampaignProblem:
    source, at = Path(problem.source), problem.location
    if source != path:
        text = str(replace(problem, source=source.name))
        for key in draft.ids("battles"):
            if path.parent / draft.get(("battles", key, "scenario"), "") == source:
                return CampaignProblem(text, blocks_play, ("battles", key), in_scenario=True)
        return CampaignProblem(text, blocks_play, ("companies",))
    if at == ("start",) and not draft.ids("battles"):
        return CampaignProblem("It has no battle yet. Add one.", blocks_play, at)
    words = [str(each) for each in at if isinstance(each, str)]
    if words[1:] and words[0] in STORY_TABLES:  # a fault's place has the id as the reader has tidied it
        at = words[0], next((x for x in draft.ids(words[0]) if folded(x) == folded(words[1])), ""), *at[2:]
        words = words[1:]
    text = f"{', '.join(words)}: {problem.fault}" if words else capital(problem.fault)
    return CampaignProblem(printable(text), blocks_play, at)
