"""File names made from titles."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from pathlib import Path

_LONGEST_STEM = 48  # characters; at four bytes each, well inside every system's limit
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names for itself


def file_stem(title: str) -> str:
    """A name that every system allows: "Hild's Raiders" gives hilds-raiders. Two titles can give the same."""
    letters = re.sub("['’]", "", unicodedata.normalize("NFKC", title).casefold())
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    stem = "-".join(words)[:_LONGEST_STEM].strip("-") or "untitled"
    return f"{stem}-file" if _DEVICES.fullmatch(stem) else stem


def numbered_paths(folder: Path, title: str, suffix: str) -> Iterator[Path]:
    """band.toml, band-2.toml, and so on without end."""
    stem = file_stem(title)
    return (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))


def unused_path(folder: Path, title: str, suffix: str) -> Path:
    return next(path for path in numbered_paths(folder, title, suffix) if not os.path.lexists(path))


def has_folder(name: str) -> bool:
    """Does a typed name hold a separator? `Path` cannot tell, since it drops a leading "./"."""
    return os.sep in name or "/" in name
