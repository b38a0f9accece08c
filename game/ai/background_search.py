"""Does the warlords' thinking in a worker, ahead of the step that needs it.

Its own thread does all the waiting. The frame loop only shows it a battle, and asks whether that may step.
"""

import threading
from contextlib import closing, suppress
from functools import partial
from queue import SimpleQueue

from game.ai import system
from game.ai.warlord.observation import Observation
from game.ai.warlord.search import Answer
from game.battle.battle import Battle
from game.workers.pool import WorkerPool

_BREATH = 0.0005  # seconds


class _Errand:
    """One picture on its way to the worker and back. It is left with no answer if the worker is lost."""

    def __init__(self, picture: Observation) -> None:
        self.picture, self.wanted = picture, True
        self.answer: Answer | None = None
        self.done = threading.Event()


class Thinker:
    """Until it is started, and once it is closed, every battle is ready, and thinks in its own step."""

    def __init__(self) -> None:
        self._queue: SimpleQueue[_Errand | None] | None = None
        self._thread: threading.Thread | None = None
        self._errands: list[_Errand] = []  # they are done in this order

    def start(self) -> None:
        if not self._queue:
            self._queue = SimpleQueue()
            self._thread = threading.Thread(target=_work, args=[self._queue], daemon=True)
            self._thread.start()

    def close(self) -> None:
        """The worker is gone a moment later. `join` waits for that."""
        self._keep_only([])
        if self._queue:
            self._queue.put(None)
            self._queue = None

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def consider(self, battle: Battle) -> None:
        """Begin on whatever the battle's next step will ask, and drop anything else."""
        if not self._queue or battle.clock.planner:  # the clock will be put back once that side has planned
            return
        pictures = [each for each in system.questions(battle) if system.foreseen(each) is None]
        self._keep_only(pictures)
        for picture in pictures:
            if all(picture != errand.picture for errand in self._errands):
                self._errands.append(errand := _Errand(picture))
                self._queue.put(errand)

    def is_ready(self, battle: Battle) -> bool:
        """Could the battle step now without stopping to think? It waits a millisecond at most."""
        if not self._errands or self._is_done():  # or else it has only to look again later
            self.consider(battle)
        if not self._is_done():
            return False
        for errand in self._errands:
            if errand.answer is not None:
                system.forethought.append((errand.picture, errand.answer))
        self._errands = []
        return True

    def _is_done(self) -> bool:
        # A frame loop that never sleeps can keep the interpreter from the other thread for seconds on end.
        return not self._errands or (self._errands[-1].done.wait(_BREATH))

    def _keep_only(self, pictures: list[Observation]) -> None:
        for errand in self._errands:
            errand.wanted = errand.picture in pictures
        self._errands = [errand for errand in self._errands if errand.wanted]


def _work(queue: SimpleQueue[_Errand | None]) -> None:
    with closing(WorkerPool(1, __name__)) as crew:
        crew.warm()
        for errand in iter(queue.get, None):
            task = partial(system.deliberate, errand.picture)
            with suppress(Exception):  # the battle then thinks for itself, and reports a bug if that is one
                for answer in crew.run([task], partial(getattr, errand, "wanted")):
                    errand.answer = answer
            errand.done.set()
