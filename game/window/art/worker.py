"""A worker process that paints one job at a time, out of the frame loop's way."""

import contextlib
import multiprocessing
import os
from multiprocessing.connection import Connection
from pathlib import Path

from game.window.art.disk_cache import Archive, Job
from game.workers.process_setup import ctrl_c_put_off, follow_parent, lower_priority


class Apprentice:
    def __init__(self, cache: Path | None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, cache), daemon=True)
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        # If no process can be started, the closed pipe says so at the first job.
        with contextlib.suppress(OSError), ctrl_c_put_off():
            self._process.start()
        theirs.close()
        if self._process.pid:
            lower_priority(self._process.pid)

    def picture(self, job: Job) -> bytes | None:
        """Wait for a packed picture. None if the job failed or the process is gone."""
        try:
            self._pipe.send(job)
            return self._pipe.recv_bytes() or None
        except (OSError, EOFError):
            return None

    def dismiss(self) -> None:
        if self._process.pid:
            self._process.kill()
            self._process.join()


def _serve(pipe: Connection, cache: Path | None) -> None:
    follow_parent()
    archive = Archive(cache)
    with contextlib.suppress(OSError, EOFError):
        while True:
            job = pipe.recv()
            try:
                packed = archive.picture(job)
            except Exception:
                packed = b""  # the studio tries it again where the error can be raised
            pipe.send_bytes(packed)
