"""Edits to the shape of a story: adding, linking, renaming and deleting its battles and endings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from typing import NamedTuple

from game.content.campaign.form import CAMPAIGN_DIFFICULTIES, CAMPAIGN_RULES, VERDICTS
from game.content.files.file_names import file_stem
from game.content.names import folded
from game.content.phrases import some_listed
from game.editing.campaign.draft import (
    ENTRY_KEYS,
    LINK_KEYS,
    STORY_TABLES,
    CampaignDraft,
    KeyPath,
    link_lists,
)

MAX_ID_LENGTH = 60  # which leaves room in a name for "ID missed"
START = "start"


class StoryLink(NamedTuple):
    source: KeyPath  # a battle, or () for the start
    kind: str  # a verdict, or START
    target: KeyPath


def links_of(draft: CampaignDraft) -> Iterator[StoryLink]:
    """Only those that lead to something that exists."""
    for table, path in link_lists(draft):
        source, kind = (path[:2], str(path[2])) if path[1:] else ((), START)
        known = draft.get((table,), ())
        yield from (StoryLink(source, kind, (table, x)) for x in dict.fromkeys(draft.get(path)) if x in known)


def list_path(link: StoryLink) -> KeyPath:
    """Of the list that holds, or would hold, the link."""
    return (*link.source, link.kind, LINK_KEYS[str(link.target[0])]) if link.source else (START,)


def can_link(link: StoryLink) -> bool:
    return (
        bool(link.target) and link.target != link.source and bool(link.source or link.target[0] == "battles")
    )


def is_linked(draft: CampaignDraft, link: StoryLink) -> bool:
    return link.target[1] in draft.get(list_path(link), ())


def toggle_link(draft: CampaignDraft, link: StoryLink) -> CampaignDraft:
    path, key = list_path(link), link.target[1]
    if is_linked(draft, link):
        return draft.with_value(path, [each for each in draft.get(path) if each != key])
    return draft.with_added(path, key)


def unused_id(draft: CampaignDraft, table: str, title: str) -> str:
    stem, taken = file_stem(title), set(map(folded, draft.ids(table)))
    return next(x for x in chain([stem], (f"{stem}-{n}" for n in count(2))) if folded(x) not in taken)


def add_battle(draft: CampaignDraft, key: str, scenario: str, after: KeyPath) -> CampaignDraft:
    """It follows a win of the battle `after`, or is the start if there is none. It leads to the endings."""
    draft = draft.with_value(("battles", key), {"scenario": scenario, "won": {}, "lost": {}})
    for verdict in ("won", "lost"):
        suited = [x for x in draft.ids("endings") if draft.value(("endings", x, "won")) == (verdict == "won")]
        draft = draft.with_value(("battles", key, verdict, "ending"), (suited or draft.ids("endings"))[-1:])
    if after[:1] == ("battles",):
        won = *after[:2], "won"
        if (endings := draft.get((*won, "ending"))) and not draft.get((*won, "next")):
            draft = draft.with_value(("battles", key, "won", "ending"), endings)
            draft = draft.with_value((*won, "ending"), None)
        return draft.with_added((*won, "next"), key)
    return draft if draft.get((START,)) else draft.with_added((START,), key)


def rename(draft: CampaignDraft, table: str, old: str, new: str) -> CampaignDraft:
    """Its links and flags follow. Raises ValueError if the id is taken."""
    if folded(new) in (folded(each) for each in draft.ids(table) if each != old):
        raise ValueError("Another has this id. Choose a different one.")
    if not folded(new):
        raise ValueError("An id needs a letter or a digit.")
    draft = draft.with_value(
        (table,), {new if k == old else k: v for k, v in draft.get((table,), {}).items()}
    )
    for path in (path for linked, path in link_lists(draft) if linked == table):
        draft = draft.with_value(path, [new if each == old else each for each in draft.get(path)])
    flags = {folded(f"{old} {each}"): f"{new} {each}" for each in VERDICTS if table == "battles"}
    for path in _flag_lists(draft):
        draft = draft.with_value(path, [flags.get(folded(each), each) for each in draft.get(path)])
    origins = {(table, new) if key == (table, old) else key: each for key, each in draft.origins.items()}
    return replace(draft, origins=origins)


def delete(draft: CampaignDraft, table: str, key: str) -> tuple[CampaignDraft, str]:
    """Also returns sentences that say what led to it, and what still asks for its flags."""
    incoming = [each for each in links_of(draft) if each.target == (table, key) != each.source]
    for link in incoming:
        draft = toggle_link(draft, link)
    draft = draft.with_value((table, key), None)
    draft = replace(draft, origins={each: old for each, old in draft.origins.items() if each != (table, key)})
    sources = [f"{each.source[1]} {each.kind}" if each.source else "the start" for each in incoming]
    notice = f"Deleted {key}" + (f", and unlinked it from {some_listed(sources, 4)}." if sources else ".")
    flags = {folded(f"{key} {each}") for each in VERDICTS if table == "battles"}
    if any(folded(each) in flags for path in _flag_lists(draft) for each in draft.get(path)):
        notice += " Its flags are still used: see the problems."
    return draft, notice


def _flag_lists(draft: CampaignDraft) -> list[KeyPath]:
    tables: list[KeyPath] = [
        (),
        *((x, key) for x in STORY_TABLES for key in draft.ids(x)),
        *draft.outcome_paths(),
    ]
    entries = [
        (*at, key, i) for at in tables for key in ENTRY_KEYS for i in range(len(draft.get((*at, key), ())))
    ]
    paths = ((*at, key) for at in (*tables, *entries) for key in ("if", "unless", "set"))
    return [each for each in paths if draft.get(each)]


def escape_flag(draft: CampaignDraft, who: str, battle: str) -> str | None:
    """The flag that is set if a figure of this name gets away from another battle."""
    others = (draft.get(("battles", key, "escapes"), {}) for key in draft.ids("battles") if key != battle)
    return next((flag for each in others for name, flag in each.items() if folded(name) == folded(who)), None)


def flag_notes(draft: CampaignDraft, own_only: bool = False) -> dict[str, str]:
    """Every flag that can be set, with what sets it. Unlike `known_flags`, it works on a faulty draft."""
    notes = {
        x: f"set by {at[1]} {at[2]}" for at in draft.outcome_paths() for x in draft.get((*at, "set"), ())
    }
    for key in draft.ids("battles"):
        notes |= {
            flag: f"{who} gets away" for who, flag in draft.get(("battles", key, "escapes"), {}).items()
        }
    if not own_only:
        notes |= {f"{key} {verdict}": "" for _, key, verdict in draft.outcome_paths()}
        notes |= dict.fromkeys(CAMPAIGN_DIFFICULTIES, "the difficulty")
        notes |= dict.fromkeys(CAMPAIGN_RULES, "the rule set")
    return notes
