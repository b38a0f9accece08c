"""Runs a slow calculation a little in each frame, so that pointing at the mat never stalls the window."""

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Generic, TypeVar

from game.analysis.danger import Steps
from game.window.frame_requests import request_frame

T = TypeVar("T")
FRAME_BUDGET = 0.003  # seconds from the start of a frame, after which tasks wait for the next
_LEAST_WORK = 0.0005  # seconds, so that a task ends even if every frame is slow
_FORGETTING = 1.05
_PATIENCE = 15  # frames of waiting, after which a quick result matters more than a light frame
_LATE_BUDGETS = 1.5


class TaskRunner:
    """Gives a screen's tasks the time that is left once a frame is drawn."""

    def __init__(self) -> None:
        self._usual = inf  # seconds in which the quicker of the recent frames were drawn
        self._waited = 0  # frames
        self.start_frame()

    def start_frame(self) -> None:
        self._start = perf_counter()
        self.awaited: list[Callable[[], bool]] = []  # each does a little, and returns whether there is more

    def work(self) -> None:
        drawing = perf_counter() - self._start
        self._usual = min(self._usual * _FORGETTING, drawing)
        self._waited = self._waited + 1 if self.awaited else 0
        if self._waited > _PATIENCE:  # a slow machine gives the tasks a fifth of its time
            stop = self._start + max(FRAME_BUDGET * _LATE_BUDGETS, self._usual * 1.25)
        else:
            stop = self._start + max(FRAME_BUDGET, self._usual + _LEAST_WORK)
        if self.awaited:
            request_frame()
        while self.awaited and perf_counter() < stop:
            if not self.awaited[0]():
                del self.awaited[0]


class IncrementalTask(Generic[T]):
    def __init__(self, runner: TaskRunner) -> None:
        self._runner = runner
        self._key: object = None
        self._steps: Steps[T] | None = None
        self._result: T | None = None

    def result(self, key: object, start: Callable[[], Steps[T]]) -> T | None:
        """None until it is done. It starts again whenever `key` changes, and goes on while it is asked."""
        if key != self._key:
            self._key, self._steps, self._result = key, start(), None
        if self._steps:
            self._runner.awaited.append(self._advance)
        return self._result

    def _advance(self) -> bool:
        try:
            if self._steps:
                next(self._steps)
        except StopIteration as stopped:
            self._steps, self._result = None, stopped.value
        return self._steps is not None
