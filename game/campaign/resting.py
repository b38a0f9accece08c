"""Days in camp: wages, healing, spells regained, and jobs running out."""

import math

from game.campaign import healing, jobs, spellbooks
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import CompanyMember
from game.campaign.tables import WEEK
from game.campaign.wages import check_loyalty, daily_wages
from game.content.catalogue.records import Effect, table_row

MAX_DAYS = 60  # in one rest
_FULL_REST = 4 * WEEK  # the book's days


def rest(run: CampaignRun, days: int = 1) -> None:
    """It stops early when new jobs are offered, so that none is missed unseen."""
    if run.state.ending:
        raise CampRefusal("The campaign is over.")
    chapter = run.state.chapter
    for _ in range(min(days, MAX_DAYS)):
        pass_night(run)
        jobs.expire(run)
        if run.state.ending or run.state.chapter != chapter:
            return


def pass_night(run: CampaignRun) -> None:
    """Wages that the purse cannot meet are owed."""
    state = run.state
    state.gold -= daily_wages(run)
    for caster in (each for each in state.members if not each.absence):
        _cast_cures(run, caster)
    state.day += 1
    for member in state.members:
        before, member.rested = member.rested, member.rested + 1 / run.economy.recovery_days
        healing.mend(member, _healed(run, member, member.rested) - _healed(run, member, before))
        if member.rested >= _FULL_REST:
            healing.mend(member, member.character.wounds)
        spellbooks.restore_spells(member)
        if state.day >= member.back_on:
            member.absence = None
    if state.gold < 0:
        run.tell("Wages are owed", check_loyalty(run, list(state.members), "unpaid"))


def _healed(run: CampaignRun, member: CompanyMember, days: float) -> int:
    """In all, after so many of the book's days."""
    bonus, whole = (
        table_row(run.catalogue.tables.constitution, member.character.constitution)[0],
        math.floor(days),
    )
    return max(0, whole + min(0, bonus)) + max(0, bonus) * (whole > WEEK)


def _cast_cures(run: CampaignRun, caster: CompanyMember) -> None:
    """With the spells that it has left at the end of the day."""
    for i, name in enumerate(caster.character.spells or ()):
        for effect in run.catalogue.spells[name].effects:
            if effect.kind == "heal":
                _cast_healing(run, effect, f"{caster.id}|heal|{run.state.day}|{i}")
            elif effect.kind == "cure":
                sufferers = ((x, each) for x in run.state.members for each in x.character.conditions)
                if found := next((pair for pair in sufferers if pair[1] in effect.ends), None):
                    healing.end_condition(run, *found, caster.name)


def _cast_healing(run: CampaignRun, effect: Effect, purpose: str) -> None:
    hurt = [
        each for each in run.state.members if each.character.wounds and not healing.resists_healing(run, each)
    ]
    if hurt:
        faces = (run.roll(f"{purpose}|{die}", effect.dice.sides) for die in range(effect.dice.count))
        healing.mend(max(hurt, key=lambda each: each.character.wounds), sum(faces) + effect.dice.plus)


def is_fit(member: CompanyMember) -> bool:
    return not (member.absence or member.character.wounds or spellbooks.spells_spent(member))


def days_until_fit(run: CampaignRun) -> dict[int, int]:
    """By member's id: the days of rest after which it is whole, has its spells and is not absent."""
    trial, days = run.copy(), dict.fromkeys((each.id for each in run.state.members), 0)
    for day in range(1, MAX_DAYS + 1):
        if not (unfit := [each.id for each in trial.state.members if not is_fit(each)]):
            break
        days |= dict.fromkeys(unfit, day)
        pass_night(trial)
    return days
