"""Runs a slow calculation a little in each frame, so that pointing at the mat never stalls the window."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from game.analysis.danger import Steps

T = TypeVar("T")
FRAME_BUDGET = 0.005  # seconds


class IncrementalTask(Generic[T]):
    def __init__(self) -> None:
        self._key: object = None
        self._steps: Steps[T] | None = None
        self._result: T | None = None

    def result(self, key: object, start: Callable[[], Steps[T]]) -> T | None:
        """None until it is done. It starts again whenever `key` changes."""
        if key != self._key:
            self._key, self._steps, self._result = key, start(), None
        deadline = perf_counter() + FRAME_BUDGET
        try:
            while self._steps and perf_counter() < deadline:
                next(self._steps)
        except StopIteration as stopped:
            self._steps, self._result = None, stopped.value
        return self._result
