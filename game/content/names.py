"""Looking things up by the names that people type, with suggestions for mistyped ones."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from game.content.files.errors import quoted

T = TypeVar("T")
_MAX_LISTED = 12


class UnknownName(ValueError):
    """The message suggests the nearest valid name."""


class WithheldName(ValueError):
    """The name is known, and the message says why it may not be used."""


@lru_cache(4096)
def folded(name: str) -> str:
    """The form in which names are compared: no letter case, spaces, hyphens or apostrophes."""
    return re.sub(r"[\s_'’–-]", "", unicodedata.normalize("NFKC", name).casefold())


def _words(name: str) -> set[str]:
    return set(re.split(r"[\s_–-]+", name.casefold())) - {"", "of", "the"}


def _is_typo(typed: str, correct: str) -> bool:
    """Whether only a letter or so is missing, extra, wrong or out of place."""
    ratio = difflib.SequenceMatcher(None, typed, correct).ratio()
    return ratio >= 0.8 or (len(typed) == len(correct) > 2 and round(ratio * len(typed)) == len(typed) - 1)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The name that `name` is a typo of, or else the shortest that has all its words or begins with it."""
    by_folded = {folded(each): each for each in known}
    typed, words = folded(name)[:100], _words(name)
    similar = difflib.get_close_matches(typed, by_folded, 5, 0.6)
    similar.sort(key=lambda each: sorted(each) != sorted(typed))  # two swapped letters are likeliest
    close = (each for each in similar if _is_typo(typed, each))
    longer = (
        key
        for key, each in by_folded.items()
        if len(typed) > 2 and (key.startswith(typed) or (words and words <= _words(each)))
    )
    best = next(close, None) or min(longer, key=len, default=None)
    return by_folded[best] if best else None


def suggestion(name: str, known: Iterable[str]) -> str:
    by_folded = {folded(each): each for each in known}
    if best := nearest(name, by_folded.values()):
        return f"Did you mean {quoted(best)}?"
    if not by_folded:
        return "There are none to choose from."
    names = list(by_folded.values())
    return f"Choose from: {', '.join(names[:_MAX_LISTED])}{'...' if len(names) > _MAX_LISTED else '.'}"


class NameIndex(Generic[T]):
    """Entries of one kind, looked up by name or alias, in any spelling that `folded` accepts."""

    def __init__(
        self,
        kind: str,
        entries: Mapping[str, T],
        aliases: Mapping[str, str] | None = None,
        withheld: Mapping[str, str] | None = None,
    ) -> None:
        """`withheld` has the names that are known but may not be used, each with the reason."""
        self.kind, self.entries = kind, entries
        self.aliases, self.withheld = dict(aliases or {}), dict(withheld or {})
        self._names = {folded(alias): name for alias, name in self.aliases.items()}
        self._names.update({folded(name): name for name in (*self.withheld, *entries)})

    def name_of(self, typed: str) -> str | None:
        """The entry's own spelling. This does not touch the entry, which may not have been read yet."""
        name = typed if typed in self.entries else self._names.get(folded(typed))
        return name if name in self.entries else None

    def get(self, name: str) -> T | None:
        return None if (found := self.name_of(name)) is None else self.entries[found]

    def __getitem__(self, name: str) -> T:
        if (found := self.name_of(name)) is not None:
            return self.entries[found]
        if reason := self.withheld.get(self._names.get(folded(name), "")):
            raise WithheldName(reason)
        raise UnknownName(f"there is no {self.kind} {quoted(name)}. {suggestion(name, self.entries)}")

    def find(self, name: str, kind: str, fits: Callable[[T], bool]) -> T:
        """Like `index[name]`, but the error says `kind` and suggests only the entries that `fits` accepts."""
        try:
            return self[name]
        except UnknownName:
            fitting = [each for each, entry in self.entries.items() if fits(entry)]
            raise UnknownName(f"there is no {kind} {quoted(name)}. {suggestion(name, fitting)}") from None


def match_name(kind: str, name: str, known: Iterable[str]) -> str:
    """The spelling in `known` that matches `name`. Raises UnknownName."""
    return NameIndex(kind, {each: each for each in known})[name]


def first_few(names: Sequence[str], limit: int) -> str:
    """Such as "Al, Bo and 3 more"."""
    return ", ".join(names[:limit]) + f" and {len(names) - limit} more" * (len(names) > limit)


def split_plus(name: str) -> tuple[str, int]:
    """Split "long sword +1", or "+1 long sword", into its name and its magic bonus."""
    if match := re.fullmatch(r"(.+?)\s*\+\s*(\d)", name):
        return match[1], int(match[2])
    if match := re.fullmatch(r"\+(\d)\s*(.+)", name):
        return match[2], int(match[1])
    return name, 0
