"""Measures how hard a match is for each side in the background, as the shipped scenarios were measured."""

import pickle
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile

from game.analysis.live_odds import YieldingBuffer
from game.analysis.simulation import Tally, play_battle, unpickled
from game.match.difficulty import Difficulty
from game.match.setup import Match
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import Wanted, WorkerError, WorkerPool

MAX_BATTLES = 100
_MIN_BATTLES = 10  # before a difficulty is given
_MAX_EFFORT = 20_000  # a large scenario stops here, so as not to run for minutes
_DEBOUNCE_SECONDS = 0.15  # without a change, before the battles begin
_AI_LEVEL = "instinct"


class DifficultyMeter:
    """It has worker processes only while it is measuring."""

    def __init__(self, workers: int, max_battles: int = MAX_BATTLES) -> None:
        self._workers, self._max_battles = workers, max_battles
        self._thread: TaskThread | None = None
        self._task: _Measurement | None = None

    def measure(self, match: Match | None) -> None:
        """Call this as often as wished. It starts again only if the battles would differ."""
        if not match or not self._workers or match.scenario.unplayable:
            self.stop()
            self._task = None
            return
        controls = {force.name: _AI_LEVEL for force in match.scenario.forces}
        trial, old = Match(match.scenario, controls=controls, options=match.options), self._task
        is_same = old is not None and old.match == trial
        if old and is_same and (old.finished or not old.cancelled):
            return
        if old:
            old.cancel()
        self._task = _Measurement(trial, old.tally if old and is_same else Tally(), self._max_battles)
        self._thread = self._thread or TaskThread(WorkerPool(self._workers, __name__, low_priority=True))
        self._thread.submit(self._task)

    def stop(self) -> None:
        """The results so far are kept. The workers end a moment later."""
        if self._task:
            self._task.cancel()
        if self._thread:
            self._thread.close()
        self._thread = None

    @property
    def is_measuring(self) -> bool:
        return bool(self._task and not self._task.finished)

    def difficulty(self, side: str) -> Difficulty | None:
        tally = self._task.tally if self._task else Tally()
        return Difficulty(tally.wins[side], tally.battles) if tally.battles >= _MIN_BATTLES else None


class _Measurement(BackgroundTask):
    def __init__(self, match: Match, tally: Tally, max_battles: int) -> None:
        super().__init__()
        self.match, self.tally, self._max_battles = match, tally, max_battles
        self.finished = False

    def run(self, pool: WorkerPool) -> None:
        time.sleep(_DEBOUNCE_SECONDS)
        if self.cancelled:
            return
        # After a stop it goes on with a new seed, since results do not arrive in order.
        pickle.dump(replace(self.match, seed=self.tally.battles), buffer := YieldingBuffer())
        numbers = takewhile(self._is_affordable, range(self.tally.battles, self._max_battles))
        tasks = (partial(_play, buffer.getvalue(), number) for number in numbers)
        with suppress(WorkerError):  # the results so far will do
            for result in pool.run(tasks, self.is_wanted):
                result.add(self.tally)
                self.tally = result  # replaced whole, so that the frame loop needs no lock
        if self.is_wanted():
            pool.close()
            self.finished = True

    def _is_affordable(self, number: int) -> bool:
        return number < 2 * _MIN_BATTLES or self.tally.effort < _MAX_EFFORT


def _play(match: bytes, number: int, wanted: Wanted) -> Tally:
    return play_battle(unpickled(match), number, wanted)
