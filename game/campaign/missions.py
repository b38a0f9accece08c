"""Setting out on a job: the battle that the company's members and the story's flags make of its scenario."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from game.ai.levels import DEFAULT_LEVEL
from game.analysis.simulation import battle_seed
from game.campaign import roster
from game.campaign.run import CampaignRun, CampRefusal
from game.campaign.state import CompanyMember, JobOffer, Mission
from game.content.campaign.campaign import Campaign
from game.content.catalogue.profile import Recruit
from game.content.files.toml_reader import TomlFile
from game.content.scenario.character_form import Character
from game.content.scenario.scenario import HUMAN, Force, Scenario
from game.content.scenario.warband import Warband
from game.content.scenario.warband_placement import with_warband
from game.match.setup import Match

COMPANY_LEVEL = "veteran"  # of the AI, whenever it commands the company


def set_out(run: CampaignRun, job_id: str) -> Match:
    """From here on the camp is closed, until `debrief.settle`."""
    state, job = run.state, run.job(job_id)
    if not (party := roster.party_for(run, job)):
        raise CampRefusal("Nobody is going. Choose who goes, or rest until somebody can.")
    seed = battle_seed(state.seed, len(state.results) + 1000 * state.retries)
    state.mission = Mission(job=job.id, members=[each.id for each in party], seed=seed)
    return mission_match(run)


def mission_match(run: CampaignRun) -> Match:
    """The battle that the company has set out for, from its beginning."""
    mission = run.state.mission
    assert mission
    return match_for(run, run.job(mission.job), list(map(run.member, mission.members)), mission.seed)


def company_force(scenario: Scenario) -> Force:
    """In a mission's scenario. Its first figures are the members, in their order."""
    return next(each for each in scenario.forces if each.control == HUMAN)


def match_for(run: CampaignRun, job: JobOffer, party: Sequence[CompanyMember], seed: int) -> Match:
    campaign, state = run.campaign, run.state
    if job.scenario:
        scenario = _generated(campaign, job.scenario, job.title)
        side, more = company_force(scenario).name, []
    else:
        scenario, side = campaign.scenario_with(job.id, state.flags), campaign.company_side(job.id)
        more = run.words(campaign.form.battles[job.id].briefing)
    team = next(each.team for each in scenario.forces if each.name == side)
    forces = tuple(_prepared(each, side, team, run.difficulty.foes) for each in scenario.forces)
    members = _with_lights(run, [each.character for each in party], scenario, side)
    warband = Warband(state.name, "", state.name, members, {}, run.catalogue, campaign.bundle.picture_folder)
    joined = with_warband(replace(scenario, forces=forces, rules=state.rules), side, warband, announce=False)
    briefing = "\n".join(filter(None, (joined.briefing, *more)))
    return Match(replace(joined, briefing=briefing), seed, delegate_level=COMPANY_LEVEL)


def _with_lights(
    run: CampaignRun, party: list[Character], scenario: Scenario, side: str
) -> tuple[Character, ...]:
    """In the dark, a party with no light of its own is lent those of the figures that it replaces."""
    replaced = next(each for each in scenario.forces if each.name == side).starters
    lights = [each.profile.light for each in replaced if each.profile.light] if scenario.dark else []
    if not lights or any(run.recruit(each).profile.light for each in party):
        return tuple(party)
    lit = (each.model_copy(update={"light": feet}) for each, feet in zip(party, lights, strict=False))
    return (*lit, *party[len(lights) :])


@lru_cache(maxsize=6)
def _generated(campaign: Campaign, text: str, title: str) -> Scenario:
    return campaign.build(TomlFile(text, title, campaign.bundle.picture_folder))


def _prepared(force: Force, side: str, team: str, toughness: float) -> Force:
    """The player has only the company's side."""
    control = HUMAN if force.name == side else DEFAULT_LEVEL if force.control == HUMAN else force.control
    is_changed = force.team != team and toughness != 1
    recruits = tuple(_toughened(each, toughness) for each in force.recruits) if is_changed else force.recruits
    return replace(force, control=control, recruits=recruits)


def _toughened(recruit: Recruit, factor: float) -> Recruit:
    """By a share of its mean hit points, so that its dice are still rolled."""
    points = recruit.hit_points
    parts = (points, *points.others)
    mean = sum(each.roll.mean + each.roll.count * each.each_die for each in parts)
    roll = replace(points.roll, plus=points.roll.plus + round(mean * (factor - 1)))
    return replace(recruit, hit_points=replace(points, roll=roll, wounds=int(points.wounds * factor)))
