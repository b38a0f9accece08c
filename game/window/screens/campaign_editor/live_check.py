"""Checks the campaign in a worker process after each change, so that typing never waits for it."""

from functools import partial
from pathlib import Path

from game.editing.campaign import problems
from game.editing.campaign.draft import CampaignDraft
from game.editing.campaign.problems import CampaignProblem, find_problems
from game.window.frame_requests import count_down
from game.window.screens.campaign_editor.state import CampaignEditorState
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import WorkerError, WorkerPool

_PAUSE = 0.25  # seconds without a change, before a check begins
_FILE_INTERVAL = 1.0  # seconds between looks at the files that it names


class _CheckTask(BackgroundTask):
    def __init__(self, draft: CampaignDraft, path: Path) -> None:
        super().__init__()
        self._find, self.found = partial(find_problems, draft, path), list[CampaignProblem]()

    def run(self, pool: WorkerPool) -> None:
        try:
            for found in pool.run([self._find], self.is_wanted):
                self.found = found
        except WorkerError as error:
            self.found = [CampaignProblem(f"It could not be checked. {error} An edit tries again.", True, ())]


class LiveCheck:
    def __init__(self, in_background: bool) -> None:
        self._thread = TaskThread(WorkerPool(1, problems.__name__, True)) if in_background else None
        self.problems: list[CampaignProblem] = []
        self.is_current = False
        self.version: object = None  # changes whenever the campaign or one of its files does
        self._task: _CheckTask | None = None
        self._pause_left = self._since_files = 0.0

    def update(self, state: CampaignEditorState, seconds: float) -> None:
        self._since_files += seconds
        if self._since_files >= _FILE_INTERVAL:
            self._since_files = 0
            state.files.refresh()
        if (version := (state.draft, state.document.file_path, state.files.stamps)) != self.version:
            self._cancel()
            self.version, self.is_current, self._pause_left = version, False, _PAUSE + seconds
        self._pause_left = count_down(self._pause_left, seconds)
        if not self.is_current and not self._task and self._pause_left <= 0:
            if self._thread:
                self._task = _CheckTask(state.draft, state.document.file_path)
                self._thread.submit(self._task)
            else:
                self._check_here(state)
        if self._task and self._task.done.is_set():
            self.problems, self.is_current, self._task = self._task.found, True, None

    def first_fault(self, state: CampaignEditorState) -> CampaignProblem | None:
        """What stops it from being played as it is now. This may have to check it, which takes a moment."""
        state.files.refresh()
        self.update(state, 0)
        if not self.is_current:
            self._check_here(state)
        return next((each for each in self.problems if each.blocks_play), None)

    def _check_here(self, state: CampaignEditorState) -> None:
        self._cancel()
        self.problems, self.is_current = find_problems(state.draft, state.document.file_path), True

    def _cancel(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def close(self) -> None:
        self._cancel()
        if self._thread:
            self._thread.close()
