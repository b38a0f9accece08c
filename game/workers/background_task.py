"""A thread that drives a worker pool, so that the frame loop never waits for one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing
from queue import SimpleQueue
from threading import Event, Thread

from game.workers import progress
from game.workers.pool import WorkerPool


class BackgroundTask(ABC):
    """Work for a TaskThread that can be cancelled. It leaves its results in its own attributes."""

    def __init__(self) -> None:
        self.cancelled, self.done = False, Event()

    def __call__(self, pool: WorkerPool) -> None:
        if not self.cancelled:
            self.run(pool)
        self.done.set()

    @abstractmethod
    def run(self, pool: WorkerPool) -> None: ...

    def cancel(self) -> None:
        self.cancelled = True

    def is_wanted(self) -> bool:
        return not self.cancelled


class TaskThread(Thread):
    """Takes over a pool, and calls each task with it in the order of submission."""

    def __init__(self, pool: WorkerPool) -> None:
        super().__init__(daemon=True)
        self._pool, self._queue = pool, SimpleQueue[Callable[[WorkerPool], None] | None]()
        self.start()

    def submit(self, task: Callable[[WorkerPool], None]) -> None:
        self._queue.put(task)

    def close(self) -> None:
        """End the thread and its workers after the tasks submitted so far. `join` waits for that."""
        self._queue.put(None)

    def run(self) -> None:
        with closing(self._pool) as pool:
            pool.warm()
            for task in iter(self._queue.get, None):
                task(pool)
                progress.report()
                if self._queue.empty():  # otherwise the next task replaces a worker that does not stop
                    pool.wait_for_cancelled()
