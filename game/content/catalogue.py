"""The units, gear and spells under assets/."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from game.content.folders import ASSETS
from game.content.names import Index
from game.content.reading import read_text
from game.content.records import Armour, CharacterClass, Shield, Spell, Tables, Temperament, Unit, Weapon

T = TypeVar("T")
_FILES = ("weapons", "armour", "spells", "tables", "temperaments", "units")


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


def _index(kind: str, record: type[T], rows: dict[str, dict[str, Any]]) -> Index[T]:
    adapter = TypeAdapter(record)
    things = {name: adapter.validate_python({"name": name, **row}) for name, row in rows.items()}
    return Index(kind, things, {alias: name for name, row in rows.items() for alias in row.get("also", ())})


@cache
def catalogue() -> Catalogue:
    data: dict[str, Any] = {}
    for name in _FILES:
        data |= tomllib.loads(read_text(ASSETS / f"{name}.toml"))
    for spell in data["spells"].values():
        for effect in spell["effects"]:
            if name := effect.get("condition"):
                effect["condition"] = {"name": name, **data["conditions"][name]}
    for unit in data["units"].values():
        unit["character_class"] = unit.pop("class", None)
        if "attack" in unit:
            unit["attack"]["natural"] = True
    return Catalogue(
        units=_index("unit", Unit, data["units"]),
        classes=_index("class", CharacterClass, data["classes"]),
        weapons=_index("weapon", Weapon, data["weapons"]),
        armour=_index("armour", Armour, data["armour"]),
        shields=_index("shield", Shield, data["shields"]),
        spells=_index("spell", Spell, data["spells"]),
        temperaments=_index("temperament", Temperament, data["temperaments"]),
        tables=TypeAdapter(Tables).validate_python(data["tables"]),
    )
