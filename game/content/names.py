"""Looking things up by names that people type."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from game.content.files.errors import quoted

T = TypeVar("T")
_MOST_LISTED = 12


class UnknownName(ValueError):
    """Its message has the nearest right name."""


def folded(name: str) -> str:
    """A name without its letter case, spaces, hyphens and apostrophes."""
    return re.sub(r"[\s_'’–-]", "", unicodedata.normalize("NFKC", name).casefold())


def _words(name: str) -> set[str]:
    return set(re.split(r"[\s_–-]+", name.casefold())) - {"", "of", "the"}


def _is_near(typed: str, right: str) -> bool:
    """A letter or so is missing, extra, wrong or out of place."""
    ratio = difflib.SequenceMatcher(None, typed, right).ratio()
    return ratio >= 0.8 or (len(typed) == len(right) > 2 and round(ratio * len(typed)) == len(typed) - 1)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The name that was mistyped, or else the shortest that has all of its words or begins with it."""
    by_fold = {folded(each): each for each in known}
    typed, words = folded(name)[:100], _words(name)
    close = (each for each in difflib.get_close_matches(typed, by_fold, 5, 0.6) if _is_near(typed, each))
    longer = (
        fold
        for fold, each in by_fold.items()
        if len(typed) > 2 and (fold.startswith(typed) or (words and words <= _words(each)))
    )
    best = next(close, None) or min(longer, key=len, default=None)
    return by_fold[best] if best else None


def suggestion(name: str, known: Iterable[str]) -> str:
    by_fold = {folded(each): each for each in known}
    if best := nearest(name, by_fold.values()):
        return f"Did you mean {quoted(best)}?"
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

    def get(self, name: str) -> T | None:
        return self.things.get(name if name in self.things else self._names.get(folded(name), name))

    def __getitem__(self, name: str) -> T:
        found = name if name in self.things else self._names.get(folded(name))
        if found is None:
            raise UnknownName(f"there is no {self.kind} {quoted(name)}. {suggestion(name, self.things)}")
        return self.things[found]

    def find(self, name: str, kind: str, fits: Callable[[T], bool]) -> T:
        """As `index[name]`, but an unknown name is called a `kind`, and only what `fits` is suggested."""
        try:
            return self[name]
        except UnknownName:
            fitting = [each for each, thing in self.things.items() if fits(thing)]
            raise UnknownName(f"there is no {kind} {quoted(name)}. {suggestion(name, fitting)}") from None


def choose(kind: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` means."""
    return Index(kind, {each: each for each in known})[name]


def first_few(names: Sequence[str], most: int) -> str:
    """Such as "Al, Bo and 3 more"."""
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def split_plus(name: str) -> tuple[str, int]:
    """Part "long sword +1", or "+1 long sword", into its name and its magic."""
    if match := re.fullmatch(r"(.+?)\s*\+\s*(\d)", name):
        return match[1], int(match[2])
    if match := re.fullmatch(r"\+(\d)\s*(.+)", name):
        return match[2], int(match[1])
    return name, 0
