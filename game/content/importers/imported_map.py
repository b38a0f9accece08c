"""The result of every importer, and helpers for its report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from game.board.layout import Layout, Light, Square
from game.content.files.errors import quoted
from game.content.files.toml_reader import tidy_prose
from game.content.importers.terrain_candidates import TerrainCandidates
from game.content.names import first_few
from game.content.phrases import counted
from game.content.scenario.features import Note

_MAX_REMARK_LENGTH, _MAX_REMARKS = 500, 2000
_MAX_LISTED = 8


@dataclass(slots=True)
class ImportedMap:
    kind: str
    name: str
    layout: Layout
    report: list[str] = field(default_factory=list)  # what was kept, changed or dropped, a sentence each
    lights: tuple[Light, ...] = ()
    dark: bool = False
    briefing: str = ""
    remarks: tuple[str, ...] = ()  # only for the referee, so they are written as comments
    notes: tuple[Note, ...] = ()
    picture: bytes | None = None  # a PNG or a JPEG
    picture_offset: tuple[float, float] = (0, 0)  # of its top left corner from the map's, in squares
    picture_size: tuple[float, float] | None = None  # in squares, if it is not the map's
    candidates: TerrainCandidates | None = None  # only for a format that does not say what a wall is

    def add_remarks(self, texts: Sequence[tuple[Square, str]], noun: str) -> None:
        kept = texts[:_MAX_REMARKS]
        self.remarks += tuple(f"At {list(at)}: {text[:_MAX_REMARK_LENGTH]}" for at, text in kept)
        long = sum(len(text) > _MAX_REMARK_LENGTH for _, text in kept)
        self.report += report_lines(
            (len(kept), noun, "kept only as comments in the scenario's file"),
            (long, noun, f"cut to {_MAX_REMARK_LENGTH} characters"),
            (len(texts) - len(kept), noun, f"dropped: the limit is {_MAX_REMARKS:,}"),
        )


def tidy_title(text: str, max_length: int = 80) -> str:
    return " ".join(tidy_prose(text).split())[:max_length].strip() or "Untitled"


def report_lines(*rows: tuple[int, str, str]) -> list[str]:
    """A sentence for each row of number, noun and outcome, unless the number is 0."""
    return [f"{counted(number, noun)} {outcome}." for number, noun, outcome in rows if number]


def quoted_list(names: Iterable[str]) -> str:
    return first_few([quoted(name) for name in dict.fromkeys(names)], _MAX_LISTED)
