"""The one way out for every file: it is written whole, or not at all."""

import os
import re
import secrets
import shutil
import time
import unicodedata
from contextlib import suppress
from itertools import count
from pathlib import Path

from game.content.errors import bad_input

_LONGEST_STEM = 48  # characters; at four bytes each, well inside every system's limit
_STALE = 3600  # seconds, after which nobody is still writing a draft
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names for itself


def write_atomically(path: Path, data: bytes) -> None:
    """Makes the folder if need be. On any failure, what the file held before is still there."""
    target = Path(os.path.realpath(path))  # a link stays a link
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
        _settle(target.parent)
    except OSError as error:
        cure = "Check that the disk has room and that you may write to the folder."
        raise bad_input(str(path), "", f"it cannot be saved ({error.strerror or error}). {cure}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _settle(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows has no way to ask for that."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def sweep(folder: Path) -> None:
    """Clear away the drafts that a killed game left behind."""
    with suppress(OSError):
        for draft in folder.glob(f".{'[0-9a-f]' * 16}.tmp"):
            if time.time() - draft.stat().st_mtime > _STALE:
                draft.unlink()


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        fault = f"it cannot be deleted ({error.strerror or error}). Check that you may write to the folder."
        raise bad_input(str(path), "", fault) from None


def file_stem(title: str) -> str:
    """A name that every system allows: "Hild's Raiders" gives hilds-raiders."""
    letters = re.sub("['’]", "", unicodedata.normalize("NFKC", title).casefold())
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    stem = "-".join(words)[:_LONGEST_STEM].strip("-") or "untitled"
    return f"{stem}-file" if _DEVICES.fullmatch(stem) else stem


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    stem = file_stem(title)
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
