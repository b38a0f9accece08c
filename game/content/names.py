"""Looking things up by names that people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

from game.content.errors import quoted

T = TypeVar("T")
_MOST_LISTED = 12


class UnknownName(ValueError):
    """Its message has the nearest right name."""


def folded(name: str) -> str:
    """A name without its letter case, spaces, hyphens and apostrophes."""
    return re.sub(r"[\s_'’–-]", "", unicodedata.normalize("NFKC", name).casefold())


def suggestion(name: str, known: Iterable[str]) -> str:
    by_fold = {folded(each): each for each in known}
    typed = folded(name)[:100]
    close = difflib.get_close_matches(typed, by_fold, 1, 0.6)
    close = close or [each for each in by_fold if len(typed) > 2 and typed in each]
    if close:
        return f"Did you mean {quoted(by_fold[close[0]])}?"
    if not by_fold:
        return "There are none to choose from."
    listed = list(by_fold.values())
    return f"Choose from: {', '.join(listed[:_MOST_LISTED])}{'...' if len(listed) > _MOST_LISTED else '.'}"


class Index(Generic[T]):
    """Things of one kind, by name."""

    def __init__(self, kind: str, things: Mapping[str, T], aliases: Mapping[str, str] | None = None) -> None:
        self.kind = kind
        self.things = dict(things)
        self._names = {folded(alias): name for alias, name in (aliases or {}).items()}
        self._names.update({folded(name): name for name in things})

    def __getitem__(self, name: str) -> T:
        found = name if name in self.things else self._names.get(folded(name))
        if found is None:
            raise UnknownName(f"there is no {self.kind} {quoted(name)}. {suggestion(name, self.things)}")
        return self.things[found]


def choose(kind: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` means."""
    return Index(kind, {each: each for each in known})[name]


def split_plus(name: str) -> tuple[str, int]:
    """Part "long sword +1", or "+1 long sword", into its name and its magic."""
    if match := re.fullmatch(r"(.+?)\s*\+\s*(\d)", name):
        return match[1], int(match[2])
    if match := re.fullmatch(r"\+(\d)\s*(.+)", name):
        return match[2], int(match[1])
    return name, 0
