"""The AI plays whole campaigns, with the camp's own sensible choices. Each has its own seed."""

import pickle
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import partial

from game.analysis.simulation import battle_seed
from game.campaign import debrief, founding, jobs, missions, resting, roster, sensible
from game.campaign.ai_battle import play_out
from game.campaign.loading import unpickled_campaign
from game.campaign.missions import COMPANY_LEVEL
from game.campaign.run import CampaignRun
from game.campaign.state import Rank
from game.content.campaign.campaign import Campaign
from game.workers.pool import Wanted, WorkerPool


@dataclass(frozen=True, slots=True)
class AutoplayOptions:
    seed: int = 0
    level: str = COMPANY_LEVEL
    rules: str | None = None
    difficulty: str = founding.USUAL_DIFFICULTY


@dataclass(slots=True)
class CampaignTally:
    campaigns: int = 0
    completed: int = 0
    bereaved: int = 0  # completed campaigns in which a member with a class died
    levels: Fraction = Fraction(0)  # the sum of each company's mean level at its end
    score: int = 0
    days: int = 0
    # These are by battle. An endless campaign's are by their number, as "1", "2" and so on.
    fought: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    ended: Counter[str] = field(default_factory=Counter)  # lost campaigns whose last battle it was
    endings: Counter[str] = field(default_factory=Counter)  # by title

    def add(self, other: "CampaignTally") -> None:
        for name in (each.name for each in fields(self)):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    def mean(self, total: float) -> float:
        return total / max(1, self.campaigns)

    @property
    def mean_level(self) -> float:
        return self.mean(float(self.levels))


def begin(campaign: Campaign, options: AutoplayOptions, number: int) -> CampaignRun:
    """The ready-made companies take turns."""
    seed = battle_seed(options.seed, number)
    companies = founding.ready_made(campaign, seed)
    company = companies[number % len(companies)]
    return founding.found(campaign, company.name, company.members, seed, options.rules, options.difficulty)


def play_job(run: CampaignRun, level: str = COMPANY_LEVEL, wanted: Wanted = lambda: True) -> None:
    """Get ready for a job and fight it. If nobody could go in time, a day passes instead."""
    job = sensible.suggested_job(run)
    sensible.do_sensible(run, job.id)
    if not roster.party_for(run, job):
        resting.rest(run)
    elif battle := play_out(missions.set_out(run, job.id), not jobs.must_be_won(run, job), level, wanted):
        debrief.settle(run, battle)


def play_campaign(campaign: Campaign, options: AutoplayOptions, number: int, wanted: Wanted) -> CampaignTally:
    """Returns an empty tally if it is cancelled."""
    run = begin(campaign, options, number)
    while not run.state.ending:
        if not wanted() or run.state.mission:
            return CampaignTally()
        play_job(run, options.level, wanted)
    return tally_of(run)


def tally_of(run: CampaignRun) -> CampaignTally:
    """A company that has died has the level of its dead."""
    state, ending = run.state, run.state.ending
    assert ending
    dead = [each.member for each in state.dead if each.member.rank is not Rank.HIRELING]
    levels = [max(each.character.levels) for each in run.ranked(Rank.PARTNER) or dead]
    mean_level = Fraction(sum(levels), max(1, len(levels)))
    tally = CampaignTally(1, ending.won, ending.won and bool(dead), mean_level, state.score, state.day)
    for number, result in enumerate(state.results, 1):
        key = str(number) if run.campaign.form.endless else result.job
        tally.fought[key] += 1
        tally.won[key] += result.won
        tally.deaths[key] += result.deaths
        tally.ended[key] += number == len(state.results) and not ending.won
    tally.endings[ending.title] += 1
    return tally


def create_pool(size: int, low_priority: bool = False) -> WorkerPool:
    return WorkerPool(size, __name__, low_priority)


def play_campaigns(
    campaign: Campaign, options: AutoplayOptions, count: int, pool: WorkerPool, wanted: Wanted = lambda: True
) -> Iterator[CampaignTally]:
    """Yield each campaign's result as it arrives."""
    bundle = pickle.dumps(campaign.bundle.without_pictures())
    return pool.run((partial(_play_pickled, bundle, options, number) for number in range(count)), wanted)


def _play_pickled(bundle: bytes, options: AutoplayOptions, number: int, wanted: Wanted) -> CampaignTally:
    return play_campaign(unpickled_campaign(bundle), options, number, wanted)
