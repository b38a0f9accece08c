"""Estimates a scenario's odds under every rule set in the background, while it is being edited."""

import io
import pickle
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from game.ai.levels import FASTER_LEVEL
from game.analysis.simulation import Tally, play_battle, unpickled
from game.content.scenario.scenario import Scenario
from game.match.library import RULE_SETS
from game.match.setup import Match
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import Task, Wanted, WorkerError, WorkerPool, bug_message

MAX_BATTLES = 400  # under each rule set, for a margin of 5% at most
_MIN_BATTLES = 10
_MAX_EFFORT = 60_000  # under each rule set: a large scenario stops here, so as not to run for hours
_DEBOUNCE_SECONDS = 0.1  # without an edit, before the battles begin


@dataclass(frozen=True, slots=True)
class OddsResults:
    """The results so far. Immutable, so that the frame loop can read it without a lock."""

    tallies: Mapping[str, Tally] = field(default_factory=dict)  # by rule set
    faults: Mapping[str, str] = field(default_factory=dict)  # by rule set
    finished: bool = False


def _simplified(scenario: Scenario) -> Scenario:
    """The scenario without what cannot change the odds, and with slow AI levels replaced by quicker ones."""
    forces = tuple(
        replace(each, control=FASTER_LEVEL.get(each.control, each.control)) for each in scenario.forces
    )
    return replace(scenario, source="", name="", briefing="", rules="", picture=None, forces=forces)


class LiveOdds:
    def __init__(self, pool: WorkerPool, max_battles: int = MAX_BATTLES) -> None:
        self._thread, self._max_battles = TaskThread(pool), max_battles
        self._paused, self._first_rules = False, ""
        self._task = _OddsTask(None, OddsResults(), "", max_battles)

    @property
    def results(self) -> OddsResults:
        return self._task.results

    def set_scenario(self, scenario: Scenario | None) -> None:
        """Start again with this scenario, unless its odds must be the same as the last one's."""
        stripped = _simplified(scenario) if scenario and not scenario.unplayable else None
        self._first_rules = scenario.rules if scenario else ""
        if stripped != self._task.scenario:
            self._restart(stripped, OddsResults())

    def pause(self, paused: bool) -> None:
        """The results so far are kept."""
        if paused != self._paused:
            self._paused = paused
            self._restart(self._task.scenario, self._task.results)

    def close(self) -> None:
        """The workers end a moment later. `join` waits for that."""
        self._thread.close()
        self._task.cancel()

    def join(self) -> None:
        self._thread.join()

    def _restart(self, scenario: Scenario | None, results: OddsResults) -> None:
        self._task.cancel()
        self._task = _OddsTask(scenario, results, self._first_rules, self._max_battles)
        if scenario and not self._paused and not results.finished:
            self._thread.submit(self._task)


class _OddsTask(BackgroundTask):
    def __init__(self, scenario: Scenario | None, results: OddsResults, first_rules: str, limit: int) -> None:
        super().__init__()
        self.scenario, self.results = scenario, results
        self._first_rules, self._max_battles = first_rules, limit

    def run(self, pool: WorkerPool) -> None:
        time.sleep(_DEBOUNCE_SECONDS)
        if self.cancelled:
            return
        pickle.dump(self.scenario, buffer := YieldingBuffer())
        try:
            for rules, result in pool.run(self._battles(buffer.getvalue()), self.is_wanted):
                self._add(rules, result)
        except WorkerError as error:
            self.results = replace(self.results, faults=dict.fromkeys(RULE_SETS, str(error)))
        self.results = replace(self.results, finished=self.is_wanted())

    def _battles(self, pickled: bytes) -> Iterator[Task[tuple[str, Tally | str]]]:
        """The rule sets take turns. After a pause they go on with a new seed."""
        started = {rules: self._tally(rules).battles for rules in RULE_SETS}
        seed = sum(started.values())
        while unfinished := [rules for rules in RULE_SETS if self._needs_more(rules, started[rules])]:
            rules = min(unfinished, key=lambda each: (started[each], each != self._first_rules))
            yield partial(_play_battle, pickled, rules, seed, started[rules])
            started[rules] += 1

    def _needs_more(self, rules: str, started: int) -> bool:
        affordable = started < _MIN_BATTLES or self._tally(rules).effort < _MAX_EFFORT
        return started < self._max_battles and affordable and rules not in self.results.faults

    def _tally(self, rules: str) -> Tally:
        return self.results.tallies.get(rules, Tally())

    def _add(self, rules: str, result: Tally | str) -> None:
        if isinstance(result, str):
            self.results = replace(self.results, faults={**self.results.faults, rules: result})
        else:
            result.add(self._tally(rules))
            self.results = replace(self.results, tallies={**self.results.tallies, rules: result})


class YieldingBuffer(io.BytesIO):
    """Pickling holds the GIL. Sleeping after each chunk lets the frame loop run."""

    def write(self, data: Any) -> int:
        time.sleep(0.004)
        return super().write(data)


def _play_battle(
    pickled: bytes, rules: str, seed: int, number: int, wanted: Wanted
) -> tuple[str, Tally | str]:
    """Returns a bug as a message, so that the other rule sets go on."""
    try:
        match = Match(replace(unpickled(pickled), rules=rules), seed).with_ai_only()
        return rules, play_battle(match, number, wanted)
    except Exception as error:
        return rules, bug_message(error)
