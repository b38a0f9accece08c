"""Paints pictures away from the frame loop and caches the ones in use.

Each worker process has a thread that does all the waiting: it takes a job, sends it, and leaves the
result for `pump`. Only what a frame asks for is painted, so the workers rest whenever the screen is finished.
"""

import os
import threading
import time
from collections import OrderedDict, deque
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import platformdirs
import pygame

from game.window.art.disk_cache import CoarsePaintJob, DiskCache, PaintJob, paint_in_worker, unpack
from game.window.frame_requests import request_frame, wake
from game.workers.background_task import TaskThread
from game.workers.pool import WorkerError, WorkerPool

USER_CACHE = platformdirs.user_cache_path("telling-blow", appauthor=False) / "pictures"
MEMORY_BYTES = 200_000_000
WORKERS = 2
# The first worker starts with what a frame draws last (the figures), and the other with the mat.
_PRELOADED = ("game.window.art.miniatures", "game.window.art.mat")
_CORES = os.cpu_count() or 1
REQUEST_FRAMES = 5  # frames for which a job stays queued without being asked for again
PUMP_SECONDS = 0.002
STARTING_SECONDS = 0.06  # between frames until the first screen is finished, to leave the painters the cores


class PictureFileJob:
    """The base class of jobs that read the user's own picture, which can take seconds.

    Only one worker takes them, since it must hold the whole picture.
    """

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class _Coarse:
    job: CoarsePaintJob

    def paint(self) -> pygame.Surface:
        return self.job.coarse()


