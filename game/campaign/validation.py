"""Checking that a loaded state fits its campaign, so that a damaged save fails on opening and not in play."""

from game.campaign import belongings, missions
from game.campaign.run import CampaignRun
from game.campaign.state import Applicant, CompanyMember, Rank
from game.content.campaign.bundle import member_name


def check_run(run: CampaignRun) -> None:
    """Raises ValueError, CampRefusal or BadInput."""
    state, battles = run.state, run.campaign.form.battles
    if not {*state.gear_from, *(each.id for each in state.jobs if not each.scenario)} <= battles.keys():
        raise ValueError("it names a battle that its campaign lacks")
    if any(bool(each.scenario) != run.campaign.form.endless for each in state.jobs):
        raise ValueError("it has a job of the wrong kind")
    if (
        missing := {member_name(each.scenario) for each in battles.values()}
        - run.campaign.bundle.texts.keys()
    ):
        raise ValueError(f"it lacks {min(missing)}")
    everyone = [*state.members, *(each.member for each in state.dead)]
    ids = [each.id for each in everyone]
    if (
        len(set(ids)) < len(ids)
        or any(each >= state.next_id for each in ids)
        or len({*state.party}) < len(state.party)
    ):
        raise ValueError("two members have one id")
    if not (state.ending or (state.jobs and run.ranked(Rank.PARTNER))):
        raise ValueError("it has no job or no partner, and has not ended")
    for member in everyone:
        has_class = bool(run.recruit(member.character).profile.classes)
        if not member.character.hp or (
            member.rank is not Rank.HIRELING and not (has_class and member.character.levels)
        ):
            raise ValueError(f"{member.name} has no hit points or no class")
        for name in (*member.prepared, *member.known):
            run.catalogue.spells[name]
    results = (each for entry in state.journal if entry.debrief for each in entry.debrief.members)
    others: list[Applicant | CompanyMember] = [
        *state.applicants,
        *(x.deserter for x in results if x.deserter),
    ]
    for other in others:
        run.recruit(other.character)
    for name in (*(each.name for each in state.stash), *(name for job in state.jobs for name in job.items)):
        belongings.possession_of(run, name)
    for member_id in state.party:
        run.member(member_id)
    if state.mission:
        missions.mission_match(run)
