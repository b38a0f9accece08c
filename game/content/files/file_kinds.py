"""The kinds of file that the game writes, and how to recognise each."""

from collections.abc import Callable, Mapping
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


def is_campaign_data(data: Mapping[str, object]) -> bool:
    keys = set(map(folded, data))
    return "map" not in keys and not keys.isdisjoint({"battles", "endless", "start", "endings", "economy"})


def _starts_with(member: bytes) -> Callable[[Path], bool]:
    """A save is a zip whose first member is its label. Many other files are zips too."""

    def matches(path: Path) -> bool:
        with path.open("rb") as file:
            header = file.read(30 + len(member))
        return header.startswith(b"PK\x03\x04") and header.endswith(member)

    return matches


SCENARIO = FileKind("scenario", True, _has_toml_key("map"))
WARBAND = FileKind("warband", True, _has_toml_key("figures"))
LIBRARY = FileKind("library file", True)
SAVE = FileKind("saved battle", False, _starts_with(b"label.json"))
CAMPAIGN = FileKind("campaign", True, lambda path: is_campaign_data(peek_toml(path)))
CAMPAIGN_SAVE = FileKind("saved campaign", False, _starts_with(b"company.json"))
CAMPAIGN_ZIP = FileKind("zip of a campaign", True)
PREFERENCES = FileKind("file of settings or progress")
DRAFT = FileKind("draft")
PICTURE = FileKind("picture")
REPORT = FileKind("bug report")
