"""The kinds of file that the game writes, and how to recognise each."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.content.files.toml_reader import peek_toml
from game.content.names import folded


@dataclass(frozen=True, slots=True)
class FileKind:
    name: str
    # Whether to back up even a version that this process has seen. Not for saves: they hold their history.
    always_backed_up: bool = False
    matches: Callable[[Path], bool] = lambda path: False


def _has_toml_key(key: str) -> Callable[[Path], bool]:
    return lambda path: key in map(folded, peek_toml(path))


def _starts_with_label(path: Path) -> bool:
    """A save is a zip whose first member is its label. Many other files are zips too."""
    with path.open("rb") as file:
        header = file.read(40)
    return header.startswith(b"PK\x03\x04") and header.endswith(b"label.json")


SCENARIO = FileKind("scenario", True, _has_toml_key("map"))
WARBAND = FileKind("warband", True, _has_toml_key("figures"))
LIBRARY = FileKind("library file", True)
SAVE = FileKind("saved battle", False, _starts_with_label)
PREFERENCES = FileKind("file of settings or progress")
DRAFT = FileKind("draft")
PICTURE = FileKind("picture")
REPORT = FileKind("bug report")
