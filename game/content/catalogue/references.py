"""The keys by which one record refers to another, and resolving the names under them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields

from game.content.catalogue.items import Item
from game.content.catalogue.records import (
    Condition,
    Effect,
    Rider,
    Shape,
    Spell,
    Summons,
    Unit,
    Weapon,
    ZoneRules,
)
from game.content.catalogue.records.characters import (
    BorrowedSpells,
    CharacterClass,
    ClassAbility,
    Deciphering,
    Race,
    Stealth,
)
from game.content.names import NameIndex, UnknownName, split_plus
from game.content.notation import split_silver

_Keys = dict[tuple[type, str], str]  # from a record type and a key to the table that the key refers to

_REFERENCES: _Keys = {
    (Unit, "temperament"): "temperaments",
    (Unit, "character_class"): "classes",
    (Unit, "spells"): "spells",
    (Unit, "later_spells"): "spells",
    (Unit, "abilities"): "spells",
    (Unit, "catches"): "weapons",
    (Unit, "saves_as"): "classes",
    (Unit, "turned_as"): "turning",
    (Unit, "looks_like"): "drawn units",
    (Shape, "looks_like"): "drawn units",
    (Weapon, "with_shield"): "weapons",
    (Weapon, "item"): "items",
    (Weapon, "shot_from"): "weapons",
    (Weapon, "looks_like"): "drawn weapons",
    (Item, "casts"): "spells",
    (Item, "fuel"): "items",
    (CharacterClass, "fights_as"): "classes",
    (CharacterClass, "allowed_armour"): "armour",
    (CharacterClass, "allowed_shields"): "shields",
    (CharacterClass, "allowed_weapons"): "weapons",
    (ClassAbility, "spell"): "spells",
    (BorrowedSpells, "of"): "classes",
    (Deciphering, "scrolls_of"): "classes",
    (Race, "level_limits"): "classes",
    (Race, "allowed_armour"): "armour",
    (Race, "looks_like"): "drawn races",
    (Stealth, "armour"): "armour",
    (Spell, "versions"): "classes",
    (Spell, "reverse_of"): "spells",
    (Effect, "ends"): "conditions",
    (Effect, "by_class"): "classes",
    (ZoneRules, "cancels"): "conditions",
    (Summons, "units"): "units",
    (Summons, "rare"): "units",
    (Condition, "stops"): "spells",
    (Condition, "cancels"): "conditions",
}
# These may have no match: a spell can be on the list of a class that the game lacks.
_OPTIONAL_REFERENCES: _Keys = {
    (Unit, "immune"): "conditions",
    (CharacterClass, "immune"): "conditions",
    (Race, "immune"): "conditions",
    (Condition, "immune"): "conditions",
    (Spell, "lists"): "classes",
}
_GEAR: _Keys = {(Unit, "weapons"): "weapons", (Unit, "armour"): "armour", (Unit, "shield"): "shields"}
# Every key that refers to a table. A field that embeds a condition is written as the condition's name.
TABLE_BY_KEY = {
    key: table for keys in (_REFERENCES, _OPTIONAL_REFERENCES, _GEAR) for (_, key), table in keys.items()
} | {each.name: "conditions" for each in (*fields(Effect), *fields(Rider)) if each.type == Condition | None}


class NameResolver:
    """The rules compare names exactly, so each reference is given the spelling of its definition."""

    def __init__(self, tables: Mapping[str, NameIndex[str]]) -> None:
        self._tables = tables

    def look_up(self, table: str, typed: str) -> str:
        return self._tables[table][typed]

    def resolve(self, record: type, key: str, typed: str) -> str:
        if table := _REFERENCES.get((record, key)):
            return self.look_up(table, typed)
        if table := _GEAR.get((record, key)):
            name, plus = split_plus(typed)
            name, silver = split_silver(name) if table == "weapons" else (name, False)
            return "silver " * silver + self.look_up(table, name) + (f" +{plus}" if plus else "")
        if table := _OPTIONAL_REFERENCES.get((record, key)):
            with suppress(UnknownName):
                return self.look_up(table, typed)
        return typed.lower()  # an element, a rider or an animation, which nothing defines
