"""How any worker process behaves: it leaves Ctrl-C to its parent, ends with it, and can give way to it."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from multiprocessing import resource_tracker

_BELOW_NORMAL_PRIORITY = 0x4000  # Windows' name for it


@contextlib.contextmanager
def ctrl_c_put_off() -> Iterator[None]:
    """A worker started in here inherits the mask, so Ctrl-C cannot catch it half loaded."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would lift the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextlib.contextmanager
def ctrl_c_noted() -> Iterator[list[int]]:
    """The first only goes on the list, since Python would drop one that it raised in a finalizer."""
    noted: list[int] = []

    def note(number: int, _: object) -> None:
        noted.append(number)
        signal.signal(signal.SIGINT, before)

    before = signal.getsignal(signal.SIGINT)
    if before is signal.default_int_handler:
        signal.signal(signal.SIGINT, note)
    try:
        yield noted
    finally:
        signal.signal(signal.SIGINT, before)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed outright."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def lower_priority(pid: int) -> None:
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        handle = kernel.OpenProcess(0x0200, False, pid)  # the right to change its settings
        kernel.SetPriorityClass(handle, _BELOW_NORMAL_PRIORITY)
        kernel.CloseHandle(handle)
    else:
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10))
            if sys.platform == "linux":  # a frame then never waits for its turn behind a worker
                os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
