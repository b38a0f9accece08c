"""The names of a file's backups, and their limits. `writing.py` makes them.

NAME.bak          what the file held before the last write
NAME.1.bak        earlier backups: the first, and the latest few
NAME.kept-1.bak   a version that the game never deletes
"""

import os
import re
from pathlib import Path

MAX_EARLIER = 5
MAX_KEPT = 20


def latest(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def earlier(path: Path) -> list[Path]:
    """Oldest first."""
    return list(_numbered(path, "").values())


def kept(path: Path) -> list[Path]:
    return list(_numbered(path, "kept-").values())


def next_earlier(path: Path) -> Path:
    return _next_numbered(path, "")


def next_kept(path: Path) -> Path:
    return _next_numbered(path, "kept-")


def surplus(path: Path) -> list[Path]:
    """The earlier backups over the limit. The first is always spared: it may be the author's original."""
    return earlier(path)[1 : 1 - MAX_EARLIER]


def _numbered(path: Path, prefix: str) -> dict[int, Path]:
    pattern = re.compile(rf"{re.escape(path.name)}\.{prefix}([1-9][0-9]{{0,17}})\.bak")
    matches = filter(None, map(pattern.fullmatch, os.listdir(path.parent)))  # noqa: PTH208 (names are enough)
    return dict(sorted((int(match[1]), path.with_name(match[0])) for match in matches))


def _next_numbered(path: Path, prefix: str) -> Path:
    return path.with_name(f"{path.name}.{prefix}{max(_numbered(path, prefix), default=0) + 1}.bak")
