"""The data that a page of the reference holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field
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


@dataclass(frozen=True, slots=True)
class ReferencePage:
    title: str
    subtitle: str
    outfit: Outfit
    facts: dict[str, str]  # by label; an empty value is not shown
    sections: list[Section]
    pose: Pose = Pose.STAND
    area: Area | None = None
    side_style: int = 0  # of the miniature's base
    tips: dict[str, str] = field(default_factory=dict)  # by label, in place of the glossary's


def links(table: str, names: Iterable[str]) -> list[tuple[str, Topic]]:
    return [(capital(name), Topic(table, name)) for name in dict.fromkeys(names)]
