"""The keys by which one record names another, and the name that each such key means."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields

from game.content.catalogue.records import Condition, Effect, Rider, Spell, Unit, Weapon
from game.content.names import Index, UnknownName, split_plus
from game.content.notation import split_silver

_Keys = dict[tuple[type, str], str]  # a record and its key, with the table that they name

_TABLE_NAMED: _Keys = {
    (Unit, "temperament"): "temperaments",
    (Unit, "character_class"): "classes",
    (Unit, "spells"): "spells",
    (Unit, "abilities"): "spells",
    (Unit, "catches"): "weapons",
    (Unit, "turned_as"): "turning",
    (Unit, "looks_like"): "drawn units",
    (Weapon, "with_shield"): "weapons",
    (Weapon, "looks_like"): "drawn weapons",
    (Spell, "versions"): "classes",
    (Effect, "by_class"): "classes",
    (Condition, "stops"): "spells",
    (Condition, "cancels"): "conditions",
}
# These may name other things too: a spell can be on the list of a class that the game lacks.
_PERHAPS_NAMED: _Keys = {(Unit, "immune"): "conditions", (Spell, "lists"): "classes"}
_GEAR: _Keys = {(Unit, "weapons"): "weapons", (Unit, "armour"): "armour", (Unit, "shield"): "shields"}
# Each key that names something, in any record. A key that holds a whole condition is written as its name.
TABLE_BY_KEY = {
    key: table for keys in (_TABLE_NAMED, _PERHAPS_NAMED, _GEAR) for (_, key), table in keys.items()
} | {each.name: "conditions" for each in (*fields(Effect), *fields(Rider)) if each.type == Condition | None}


class Names:
    """The rules compare names exactly, so each is put as its definition spells it."""

    def __init__(self, tables: Mapping[str, Index[str]]) -> None:
        self._tables = tables

    def of(self, table: str, typed: str) -> str:
        return self._tables[table][typed]

    def meant(self, record: type, key: str, typed: str) -> str:
        if table := _TABLE_NAMED.get((record, key)):
            return self.of(table, typed)
        if table := _GEAR.get((record, key)):
            name, plus = split_plus(typed)
            name, silver = split_silver(name) if table == "weapons" else (name, False)
            return "silver " * silver + self.of(table, name) + (f" +{plus}" if plus else "")
        if table := _PERHAPS_NAMED.get((record, key)):
            with suppress(UnknownName):
                return self.of(table, typed)
        return typed.lower()  # an element, a rider or an animation, which nothing defines
