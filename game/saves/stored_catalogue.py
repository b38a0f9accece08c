"""The part of the catalogue that a save holds, and filling in the rest when it is loaded."""

from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass, replace
from typing import Any

from game.content.catalogue.catalogue import TABLES, Catalogue
from game.content.catalogue.renaming import renamed, tables_named_by
from game.content.catalogue.user_definitions import own_records, with_records
from game.content.library.reading import user_library
from game.content.names import NameIndex
from game.content.scenario.scenario import Scenario
from game.match.library import EFFECT_CHECKS
from game.saves.codec import field_names

_TABLE_BY_RECORD = {record: table for table, record in TABLES.items()}
# A battle never looks up the names under these keys.
_UNFOLLOWED = ("lists", "by_class", "looks_like", "allowed_armour", "allowed_shields", "allowed_weapons")


def stored_catalogue(scenario: Scenario, units: Iterable[str]) -> Catalogue:
    """The scenario's own records, and all that its figures and these units refer to, at any remove."""
    catalogue = scenario.catalogue
    used = _UsedRecords(catalogue)
    used.visit([force.recruits for force in scenario.forces])
    used.visit(sorted(units), "unit")
    used.visit(catalogue.tables.monsters_save_as, "class")
    for table, records in own_records(catalogue).items():
        for name in records:
            used.add(table, name)
    indexes: dict[str, Any] = {}
    for table, index in catalogue.indexes().items():
        names = used.names[table] if table in TABLES else index.entries
        entries = {name: index.entries[name] for name in index.entries if name in names}
        indexes[table] = NameIndex(index.kind, entries)
    return replace(catalogue, **indexes)


def whole_catalogue(stored: Catalogue) -> Catalogue:
    """The save's records, on top of today's shipped ones and the library, for the referee to add from."""
    records = {table: index.entries for table, index in stored.indexes().items()}
    return replace(with_records(user_library(EFFECT_CHECKS).catalogue, records), tables=stored.tables)


class _UsedRecords:
    def __init__(self, catalogue: Catalogue) -> None:
        self._indexes = catalogue.indexes()
        self.names: dict[str, set[str]] = {table: set() for table in self._indexes}
        self._visited: set[int] = set()

    def add(self, table: str, typed: str) -> str:
        index = self._indexes[table]
        if (name := index.name_of(typed)) and name not in self.names[table]:
            self.names[table].add(name)
            self.visit(index.entries[name])
        return typed

    def visit(self, value: Any, key: str = "") -> None:
        if isinstance(value, str):
            renamed(value, self.add, tables_named_by(key))
        elif isinstance(value, tuple | list | Mapping):
            for each in value.values() if isinstance(value, Mapping) else value:
                self.visit(each, key)
        elif is_dataclass(value) and id(value) not in self._visited:
            self._visited.add(id(value))
            kind: Any = type(value)
            if table := _TABLE_BY_RECORD.get(kind):
                self.add(table, getattr(value, "name", ""))
            for name in field_names(kind):
                if (held := getattr(value, name)) and name not in _UNFOLLOWED:
                    self.visit(held, name)
