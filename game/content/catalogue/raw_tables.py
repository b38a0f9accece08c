"""Definitions as their files give them, before they are read into records."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from game.content.files.errors import quoted
from game.content.files.toml_reader import TomlFile, tidy_name
from game.content.names import NameIndex, folded, split_plus
from game.content.notation import split_silver

Rows = Mapping[str, Mapping[str, Any]]  # each definition's keys, by table and heading


class RawRow:
    def __init__(self, file: TomlFile, heading: str, keys: object) -> None:
        self.file, self.heading, self.keys = file, heading, keys

    @property
    def aliases(self) -> list[str]:
        return aliases_of(self.keys)

    def mentions(self, names: set[str]) -> bool:
        """Whether any key or string in it is one of these folded names."""
        return not names.isdisjoint(self._words)

    @cached_property
    def _words(self) -> frozenset[str]:
        strings = set(_strings(self.keys))
        return frozenset(map(folded, strings | {split_silver(split_plus(each)[0])[0] for each in strings}))


@dataclass(slots=True)
class RawTable:
    table: str
    rows: dict[str, RawRow] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)

    def copy(self) -> "RawTable":
        return RawTable(self.table, dict(self.rows), dict(self.aliases))

    def add(self, rows: Sequence[RawRow]) -> None:
        """A replacement keeps the original's spelling and aliases, so that references to it still work."""
        known = {folded(name): name for name in self.rows} if rows else {}
        for row in rows:
            file, heading = row.file, row.heading
            try:
                name = known.setdefault(folded(heading), tidy_name(heading))
            except ValueError as error:
                file.report([self.table], f"{quoted(heading)} {error}.")
                continue
            if name in self.rows and self.rows[name].file is file:
                file.report([self.table, heading], "this is defined twice. Keep one, or rename one.")
            self.rows[name] = row
            self.aliases |= dict.fromkeys(row.aliases, name)

    def index(self, entries: Mapping[str, Any], withheld: Mapping[str, str] | None = None) -> NameIndex[Any]:
        kind = self.table.removesuffix("es" if self.table.endswith("sses") else "s")
        return NameIndex(kind, entries, self.aliases, withheld)

    def names(self, withheld: Mapping[str, str] | None = None) -> NameIndex[str]:
        return self.index({name: name for name in self.rows if name not in (withheld or ())}, withheld)


def aliases_of(row: object) -> list[str]:
    """A row's aliases, which are needed before it is read. Reading it reports any that are invalid."""
    pairs = row.items() if isinstance(row, dict) else ()
    given = next((value for key, value in pairs if folded(key) == "also"), None)
    return [each for each in (given if isinstance(given, list) else [given]) if isinstance(each, str)]


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(each)
