"""The camp's one button, which does the sensible thing for everyone. The AI plays the camp with it."""

from collections.abc import Iterator
from typing import NamedTuple

from game.campaign import (
    belongings,
    healing,
    hiring,
    jobs,
    outfitting,
    resting,
    roster,
    spellbooks,
    temple,
    training,
)
from game.campaign.founding import MIN_FOUNDERS
from game.campaign.run import CampaignRun
from game.campaign.state import Applicant, CampaignState, CompanyMember, JobOffer, Rank
from game.campaign.wages import daily_wages
from game.content.campaign.form import MAX_COMPANY, USUAL_PARTY
from game.content.phrases import counted, listed, with_article

_RESERVE_DAYS = 3  # of wages, which are kept in the purse
_WORTH_HEALING = 0.25  # the share of its hit points that a member lacks
_NEARLY_AS_FIT = 0.85
_CLASSES_WANTED = ("cleric", "fighter", "magic-user")


def do_sensible(run: CampaignRun, job_id: str) -> list[str]:
    """Get ready for this job, without letting it expire. Returns a sentence for each thing done."""
    job = run.job(job_id)
    told = [*_visit_temple(run), *outfitting.share_out(run), *outfitting.sell_spares(run)]
    told += _hire(run, job, MIN_FOUNDERS, MIN_FOUNDERS)  # a remnant needs numbers more than levels
    told += [
        *_train(run, job),
        *outfitting.restock(run),
        *_hire(run, job, USUAL_PARTY, job.party),
        *_study(run),
    ]
    told += [*_rest(run, job), *_pay_for_healing(run, job)]
    told += [
        *outfitting.buy_gear(run, _reserve(run)),
        *outfitting.share_out(run),
        *outfitting.sell_spares(run),
    ]
    roster.choose_strongest(run)
    return told


class _LuckyRun(CampaignRun):
    """Every chance in 100 comes off."""

    has_rolled = False

    def roll(self, purpose: str, sides: int) -> int:
        self.has_rolled |= sides == 100
        return 1 if sides == 100 else super().roll(purpose, sides)


class SensiblePlan(NamedTuple):
    steps: list[str]
    after: CampaignState
    needs_luck: bool


def sensible_plan(run: CampaignRun, job_id: str) -> SensiblePlan:
    """What `do_sensible` would do and leave with good luck, so that the plan gives no roll away."""
    trial = _LuckyRun(run.campaign, run.copy().state)
    return SensiblePlan(do_sensible(trial, job_id), trial.state, trial.has_rolled)


def suggested_job(run: CampaignRun) -> JobOffer:
    """Any of those for which the company could be about as fit as for the best. It plays no battle."""

    def fitness(job: JobOffer) -> float:
        trial = run.copy()
        list(_rest(trial, job))
        roster.choose_strongest(trial)
        party = roster.party_for(trial, job)[:USUAL_PARTY]
        return sum(each.character.full_hp - each.character.wounds for each in party)

    rated = [(fitness(each), each) for each in run.state.jobs]
    best = max(each for each, _ in rated)
    return run.rng(f"{run.state.chapter}|choice").choice(
        [x for each, x in rated if each >= _NEARLY_AS_FIT * best]
    )


def _days_left(run: CampaignRun, job: JobOffer) -> int:
    return resting.MAX_DAYS if job.last_day is None else job.last_day - run.state.day


def _reserve(run: CampaignRun) -> int:
    """Wages, and the training that is waiting."""
    waiting = sum(course.price for each in run.state.members for course in training.courses(run, each))
    return _RESERVE_DAYS * daily_wages(run) + waiting


def _visit_temple(run: CampaignRun) -> Iterator[str]:
    state = run.state
    for dead in sorted(state.dead, key=lambda each: -(each.member.character.xp or 0)):
        is_wanted = dead.member.rank is not Rank.HIRELING and len(state.members) < MAX_COMPANY
        if (
            is_wanted
            and state.gold >= (price := temple.raising_price(run))
            and not temple.past_raising(run, dead)
        ):
            result = "brings back" if temple.raise_dead(run, dead.member.id) else "fails to bring back"
            chance = f"a chance of {temple.raising_chance(dead)} in 100"
            yield f"For {price:,} gold, with {chance}, the temple {result} {dead.member.name}."
    for member in run.ranked(Rank.PARTNER, Rank.HENCHMAN):
        for condition in member.character.conditions:
            if state.gold >= (price := temple.curing_price(run)):
                temple.cure(run, member.id, condition)
                yield f"For {price:,} gold, {member.name} is no longer {condition}."


