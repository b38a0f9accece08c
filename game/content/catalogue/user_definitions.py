"""Laying the library's definitions, or a scenario's or a warband's, over the catalogue."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from game.content.catalogue.catalogue import TABLES, Catalogue, Definitions, read_row
from game.content.catalogue.checks.validation import EffectChecks
from game.content.catalogue.checks.whole_catalogue import Records, record_faults
from game.content.catalogue.layered_records import layers_of
from game.content.catalogue.raw_tables import RawRow, RawTable, Rows, aliases_of
from game.content.catalogue.references import NameResolver
from game.content.files.errors import Problem, quoted
from game.content.files.toml_reader import TomlFile
from game.content.names import NameIndex, folded

Layer = Literal["library", "own"]


def with_own_rows(base: Definitions, file: TomlFile, rows: Rows, checks: EffectChecks) -> Catalogue:
    """The catalogue of a scenario or a warband. Raises the file's faults if it defines anything.

    A record that does not suit what the file replaces is withheld, so it is a fault only if it is used.
    """
    if not any(rows.values()):
        return base.catalogue
    extension = Extension(base, [(file, rows)], "own")
    while faulty := extension.read(checks):
        file.raise_problems()
        for (table, name), (problem, *_) in faulty.items():
            place = problem.place.partition(", ")[2] if problem.place.startswith("line ") else problem.place
            fault = f"what this file replaces does not suit the catalogue's {place}: {problem.fault}"
            extension.withhold(table, name, f"{quoted(name)} cannot be used, since {fault}")
    file.raise_problems()
    return extension.definitions.catalogue


class Extension:
    """Files on top of a catalogue. Only their rows are read, and those rows below that they affect."""

    def __init__(self, base: Definitions, files: Sequence[tuple[TomlFile, Rows]], layer: Layer) -> None:
        self.definitions = self._base = base
        self._files, self._layer = [file for file, _ in files], layer
        self._raw = {table: raw.copy() for table, raw in base.raw.items()}
        self._withheld = {table: dict(getattr(base.catalogue, table).withheld) for table in TABLES}
        self._changed: set[str] = set()  # folded names that no longer mean what they do in `base`
        for file, tables in files:
            for table, rows in tables.items():
                self._raw[table].add([RawRow(file, heading, keys) for heading, keys in rows.items()])
                for heading, keys in rows.items():
                    for name in (heading, *aliases_of(keys)):
                        self._note_change(table, name)
        for table, withheld in self._withheld.items():
            for name in [each for each in withheld if self._raw[table].rows[each].file in self._files]:
                del withheld[name]

    def _note_change(self, table: str, typed: str) -> None:
        index: NameIndex[Any] = getattr(self._base.catalogue, table)
        if name := index.name_of(typed):
            aliases = (alias for alias, target in index.aliases.items() if target == name)
            self._changed.update(map(folded, (name, *aliases)))
        elif table == "conditions" and typed != typed.lower():  # an immunity to it must be spelt as it is
            self._changed.add(folded(typed))

    def withhold(self, table: str, name: str, reason: str) -> None:
        self._withheld[table][name] = reason
        self._note_change(table, name)

    def _to_read(self, raw: RawTable) -> Iterator[str]:
        for name, row in raw.rows.items():
            affected = row.file in self._files or (self._changed and row.mentions(self._changed))
            if affected and name not in self._withheld[raw.table]:
                yield name

    def read(self, checks: EffectChecks) -> dict[tuple[str, str], list[Problem]]:
        """Returns the faulty rows, by table and name. If there are none, `definitions` is ready."""
        raw, faulty = self._raw, dict[tuple[str, str], list[Problem]]()
        names = self._base.names | {table: raw[table].names(self._withheld[table]) for table in TABLES}
        read: dict[str, Any] = {table: {} for table in TABLES}
        held = {
            table: ChainMap(read[table], getattr(self._base.catalogue, table).entries) for table in TABLES
        }
        for table in TABLES:
            for name in self._to_read(raw[table]):
                file, row = self._file_of(table, name), raw[table].rows[name]
                before = len(file.problems)
                read[table][name] = read_row(table, name, row, file, NameResolver(names), held)
                if problems := file.problems[before:]:
                    faulty[table, name] = problems
                if table == "conditions":  # a record that embeds it must be read again too
                    self._note_change(table, name)
        if faulty:
            return faulty
        indexes: dict[str, Any] = {table: self._index(table, read[table]) for table in TABLES}
        catalogue = replace(self._base.catalogue, **indexes)
        for table, name, faults in record_faults(catalogue, read, checks):
            file = self._file_of(table, name)
            for place, fault in faults:
                if (table, place) == ("units", ("spells",)) and file not in self._files:
                    continue  # a shipped class passes over a spell that the file has taken off its list
                file.report([table, raw[table].rows[name].heading, *place], fault)
                faulty.setdefault((table, name), []).append(file.problems[-1])
        self.definitions = Definitions(catalogue, raw, names)
        return faulty

    def _file_of(self, table: str, name: str) -> TomlFile:
        """Where the row's faults are reported."""
        file = self._raw[table].rows[name].file
        return file if file in self._files else file.without_problems()

    def _index(self, table: str, read: Mapping[str, Any]) -> NameIndex[Any]:
        below, raw = getattr(self._base.catalogue, table).entries, self._raw[table]
        new = {
            name: record
            for name, record in read.items()
            if raw.rows[name].file in self._files or record != below[name]
        }
        layer: dict[str, Any] = {self._layer: new}
        withheld = self._withheld[table]
        return raw.index(replace(layers_of(below), withheld=frozenset(withheld), **layer), withheld)


def own_records(catalogue: Catalogue) -> Records:
    """Those that its scenario or warband defines, or changes."""
    return {table: layers_of(index.entries).own for table, index in catalogue.indexes().items()}


def with_new_records(catalogue: Catalogue, other: Catalogue) -> Catalogue:
    """With the other's own records too, but only those that change the meaning of no name."""
    new = {}
    for table, records in own_records(other).items():
        index = getattr(catalogue, table)
        new[table] = {name: record for name, record in records.items() if index.get(name) in (None, record)}
    return with_records(catalogue, new)


def with_records(catalogue: Catalogue, records: Records) -> Catalogue:
    """The catalogue with these records as its own."""
    indexes: dict[str, Any] = {}
    for table, index in catalogue.indexes().items():
        if new := records.get(table):
            layers = layers_of(index.entries)
            withheld = {name: reason for name, reason in index.withheld.items() if name not in new}
            aliases = {alias: name for name, record in new.items() for alias in getattr(record, "also", ())}
            entries = replace(layers, own={**layers.own, **new}, withheld=frozenset(withheld))
            indexes[table] = NameIndex(index.kind, entries, index.aliases | aliases, withheld)
    return replace(catalogue, **indexes)
