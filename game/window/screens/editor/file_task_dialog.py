"""The base class of dialogs that read or write a large file away from the frame loop."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, TypeVar

from pygame import FRect

from game.content.files.errors import BadInput, bad_input
from game.window.gui.context import Context
from game.window.gui.dialogs import Dialog, MessageBox
from game.window.gui.loading_notice import draw_busy_bar
from game.workers.pool import Wanted, WorkerError, WorkerPool

T = TypeVar("T")


class _Work(NamedTuple):
    status: str
    future: Future[Any]
    done: Callable[[Any], object]
    can_cancel: bool


class WorkingDialog(Dialog):
    """While it has work, it shows only a progress bar. If the work raises BadInput, a message replaces it."""

    def __init__(self, context: Context, title: str, failure_title: str) -> None:
        super().__init__(context, title)
        self._failure_title, self._elapsed, self._closed = failure_title, 0.0, Event()
        self._work: _Work | None = None

    @property
    def is_working(self) -> bool:
        return self._work is not None

    def start(
        self, status: str, work: Callable[[], T], done: Callable[[T], object], can_cancel: bool = True
    ) -> None:
        """`work` runs in a thread, and `done` in a frame."""
        if not self._work:
            executor = ThreadPoolExecutor(1, "import")
            self._work = _Work(status, executor.submit(work), done, can_cancel)
            executor.shutdown(wait=False)

    def read_in_worker(self, read: Callable[[Path, Wanted], T | BadInput], path: Path) -> T:
        """For `work` to call, because parsing a large file in this process would stall frames."""
        results, pool = [], WorkerPool(int(self.context.image_cache.background), read.__module__)
        with closing(pool), suppress(WorkerError):
            tasks = [partial(read, path)]
            results = list(pool.run(tasks, lambda: self.context.running and not self._closed.is_set()))
        if not results:
            fault = "it could not be read to the end. It may be too large for this computer's memory."
            raise bad_input(path, "", f"{fault} `telling-blow import` may say more.")
        if isinstance(result := results[0], BadInput):
            raise result
        return result

    def on_remove(self) -> None:
        self._closed.set()

    def draw_contents(self, seconds: float) -> None:
        """Called in each frame that has no work."""

    def frame(self, seconds: float) -> None:
        if not (work := self._work):
            self.draw_contents(seconds)
            return
        self._elapsed += seconds
        ui, rect = self.ui, self.begin_panel(620, 240, self.title)
        ui.text(work.status, rect.centerx, rect.top + 100, 20, align=0.5)
        draw_busy_bar(ui, FRect(rect.left + 60, rect.top + 122, 500, 10), self._elapsed)
        if work.can_cancel:
            ui.button(FRect(rect.centerx - 104, rect.bottom - 74, 208, 46), self.cancel, 19)
        if work.future.done() and self.context.scenes.top is self:
            self._work = None
            try:
                work.done(work.future.result())
            except BadInput as error:
                MessageBox(self.context, self._failure_title, str(error)).show()
