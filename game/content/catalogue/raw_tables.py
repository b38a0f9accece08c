"""Definitions as their files give them, before they are read into records."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from game.content.files.errors import quoted
from game.content.files.toml_reader import TomlFile, tidy_name
from game.content.names import NameIndex, folded, split_plus
from game.content.notation import split_silver

Rows = Mapping[str, Mapping[str, Any]]  # each definition's keys, by table and heading


@dataclass(frozen=True, eq=False)
class RawRow:
    file: TomlFile
    heading: str
    keys: object

    @cached_property
    def words(self) -> frozenset[str]:
        """Every key and string in it, folded. Any of them may name another definition."""
        strings = set(_strings(self.keys))
        return frozenset(map(folded, strings | {split_silver(split_plus(each)[0])[0] for each in strings}))


@dataclass(slots=True)
class RawTable:
    table: str
    rows: dict[str, RawRow] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)

    def copy(self) -> "RawTable":
        return RawTable(self.table, dict(self.rows), dict(self.aliases))

    def add(self, file: TomlFile, rows: Mapping[str, object]) -> None:
        """A replacement keeps the original's spelling and aliases, so that references to it still work."""
        known = {folded(name): name for name in self.rows} if rows else {}
        for heading, keys in rows.items():
            try:
                name = known.setdefault(folded(heading), tidy_name(heading))
            except ValueError as error:
                file.report([self.table], f"{quoted(heading)} {error}.")
                continue
            if name in self.rows and self.rows[name].file is file:
                file.report([self.table, heading], "this is defined twice. Keep one, or rename one.")
            self.rows[name] = RawRow(file, heading, keys)
            self.aliases |= dict.fromkeys(aliases_of(keys), name)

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
