"""The catalogue: the units, gear and spells under assets/. Each is read when it is first asked for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any

from game.content.catalogue import records
from game.content.catalogue.asset_files import asset_files, read_tables
from game.content.catalogue.items import Item
from game.content.catalogue.raw_tables import RawRow, RawTable
from game.content.catalogue.record_reader import RecordReader
from game.content.catalogue.records.characters import CharacterClass, Race
from game.content.catalogue.references import NameResolver
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import TomlFile
from game.content.names import NameIndex

# What a scenario may define: each table's record. Any file of the catalogue may hold any of them.
TABLES: dict[str, type] = {
    "conditions": records.Condition,  # first, since other records hold them
    "units": records.Unit,
    "weapons": records.Weapon,
    "armour": records.Armour,
    "shields": records.Shield,
    "spells": records.Spell,
    "items": Item,
    "temperaments": records.Temperament,
    "classes": CharacterClass,
    "races": Race,
    "traps": records.Trap,
}


@dataclass(frozen=True, slots=True)
class Catalogue:
    units: NameIndex[records.Unit]
    classes: NameIndex[CharacterClass]
    weapons: NameIndex[records.Weapon]
    armour: NameIndex[records.Armour]
    shields: NameIndex[records.Shield]
    spells: NameIndex[records.Spell]
    conditions: NameIndex[records.Condition]
    temperaments: NameIndex[records.Temperament]
    tables: records.Tables
    items: NameIndex[Item] = field(default_factory=lambda: NameIndex("item", {}))
    races: NameIndex[Race] = field(default_factory=lambda: NameIndex("race", {}))
    traps: NameIndex[records.Trap] = field(default_factory=lambda: NameIndex("trap", {}))

    def __hash__(self) -> int:
        """`tables` has no hash. An index is equal only to itself."""
        return hash((self.weapons, self.items, self.spells))

    def indexes(self) -> dict[str, NameIndex[Any]]:
        """Each table of named records."""
        held = {each.name: getattr(self, each.name) for each in fields(self)}
        return {table: index for table, index in held.items() if isinstance(index, NameIndex)}


@dataclass(frozen=True, slots=True)
class Definitions:
    """A catalogue with the rows that it is read from, so that more can be added. See extending.py."""

    catalogue: Catalogue
    raw: dict[str, RawTable]
    names: dict[str, NameIndex[str]]  # all that a reference may name


def read_row(
    table: str,
    name: str,
    row: RawRow,
    file: TomlFile,
    names: NameResolver,
    held: Mapping[str, Mapping[str, Any]],
) -> Any:
    """The row's record, or None if it has faults. They are reported to `file`."""
    return RecordReader(file, names, held).read(TABLES[table], row.keys, (table, row.heading), {"name": name})


class _ShippedRecords(Mapping[str, Any]):
    def __init__(self, folder: Path, raw: RawTable) -> None:
        self._folder, self._table, self._rows = folder, raw.table, raw.rows
        self._read: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._read:
            row, shipped = self._rows[name], shipped_definitions(self._folder)
            file = row.file.without_problems()
            held = {table: getattr(shipped.catalogue, table).entries for table in TABLES}
            record = read_row(self._table, name, row, file, NameResolver(shipped.names), held)
            file.raise_problems()
            self._read.setdefault(name, record)  # another thread may have read it meanwhile
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __reduce__(self) -> tuple[object, ...]:
        """A worker process reads the same files for itself."""
        return _shipped_records, (self._folder, self._table)


def _shipped_records(folder: Path, table: str) -> object:
    return getattr(shipped_definitions(folder).catalogue, table).entries


@cache
def shipped_definitions(folder: Path) -> Definitions:
    """Only `whole_catalogue.read_catalogue` checks that each record is consistent."""
    files, raw = asset_files(folder), {table: RawTable(table) for table in TABLES}
    for table in TABLES:
        raw[table].add([row for file in files for row in file.rows(table)])
    for file in files:
        file.raise_problems()
    tables = read_tables(files)
    names = {table: raw[table].names() for table in TABLES}
    names |= {
        "turning": NameIndex("row of the turning table", {name: name for name in tables.turning}),
        "drawn units": names["units"],  # only the shipped ones have miniatures
        "drawn weapons": names["weapons"],
        "drawn races": names["races"],
    }
    read = {table: raw[table].index(_ShippedRecords(folder, raw[table])) for table in TABLES}
    catalogue = Catalogue(tables=tables, **read)
    return Definitions(catalogue, raw, names)


def default_catalogue() -> Catalogue:
    """The shipped catalogue, with nothing of the user's."""
    return shipped_definitions(ASSETS).catalogue
