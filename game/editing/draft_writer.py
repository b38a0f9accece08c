"""Recovery files: unsaved work, kept in the user's folder so that it survives a crash."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout
from pydantic import BaseModel

from game.content.files.errors import BadInput, bad_input
from game.content.files.file_kinds import DRAFT
from game.content.files.folders import user_folder
from game.content.files.writing import UserFile


def _owner_lock(path: Path) -> FileLock:
    """An open editor holds this lock. The operating system frees it when the editor exits or crashes."""
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)


class DraftWriter:
    """Writes a recovery file on a thread, so that a slow disk cannot stall the editor."""

    suffix = ".json"  # each kind of work has its own

    def __init__(self) -> None:
        self._use_file(UserFile(user_folder("drafts") / f"{secrets.token_hex(6)}{self.suffix}", DRAFT))
        self._executor = ThreadPoolExecutor(1, "drafts")
        self._written: object = None
        self._writing: Future[None] | None = None

    @classmethod
    def abandoned(cls) -> list[Path]:
        """The files that no open editor holds, newest first."""
        times = {}
        for path in user_folder("drafts").glob(f"[!.]*{cls.suffix}"):
            with suppress(OSError), _owner_lock(path):
                times[path] = path.stat().st_mtime
        return sorted(times, key=lambda path: -times[path])

    @classmethod
    def take_over(cls, path: Path) -> Self:
        """Continue an abandoned recovery file."""
        writer = cls()
        writer._use_file(UserFile.seen(path, DRAFT))
        try:
            writer._acquire_lock()
        except Timeout:
            fault = "another window has recovered this work. Go on with it there."
            raise bad_input(str(path), "", fault) from None
        return writer

    def _use_file(self, file: UserFile) -> None:
        self._file, self.path, self._lock = file, file.path, _owner_lock(file.path)

    def _acquire_lock(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
        except Timeout:
            raise
        except OSError:
            pass  # the folder is not writable, which the write will report

    def keep(self, work: object, contents: Callable[[], BaseModel]) -> BadInput | None:
        """Write `contents` if `work` is new, or delete the file if it is None. Returns the last error."""
        if self._writing and not self._writing.done():
            return None
        failure = self._writing.exception() if self._writing else None
        self._writing = None
        if work is None and self._written is not None:
            self._writing = self._executor.submit(self._delete)
        elif work is not self._written:
            self._writing = self._executor.submit(self._write, contents)
        self._written = work
        return failure if isinstance(failure, BadInput) else None

    def _write(self, contents: Callable[[], BaseModel]) -> None:
        data = contents().model_dump_json().encode()
        self._acquire_lock()
        self._file.write(data)

    def wait(self) -> None:
        if self._writing:
            self._writing.exception()

    def release(self) -> None:
        """Leave the file for the next editor to recover."""
        self.wait()
        self._lock.release()

    def discard(self) -> None:
        self.wait()
        self._written = None
        with suppress(BadInput):
            self._delete()

    def _delete(self) -> None:
        self._file.delete()
        self._lock.release()
        UserFile.seen(Path(self._lock.lock_file), DRAFT).delete()
