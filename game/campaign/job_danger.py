"""How dangerous each job is to the party that would go on it today, by simulation in the background."""

import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from game.analysis.simulation import battle_seed, unpickled
from game.campaign import jobs, roster
from game.campaign.ai_battle import play_out
from game.campaign.missions import company_force, match_for
from game.campaign.run import CampaignRun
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
class JobTrial:
    match: Match
    members: int  # the size of the party
    may_retreat: bool

    def play(self, number: int, wanted: Wanted) -> DangerEstimate:
        """The dice are never those of the real battle."""
        match = replace(self.match, seed=battle_seed(self.match.seed, -1 - number))
        if not (battle := play_out(match, self.may_retreat, wanted=wanted)):
            return DangerEstimate()
        force = company_force(match.scenario)
        figures = (battle.find_figure(x.name) for x in force.recruits[: self.members] if x.profile.classes)
        deaths = sum(not homecoming_of(battle, each).lives for each in figures if each)
        return DangerEstimate(1, force.name in battle.clock.winners, bool(deaths), deaths)


class DangerEstimates:
    """Call `update` after each change to the run. An estimate is kept for each party that has been tried."""

    def __init__(self, workers: int) -> None:
        self._thread = TaskThread(WorkerPool(max(1, workers), __name__, low_priority=True))
        self._results: dict[str, DangerEstimate] = {}  # by job and party
        self._keys: dict[str, str] = {}  # by job
        self._task = _DangerTask({}, self._results)

    def of(self, job_id: str) -> DangerEstimate | None:
        """None if nobody would go."""
        return self._results.get(key, DangerEstimate()) if (key := self._keys.get(job_id)) else None

    def update(self, run: CampaignRun) -> None:
        parties = [(job, party) for job in run.state.jobs if (party := roster.party_for(run, job))]
        keys = {
            job.id: repr((job.id, run.state.flags, [stored_keys(each.character) for each in party]))
            for job, party in parties
        }
        if keys == self._keys and not self._task.cancelled:
            return
        self.pause()
        if len(self._results) > _MAX_KEPT:
            self._results = {key: each for key, each in self._results.items() if key in keys.values()}
        trials = {}
        for job, party in parties:
            if not self._results.get(keys[job.id], DangerEstimate()).finished:
                match = match_for(run, job, party, run.state.seed)
                trials[keys[job.id]] = pickle.dumps(
                    JobTrial(match, len(party), not jobs.must_be_won(run, job))
                )
        self._keys, self._task = keys, _DangerTask(trials, self._results)
        self._thread.submit(self._task)

    def pause(self) -> None:
        """Until the next `update`."""
        self._task.cancel()

    def close(self) -> None:
        self.pause()
        self._thread.close()

    def wait(self) -> None:
        self._task.done.wait()


class _DangerTask(BackgroundTask):
    def __init__(self, trials: dict[str, bytes], results: dict[str, DangerEstimate]) -> None:
        super().__init__()
        self._trials, self._results = trials, results

    def run(self, pool: WorkerPool) -> None:
        time.sleep(_DEBOUNCE_SECONDS * bool(self._trials))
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


def _play_trial(key: str, trial: bytes, number: int, wanted: Wanted) -> tuple[str, DangerEstimate]:
    return key, unpickled(trial).play(number, wanted)
