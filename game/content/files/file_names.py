"""File names made from titles."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_MAX_STEM_LENGTH = 48  # characters; at four bytes each, well inside every system's limit
_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # reserved on Windows


def file_stem(title: str) -> str:
    """A stem that every system allows: "Hild's Raiders" gives hilds-raiders. It may not be unique."""
    letters = re.sub("['’]", "", unicodedata.normalize("NFKC", title).casefold())
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    stem = "-".join(words)[:_MAX_STEM_LENGTH].strip("-") or "untitled"
    return f"{stem}-file" if _DEVICE_NAMES.fullmatch(stem) else stem


def numbered_paths(folder: Path, title: str, suffix: str) -> Iterator[Path]:
    """band.toml, band-2.toml, and so on without end."""
    stem = file_stem(title)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    return next(path for path in numbered_paths(folder, title, suffix) if not os.path.lexists(path))


def has_folder(name: str) -> bool:
    """Whether a typed name has a separator. `Path` cannot tell, since it drops a leading "./"."""
    return os.sep in name or "/" in name
