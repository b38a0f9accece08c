"""The data that a page of the reference holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from game.content.catalogue.records import Area
from game.content.phrases import capital
from game.window.art.miniatures import Outfit, Pose


class Topic(NamedTuple):
    table: str  # a table of the catalogue, or "attacks" or "defences" for a psionic mode
    name: str


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    lines: list[str] = field(default_factory=list)
    links: list[tuple[str, Topic]] = field(default_factory=list)  # each with its label
    grid: list[list[str]] = field(default_factory=list)  # the first row holds the headings
    marked: str = ""  # the grid's row or column that the page is about
    tip: str = ""  # for the grid's cells, where the glossary has none


@dataclass(frozen=True, slots=True)
class ReferencePage:
    title: str
    subtitle: str
    outfit: Outfit | None
    facts: dict[str, str]  # by label; an empty value is not shown
    sections: list[Section]
    pose: Pose = Pose.STAND
    area: Area | None = None
    side_style: int = 0  # of the miniature's base
    tips: dict[str, str] = field(default_factory=dict)  # by label, in place of the glossary's
    trap_look: str = ""  # drawn in place of a miniature


def bands(starts: Iterable[int]) -> list[str]:
    """The headings of a table whose rows each hold up to the next: "1–2", "3" and "4+" for 1, 3 and 4."""
    starts = list(starts)
    closed = (str(a) if b == a + 1 else f"{a}–{b - 1}" for a, b in pairwise(starts))
    return [*closed, f"{starts[-1]}+"]


def links(table: str, names: Iterable[str]) -> list[tuple[str, Topic]]:
    return [(capital(name), Topic(table, name)) for name in dict.fromkeys(names)]
