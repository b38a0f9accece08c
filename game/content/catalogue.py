"""The units, gear and spells under assets/."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from game.content.folders import ASSETS
from game.content.names import Index, split_plus
from game.content.notation import split_silver
from game.content.reading import Document, explain, read_text
from game.content.records import (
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

T = TypeVar("T")
_CONDITION_KEYS = ("condition", "if_saved", "if_strong", "if_spared")


@dataclass(frozen=True, slots=True)
class Catalogue:
    units: Index[Unit]
    classes: Index[CharacterClass]
    weapons: Index[Weapon]
    armour: Index[Armour]
    shields: Index[Shield]
    spells: Index[Spell]
    temperaments: Index[Temperament]
    tables: Tables


@cache
def catalogue() -> Catalogue:
    return read_catalogue(ASSETS)


def read_catalogue(folder: Path) -> Catalogue:
    """People add to these files by hand, so their faults are reported like a scenario's."""
    weapons, armour, spells, tables, temperaments, units = (
        Document(read_text(path := folder / f"{name}.toml"), str(path))
        for name in ("weapons", "armour", "spells", "tables", "temperaments", "units")
    )
    conditions = _index(spells, "conditions", "condition", Condition)
    for document, table in ((spells, "spells"), (units, "units"), (weapons, "weapons")):
        for name, each in document.data[table].items():
            with document.at(table, name):
                _look_up_conditions(each, conditions)
        document.finish()
    for name, spell in spells.data["spells"].items():
        _complete_versions(name, spell)
    for unit in units.data["units"].values():
        unit["character_class"] = unit.pop("class", None)
        if isinstance(unit.get("attack"), dict):
            unit["attack"]["natural"] = True
    book = Catalogue(
        units=_index(units, "units", "unit", Unit),
        classes=_index(tables, "classes", "class", CharacterClass),
        weapons=_index(weapons, "weapons", "weapon", Weapon),
        armour=_index(armour, "armour", "armour", Armour),
        shields=_index(armour, "shields", "shield", Shield),
        spells=_index(spells, "spells", "spell", Spell),
        temperaments=_index(temperaments, "temperaments", "temperament", Temperament),
        tables=_records(tables, Tables, {("tables",): tables.data["tables"]})[0],
    )
    _check_references(book, units)
    return book


def _look_up_conditions(data: object, conditions: Index[Condition]) -> None:
    """Put each condition's record in place of its name, however deep it lies."""
    if isinstance(data, list):
        for each in data:
            _look_up_conditions(each, conditions)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key in _CONDITION_KEYS:
                data[key] = conditions[str(value)]
            else:
                _look_up_conditions(value, conditions)


def _complete_versions(name: str, spell: dict[str, Any]) -> None:
    """A class's version of a spell is written as only the keys that differ."""
    usual = {key: value for key, value in spell.items() if key != "versions"}
    for calling, changes in spell.get("versions", {}).items():
        spell["versions"][calling] = {"name": name, **usual, **changes}


def _index(document: Document, table: str, kind: str, record: type[T]) -> Index[T]:
    rows: dict[str, Any] = document.data.get(table, {})
    named = {
        (table, name): {"name": name, **row} if isinstance(row, dict) else row for name, row in rows.items()
    }
    things = dict(zip(rows, _records(document, record, named), strict=True))
    return Index(kind, things, {alias: name for name, row in rows.items() for alias in row.get("also", ())})


def _records(document: Document, record: type[T], rows: Mapping[Any, object]) -> list[T]:
    """`rows` is keyed by each one's location in the file."""
    adapter, records = TypeAdapter(record), []
    for location, row in rows.items():
        try:
            records.append(adapter.validate_python(row))
        except ValidationError as error:
            for detail in error.errors(include_url=False):
                keys = [each.name for each in fields(record)] if is_dataclass(record) else []
                document.report([*location, *detail["loc"]], explain(detail, keys))
    document.finish()
    return records


def _check_references(book: Catalogue, units: Document) -> None:
    for name, unit in book.units.things.items():
        references: dict[str, tuple[Index[Any], tuple[str | None, ...]]] = {
            "temperament": (book.temperaments, (unit.temperament,)),
            "class": (book.classes, (unit.character_class,)),
            "armour": (book.armour, (unit.armour,)),
            "shield": (book.shields, (unit.shield,)),
            "weapons": (book.weapons, tuple(split_silver(each)[0] for each in unit.weapons)),
            "spells": (book.spells, unit.spells),
            "abilities": (book.spells, unit.abilities),
            "turned_as": (Index("row of the turning table", book.tables.turning), (unit.turned_as,)),
        }
        for key, (index, names) in references.items():
            for each in filter(None, names):
                with units.at("units", name, key):
                    index[split_plus(each)[0]]
    units.finish()
