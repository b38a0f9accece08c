"""Starts child processes that leave Ctrl-C to their parent, end with it, and can run at low priority."""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import TypeAlias

Pipe: TypeAlias = Connection

_PROCESS_SET_INFORMATION, _BELOW_NORMAL_PRIORITY_CLASS = 0x0200, 0x4000  # from the Windows API


class ChildProcess:
    """Runs `serve` with the other end of `pipe`. Raises OSError if no process can be started."""

    def __init__(self, serve: Callable[[Pipe], None], low_priority: bool = False) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pipe, child_end = spawn.Pipe()
        self.process = spawn.Process(target=_child_main, args=(serve, child_end), daemon=True)
        os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or each child that imports pygame prints its banner
        with child_end, _ctrl_c_blocked():
            self.process.start()
        if low_priority and self.process.pid:
            _lower_priority(self.process.pid)

    def poll(self, timeout: float) -> bool:
        """Whether a message has arrived in that many seconds. Raises EOFError if the process has ended."""
        # On Windows, the pipe of a process that dies while starting never closes.
        ready = wait([self.pipe, self.process.sentinel], timeout)
        if ready and self.pipe not in ready:
            raise EOFError
        return bool(ready)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()


def _child_main(serve: Callable[[Pipe], None], pipe: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with contextlib.suppress(OSError, EOFError):  # the parent closed the pipe
        serve(pipe)


def _exit_with_parent() -> None:
    """A parent that is killed outright cannot end its children itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _lower_priority(pid: int) -> None:
    if sys.platform == "win32":
        import ctypes  # here, so that other systems start faster

        kernel = ctypes.windll.kernel32
        handle = kernel.OpenProcess(_PROCESS_SET_INFORMATION, False, pid)
        kernel.SetPriorityClass(handle, _BELOW_NORMAL_PRIORITY_CLASS)
        kernel.CloseHandle(handle)
    else:
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, min(19, os.getpriority(os.PRIO_PROCESS, 0) + 10))


@contextlib.contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A child started in this block inherits the signal mask, so Ctrl-C cannot interrupt its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting the tracker later would clear the mask
    old_mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, old_mask)


@contextlib.contextmanager
def record_ctrl_c() -> Iterator[list[int]]:
    """Adds the first Ctrl-C to a list, because Python drops a KeyboardInterrupt raised in a finalizer."""
    received: list[int] = []

    def handle(number: int, _: object) -> None:
        received.append(number)
        signal.signal(signal.SIGINT, old_handler)

    old_handler = signal.getsignal(signal.SIGINT)
    if old_handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, handle)
    try:
        yield received
    finally:
        signal.signal(signal.SIGINT, old_handler)
