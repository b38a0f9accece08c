"""Runs a slow calculation a little in each frame, so that pointing at the mat never stalls the window."""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from game.analysis.danger import Steps
from game.window.frame_requests import request_frame

T = TypeVar("T")
FRAME_BUDGET = 0.005  # seconds from the start of a frame, after which tasks wait for the next
_LEAST_WORK = 0.0007  # seconds, so that a task ends even if every frame is slow
TIME_TO_DRAW = 0.003  # seconds that a new result is expected to add to a frame


class FrameDeadline:
    """Shared by a screen's tasks, so that together they stay within one budget."""

    def __init__(self) -> None:
        self.start_frame()

    def start_frame(self) -> None:
        self.time = perf_counter() + FRAME_BUDGET


class IncrementalTask(Generic[T]):
    def __init__(self, deadline: FrameDeadline) -> None:
        self._deadline = deadline
        self._key: object = None
        self._steps: Steps[T] | None = None
        self._result: T | None = None

    def result(self, key: object, start: Callable[[], Steps[T]], leaving: float) -> T | None:
        """None until it is done. It starts again whenever `key` changes.

        `leaving` is the seconds to leave for the rest of the frame.
        """
        if key != self._key:
            self._key, self._steps, self._result = key, start(), None
        if self._steps:
            request_frame()
        stop = max(self._deadline.time - leaving, perf_counter() + _LEAST_WORK)
        try:
            while self._steps and perf_counter() < stop:
                next(self._steps)
        except StopIteration as stopped:
            self._steps, self._result = None, stopped.value
            if perf_counter() + TIME_TO_DRAW > self._deadline.time:
                return None  # it is drawn in the next frame
        return self._result
