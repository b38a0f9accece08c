"""Following a story's links: which flags an outcome sets, and which jobs or ending come next."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from game.content.campaign.form import (
    MAX_OFFERS,
    VERDICTS,
    CampaignForm,
    OutcomeForm,
    ParagraphForm,
    Verdict,
)
from game.content.names import folded


@dataclass(frozen=True, slots=True)
class StoryStep:
    flags: frozenset[str]
    missed: tuple[str, ...]  # the other jobs, which are no longer offered
    offers: tuple[str, ...]
    ending: str | None  # if there are no offers, and the file gives one


def verdict_flag(battle: str, verdict: Verdict) -> str:
    return folded(f"{battle} {verdict}")


def with_escape(flags: Collection[str], flag: str, got_away: bool) -> frozenset[str]:
    """A flag that has been cleared leaves a mark, so that a missed job cannot bring a dead foe back."""
    key = folded(flag)
    return frozenset({*flags, key if got_away else f"-{key}"} - {f"-{key}" if got_away else key})


def paragraphs_for(text: Iterable[ParagraphForm], flags: Collection[str]) -> list[str]:
    return [each.text for each in text if each.holds(flags)]


def offerable(form: CampaignForm, battles: Iterable[str], flags: Collection[str]) -> tuple[str, ...]:
    fresh = (
        x for x in dict.fromkeys(battles) if not any(verdict_flag(x, each) in flags for each in VERDICTS)
    )
    return tuple(each for each in fresh if form.battles[each].holds(flags))[:MAX_OFFERS]


def follow(
    form: CampaignForm, flags: Collection[str], offers: Sequence[str], done: str, verdict: Verdict
) -> StoryStep:
    """What comes of one of the `offers` being won, lost or missed."""
    battle, others = form.battles[done], [each for each in offers if each != done]
    now = _with_verdict(form, frozenset(flags), done, verdict)
    if verdict == "missed" and others:
        return StoryStep(now, (), tuple(others), None)
    outcome = battle.outcome(verdict)
    links = outcome if outcome.next or outcome.ending else battle.lost
    kept = offerable(form, links.next, now)
    missed = tuple(each for each in others if each not in kept)
    for each in missed:
        now = _with_verdict(form, now, each, "missed")
    following = offerable(form, links.next, now)
    return StoryStep(now, missed, following, None if following else _ending(form, links, now))


def _with_verdict(form: CampaignForm, flags: frozenset[str], key: str, verdict: Verdict) -> frozenset[str]:
    battle = form.battles[key]
    for flag in battle.escapes.values() if verdict == "missed" else ():
        if f"-{folded(flag)}" not in flags:
            flags = with_escape(flags, flag, True)
    return flags | {verdict_flag(key, verdict), *map(folded, battle.outcome(verdict).sets)}


def _ending(form: CampaignForm, outcome: OutcomeForm, flags: Collection[str]) -> str | None:
    return next((each for each in outcome.ending if form.endings[each].holds(flags)), None)
