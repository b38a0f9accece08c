"""Worker processes that are started once and kept warm, and whose work can be called off at any moment."""

import contextlib
import multiprocessing
import os
import time
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from game.workers.process_setup import ctrl_c_put_off, follow_parent, lower_priority

T = TypeVar("T")
Wanted = Callable[[], bool]
Task = Callable[[Wanted], T]  # it should ask now and then whether it is still wanted

MOST_WORKERS = 4
_GLANCE = 0.03  # seconds between looks at whether the work is still wanted
_GRACE = 0.5  # seconds for a worker to drop its task, after which it is replaced


class WorkerError(Exception):
    """A task raised, or a worker was lost. Its message is for the user."""


def usual_size() -> int:
    return min(MOST_WORKERS, os.cpu_count() or 1)


class _Worker:
    """It answers once when it has loaded, and once for each task."""

    def __init__(self, preload: str, low_priority: bool) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pipe, theirs = spawn.Pipe()
        self.process = spawn.Process(target=_serve, args=(theirs, preload), daemon=True)
        with theirs, ctrl_c_put_off():
            self.process.start()
        if low_priority and self.process.pid:
            lower_priority(self.process.pid)
        self.idle, self.tasked = False, False
        self.deadline = float("inf")  # for dropping a task that has been called off

    def give(self, task: Task[object]) -> None:
        self.pipe.send(task)
        self.idle, self.tasked = False, True

    def call_off(self) -> None:
        self.tasked, self.deadline = False, time.monotonic() + _GRACE
        with contextlib.suppress(OSError):
            self.pipe.send(None)

    def dismiss(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


class WorkerPool:
    """One thread at a time may use it. With a size of 0 it starts no process, and works in that thread."""

    def __init__(self, size: int, preload: str, low_priority: bool = False) -> None:
        """`preload` is the module that the tasks come from."""
        self._size, self._preload, self._low_priority = size, preload, low_priority
        self._workers: list[_Worker] = []

    def warm(self) -> None:
        """Start the workers ahead of their first task. `run` reports it if they cannot be started."""
        with contextlib.suppress(OSError):
            self._hire()

    def run(self, tasks: Iterable[Task[T]], wanted: Wanted = lambda: True) -> Iterator[T]:
        """Yields results as they come. It ends early, and calls the rest off, once they are not wanted."""
        if not self._size:
            yield from _in_place(tasks, wanted)
            return
        queue = iter(tasks)
        try:
            waiting = next(queue, None)
            while wanted() and (waiting or any(worker.tasked for worker in self._workers)):
                self._hire()
                for worker in self._workers:
                    if worker.idle and waiting:
                        worker.give(waiting)
                        waiting = next(queue, None)
                for worker in self._answering():
                    was_tasked, worker.tasked = worker.tasked, False
                    fault, result = worker.pipe.recv()
                    worker.idle, worker.deadline = True, float("inf")
                    if was_tasked and fault:
                        raise WorkerError(fault)
                    if was_tasked:
                        yield result
        except (OSError, EOFError):
            self.close()
            raise WorkerError("A worker process was lost, or could not be started.") from None
        finally:
            for worker in self._workers:
                if worker.tasked:
                    worker.call_off()

    def settle(self) -> None:
        """Wait until no worker is still at a task that was called off."""
        try:
            while any(worker.deadline < float("inf") for worker in self._workers):
                for worker in self._answering():
                    worker.pipe.recv()
                    worker.idle, worker.deadline = True, float("inf")
        except (OSError, EOFError):
            self.close()

    def close(self) -> None:
        while self._workers:
            self._workers.pop().dismiss()

    def _hire(self) -> None:
        for worker in [each for each in self._workers if each.idle and not each.process.is_alive()]:
            self._dismiss(worker)
        while len(self._workers) < self._size:
            self._workers.append(_Worker(self._preload, self._low_priority))

    def _dismiss(self, worker: _Worker) -> None:
        self._workers.remove(worker)
        worker.dismiss()

    def _answering(self) -> list[_Worker]:
        ready = wait([worker.pipe for worker in self._workers], _GLANCE)
        for worker in list(self._workers):
            if worker.pipe not in ready and time.monotonic() > worker.deadline:
                self._dismiss(worker)
        return [worker for worker in self._workers if worker.pipe in ready]


def _in_place(tasks: Iterable[Task[T]], wanted: Wanted) -> Iterator[T]:
    for task in tasks:
        try:
            result = task(wanted)
        except Exception as error:
            raise WorkerError(fault_of(error)) from error
        if not wanted():
            return
        yield result


def fault_of(error: Exception) -> str:
    return f"A battle hit a bug ({type(error).__name__}: {str(error)[:200]})."


def _serve(pipe: Connection, preload: str) -> None:
    follow_parent()
    import_module(preload)
    with contextlib.suppress(OSError, EOFError):
        pipe.send((None, None))
        while True:
            # A message in the middle of a task can only be the None that calls it off.
            if task := pipe.recv():
                try:
                    answer = None, task(lambda: not pipe.poll())
                except Exception as error:
                    pipe.send((fault_of(error), None))
                else:
                    pipe.send(answer)
