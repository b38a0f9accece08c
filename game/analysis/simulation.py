"""Plays many battles of one match in parallel. Each has its own seed, so the split cannot matter."""

import math
import os
import pickle
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from hashlib import blake2b
from itertools import takewhile
from typing import Any

from game.battle.components import Fate
from game.content.scenario.scenario import Scenario
from game.match.setup import Match
from game.workers.pool import Wanted, WorkerPool

_Z = 1.96  # 95% confidence
_FIGURES_PER_BATCH = 100
_FIGURES_PER_WORKER = 200  # battles with fewer figures in all are over before a worker has started
_MAX_DEFAULT_JOBS = 16


@dataclass(slots=True)
class Tally:
    battles: int = 0
    draws: int = 0
    rounds: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)  # battles, by their rounds
    fallen: Counter[str] = field(default_factory=Counter)  # battles that each figure ended down
    effort: int = 0  # rounds fought by each figure, summed: a measure of work that needs no clock

    def add(self, other: "Tally") -> None:
        self.battles += other.battles
        self.draws += other.draws
        self.rounds += other.rounds
        self.wins += other.wins
        self.lengths += other.lengths
        self.fallen += other.fallen
        self.effort += other.effort

    @property
    def mean_rounds(self) -> float:
        return self.rounds / max(1, self.battles)

    def rounds_at(self, share: float) -> int:
        """The number of rounds within which this fraction of the battles ended."""
        lengths = sorted(self.lengths.elements())
        return lengths[max(0, math.ceil(share * len(lengths)) - 1)] if lengths else 0

    def shares(self, scenario: Scenario, whole: int = 100) -> dict[str | None, int]:
        """Each team's wins, and under None the draws, as whole parts that add up to `whole`.

        Each is rounded down, and the rest goes to the largest remainders.
        """
        counts: dict[str | None, int] = {force.team: self.wins[force.name] for force in scenario.forces}
        counts[None], battles = self.draws, max(1, self.battles)
        shares = {team: count * whole // battles for team, count in counts.items()}
        spare = sum(counts.values()) * whole // battles - sum(shares.values())
        for team in sorted(counts, key=lambda team: -(counts[team] * whole % battles))[:spare]:
            shares[team] += 1
        return shares

    def margin(self, count: int) -> float:
        """A rate's margin of error, from Wilson's interval, which holds near 0% and 100% too."""
        n = max(1, self.battles)
        rate, widen = count / n, 1 + _Z**2 / n
        middle = (rate + _Z**2 / (2 * n)) / widen
        return abs(middle - rate) + _Z * math.sqrt(rate * (1 - rate) / n + _Z**2 / (4 * n**2)) / widen


def battle_seed(seed: int, number: int) -> int:
    """Hashed, so that runs with neighbouring seeds share no battles."""
    return int.from_bytes(blake2b(f"{seed}|{number}".encode(), digest_size=6).digest())


def play_battle(match: Match, number: int, wanted: Wanted = lambda: True) -> Tally:
    """Returns an empty tally if the battle is cancelled."""
    battle, effort = replace(match, seed=battle_seed(match.seed, number)).start(), 0
    while not battle.over and not battle.decisions:
        if not wanted():
            return Tally()
        effort += sum(figure.able for figure in battle.figures)
        battle.advance(max(1, battle.clock.round))
    winners, rounds = battle.clock.winners, battle.clock.counted_round
    fallen = Counter(figure.name for figure in battle.figures if figure.status.fate is Fate.DOWN)
    return Tally(1, int(not winners), rounds, Counter(winners), Counter([rounds]), fallen, effort)


def play_battles(match: Match, numbers: range, wanted: Wanted = lambda: True) -> Tally:
    tally = Tally()
    for number in takewhile(lambda _: wanted(), numbers):
        tally.add(play_battle(match, number, wanted))
    return tally


def default_jobs(match: Match, battles: int) -> int:
    worth_starting = 1 + battles * match.scenario.figures // _FIGURES_PER_WORKER
    return min(worth_starting, os.cpu_count() or 1, _MAX_DEFAULT_JOBS)


def simulate(
    match: Match, battles: int, jobs: int, wanted: Wanted = lambda: True
) -> Generator[Tally, None, None]:
    """Yield each batch's results as they arrive. This process is one of the jobs, so it is never idle."""
    match = match.with_ai_only()
    size = max(1, min(_FIGURES_PER_BATCH // max(1, match.scenario.figures), battles // jobs))
    starts = takewhile(lambda _: wanted(), range(0, battles, size))
    batches = (range(start, min(start + size, battles)) for start in starts)
    if jobs == 1 or battles == 1:
        yield from (play_battles(match, numbers, wanted) for numbers in batches)
        return
    pickled = pickle.dumps(match)
    tasks = (partial(_play_pickled, pickled, numbers) for numbers in batches)
    results: list[Tally] = []

    def between_rounds() -> bool:
        results.extend(pool.collect(timeout=0))
        pool.assign(tasks)
        return wanted()

    with closing(WorkerPool(min(jobs, battles) - 1, __name__)) as pool:
        for numbers in batches:
            yield play_battles(match, numbers, between_rounds)
            yield from results
            results.clear()
        while pool.busy and wanted():
            yield from pool.collect()


@lru_cache(maxsize=1)
def unpickled(data: bytes) -> Any:
    """For data that a worker gets from its parent with every task, so that it is decoded only once."""
    return pickle.loads(data)


def _play_pickled(match: bytes, numbers: range, wanted: Wanted) -> Tally:
    return play_battles(unpickled(match), numbers, wanted)
