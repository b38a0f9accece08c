"""File names made from titles, and the check of those that are typed."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import count, takewhile
from pathlib import Path

from game.content.files.errors import quoted

_THIS_SYSTEM = "auto"  # as pathvalidate names it
_MAX_STEM_LENGTH = 48  # characters; at four bytes each, well inside every system's limit


def name_fault(name: str, portable: bool = True) -> str | None:
    """Why a file or a folder cannot have this name. A portable name must suit Windows, macOS and Linux."""
    from pathvalidate import ErrorReason, ValidationError, validate_filename  # start-up does not need it

    try:
        validate_filename(name, platform="universal" if portable else _THIS_SYSTEM, fs_encoding="utf-8")
    except ValidationError as error:
        if error.reason is ErrorReason.RESERVED_NAME:
            return f"{quoted(name)} is a device's name on Windows. Choose another name."
        if error.reason is ErrorReason.INVALID_LENGTH:
            return f"{quoted(name)} is too long for a name. Shorten it."
        return f'{quoted(name)} will not do. Leave out \\ : * ? " < > | and any space or dot at an end.'
    except UnicodeError:
        return f"{quoted(name)} is not Unicode. Choose another name."
    return None


def path_fault(path: Path, portable: bool = True) -> str | None:
    """The first fault in the parts that writing would create. What exists already may have any name."""
    if path.drive and not path.root:  # Windows takes "A: gate.toml" for a file on drive A
        return name_fault(str(path))
    created = takewhile(lambda each: not _exists(each), (path, *path.parents))
    names = (each.name for each in created if each.name not in ("", ".."))
    return next(filter(None, (name_fault(name, portable) for name in names)), None)


def _exists(path: Path) -> bool:
    """Windows would say that a device, such as AUX, exists in every folder."""
    return os.path.isdir(path) or os.path.isfile(path)  # noqa: PTH112, PTH113 (pathlib raises on a long name)


def file_stem(title: str) -> str:
    """A stem that every system allows: "Hild's Raiders" gives hilds-raiders. It may not be unique."""
    letters = re.sub("['’]", "", unicodedata.normalize("NFKC", title).casefold())
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    stem = "-".join(words)[:_MAX_STEM_LENGTH].strip("-") or "untitled"
    return f"{stem}-file" if name_fault(stem) else stem


def numbered_paths(folder: Path, title: str, suffix: str) -> Iterator[Path]:
    """band.toml, band-2.toml, and so on without end."""
    stem = file_stem(title)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    return next(path for path in numbered_paths(folder, title, suffix) if not os.path.lexists(path))


def has_folder(name: str) -> bool:
    """Whether a typed name has a separator. `Path` cannot tell, since it drops a leading "./"."""
    return os.sep in name or "/" in name
