"""The catalogue: the units, gear and spells under assets/, plus any that a scenario adds or replaces."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from game.content.catalogue import records, validation
from game.content.catalogue.asset_files import AssetFiles, parse_files
from game.content.catalogue.items import Item
from game.content.catalogue.record_reader import RecordReader
from game.content.catalogue.references import NameResolver
from game.content.catalogue.validation import EffectChecks, Faults
from game.content.files.errors import quoted
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import TomlFile, tidy_name
from game.content.names import NameIndex, folded

OwnRows = tuple[TomlFile, Mapping[str, Mapping[str, object]]]  # a scenario, and its definitions by table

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
}


@dataclass(frozen=True, slots=True)
class Catalogue:
    units: NameIndex[records.Unit]
    classes: NameIndex[records.CharacterClass]
    weapons: NameIndex[records.Weapon]
    armour: NameIndex[records.Armour]
    shields: NameIndex[records.Shield]
    spells: NameIndex[records.Spell]
    conditions: NameIndex[records.Condition]
    temperaments: NameIndex[records.Temperament]
    tables: records.Tables
    items: NameIndex[Item] = field(default_factory=lambda: NameIndex("item", {}))


@dataclass(slots=True)
class _RawTable:
    """One table's unread definitions: for each name, its file, its heading and its keys."""

    table: str
    rows: dict[str, tuple[TomlFile, str, object]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)

    def add(self, file: TomlFile, rows: Mapping[str, object]) -> None:
        """A replacement keeps the original's spelling and aliases, so that references to it still work."""
        known = {folded(name): name for name in self.rows}
        for heading, row in rows.items():
            try:
                name = known.setdefault(folded(heading), tidy_name(heading))
            except ValueError as error:
                file.report([self.table], f"{quoted(heading)} {error}.")
                continue
            if name in self.rows and self.rows[name][0] is file:
                file.report([self.table, heading], "this is defined twice. Keep one, or rename one.")
            self.rows[name] = file, heading, row
            self.aliases |= dict.fromkeys(aliases_of(row), name)

    def index(self, entries: Mapping[str, Any]) -> NameIndex[Any]:
        return NameIndex(self.table.removesuffix("s"), entries, self.aliases)

    def names(self) -> NameIndex[str]:
        return self.index({name: name for name in self.rows})


def aliases_of(row: object) -> list[str]:
    """A row's aliases, which are needed before it is read. Reading it reports any that are invalid."""
    keys = {folded(key): value for key, value in row.items()} if isinstance(row, dict) else {}
    given = keys.get("also")
    return [each for each in (given if isinstance(given, list) else [given]) if isinstance(each, str)]


def default_catalogue() -> Catalogue:
    """The shipped catalogue. Only `read_catalogue` checks each effect against its kind."""
    return _load_shipped(ASSETS)[1]


def read_catalogue(folder: Path, checks: EffectChecks, own: OwnRows | None = None) -> Catalogue:
    """People edit these files by hand, so their faults are reported like a scenario's."""
    files, shipped = _load_shipped(folder)
    spells = shipped.spells.entries.values()
    if any(fault for spell in spells for fault in validation.spell_faults(spell, checks)):
        _assemble(files, checks)  # raises the faults; the scenario is left out, since they are not its own
    if not own:
        return shipped
    return _assemble(files, checks, own, shipped if files.words.isdisjoint(_claimed(own, shipped)) else None)


def _claimed(own: OwnRows, shipped: Catalogue) -> Iterator[str]:
    """The names by which a scenario could affect shipped records that it does not replace.

    A record embeds its conditions, but refers to anything else by a name that a replacement keeps.
    """
    for table, rows in own[1].items():
        kept = set() if table == "conditions" else set(map(folded, getattr(shipped, table).entries))
        for heading, row in rows.items():
            yield from {folded(heading)} - kept
            yield from map(folded, aliases_of(row))


@cache
def _load_shipped(folder: Path) -> tuple[AssetFiles, Catalogue]:
    files = parse_files(folder)
    return files, _assemble(files, {})


def _assemble(
    parsed: AssetFiles, checks: EffectChecks, own: OwnRows | None = None, unchanged: Catalogue | None = None
) -> Catalogue:
    """`unchanged` holds records that need not be read again."""
    files, classes, tables = parsed.fresh_copies(), parsed.classes, parsed.tables
    class_aliases = {alias: name for name, each in classes.items() for alias in each.also}
    raw = {table: _RawTable(table) for table in TABLES}
    for table in TABLES:
        for file in files.values():
            raw[table].add(file, file.data.get(table, {}))
    known = {
        "classes": NameIndex("class", {name: name for name in classes}, class_aliases),
        "turning": NameIndex("row of the turning table", {name: name for name in tables.turning}),
        "drawn units": raw["units"].names(),  # only the catalogue's have miniatures
        "drawn weapons": raw["weapons"].names(),
    }
    if own:
        for table, rows in own[1].items():
            raw[table].add(own[0], rows)
    names = NameResolver(known | {table: raw_table.names() for table, raw_table in raw.items()})

    all_files, scenario = list(files.values()), own[0] if own else None
    read: dict[str, NameIndex[Any]] = {"conditions": NameIndex("condition", {})}
    for table, raw_table in raw.items():
        entries: dict[str, object] = dict(getattr(unchanged, table).entries) if unchanged else {}
        for name, (file, heading, row) in raw_table.rows.items():
            if file is scenario or name not in entries:
                reader = RecordReader(file, names, read["conditions"])
                entries[name] = reader.read(TABLES[table], row, (table, heading), {"name": name})
        read[table] = raw_table.index(entries)
    _raise_faults(all_files, scenario)

    catalogue = Catalogue(classes=NameIndex("class", classes, class_aliases), tables=tables, **read)
    for table, name, faults in _validation_faults(catalogue, checks):
        file, heading, _ = raw[table].rows[name]
        for place, fault in faults:
            file.report([table, heading, *place], fault)
    _raise_faults(all_files, scenario)
    return catalogue


def _validation_faults(catalogue: Catalogue, checks: EffectChecks) -> Iterator[tuple[str, str, Faults]]:
    units, weapons, spells = catalogue.units.entries, catalogue.weapons.entries, catalogue.spells.entries
    conditions = list(catalogue.conditions.entries.values())
    attacks = [*weapons.values(), *(unit.attack for unit in units.values() if unit.attack)]
    harms = validation.harms_in(attacks, list(spells.values()), conditions)
    for name, unit in units.items():
        yield "units", name, validation.unit_faults(unit, spells, harms)
    for name, weapon in weapons.items():
        yield "weapons", name, validation.weapon_faults(weapon, weapons)
    for name, spell in spells.items():
        yield "spells", name, validation.spell_faults(spell, checks)
    for condition in conditions:
        yield "conditions", condition.name, validation.condition_faults(condition, conditions)


def _raise_faults(files: list[TomlFile], scenario: TomlFile | None) -> None:
    """The catalogue is valid by itself, so with a scenario every fault is reported as the scenario's."""
    if scenario:
        scenario.raise_problems()
        for problem in (problem for file in files for problem in file.problems):
            place = problem.place.partition(", ")[2] if problem.place.startswith("line ") else problem.place
            scenario.report([], f"what it replaces does not suit the catalogue's {place}: {problem.fault}")
        scenario.raise_problems()
    for file in files:
        file.raise_problems()