def _train(run: CampaignRun, job: JobOffer) -> Iterator[str]:
    """Whoever could be back in time, with the wages until then left in the purse."""
    state, wages = run.state, daily_wages(run)
    for member in state.members:
        while True:
            free_in = max(0, member.back_on - state.day)
            courses = (x for x in training.courses(run, member) if free_in + x.days <= _days_left(run, job))
            if not (
                course := next(
                    (each for each in courses if each.price + each.days * wages <= state.gold), None
                )
            ):
                break
            training.train(run, member.id, course.class_name)
            yield f"{member.name} trains to level {course.level} for {course.price:,} gold."


def _hire(run: CampaignRun, job: JobOffer, classed: int, in_all: int) -> Iterator[str]:
    """Henchmen until so many are `classed`, and then hirelings until so many could go on the job."""
    state = run.state

    def is_lacking(applicant: Applicant) -> bool:
        unit = applicant.character.unit
        return unit in _CLASSES_WANTED and not any(unit in each.character.unit for each in state.members)

    def is_wanted(applicant: Applicant) -> bool:
        if applicant.rank is Rank.HIRELING:
            ready = sum(each.back_on - state.day <= _days_left(run, job) for each in state.members)
            return ready < min(in_all, job.party)
        present, henchmen = len(run.ranked(Rank.PARTNER, Rank.HENCHMAN)), len(run.ranked(Rank.HENCHMAN))
        is_frail = run.recruit(applicant.character).profile.temperament.keeps_back and not is_lacking(
            applicant
        )
        return present < classed - is_frail and henchmen < hiring.most_henchmen(run)

    def priority(applicant: Applicant) -> tuple[bool, bool, int]:
        return applicant.rank is Rank.HENCHMAN, is_lacking(applicant), applicant.character.full_hp

    for applicant in sorted(state.applicants, key=priority, reverse=True):
        spare = state.gold - _RESERVE_DAYS * daily_wages(run)
        if len(state.members) < MAX_COMPANY and applicant.fee <= spare and is_wanted(applicant):
            member = hiring.hire(run, applicant)
            trade = with_article(member.title or member.character.unit)
            yield f"{member.name}, {trade}, is hired for {applicant.fee:,} gold."


def _study(run: CampaignRun) -> Iterator[str]:
    for member in run.state.members:
        learned = []
        while member.free_spells and (spells := spellbooks.learnable(run, member)):
            spellbooks.choose_spell(run, member.id, spells[0].name)
            learned.append(spells[0].name)
        learned += _copy_scrolls(run, member)
        if learned:
            yield f"{member.name} learns {listed(learned)}."
        if added := spellbooks.fill_slots(run, member):
            yield f"{member.name} prepares {listed(dict.fromkeys(added))}."


def _copy_scrolls(run: CampaignRun, member: CompanyMember) -> Iterator[str]:
    for scroll in belongings.held_by(run, member.id) if member.known else ():
        name = spellbooks.scroll_spell(run, scroll)
        is_new = (
            name
            and name not in member.failed_spells
            and any(x.name == name for x in spellbooks.learnable(run, member))
        )
        if name and is_new and spellbooks.copy_scroll(run, member.id, scroll, member.id):
            yield name


def _rest(run: CampaignRun, job: JobOffer) -> Iterator[str]:
    """Until all who have a class are fit, or the job's last day.

    While anybody could leave for want of pay, it goes into debt only to wait for an absent partner.
    """
    state, needed, before = run.state, resting.days_until_fit(run), run.state.gold
    longest = max((needed[each.id] for each in run.ranked(Rank.PARTNER, Rank.HENCHMAN)), default=0)
    if paid := run.ranked(Rank.HENCHMAN, Rank.HIRELING):
        absences = (each.back_on - state.day for each in run.ranked(Rank.PARTNER))
        longest = min(longest, max(0, before // max(1, daily_wages(run)), *absences))
    if days := min(longest, _days_left(run, job)):
        gone = [each.title for each in jobs.expiring(run, state.day + days)]
        resting.rest(run, days)
        yield f"The company rests for {counted(days, 'day')}, at {before - state.gold:,} gold in wages."
        yield from (f"It is then too late for {title}." for title in gone)
        if state.gold < 0:
            yield f"It then owes {-state.gold:,} gold" + ", and the unpaid may leave" * bool(paid) + "."
        yield from (f"{each.name} leaves." for each in paid if each not in state.members)


def _pay_for_healing(run: CampaignRun, job: JobOffer) -> Iterator[str]:
    roster.choose_strongest(run)
    for member in roster.party_for(run, job):
        character, price = member.character, temple.healing_price(run, member)
        is_wanted = (
            member.rank is not Rank.HIRELING and character.wounds >= _WORTH_HEALING * character.full_hp
        )
        if is_wanted and price <= run.state.gold and not healing.resists_healing(run, member):
            temple.heal(run, member.id)
            yield f"The temple heals {member.name} for {price:,} gold."
