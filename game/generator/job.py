"""Generates skirmishes in the background, so that the window only has to read their progress."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from game.content.files.errors import BadInput
from game.generator import skirmish
from game.generator.options import SkirmishOptions
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import WorkerError, WorkerPool


class SkirmishJob(BackgroundTask):
    def __init__(self, options: SkirmishOptions, seed: int) -> None:
        super().__init__()
        self.options, self.seed = options, seed
        self.progress, self.finished, self.fault = 0.0, False, ""
        self.result: skirmish.Skirmish | None = None

    def run(self, pool: WorkerPool) -> None:
        """Generate the skirmish, and then refine its odds while the player looks at it."""
        self.generate(pool)
        if result := self.result:
            with suppress(WorkerError):  # the odds so far will do
                for tally in skirmish.refine_odds(result, pool, self.is_wanted):
                    self.result = replace(result, tally=tally)

    def generate(self, pool: WorkerPool) -> None:
        try:
            set_progress = partial(setattr, self, "progress")
            self.result = skirmish.generate(self.options, self.seed, pool, set_progress, self.is_wanted)
        except (BadInput, WorkerError) as error:
            self.fault = str(error)
        except Exception as error:  # or the bug would go unreported, and the progress bar would never end
            self.fault = f"Seed {self.seed} hit a bug ({type(error).__name__}: {error})."
        self.finished = True


class SkirmishQueue:
    """With no workers, `submit` generates the skirmish itself, because threads cannot share esper."""

    def __init__(self, workers: int) -> None:
        self._pool = skirmish.create_pool(workers, low_priority=True)
        self._thread = TaskThread(self._pool) if workers else None

    def submit(self, options: SkirmishOptions, seed: int) -> SkirmishJob:
        job = SkirmishJob(options, seed)
        if self._thread:
            self._thread.submit(job)
        else:
            job.generate(self._pool)
        return job

    def close(self) -> None:
        if self._thread:
            self._thread.close()
