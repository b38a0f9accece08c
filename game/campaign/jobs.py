"""Offering jobs, and moving the story on when one is won, lost or missed."""

from collections.abc import Sequence

from game.campaign import belongings, hiring, roster
from game.campaign.generated_jobs import generated_jobs
from game.campaign.run import CampaignRun
from game.campaign.state import CampaignEnding, JobOffer, Rank
from game.campaign.tables import camp_tables
from game.content.campaign import links
from game.content.campaign.form import MAX_COMPANY, OutcomeForm, Verdict
from game.content.phrases import counted


def offer_first_jobs(run: CampaignRun) -> None:
    form = run.campaign.form
    _offer(run, links.offerable(form, form.start, run.state.flags))


def _offer(run: CampaignRun, battles: Sequence[str]) -> None:
    """A job that was already on offer keeps its last day."""
    state = run.state
    state.chapter += 1
    roster.call_up_everyone(run)
    if run.campaign.form.endless:
        state.jobs = generated_jobs(run)
    else:
        old = {each.id: each for each in state.jobs}
        state.jobs = [old.get(key) or _story_job(run, key) for key in battles]
    state.applicants, state.sold_out = hiring.new_applicants(run), []


def _story_job(run: CampaignRun, key: str) -> JobOffer:
    battle = run.campaign.form.battles[key]
    return JobOffer(
        id=key,
        title=run.campaign.scenario(key).name,
        text=run.words(battle.offer),
        gold=round(battle.won.gold * run.difficulty.pay),
        xp=battle.won.xp,
        items=battle.won.items,
        party=battle.party,
        last_day=None if battle.days is None else run.state.day + battle.days,
    )


def outcome_of(run: CampaignRun, job: JobOffer, verdict: Verdict) -> OutcomeForm:
    """With its gold as the difficulty makes it."""
    if job.scenario:
        return OutcomeForm(gold=job.gold, xp=job.xp, items=job.items) if verdict == "won" else OutcomeForm()
    outcome = run.campaign.form.battles[job.id].outcome(verdict)
    return outcome.model_copy(update={"gold": round(outcome.gold * run.difficulty.pay)})


def give_rewards(run: CampaignRun, outcome: OutcomeForm) -> list[str]:
    """Its items and its recruits. Returns a sentence for each recruit."""
    belongings.put_in_stash(run, *(belongings.new_belonging(run, name) for name in outcome.items))
    told: list[str] = []
    for character in (each for each in outcome.joins for _ in range(each.count)):
        if len(run.state.members) >= MAX_COMPANY:
            return [*told, "The company has no room for all who would join it."]
        rank = Rank.HENCHMAN if run.recruit(character).profile.classes else Rank.HIRELING
        told.append(f"{roster.enlist(run, character, rank, 'Joined the company.').name} joins the company.")
    return told


def set_flags(run: CampaignRun, job: JobOffer, verdict: Verdict) -> links.StoryStep | None:
    """The first half of closing a job, after which its texts can be told. None for a generated job."""
    if job.scenario:
        return None
    state = run.state
    step = links.follow(run.campaign.form, state.flags, [each.id for each in state.jobs], job.id, verdict)
    state.flags = sorted(step.flags)
    return step


def move_on(run: CampaignRun, job: JobOffer, verdict: Verdict, step: links.StoryStep | None) -> None:
    """The second half: tell what came of the other jobs, and offer new ones or end the campaign."""
    state, form = run.state, run.campaign.form
    state.jobs = [each for each in state.jobs if each.id != job.id]
    if verdict == "missed" and state.jobs:
        return
    state.failures = 0 if verdict == "won" else state.failures + 1
    if not run.ranked(Rank.PARTNER, Rank.HENCHMAN):
        _end(run, "The end of the company", [f"Nobody is left to carry on the name of {state.name}."], False)
    elif not step and state.failures >= camp_tables().generated.failures:
        failed = counted(state.failures, "job")
        _end(run, "No more work", [f"After {failed} lost or let slip, nobody will hire {state.name}."], False)
    elif not step or step.offers:
        for each in step.missed if step else ():
            run.tell(run.job(each).title, run.words(form.battles[each].missed.text))
        _offer(run, step.offers if step else ())
    elif ending := form.endings.get(step.ending or ""):
        _end(run, ending.title, run.words(ending.text), ending.won)
    else:
        _end(run, "The end of the road", ["There is no more work."], verdict == "won")


def _end(run: CampaignRun, title: str, text: list[str], won: bool) -> None:
    run.state.jobs, run.state.applicants = [], []
    run.state.ending = CampaignEnding(title=title, text=text, won=won)


def must_be_won(run: CampaignRun, job: JobOffer) -> bool:
    """Whether losing it would end the campaign."""
    state = run.state
    if job.scenario:
        return state.failures + 1 >= camp_tables().generated.failures
    return not links.follow(run.campaign.form, state.flags, [x.id for x in state.jobs], job.id, "lost").offers


def expiring(run: CampaignRun, day: int) -> list[JobOffer]:
    """Those that will be gone by that day."""
    return [each for each in run.state.jobs if each.last_day is not None and each.last_day < day]


def expire(run: CampaignRun) -> None:
    for job in expiring(run, run.state.day):
        step = set_flags(run, job, "missed")
        run.tell(
            job.title, run.words(outcome_of(run, job, "missed").text) or ["It is too late for this job."]
        )
        move_on(run, job, "missed", step)
