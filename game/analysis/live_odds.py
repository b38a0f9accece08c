"""Keeps count of a scenario's odds under every rule set, while the scenario keeps changing.

Its own thread does all the waiting. The frame loop only hands it a scenario and reads `count`.
"""

import io
import pickle
import threading
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from typing import Any

from game.ai.levels import QUICKER
from game.analysis.simulation import Tally, fight
from game.content.scenario.scenario import Scenario
from game.match.library import RULE_SETS
from game.match.setup import Match
from game.workers.pool import Task, Wanted, WorkerError, WorkerPool, fault_of

MOST_BATTLES = 400  # under each rule set, for a margin of 5% at most
_FEWEST_BATTLES = 10
_MOST_EFFORT = 60_000  # under each rule set: a large scenario stops here, so as not to run for hours
_LULL = 0.1  # seconds without an edit before the count begins


@dataclass(frozen=True, slots=True)
class Count:
    """How far it has got. It never changes: a result makes another."""

    tallies: Mapping[str, Tally] = field(default_factory=dict)  # by rule set
    faults: Mapping[str, str] = field(default_factory=dict)  # likewise
    finished: bool = False


def _essence(scenario: Scenario) -> Scenario:
    """Without what cannot change the odds, and without a level that is too slow to count with."""
    forces = tuple(replace(each, control=QUICKER.get(each.control, each.control)) for each in scenario.forces)
    return replace(scenario, source="", name="", briefing="", rules="", picture=None, forces=forces)


class Oddsmaker:
    def __init__(self, crew: WorkerPool, most: int = MOST_BATTLES) -> None:
        """It takes the crew for its own."""
        self._crew, self._most = crew, most
        self._changed = threading.Condition()  # guards the next four
        self._scenario: Scenario | None = None
        self.count = Count()
        self._paused = self._closed = False
        self._first = ""  # the rule set to begin with
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def consider(self, scenario: Scenario | None) -> None:
        essence = _essence(scenario) if scenario and not scenario.unplayable else None
        self._first = scenario.rules if scenario else ""
        if essence != self._scenario:
            with self._changed:
                self._scenario, self.count = essence, Count()
                self._changed.notify()

    def pause(self, on: bool) -> None:
        """The count so far is kept."""
        with self._changed:
            self._paused = on
            self._changed.notify()

    def close(self) -> None:
        """The workers are gone a moment later. `join` waits for that."""
        with self._changed:
            self._closed = True
            self._changed.notify()

    def join(self) -> None:
        self._thread.join()

    def _has_work(self) -> bool:
        return bool(self._scenario) and not self._paused and not self.count.finished

    def _work(self) -> None:
        try:
            self._crew.warm()
            while True:
                if not self._closed and not self._has_work():
                    self._crew.settle()
                with self._changed:
                    self._changed.wait_for(lambda: self._closed or self._has_work())
                    scenario = self._scenario
                if self._closed or not scenario:
                    return
                time.sleep(_LULL)
                self._reckon(scenario)
        finally:
            self._crew.close()

    def _reckon(self, scenario: Scenario) -> None:
        def wanted() -> bool:
            return self._scenario is scenario and not self._paused and not self._closed

        if not wanted():
            return
        count = self.count
        try:
            battles = self._battles(_packed(scenario), count)
            for rules, result in self._crew.run(battles, wanted):
                count = _with_result(count, rules, result)
                self._publish(scenario, count)
        except WorkerError as mishap:
            count = replace(count, faults=dict.fromkeys(RULE_SETS, str(mishap)))
        self._publish(scenario, replace(count, finished=wanted()))

    def _publish(self, scenario: Scenario, count: Count) -> None:
        with self._changed:
            if self._scenario is scenario:
                self.count = count

    def _battles(self, packed: bytes, so_far: Count) -> Iterator[Task[tuple[str, Tally | str]]]:
        """The rule sets take turns. After a pause they go on with dice that have not been used."""
        begun = {rules: so_far.tallies.get(rules, Tally()).battles for rules in RULE_SETS}
        seed = sum(begun.values())
        while True:
            open_sets = [rules for rules in RULE_SETS if self._needs_more(rules, begun[rules])]
            if not open_sets:
                return
            rules = min(open_sets, key=lambda each: (begun[each], each != self._first))
            yield partial(_fight, packed, rules, seed, begun[rules])
            begun[rules] += 1

    def _needs_more(self, rules: str, begun: int) -> bool:
        count = self.count
        affordable = begun < _FEWEST_BATTLES or count.tallies.get(rules, Tally()).effort < _MOST_EFFORT
        return begun < self._most and affordable and rules not in count.faults


def _with_result(count: Count, rules: str, result: Tally | str) -> Count:
    if isinstance(result, str):
        return replace(count, faults={**count.faults, rules: result})
    result.add(count.tallies.get(rules, Tally()))
    return replace(count, tallies={**count.tallies, rules: result})


class _Unhurried(io.BytesIO):
    """Pickling holds the interpreter's lock. This lets the frame loop in after each piece."""

    def write(self, data: Any) -> int:
        time.sleep(0.004)
        return super().write(data)


def _packed(scenario: Scenario) -> bytes:
    """For our own workers, through a pipe."""
    pickle.dump(scenario, file := _Unhurried())
    return file.getvalue()


@lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Scenario:
    scenario: Scenario = pickle.loads(packed)
    return scenario


def _fight(packed: bytes, rules: str, seed: int, number: int, wanted: Wanted) -> tuple[str, Tally | str]:
    """A bug in one rule set leaves the others counting."""
    try:
        match = Match(replace(_unpacked(packed), rules=rules), seed).unattended()
        return rules, fight(match, number, wanted)
    except Exception as error:
        return rules, fault_of(error)
