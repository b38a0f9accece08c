"""Finds the problems of a campaign's draft, with the reader that `check` uses, and where each one is."""

from dataclasses import dataclass, replace
from pathlib import Path

from game.content.campaign.bundle import folder_bundle
from game.content.campaign.campaign import Campaign
from game.content.campaign.problems import check_campaign
from game.content.files.errors import BadInput, Problem, collected_warnings, printable, quoted
from game.content.names import folded
from game.content.phrases import capital, listed
from game.editing.campaign import to_toml
from game.editing.campaign.draft import LINK_KEYS, STORY_TABLES, CampaignDraft, KeyPath
from game.editing.campaign.key_labels import place_labels
from game.editing.campaign.story_edits import flag_notes, links_of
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
    return list(dict.fromkeys(_locate(draft, path, each, each in faults) for each in (*faults, *warnings)))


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
    words = place_labels(at)
    if at[1:] and at[0] in STORY_TABLES:  # a fault's place has the id as the reader has tidied it
        table, key = map(str, at[:2])
        at = table, next((x for x in draft.ids(table) if folded(x) == folded(key)), ""), *at[2:]
        words = [key, *place_labels(at[2:])]
    fault = _fault_for_editor(draft, at, blocks_play) or problem.fault
    text = f"{', '.join(words)}: {fault}" if words else capital(fault)
    return CampaignProblem(printable(text), blocks_play, at)


def _fault_for_editor(draft: CampaignDraft, at: KeyPath, blocks_play: bool) -> str | None:
    """The commonest faults have a cure in the editor's words, and not in the file's keys."""
    match at:
        case ("battles", _, "won" | "lost" as verdict) if not draft.get(at, {}).keys() & LINK_KEYS.values():
            return f"it leads nowhere. Drag from its {capital(verdict)} to a battle or an ending."
        case (table, _) if table in STORY_TABLES and not blocks_play:
            if all(each.target != at for each in links_of(draft)):
                return "nothing leads to it. Drag to it from a battle's Won or Lost, or delete it."
        case ("endless",) if draft.get(at):
            return "its jobs are generated. Choose No, or delete the battles and endings."
        case (*_, "if" | "unless"):
            known = set(map(folded, flag_notes(draft)))
            if unset := [quoted(each) for each in draft.get(at, ()) if folded(each) not in known]:
                cure = "Remove it, or set it in an outcome or under Escapes."
                return f"nothing sets {listed(unset, 'or')}. {cure}"
    return None
