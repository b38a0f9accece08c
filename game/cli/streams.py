"""Standard output and error that never raise, so that a closed pipe cannot stop a file from being saved."""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO


class SafeStream:
    """After the first failure it discards all output, and keeps the error."""

    def __init__(self, stream: TextIO | None) -> None:
        """`stream` is None if the program was started with it closed."""
        self._stream = stream
        self.error: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets the same bytes in any locale. An old console gets what it can show.
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")

    @property
    def is_broken_pipe(self) -> bool:
        """Whether the reader, such as `head`, closed the pipe. Windows has another code for that."""
        codes = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        return bool(self.error and self.error.errno in codes)

    def write(self, text: str) -> int:
        if self._stream is None:
            self.error = OSError(errno.EBADF, "it is closed")
        self._try(lambda stream: stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._try(lambda stream: stream.flush())

    def isatty(self) -> bool:
        return bool(self._stream and self._stream.isatty())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def _try(self, action: Callable[[TextIO], object]) -> None:
        if self._stream is None or self.error:
            return
        try:
            action(self._stream)
        except OSError as error:
            self.error = error
            with suppress(OSError):  # or Python would fail again as it exits, on what is still buffered
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())


def output_is_lost() -> bool:
    return getattr(sys.stdout, "error", None) is not None
