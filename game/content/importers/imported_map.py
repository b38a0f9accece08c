"""What every importer makes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from game.board.layout import Layout, Light, Square
from game.content.files.errors import quoted
from game.content.files.toml_reader import tidy_prose
from game.content.importers.terrain_candidates import Marks
from game.content.names import first_few
from game.content.phrases import counted

_LONGEST_REMARK, _MOST_REMARKS = 500, 2000
_MOST_LISTED = 8


@dataclass(slots=True)
class Imported:
    kind: str
    name: str
    layout: Layout
    report: list[str] = field(default_factory=list)  # what was dropped or changed, a sentence each
    lights: tuple[Light, ...] = ()
    dark: bool = False
    briefing: str = ""
    remarks: tuple[str, ...] = ()  # for the referee alone, so they become comments
    picture: bytes | None = None  # a PNG or a JPEG
    picture_size: tuple[float, float] | None = None  # in squares, if it is not the map's
    marks: Marks | None = None  # where the format does not say what a wall is

    def add_remarks(self, texts: Sequence[tuple[Square, str]], thing: str) -> None:
        kept = texts[:_MOST_REMARKS]
        self.remarks += tuple(f"At {list(at)}: {text[:_LONGEST_REMARK]}" for at, text in kept)
        long = sum(len(text) > _LONGEST_REMARK for _, text in kept)
        self.report += tally(
            (len(kept), thing, "kept only as comments in the scenario's file"),
            (long, thing, f"cut to {_LONGEST_REMARK} characters"),
            (len(texts) - len(kept), thing, f"dropped: the limit is {_MOST_REMARKS:,}"),
        )


def title(text: str, longest: int = 80) -> str:
    return " ".join(tidy_prose(text).split())[:longest].strip() or "Untitled"


def tally(*rows: tuple[int, str, str]) -> list[str]:
    """A sentence for each number, thing and fate, unless the number is 0."""
    return [f"{counted(number, thing)} {fate}." for number, thing, fate in rows if number]


def listed(names: Iterable[str]) -> str:
    return first_few([quoted(name) for name in dict.fromkeys(names)], _MOST_LISTED)
