"""How dangerous each job is, today and once the company is made ready, by simulation in the background."""

import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from game.analysis.simulation import battle_seed
from game.campaign import jobs, resting, roster, training
from game.campaign.ai_battle import play_out
from game.campaign.loading import unpickled_campaign
from game.campaign.missions import company_force, match_for
from game.campaign.run import CampaignRun
from game.campaign.sensible import sensible_plan
from game.campaign.state import CampaignState, Rank
from game.content.campaign.form import MAX_OFFERS
from game.content.scenario.figure_factory import stored_keys
from game.match.homecoming import homecoming_of
from game.match.setup import Match
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import Task, Wanted, WorkerError, WorkerPool

BATTLES, LEAST_BATTLES = 24, 4  # for each job; and before a grade is given
# By the least share of wins and the most deaths, in the mean, of members with a class.
DANGER_GRADES = (("slight", 0.9, 0.15), ("real", 0.7, 0.6), ("grave", 0.4, 1.8), ("deadly", 0, 99))
_DEBOUNCE_SECONDS = 0.25
_MAX_KEPT = 200  # estimates


@dataclass(frozen=True, slots=True)
class DangerEstimate:
    battles: int = 0
    wins: int = 0
    fatal: int = 0  # battles that cost the life of a member with a class
    deaths: int = 0  # of such members
    fault: str = ""

    def __add__(self, other: "DangerEstimate") -> "DangerEstimate":
        sums = (self.battles + other.battles, self.wins + other.wins, self.fatal + other.fatal)
        return DangerEstimate(*sums, self.deaths + other.deaths, self.fault or other.fault)

    @property
    def finished(self) -> bool:
        return self.battles >= BATTLES or bool(self.fault)

    @property
    def grade(self) -> str | None:
        """None until enough battles have been played."""
        if self.battles < LEAST_BATTLES:
            return None
        wins, deaths = self.wins / self.battles, self.deaths / self.battles
        return next(word for word, least, most in DANGER_GRADES if wins >= least and deaths <= most)


@dataclass(frozen=True, slots=True)
class _JobTrial:
    """What a worker needs to play a job. It builds the battle itself, so the window does not wait."""

    bundle: bytes
    state: str
    job: str
    made_ready: bool  # the company first does the sensible thing

    def play(self, number: int, wanted: Wanted) -> DangerEstimate:
        """The dice are never those of the real battle."""
        if not (prepared := _prepared(self)):
            return DangerEstimate(1)
        match, members, may_retreat = prepared
        match = replace(match, seed=battle_seed(match.seed, -1 - number))
        if not (battle := play_out(match, may_retreat, wanted=wanted)):
            return DangerEstimate()
        force = company_force(match.scenario)
        figures = (battle.find_figure(each.name) for each in force.recruits[:members] if each.profile.classes)
        deaths = sum(not homecoming_of(battle, each).lives for each in figures if each)
        return DangerEstimate(1, force.name in battle.clock.winners, bool(deaths), deaths)


@lru_cache(maxsize=2 * MAX_OFFERS)
def _prepared(trial: _JobTrial) -> tuple[Match, int, bool] | None:
    """The match, the size of the party, and whether it may retreat. None if nobody could go."""
    run = CampaignRun(unpickled_campaign(trial.bundle), CampaignState.model_validate_json(trial.state))
    if trial.made_ready:
        run.state = sensible_plan(run, trial.job).after
    if not (party := roster.party_for(run, job := run.job(trial.job))):
        return None
    return match_for(run, job, party, run.state.seed), len(party), not jobs.must_be_won(run, job)


def _needs_rest_or_training(run: CampaignRun) -> bool:
    members = run.ranked(Rank.PARTNER, Rank.HENCHMAN)
    return any(not resting.is_fit(each) or training.courses(run, each) for each in members)


class DangerEstimates:
    """Call `update` after each change to the run. An estimate is kept for each party that has been tried."""

    def __init__(self, workers: int) -> None:
        self._workers = max(1, workers)
        self._thread: TaskThread | None = None  # it starts the workers, so it waits for a battle to play
        self._results: dict[str, DangerEstimate] = {}  # by a key for all that the trial depends on
        self._keys: dict[tuple[str, bool], str] = {}  # by job, and whether the company is made ready
        self._task = _DangerTask({}, self._results)

    def of(self, job_id: str, made_ready: bool = False) -> DangerEstimate | None:
        """None if nobody would go today or, with `made_ready`, if nobody needs rest or training."""
        key = self._keys.get((job_id, made_ready))
        return self._results.get(key, DangerEstimate()) if key else None

    def update(self, run: CampaignRun) -> None:
        state, keys = run.state, dict[tuple[str, bool], str]()
        text = state.model_dump_json(exclude_defaults=True, exclude={"journal", "read"})
        for job in state.jobs:
            if party := roster.party_for(run, job):
                keys[job.id, False] = repr((job.id, state.flags, [stored_keys(x.character) for x in party]))
        if _needs_rest_or_training(run):
            keys |= {(job.id, True): f"{job.id}|{hash(text)}" for job in state.jobs}
        if keys == self._keys and not self._task.cancelled:
            return
        self.pause()
        if len(self._results) > _MAX_KEPT:
            self._results = {key: each for key, each in self._results.items() if key in keys.values()}
        bundle = pickle.dumps(run.campaign.bundle.without_pictures())
        trials = {key: _JobTrial(bundle, text, *each) for each, key in keys.items()}
        self._keys, self._task = keys, _DangerTask(trials, self._results)
        if self._task.has_work:
            self._thread = self._thread or TaskThread(WorkerPool(self._workers, __name__, low_priority=True))
            self._thread.submit(self._task)
        else:
            self._task.done.set()

    def pause(self) -> None:
        """Until the next `update`."""
        self._task.cancel()

    def close(self) -> None:
        self.pause()
        if self._thread:
            self._thread.close()

    def wait(self) -> None:
        self._task.done.wait()


class _DangerTask(BackgroundTask):
    def __init__(self, trials: dict[str, _JobTrial], results: dict[str, DangerEstimate]) -> None:
        super().__init__()
        self._trials, self._results = trials, results

    @property
    def has_work(self) -> bool:
        return next(self._battles(), None) is not None

    def run(self, pool: WorkerPool) -> None:
        time.sleep(_DEBOUNCE_SECONDS)
        try:
            for key, result in pool.run(self._battles(), self.is_wanted):
                self._results[key] = self._results.get(key, DangerEstimate()) + result
        except WorkerError as error:
            self._results.update(dict.fromkeys(self._trials, DangerEstimate(fault=str(error))))

    def _battles(self) -> Iterator[Task[tuple[str, DangerEstimate]]]:
        """The jobs take turns."""
        started = {key: self._results.get(key, DangerEstimate()).battles for key in self._trials}
        while unfinished := [key for key, count in started.items() if count < BATTLES]:
            key = min(unfinished, key=started.__getitem__)
            yield partial(_play_trial, key, self._trials[key], started[key])
            started[key] += 1


def _play_trial(key: str, trial: _JobTrial, number: int, wanted: Wanted) -> tuple[str, DangerEstimate]:
    return key, trial.play(number, wanted)
