"""The only module that writes, renames or deletes a user's file.

- A file is written whole or not at all.
- A version that this process has not seen is replaced only as far as `Overwrite` allows.
- What is replaced is backed up, unless the new version holds all that it did.
"""

import filecmp
import hashlib
import io
import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path
from typing import BinaryIO, Self

from game.content.files import backups
from game.content.files.errors import BadInput, Problem, bad_input, collected_warnings
from game.content.files.file_kinds import FileKind
from game.content.files.file_names import path_fault, unused_path
from game.content.files.folders import user_folder
from game.content.files.toml_reader import read_text

_STALE_AGE = 3600  # seconds, after which a temporary file counts as abandoned
_LOCK_TIMEOUT = 10  # seconds
_RETRIES, _RETRY_WAIT = 20, 0.05  # seconds between them


class Overwrite(Enum):
    """What may be replaced besides the version that has been seen."""

    NOTHING = auto()
    SAME_KIND = auto()  # the user has named a file to write to
    ANYTHING = auto()  # --force
    ANYTHING_AND_KEEP = auto()  # the user has agreed to replace this particular file


class Conflict(BadInput):
    """The file holds something that may not be replaced. `cure` is what the caller can offer."""

    def __init__(self, path: Path, cause: str, cure: str = "Choose another name.") -> None:
        super().__init__([Problem(str(path), "", f"{cause}. {cure}")])
        self.path, self.cause = path, cause


