"""Runs the warlord's search in a worker process, ahead of the step that needs the answer."""

from contextlib import suppress
from functools import partial

from game.ai import system
from game.ai.warlord.observation import Observation
from game.ai.warlord.search import SearchResult
from game.battle.battle import Battle
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import WorkerPool

_WAIT_SECONDS = 0.0005


class _SearchTask(BackgroundTask):
    def __init__(self, observation: Observation) -> None:
        super().__init__()
        self.observation = observation
        self.answer: SearchResult | None = None

    def run(self, pool: WorkerPool) -> None:
        with suppress(Exception):  # with no answer the battle searches in its own step, and reports any bug
            (self.answer,) = pool.run([partial(system.run_search, self.observation)], self.is_wanted)


class BackgroundSearch:
    """Before `start` and after `close`, every battle is ready, and searches during its own step."""

    def __init__(self) -> None:
        self._thread: TaskThread | None = None
        self._running = False
        self._tasks: list[_SearchTask] = []  # in the order in which they finish

    def start(self) -> None:
        if not self._running:
            self._thread, self._running = TaskThread(WorkerPool(1, __name__)), True

    def close(self) -> None:
        """The worker ends a moment later. `join` waits for that."""
        self._cancel_all_but([])
        self._running = False
        if self._thread:
            self._thread.close()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def search_ahead(self, battle: Battle) -> None:
        """Start the searches that the battle's next step will need, and cancel any others."""
        # While a side is planning, the clock is not yet as the next step will find it.
        if not (self._thread and self._running) or battle.clock.planner:
            return
        needed = [each for each in system.pending_searches(battle) if system.cached_result(each) is None]
        self._cancel_all_but(needed)
        for observation in needed:
            if all(observation != task.observation for task in self._tasks):
                self._tasks.append(task := _SearchTask(observation))
                self._thread.submit(task)

    def is_ready(self, battle: Battle) -> bool:
        """Whether the battle can step now without stopping to search. Waits a millisecond at most."""
        if self._is_done():  # the battle may have changed since the searches began
            self.search_ahead(battle)
        if not self._is_done():
            return False
        for task in self._tasks:
            if task.answer is not None:
                system.search_cache.append((task.observation, task.answer))
        self._tasks = []
        return True

    def _is_done(self) -> bool:
        # The wait releases the GIL, which a frame loop that never sleeps can hold for seconds.
        return not self._tasks or self._tasks[-1].done.wait(_WAIT_SECONDS)

    def _cancel_all_but(self, observations: list[Observation]) -> None:
        for task in self._tasks:
            if task.observation not in observations:
                task.cancel()
        self._tasks = [task for task in self._tasks if not task.cancelled]