class ImageCache:
    def __init__(
        self, background: bool = True, cache: Path | None = USER_CACHE, memory: int = MEMORY_BYTES
    ) -> None:
        self._folder, self._disk_cache = cache, DiskCache(cache)
        self._pictures: OrderedDict[PaintJob, pygame.Surface] = OrderedDict()  # least recently used first
        self._free_bytes = memory
        self.frame = 0
        self._starting = True  # the first screen is not finished, which matters more than even frames
        self._file_job_awaited = self._file_job_arrived = -1  # the last such frame, for any PictureFileJob

        self._queues = threading.Condition()  # guards the next four
        self._requested: dict[PaintJob, int] = {}  # the frame in which each was last asked for, latest last
        self._in_progress: set[PaintJob] = set()
        self._jobs_taken = 0
        self._finished: deque[tuple[PaintJob, bytes | Exception]] = deque()

        self.background = False
        self._threads: list[TaskThread] = []
        if background:
            self.start_workers()

    def start_workers(self) -> None:
        """It may be called again after `close`."""
        self.background = True
        for i in range(WORKERS):
            pool = WorkerPool(1, _PRELOADED[i])  # at low priority, other programs would starve it
            pool.warm()
            self._threads.append(thread := TaskThread(pool))
            thread.submit(partial(self._paint_jobs, i == 0))

    @property
    def busy(self) -> bool:
        with self._queues:
            return bool(self._requested or self._in_progress)

    def wait_until_idle(self) -> None:
        """For a thread whose work should not hold up the pictures."""
        with self._queues:
            self._queues.wait_for(lambda: not self.busy)

    @property
    def awaits_picture_file(self) -> bool:
        """Whether this frame has asked for a part of the user's own picture, and none has arrived."""
        return self._file_job_awaited == self.frame != self._file_job_arrived

    def peek(self, job: PaintJob) -> pygame.Surface | None:
        """The picture if it is in memory, without requesting it."""
        picture = self._pictures.get(job)
        if picture is not None:
            self._pictures.move_to_end(job)
        return picture

    def get(self, job: PaintJob) -> pygame.Surface | None:
        """The picture, or None after requesting it. A request lapses unless later frames repeat it."""
        if not self.background:
            return self.get_now(job)
        picture = self.peek(job)
        if picture is None:
            self._request(job)
            if isinstance(job, PictureFileJob):
                self._file_job_awaited = self.frame
        return picture

    def get_or_coarse(self, job: CoarsePaintJob) -> pygame.Surface:
        """The picture, or its coarse version after requesting it."""
        if picture := self.get(job):
            return picture
        return self.peek(coarse := _Coarse(job)) or self._keep(coarse, coarse.paint())

    def get_now(self, job: PaintJob) -> pygame.Surface:
        """The picture, however long it takes."""
        picture = self.peek(job)
        return self._store(job, self._disk_cache.picture(job)) if picture is None else picture

    def favour_frames(self) -> None:
        """Stop holding frames back for the first screen's pictures, since the player has begun to act."""
        self._starting = False

    def pump(self) -> None:
        """Take in finished pictures and drop stale requests. Call it once a frame."""
        if self._starting and self.frame:
            with self._queues:
                self._queues.wait_for(self._all_painted, STARTING_SECONDS)
        deadline = time.perf_counter() + (STARTING_SECONDS if self._starting else PUMP_SECONDS)
        self.frame += 1
        with self._queues:
            self._starting = self._starting and (self.frame == 1 or self.busy)
            for job in [job for job, asked in self._requested.items() if asked < self.frame - REQUEST_FRAMES]:
                del self._requested[job]
                self._queues.notify_all()
        while self._finished:
            job, result = self._finished.popleft()
            with self._queues:
                self._in_progress.discard(job)
                self._queues.notify_all()
            if isinstance(result, Exception):
                raise result
            if isinstance(job, PictureFileJob):
                self._file_job_arrived = self.frame
            if job not in self._pictures:
                self._store(job, result)
            if time.perf_counter() > deadline:
                request_frame()
                break

    def close(self) -> None:
        """End the worker processes. Anything asked for afterwards is painted in the calling thread."""
        for thread in self._threads:
            thread.close()
        with self._queues:
            self.background = False
            self._requested.clear()
            self._in_progress.clear()
            self._queues.notify_all()
        while self._threads:
            self._threads.pop().join()

    def _all_painted(self) -> bool:
        return not self._requested and len(self._finished) >= len(self._in_progress)

    def _request(self, job: PaintJob) -> None:
        with self._queues:
            if job in self._in_progress:
                return
            waiting = self._requested.pop(job, None) is not None
            self._requested[job] = self.frame
            if not waiting:
                self._queues.notify_all()

    def _store(self, job: PaintJob, packed: bytes) -> pygame.Surface:
        with self._queues:
            self._requested.pop(job, None)
        return self._keep(job, unpack(packed))

    def _keep(self, job: PaintJob, picture: pygame.Surface) -> pygame.Surface:
        self._pictures[job] = picture
        self._free_bytes -= _size_in_bytes(picture)
        while self._free_bytes < 0 and len(self._pictures) > 1:
            self._free_bytes += _size_in_bytes(self._pictures.popitem(last=False)[1])
        return picture

    def _job_for(self, first: bool) -> PaintJob | None:
        """With few cores, the first worker paints alone, to leave the frame loop one."""
        alone = _CORES <= WORKERS and not self._starting
        if not first:
            others = (job for job in self._requested if not isinstance(job, PictureFileJob))
            return None if alone else next(others, None)
        from_the_start = alone and self._jobs_taken % 2  # so that neither the mat nor the figures wait
        return next(iter(self._requested) if from_the_start else reversed(self._requested), None)

    def _next_job(self, first: bool) -> PaintJob | None:
        """Wait for a job. Returns None when the cache closes."""
        with self._queues:
            self._queues.notify_all()  # the last job is done
            while self.background:
                if job := self._job_for(first):
                    del self._requested[job]
                    self._in_progress.add(job)
                    self._jobs_taken += 1
                    return job
                self._queues.wait()
        return None

    def _paint_jobs(self, first: bool, pool: WorkerPool) -> None:
        while (job := self._next_job(first)) is not None:
            task = partial(paint_in_worker, self._folder, job)
            try:
                try:
                    packed = next(pool.run([task], lambda: self.background), None)
                except WorkerError:  # this thread paints from now on, which makes frames less even
                    pool, packed = WorkerPool(0, ""), None
                if self.background:
                    self._finished.append((job, packed or self._disk_cache.picture(job)))
            except Exception as error:
                self._finished.append((job, error))
            wake()


def _size_in_bytes(picture: pygame.Surface) -> int:
    return picture.get_pitch() * picture.get_height()