class UserFile:
    """A path, and the version of it that this process last read or wrote."""

    def __init__(self, path: Path, kind: FileKind) -> None:
        self.path, self.kind = path, kind
        self._seen: bytes | None = None  # a digest, as are the next two
        self._written: bytes | None = None
        self._disposable_backup: bytes | None = None  # NAME.bak, while it holds an earlier write of ours

    @classmethod
    def seen(cls, path: Path, kind: FileKind) -> Self:
        """Call this before reading the file, so that a change in between counts as unseen."""
        file = cls(path, kind)
        file._seen = _digest(path)
        return file

    @classmethod
    def create(cls, folder: Path, title: str, suffix: str, kind: FileKind, data: bytes) -> Self:
        """Write a new file under an unused name."""
        with write_lock():
            file = cls(unused_path(folder, title, suffix), kind)
            file.write(data)
        return file

    @property
    def is_seen(self) -> bool:
        """Whether this process has seen any version of the file."""
        return self._seen is not None

    def expect_text(self, text: str) -> bool:
        """Count the file as seen if it still holds this text, and return whether it does."""
        digest, same = _digest(self.path), False
        with suppress(BadInput), collected_warnings():
            same = digest is not None and read_text(self.path) == text
        self._seen = digest if same else hashlib.sha256(text.encode()).digest()
        return same

    def check(self, overwrite: Overwrite = Overwrite.NOTHING) -> None:
        """Raise what `write` would raise about the existing file. Call this before any long work."""
        with self._reporting_errors("saved"):
            self._check(overwrite)

    def write(
        self, data: bytes, overwrite: Overwrite = Overwrite.NOTHING, back_up: bool = False
    ) -> Path | None:
        """Returns the backup, if one was made. On any failure the file is as it was.

        `back_up` asks for one even of a version that has been seen.
        """
        with write_lock(), self._reporting_errors("saved"):
            self._check(overwrite)
            target = Path(os.path.realpath(self.path))  # a link stays a link
            target.parent.mkdir(parents=True, exist_ok=True)
            with _temporary_copy(target, io.BytesIO(data), target) as temporary:
                digest = hashlib.sha256(data).digest()
                backup = self._back_up(overwrite, digest, back_up)
                with suppress(OSError):  # Windows will not replace a read-only file
                    target.chmod(target.stat().st_mode | stat.S_IWUSR)
                _retrying(temporary.replace, target)
            _sync_folder(target.parent)
            self._seen = self._written = digest
        return backup

    def delete(self, back_up: bool = False) -> None:
        """Delete the file only if it is the version that has been seen. Its backups stay."""
        with write_lock(), self._reporting_errors("deleted"):
            if _digest(self.path) not in (None, self._seen):
                raise Conflict(self.path, "it has been changed by another program", "It was not deleted.")
            if back_up:
                self._back_up(Overwrite.NOTHING, None, True)
            _retrying(lambda: self.path.unlink(missing_ok=True))

    def _check(self, overwrite: Overwrite) -> None:
        if fault := path_fault(self.path, portable=False):
            raise bad_input(self.path, "", f"it cannot be saved: {fault}")
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):  # Windows raises the first for both
            if file := next(filter(Path.is_file, self.path.parents), None):
                fault = f"it cannot be saved, since {file.name} is a file. Name a folder."
                raise bad_input(self.path, "", fault) from None
            return
        if not stat.S_ISREG(status.st_mode):
            fault = "it cannot be saved, since a folder or a device has this name. Name a file."
            raise bad_input(self.path, "", fault)
        if overwrite in (Overwrite.ANYTHING, Overwrite.ANYTHING_AND_KEEP):
            return
        # A rename would replace a read-only file. The mode is checked too, since root may write anything.
        if not status.st_mode & stat.S_IWUSR or not os.access(self.path, os.W_OK):
            raise Conflict(self.path, "it is read-only", "Make it writable.")
        if not status.st_size:
            return
        if self._seen:
            if self._seen != _digest(self.path):
                raise Conflict(self.path, "it has been changed by another program")
        elif not self.kind.matches(self.path):
            raise Conflict(self.path, f"it already exists, and is not a {self.kind.name}")
        elif overwrite is Overwrite.NOTHING:
            raise Conflict(self.path, "it already exists")

    def _back_up(self, overwrite: Overwrite, new: bytes | None, even_if_seen: bool) -> Path | None:
        path = self.path
        if not path.exists() or not path.stat().st_size:
            return None
        old = _digest(path)
        seen = old is not None and old == self._seen
        if old == new or (seen and not even_if_seen and not self.kind.always_backed_up):
            return None
        foreign = not seen and (self.is_seen or not self.kind.matches(path))
        kept = self._keep_version() if foreign or overwrite is Overwrite.ANYTHING_AND_KEEP else None
        latest = backups.latest(path)
        if old and _digest(latest) == old:  # left by a failed write; more copies would push others out
            return kept or latest
        with path.open("rb") as source, _temporary_copy(latest, source, path) as temporary:
            if os.path.lexists(latest) and not self._is_redundant(latest):
                _retrying(latest.rename, backups.next_earlier(path))
            _retrying(temporary.replace, latest)
        self._disposable_backup = old if old == self._written else None
        for surplus in backups.surplus(path):
            with suppress(OSError):
                surplus.unlink()
        return kept or latest

    def _is_redundant(self, backup: Path) -> bool:
        """Routine saves must not push older backups out, and a kept version needs no second copy."""
        digest = _digest(backup)
        kept = map(_digest, backups.kept(self.path))
        return digest is not None and digest in (self._disposable_backup, *kept)

    def _keep_version(self) -> Path:
        kept = backups.kept(self.path)
        if same := next((each for each in kept if filecmp.cmp(each, self.path, shallow=False)), None):
            return same
        if len(kept) >= (limit := backups.MAX_KEPT):
            fault = f"the limit of {limit} kept versions is reached, the first being {kept[0].name}"
            raise bad_input(self.path, "", f"{fault}. Delete some, or choose another name.")
        copy = backups.next_kept(self.path)
        with self.path.open("rb") as source, _temporary_copy(copy, source, self.path) as temporary:
            _retrying(temporary.replace, copy)
        return copy

    @contextmanager
    def _reporting_errors(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            cure = "Check its name, that the disk has room, and that you may write to the folder."
            if isinstance(error, PermissionError):
                cure = "Close any program that has it open, and check that you may write to the folder."
            raise bad_input(self.path, "", f"it cannot be {verb} ({reason}). {cure}") from None


@contextmanager
def write_lock() -> Iterator[None]:
    """No other copy of the game writes while this is held. It can be nested."""
    from filelock import FileLock, Timeout  # slow to import, and start-up does not need it

    path = user_folder("write.lock")
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path, _LOCK_TIMEOUT, poll_interval=0.005, is_singleton=True))
        except Timeout:
            fault = "another copy of the game has stopped in the middle of saving. Close it, and try again."
            raise bad_input(path, "", fault) from None
        except OSError:
            pass  # if the user's folder is not writable, a command can still write elsewhere
        yield


def _retrying(change: Callable[..., object], *arguments: object) -> None:
    """Windows refuses to rename or delete a file while a virus scanner or a sync client has it open."""
    from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_fixed  # slow to import

    Retrying(
        retry=retry_if_exception_type(PermissionError),
        stop=stop_after_attempt(_RETRIES),
        wait=wait_fixed(_RETRY_WAIT),
        reraise=True,
    )(change, *arguments)


def _digest(path: Path) -> bytes | None:
    """None unless the path is a readable file. A pipe is not opened, since that would drain it."""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return None


@contextmanager
def _temporary_copy(beside: Path, source: BinaryIO, mode_of: Path) -> Iterator[Path]:
    """A complete copy on disk, ready to be renamed. It has the permissions of `mode_of`."""
    temporary = beside.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        with temporary.open("xb") as file:
            with suppress(OSError):
                temporary.chmod(stat.S_IMODE(mode_of.stat().st_mode) | stat.S_IWUSR)
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        yield temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def _sync_folder(folder: Path) -> None:
    """Make a rename survive a power cut. Windows does not support this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def remove_temporaries(folder: Path) -> None:
    """Delete the temporary files that a killed game left behind."""
    with suppress(OSError):
        for temporary in folder.glob(f".{'[0-9a-f]' * 16}.tmp"):
            if time.time() - temporary.stat().st_mtime > _STALE_AGE:
                temporary.unlink()
