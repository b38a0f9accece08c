"""A worker process that paints one job at a time, out of the frame loop's way."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from multiprocessing.connection import Connection
from pathlib import Path

from game.window.painting.archive import Archive, Job

_BELOW_NORMAL_PRIORITY = 0x4000  # Windows' name for it


class Apprentice:
    def __init__(self, cache: Path | None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, cache), daemon=True)
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
        # If no process can be started, the closed pipe says so at the first job.
        with contextlib.suppress(OSError), _deaf_to_ctrl_c():
            self._process.start()
        theirs.close()
        if self._process.pid:
            _lower_priority(self._process.pid)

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


@contextlib.contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A child inherits an ignored signal, which covers the time it spends importing."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _lower_priority(pid: int) -> None:
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        handle = kernel.OpenProcess(0x0200, False, pid)  # the right to change its settings
        kernel.SetPriorityClass(handle, _BELOW_NORMAL_PRIORITY)
        kernel.CloseHandle(handle)
    else:
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10))
            if sys.platform == "linux":  # a frame then never waits for its turn behind a painting
                os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))


def _serve(pipe: Connection, cache: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    archive = Archive(cache)
    # However the game ends, its end of the pipe closes, and that ends this loop.
    with contextlib.suppress(OSError, EOFError):
        while True:
            job = pipe.recv()
            try:
                packed = archive.picture(job)
            except Exception:
                packed = b""  # the studio tries it again where the error can be raised
            pipe.send_bytes(packed)
