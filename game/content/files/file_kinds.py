"""The kinds of file that the game writes, and how to recognise each."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.content.files.errors import BadInput, collected_warnings
from game.content.files.toml_reader import TomlFile, read_text
from game.content.names import folded


@dataclass(frozen=True, slots=True)
class FileKind:
    name: str
    # Whether a version that this process has seen is backed up too. A save needs none: it holds its past.
    always_backed_up: bool = False
    matches: Callable[[Path], bool] = lambda path: False


def _toml_with(key: str) -> Callable[[Path], bool]:
    def matches(path: Path) -> bool:
        try:
            with collected_warnings():
                return key in map(folded, TomlFile(read_text(path), "").data)
        except BadInput:
            return False

    return matches


def _starts_with_label(path: Path) -> bool:
    """Many other files are zips too. A save's first member is its label."""
    with path.open("rb") as file:
        header = file.read(40)
    return header.startswith(b"PK\x03\x04") and header.endswith(b"label.json")


SCENARIO = FileKind("scenario", True, _toml_with("map"))
WARBAND = FileKind("warband", True, _toml_with("figures"))
SAVE = FileKind("saved battle", False, _starts_with_label)
PREFERENCES = FileKind("file of settings or progress")
DRAFT = FileKind("draft")
PICTURE = FileKind("picture")
REPORT = FileKind("bug report")
