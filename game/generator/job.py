"""Making skirmishes in a thread of their own, so that the window need only look at how they stand."""

from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from queue import SimpleQueue
from threading import Thread

from game.content.files.errors import BadInput
from game.generator import skirmish
from game.generator.options import Wishes
from game.workers.pool import WorkerError, WorkerPool


@dataclass(slots=True)
class Commission:
    wishes: Wishes
    seed: int
    progress: float = 0
    result: skirmish.Skirmish | None = None
    fault: str = ""
    finished: bool = False
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True

    def carry_out(self, crew: WorkerPool) -> None:
        try:
            report = partial(setattr, self, "progress")
            self.result = skirmish.make(self.wishes, self.seed, crew, report, lambda: not self.cancelled)
        except (BadInput, WorkerError) as error:
            self.fault = str(error)
        except Exception as error:  # nobody else would hear of it, and the bar would wait for ever
            self.fault = f"Seed {self.seed} hit a bug ({type(error).__name__}: {error})."
        self.finished = True

    def sharpen(self, crew: WorkerPool) -> None:
        """While the player looks it over."""
        if made := self.result:
            with suppress(WorkerError):  # the odds so far will do
                for tally in skirmish.sharpen(made, crew, lambda: not self.cancelled):
                    self.result = replace(made, tally=tally)


class Workroom:
    def __init__(self, workers: int) -> None:
        """With no workers, each is made as it is ordered: the battles' worlds cannot be shared by threads."""
        self._crew, self._orders = skirmish.hire(workers, low_priority=True), SimpleQueue[Commission | None]()
        self._in_place = not workers
        if workers:
            Thread(target=self._work, daemon=True).start()

    def order(self, wishes: Wishes, seed: int) -> Commission:
        commission = Commission(wishes, seed)
        if self._in_place:
            commission.carry_out(self._crew)
        else:
            self._orders.put(commission)
        return commission

    def close(self) -> None:
        self._orders.put(None)

    def _work(self) -> None:
        with closing(self._crew) as crew:
            crew.warm()
            for commission in iter(self._orders.get, None):
                if not commission.cancelled:
                    commission.carry_out(crew)
                    commission.sharpen(crew)
                    crew.settle()
