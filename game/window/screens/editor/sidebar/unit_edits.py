"""Edits to the units that a scenario defines. One that would leave a fault raises ValueError."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cache
from typing import Any

from game.content.catalogue import validation
from game.content.catalogue.catalogue import Catalogue, default_catalogue
from game.content.catalogue.limits import MAX_DEFINED
from game.content.catalogue.record_reader import RecordReader
from game.content.catalogue.records import Unit
from game.content.catalogue.references import NameResolver
from game.content.files.folders import ASSETS
from game.content.files.toml_reader import TomlFile, read_text
from game.content.names import NameIndex, UnknownName, folded
from game.editing.scenario import figures
from game.editing.scenario.draft import Keys, ScenarioDraft, merge_keys


@cache
def _shipped() -> Keys:
    tables: Keys = tomllib.loads(read_text(ASSETS / "units.toml"))["units"]
    return tables


def _tables(sheet: ScenarioDraft) -> Keys:
    tables: Keys = sheet.keys.get("units", {})
    return tables


def names(sheet: ScenarioDraft) -> list[str]:
    return list(_tables(sheet))


def heading(sheet: ScenarioDraft, name: str) -> str | None:
    """As the file spells it, if it is one of the scenario's own."""
    return next((each for each in _tables(sheet) if folded(each) == folded(name)), None)


def _fold(key: str) -> str:
    return folded(key).replace("armor", "armour").removeprefix("character")


def value_of(table: object, key: str) -> Any:
    pairs = table.items() if isinstance(table, Mapping) else ()
    return next((value for typed, value in pairs if _fold(typed) == _fold(key)), None)


def amended(table: object, changes: Keys) -> dict[str, Any]:
    """Each key keeps the spelling that it has there."""
    keys = table if isinstance(table, Mapping) else {}
    spelt = {_fold(key): key for key in keys}
    return merge_keys(keys, {spelt.get(_fold(key), key): value for key, value in changes.items()})


def table_of(sheet: ScenarioDraft, name: str) -> object:
    return _tables(sheet).get(name)


def harms(book: Catalogue) -> set[str]:
    """What a unit can be immune to."""
    attacks = [
        *book.weapons.entries.values(),
        *(unit.attack for unit in book.units.entries.values() if unit.attack),
    ]
    return validation.harms_in(attacks, [*book.spells.entries.values()], [*book.conditions.entries.values()])


def _read(book: Catalogue, name: str, table: Keys) -> Unit:
    """As reading the catalogue would, in a hundredth of the time."""
    shelves: dict[str, NameIndex[Any]] = {
        key: getattr(book, key)
        for key in ("classes", "temperaments", "spells", "weapons", "armour", "shields", "conditions")
    }
    shelves |= {"drawn units": default_catalogue().units, "drawn weapons": default_catalogue().weapons}
    known = {
        key: NameIndex(
            shelf.kind,
            {each: each for each in shelf.entries},
            {alias: each for each, record in shelf.entries.items() for alias in getattr(record, "also", ())},
        )
        for key, shelf in shelves.items()
    }
    known["turning"] = NameIndex("row of the turning table", {each: each for each in book.tables.turning})
    document = TomlFile("", "")
    unit = RecordReader(document, NameResolver(known), book.conditions).read(
        Unit, table, ("units", name), {"name": name}
    )
    faults = [problem.fault for problem in document.problems]
    faults += (
        [fault for _, fault in validation.unit_faults(unit, book.spells.entries, harms(book))] if unit else []
    )
    if faults or not unit:
        raise ValueError(faults[0][0].upper() + faults[0][1:])
    return unit


def _found(book: Catalogue, name: str) -> Unit | None:
    with suppress(UnknownName):
        return book.units[name]
    return None


def copied(sheet: ScenarioDraft, book: Catalogue, base: str) -> tuple[ScenarioDraft, str]:
    """With a new unit that is just like another, and its name."""
    if len(_tables(sheet)) >= MAX_DEFINED:
        raise ValueError(f"The limit is {MAX_DEFINED} custom units.")
    unit, stem = book.units[base], f"custom {base.removeprefix('custom ')}"[:70].strip()
    numbered = (stem, *(f"{stem} {number}" for number in range(2, MAX_DEFINED + 3)))
    name = next(each for each in numbered if not _found(book, each) and not heading(sheet, each))
    table = _tables(sheet).get(heading(sheet, base) or "") or _shipped().get(unit.name)
    drawn = unit.looks_like if unit.looks_like in default_catalogue().units.entries else None
    return sheet.with_keys(
        {"units": {**_tables(sheet), name: amended(table, {"also": None, "looks_like": drawn})}}
    ), name


def edited(
    sheet: ScenarioDraft, book: Catalogue, name: str, changes: Keys
) -> tuple[ScenarioDraft, Catalogue]:
    """With the catalogue that the new sheet would be read as."""
    table, units = amended(table_of(sheet, name), changes), copy(book.units)
    unit = _read(book, units[name].name, table)
    units.entries = {**units.entries, unit.name: unit}
    return sheet.with_keys({"units": {**_tables(sheet), name: table}}), replace(book, units=units)


def _recast(sheet: ScenarioDraft, book: Catalogue, old: str, new: str) -> ScenarioDraft:
    unit = _found(book, old)
    ids = {
        piece.id
        for piece in sheet.figures
        if folded(piece.keys["unit"]) == folded(old) or (unit and _found(book, piece.keys["unit"]) is unit)
    }
    return figures.with_keys(sheet, ids, {"unit": new})


def renamed(sheet: ScenarioDraft, book: Catalogue, old: str, new: str) -> ScenarioDraft:
    """Its figures follow it."""
    if not folded(new):
        raise ValueError("A unit needs a name.")
    if folded(new) != folded(old) and (_found(book, new) or heading(sheet, new)):
        raise ValueError("Another unit has this name.")
    table = table_of(sheet, old)
    if (replaced := _found(default_catalogue(), old)) and not value_of(table, "looks_like") and new != old:
        table = amended(table, {"looks_like": replaced.name})
    tables = dict((new, table) if name == old else (name, each) for name, each in _tables(sheet).items())
    return _recast(sheet, book, old, new).with_keys({"units": tables})


def deleted(sheet: ScenarioDraft, book: Catalogue, name: str) -> ScenarioDraft:
    """Its figures become the catalogue's unit of that name, or the one that it looks like."""
    shipped, like = default_catalogue(), str(value_of(table_of(sheet, name), "looks_like"))
    heir = _found(shipped, name) or _found(shipped, like) or next(iter(shipped.units.entries.values()))
    return _recast(sheet, book, name, heir.name).with_keys(
        {"units": merge_keys(_tables(sheet), {name: None}) or None}
    )
