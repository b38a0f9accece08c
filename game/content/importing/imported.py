"""What every importer makes."""

from dataclasses import dataclass, field

from game.board.layout import Layout, Light
from game.content.importing.marks import Marks
from game.content.reading import tidy_prose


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


def title(text: str) -> str:
    return " ".join(tidy_prose(text).split())[:80].strip() or "Untitled"


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'s' * (number != 1)}"
