"""Copies a scenario's own units, gear and spells along with figures that are pasted into another scenario."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from game.content.catalogue.catalogue import TABLES, default_catalogue
from game.content.catalogue.raw_tables import aliases_of
from game.content.catalogue.renaming import heading_index, renamed
from game.content.library.borrowing import borrowed_rows
from game.content.library.reading import user_library
from game.content.names import folded
from game.editing.scenario.draft import Keys, ScenarioDraft
from game.match.library import EFFECT_CHECKS

_TABLES_WITH_LOOKS = ("units", "weapons")


def own_tables(draft: ScenarioDraft) -> dict[str, Keys]:
    return {table: draft.keys[table] for table in TABLES if draft.keys.get(table)}


def in_catalogue(table: str, name: str) -> bool:
    return bool(getattr(default_catalogue(), table).get(name))


def borrowed_tables(draft: ScenarioDraft) -> Mapping[str, Keys]:
    """The library's definitions that it uses and does not hold."""
    return borrowed_rows(user_library(EFFECT_CHECKS), draft.data())


class DefinitionCopier:
    """Adds the definitions that figures need to another file's tables. Existing ones never change."""

    def __init__(
        self,
        source: Mapping[str, Keys],
        target: Mapping[str, Keys],
        same_scenario: bool = False,
        may_override: bool = False,
        borrowed: Mapping[str, Keys] | None = None,
    ) -> None:
        """With `may_override`, a replacement of a shipped definition keeps its name.

        `borrowed` has the library's definitions that the target uses, whose meaning must not change either.
        """
        self._borrowed = borrowed or {}
        self._source, self._same_scenario, self._may_override = source, same_scenario, may_override
        self._headings = {table: heading_index(rows) for table, rows in source.items()}
        self.tables = {table: dict(rows) for table, rows in target.items()}
        self._names: dict[tuple[str, str], str] = {}  # new names, by table and heading

    def copy_for(self, keys: Keys) -> Keys:
        """Copy a figure's definitions, and return its keys with their names in the draft."""
        copied: Keys = renamed(keys, self.copy) if self._source else keys
        return copied

    def copy(self, table: str, name: str) -> str:
        """Copy one definition, with all that it names, and return its name in the draft."""
        heading = self._heading(table, name)
        if heading is None or (self._same_scenario and self._is_taken(table, name)):
            return name
        if (table, heading) not in self._names:
            self._names[table, heading] = heading  # provisional, since definitions can name each other
            row = self._source[table][heading]
            self._names[table, heading] = self._add(table, heading, renamed(row, self.copy))
        new = self._names[table, heading]
        return name if new == heading else new

    def _heading(self, table: str, name: str) -> str | None:
        """A definition that overrides one in the catalogue is also found by that one's aliases."""
        for each in (name, getattr(getattr(default_catalogue(), table).get(name), "name", name)):
            if table in self._headings and (heading := self._headings[table].get(each)):
                return heading
        return None

    def _is_taken(self, table: str, name: str) -> bool:
        rows = {**self._borrowed.get(table, {}), **self.tables.get(table, {})}
        return in_catalogue(table, name) or bool(heading_index(rows).get(name))

    def _add(self, table: str, heading: str, row: Any) -> str:
        """Returns the definition's name in the draft: "custom X" if X already means something else."""
        rows = self.tables.setdefault(table, {})
        names = (heading, *aliases_of(row))
        is_same = rows.get(heading, self._borrowed.get(table, {}).get(heading)) == row
        if self._may_override or is_same or not any(self._is_taken(table, n) for n in names):
            rows[heading] = row
            return heading
        row = {k: v for k, v in row.items() if folded(k) != "also"} if isinstance(row, Mapping) else {}
        replaced = getattr(default_catalogue(), table).get(heading)
        if replaced and table in _TABLES_WITH_LOOKS and "lookslike" not in map(folded, row):
            row["looks_like"] = replaced.looks_like or replaced.name
        stem = f"custom {heading.removeprefix('custom ')}"[:70].strip()
        options = chain([heading, stem], (f"{stem} {number}" for number in count(2)))
        name = next(each for each in options if rows.get(each) == row or not self._is_taken(table, each))
        rows[name] = row
        return name
