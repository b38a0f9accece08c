"""A pool of worker processes that stay loaded, and whose tasks can be cancelled at any moment.

No library fits: loky cannot cancel a running task, and pebble cancels one by killing its worker, whose
replacement must import the game again. Here a task is asked to stop, and its worker is kept.
"""

import contextlib
import math
import os
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from multiprocessing.connection import wait
from typing import Any, TypeVar

from game.workers import progress
from game.workers.process_setup import ChildProcess, Pipe

T = TypeVar("T")
Wanted = Callable[[], bool]  # returns False once the work has been cancelled
Task = Callable[[Wanted], T]  # a long task should check its argument regularly

_MAX_DEFAULT_SIZE = 4
_POLL_SECONDS = 0.03  # between checks for cancellation
_CANCEL_SECONDS = 0.5  # for a worker to stop a cancelled task, after which it is replaced


class WorkerError(Exception):
    """A task raised, or a worker was lost. The message is for the user."""


def default_pool_size() -> int:
    return min(_MAX_DEFAULT_SIZE, os.cpu_count() or 1)


class _Worker(ChildProcess):
    """Replies once when it has loaded, and once for each task, even a cancelled one."""

    idle = False
    has_task = False  # one that has not been cancelled
    deadline = math.inf  # for stopping a cancelled task

    def start_task(self, task: Task[object]) -> None:
        self.pipe.send(task)
        self.idle, self.has_task = False, True

    def cancel_task(self) -> None:
        self.has_task, self.deadline = False, time.monotonic() + _CANCEL_SECONDS
        with contextlib.suppress(OSError):
            self.pipe.send(None)


class WorkerPool:
    """For one thread at a time. A pool of size 0 starts no process, and runs tasks in the calling thread."""

    def __init__(self, size: int, preload: str, low_priority: bool = False) -> None:
        """`preload` names the module that the tasks come from."""
        self._size, self._preload, self._low_priority = size, preload, low_priority
        self._workers: list[_Worker] = []

    @property
    def busy(self) -> bool:
        return any(worker.has_task for worker in self._workers)

    def warm(self) -> None:
        """Start the workers ahead of their first task. If they cannot be started, `run` reports it."""
        with contextlib.suppress(OSError):
            self._start_workers()

    def run(self, tasks: Iterable[Task[T]], wanted: Wanted = lambda: True) -> Iterator[T]:
        """Yield results as they arrive. Once they are not wanted, cancel the rest and end early."""
        if not self._size:
            yield from _run_in_this_thread(tasks, wanted)
            return
        queue = iter(tasks)
        try:
            while wanted() and self.assign(queue):
                for result in self.collect():
                    yield result
                    progress.report()
        finally:
            for worker in self._workers:
                if worker.has_task:
                    worker.cancel_task()

    def assign(self, tasks: Iterator[Task[object]]) -> bool:
        """Give each idle worker the next task. Returns False once every result has been collected."""
        with self._closing_on_failure():
            self._start_workers()
            for worker in self._workers:
                if worker.idle:
                    if not (task := next(tasks, None)):
                        return self.busy
                    worker.start_task(task)
        return True

    def collect(self, timeout: float = _POLL_SECONDS) -> Iterator[Any]:
        """Yield the results that are ready, after waiting up to `timeout` seconds for the first."""
        with self._closing_on_failure():
            # On Windows, the pipe of a worker that dies while starting never closes.
            ready = wait([each for w in self._workers for each in (w.pipe, w.process.sentinel)], timeout)
            for worker in list(self._workers):
                if worker.pipe in ready:
                    error, result = worker.pipe.recv()
                    had_task = worker.has_task
                    worker.idle, worker.has_task, worker.deadline = True, False, math.inf
                    if had_task and error:
                        raise WorkerError(error)
                    if had_task:
                        yield result
                elif worker.process.sentinel in ready:
                    raise EOFError
                elif time.monotonic() > worker.deadline:
                    self._remove(worker)

    def wait_for_cancelled(self) -> None:
        """Wait until no worker is still running a cancelled task."""
        with contextlib.suppress(WorkerError):
            while any(worker.deadline < math.inf for worker in self._workers):
                list(self.collect())

    def close(self) -> None:
        while self._workers:
            self._workers.pop().close()

    def _start_workers(self) -> None:
        for worker in [each for each in self._workers if each.idle and not each.process.is_alive()]:
            self._remove(worker)
        while len(self._workers) < self._size:
            self._workers.append(_Worker(partial(_serve, self._preload), self._low_priority))

    def _remove(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.close()

    @contextlib.contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, EOFError):
            self.close()
            raise WorkerError("A worker process was lost, or could not be started.") from None


def _run_in_this_thread(tasks: Iterable[Task[T]], wanted: Wanted) -> Iterator[T]:
    for task in tasks:
        try:
            result = task(wanted)
        except Exception as error:
            raise WorkerError(bug_message(error)) from error
        if not wanted():
            return
        yield result


def bug_message(error: Exception) -> str:
    return f"A battle hit a bug ({type(error).__name__}: {str(error)[:200]})."


def _serve(preload: str, pipe: Pipe) -> None:
    import_module(preload)
    pipe.send((None, None))
    while True:
        if task := pipe.recv():
            try:
                # A message that arrives during a task can only be the None that cancels it.
                result = task(lambda: not pipe.poll())
            except Exception as error:
                pipe.send((bug_message(error), None))
            else:
                pipe.send((None, result))
