"""The units, gear and spells under assets/, with any that a scenario defines laid over them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from game.content.catalogue import validation
from game.content.catalogue.asset_files import Files, parse_files
from game.content.catalogue.record_reader import Definitions
from game.content.catalogue.records import (
    Armour,
    CharacterClass,
    Condition,
    Shield,
    Spell,
    Tables,
    Temperament,
    Unit,
    Weapon,
)
from game.content.catalogue.references import Names
from game.content.files.errors import quoted
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import TomlFile, tidy_name
from game.content.names import Index, folded

Own = tuple[TomlFile, Mapping[str, Mapping[str, object]]]  # a scenario, and its definitions by table

# What a scenario may define: each table's record, and the file that holds the catalogue's.
TABLES: dict[str, tuple[type, str]] = {
    "conditions": (Condition, "spells"),  # first, since other records hold them
    "units": (Unit, "units"),
    "weapons": (Weapon, "weapons"),
    "armour": (Armour, "armour"),
    "shields": (Shield, "armour"),
    "spells": (Spell, "spells"),
    "temperaments": (Temperament, "temperaments"),
}


@dataclass(frozen=True, slots=True)
class Catalogue:
    units: Index[Unit]
    classes: Index[CharacterClass]
    weapons: Index[Weapon]
    armour: Index[Armour]
    shields: Index[Shield]
    spells: Index[Spell]
    conditions: Index[Condition]
    temperaments: Index[Temperament]
    tables: Tables


@dataclass(slots=True)
class _Shelf:
    """One table's definitions, as yet unread: by name, each one's file, heading and keys."""

    table: str
    rows: dict[str, tuple[TomlFile, str, object]] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)

    def add(self, document: TomlFile, rows: Mapping[str, object]) -> None:
        """One that replaces another takes its spelling and its other names, so all that named it still do."""
        known = {folded(name): name for name in self.rows}
        for heading, row in rows.items():
            try:
                name = known.setdefault(folded(heading), tidy_name(heading))
            except ValueError as error:
                document.report([self.table], f"{quoted(heading)} {error}.")
                continue
            if name in self.rows and self.rows[name][0] is document:
                document.report([self.table, heading], "this is defined twice. Keep one, or rename one.")
            self.rows[name] = document, heading, row
            self.aliases |= dict.fromkeys(other_names(row), name)

    def index(self, things: Mapping[str, Any]) -> Index[Any]:
        return Index(self.table.removesuffix("s"), things, self.aliases)

    def names(self) -> Index[str]:
        return self.index({name: name for name in self.rows})


def other_names(row: object) -> list[str]:
    """They are needed before the row is read, and reading it reports any that are not names."""
    keys = {folded(key): value for key, value in row.items()} if isinstance(row, dict) else {}
    given = keys.get("also")
    return [each for each in (given if isinstance(given, list) else [given]) if isinstance(each, str)]


def catalogue() -> Catalogue:
    """The game's own. Only `read_catalogue` checks each effect against its kind."""
    return _by_itself(ASSETS)[1]


def read_catalogue(folder: Path, checks: validation.EffectChecks, own: Own | None = None) -> Catalogue:
    """People add to these files by hand, so their faults are reported like a scenario's."""
    files, alone = _by_itself(folder)
    if any(
        fault for spell in alone.spells.things.values() for fault in validation.spell_faults(spell, checks)
    ):
        _assemble(files, checks)  # to report them; without the scenario, which is not to blame
    if not own:
        return alone
    return _assemble(files, checks, own, alone if files.words.isdisjoint(_claimed(own, alone)) else None)


def _claimed(own: Own, alone: Catalogue) -> Iterator[str]:
    """The words by which a scenario could change those of the catalogue's records that it does not replace.

    A record holds a condition whole, but anything else by a name that its replacement keeps.
    """
    for table, rows in own[1].items():
        kept = set() if table == "conditions" else set(map(folded, getattr(alone, table).things))
        for heading, row in rows.items():
            yield from {folded(heading)} - kept
            yield from map(folded, other_names(row))


@cache
def _by_itself(folder: Path) -> tuple[Files, Catalogue]:
    files = parse_files(folder)
    return files, _assemble(files, {})


def _assemble(
    parsed: Files, checks: validation.EffectChecks, own: Own | None = None, unchanged: Catalogue | None = None
) -> Catalogue:
    """`unchanged` holds records that need not be read again."""
    files, classes, tables = parsed.unblamed(), parsed.classes, parsed.tables
    other_classes = {alias: name for name, each in classes.items() for alias in each.also}
    shelves = {table: _Shelf(table) for table in TABLES}
    for table, (_, file) in TABLES.items():
        shelves[table].add(files[file], files[file].data.get(table, {}))
    known = {
        "classes": Index("class", {name: name for name in classes}, other_classes),
        "turning": Index("row of the turning table", {name: name for name in tables.turning}),
        "drawn units": shelves["units"].names(),  # only the catalogue's have miniatures
        "drawn weapons": shelves["weapons"].names(),
    }
    if own:
        for table, rows in own[1].items():
            shelves[table].add(own[0], rows)
    names = Names(known | {table: shelf.names() for table, shelf in shelves.items()})

    documents, scenario = list(files.values()), own[0] if own else None
    read: dict[str, Index[Any]] = {"conditions": Index("condition", {})}
    for table, shelf in shelves.items():
        records: dict[str, object] = dict(getattr(unchanged, table).things) if unchanged else {}
        for name, (document, heading, row) in shelf.rows.items():
            if document is scenario or name not in records:
                reader = Definitions(document, names, read["conditions"])
                records[name] = reader.read(TABLES[table][0], row, (table, heading), {"name": name})
        read[table] = shelf.index(records)
    _finish(documents, scenario)

    book = Catalogue(classes=Index("class", classes, other_classes), tables=tables, **read)
    for table, name, faults in _senseless(book, checks):
        document, heading, _ = shelves[table].rows[name]
        for place, fault in faults:
            document.report([table, heading, *place], fault)
    _finish(documents, scenario)
    return book


def _senseless(
    book: Catalogue, checks: validation.EffectChecks
) -> Iterator[tuple[str, str, validation.Faults]]:
    units, weapons, spells = book.units.things, book.weapons.things, book.spells.things
    conditions = list(book.conditions.things.values())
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


def _finish(files: list[TomlFile], scenario: TomlFile | None) -> None:
    """The catalogue is sound by itself, so with a scenario every fault is the scenario's."""
    if scenario:
        scenario.finish()
        for problem in (problem for file in files for problem in file.problems):
            place = problem.place.partition(", ")[2] if problem.place.startswith("line ") else problem.place
            scenario.report([], f"what it replaces does not suit the catalogue's {place}: {problem.fault}")
        scenario.finish()
    for file in files:
        file.finish()
