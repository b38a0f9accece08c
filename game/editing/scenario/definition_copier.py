"""A scenario's own units, gear and spells, and taking them along when figures go to another scenario."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, count
from typing import Any

from game.content.catalogue.catalogue import TABLES, catalogue, other_names
from game.content.catalogue.references import TABLE_BY_KEY
from game.content.names import Index, folded, split_plus
from game.content.notation import split_silver
from game.editing.scenario.draft import Keys, ScenarioDraft

# A figure's keys that name a definition, besides those that it shares with a unit.
_TABLE_BY_KEY = {folded(key): table for key, table in TABLE_BY_KEY.items() if table in TABLES} | {
    "unit": "units",
    "items": "spells",
    "under": "spells",
    "armor": "armour",
}
_DRAWN = ("units", "weapons")  # have a `looks_like`


def own_tables(sheet: ScenarioDraft) -> dict[str, Keys]:
    return {table: sheet.keys[table] for table in TABLES if sheet.keys.get(table)}


def in_catalogue(table: str, name: str) -> bool:
    return bool(getattr(catalogue(), table).get(name))


def headings(rows: Keys) -> Index[str]:
    """The heading of each definition in a table, by any of its names."""
    aliases = {alias: heading for heading, row in rows.items() for alias in other_names(row)}
    return Index("definition", {heading: heading for heading in rows}, aliases)


def _pairs(row: object) -> Iterator[tuple[str, Any]]:
    return iter(row.items() if isinstance(row, Mapping) else ())


def _renamed(value: Any, rename: Callable[[str, str], str], table: str | None = None) -> Any:
    """A figure or a definition, with `rename(table, name)` in place of each name that it holds."""
    if isinstance(value, Mapping):
        return {key: _renamed(each, rename, _TABLE_BY_KEY.get(folded(key))) for key, each in value.items()}
    if isinstance(value, list):
        return [_renamed(each, rename, table) for each in value]
    if not (table and isinstance(value, str)):
        return value
    name = split_silver(split_plus(value)[0])[0] if table in ("weapons", "armour", "shields") else value
    return value.replace(name, rename(table, name))


class DefinitionCopier:
    """Adds to a sheet the definitions that some figures need, and changes none that it has."""

    def __init__(self, source: Mapping[str, Keys], sheet: ScenarioDraft, same_scenario: bool) -> None:
        self._source, self._same_scenario = source, same_scenario
        self._headings = {table: headings(rows) for table, rows in source.items()}
        self.tables = {table: dict(rows) for table, rows in own_tables(sheet).items()}
        # With no figure or definition to change, one that replaces the catalogue's can go on doing so.
        self._is_blank = not (same_scenario or self.tables or any(sheet.pieces))
        self._names: dict[tuple[str, str], str] = {}  # by table and heading, what each is called in the sheet

    def figure(self, keys: Keys) -> Keys:
        """Its keys, naming each definition as the sheet now does."""
        renamed: Keys = _renamed(keys, self._copy) if self._source else keys
        return renamed

    def _copy(self, table: str, name: str) -> str:
        heading = self._heading(table, name)
        if heading is None or (self._same_scenario and self._is_taken(table, name)):
            return name
        if (table, heading) not in self._names:
            self._names[table, heading] = heading  # for now, since two definitions can name each other
            row = self._source[table][heading]
            self._names[table, heading] = self._add(table, heading, _renamed(row, self._copy))
        new = self._names[table, heading]
        return name if new == heading else new

    def _heading(self, table: str, name: str) -> str | None:
        """One that replaces the catalogue's answers to that one's other names too."""
        for each in (name, getattr(getattr(catalogue(), table).get(name), "name", name)):
            if table in self._headings and (heading := self._headings[table].get(each)):
                return heading
        return None

    def _is_taken(self, table: str, name: str) -> bool:
        return in_catalogue(table, name) or bool(headings(self.tables.get(table, {})).get(name))

    def _add(self, table: str, heading: str, row: Any) -> str:
        """As "custom X", if its own name means something else in the sheet. Returns its name there."""
        rows = self.tables.setdefault(table, {})
        names = (heading, *other_names(row))
        if (
            self._is_blank
            or rows.get(heading) == row
            or not any(self._is_taken(table, each) for each in names)
        ):
            rows[heading] = row
            return heading
        row = {key: value for key, value in _pairs(row) if folded(key) != "also"}
        replaced = getattr(catalogue(), table).get(heading)
        if replaced and table in _DRAWN and "lookslike" not in map(folded, row):
            row["looks_like"] = replaced.looks_like or replaced.name
        stem = f"custom {heading.removeprefix('custom ')}"[:70].strip()
        options = chain([heading, stem], (f"{stem} {number}" for number in count(2)))
        name = next(each for each in options if rows.get(each) == row or not self._is_taken(table, each))
        rows[name] = row
        return name
