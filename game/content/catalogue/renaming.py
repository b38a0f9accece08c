"""Finding and changing the names of definitions in a file's unread keys."""

from collections.abc import Callable, Mapping
from typing import Any

from game.content.catalogue.catalogue import TABLES
from game.content.catalogue.raw_tables import aliases_of
from game.content.catalogue.references import TABLE_BY_KEY
from game.content.names import NameIndex, folded, split_plus
from game.content.notation import split_charges, split_silver

Rename = Callable[[str, str], str]  # from a table and a name in it, as typed, to the new name

_THINGS = ("items", "spells", "weapons", "armour", "shields")
# A figure's keys that name a definition, besides those that it shares with a unit.
_FIGURE_KEYS = {
    "unit": ("units", "classes"),
    "class": ("classes",),
    "race": ("races",),
    "items": _THINGS,
    "held": _THINGS,
    "under": ("spells",),
    "spent": ("spells",),
    "conditions": ("conditions",),
    "armor": ("armour",),
}
_MAP_KEYS = {"traps": ("traps",), "trap": ("traps",), "key": _THINGS}
_TABLES_BY_KEY = {folded(key): (table,) for key, table in TABLE_BY_KEY.items()} | _FIGURE_KEYS | _MAP_KEYS


def tables_named_by(key: str) -> tuple[str, ...]:
    return tuple(table for table in _TABLES_BY_KEY.get(folded(key), ()) if table in TABLES)


def heading_index(rows: Mapping[str, Any]) -> NameIndex[str]:
    """The heading of each definition in a table, by any of its names."""
    aliases = {alias: heading for heading, row in rows.items() for alias in aliases_of(row)}
    return NameIndex("definition", {heading: heading for heading in rows}, aliases)


def renamed(value: Any, rename: Rename, tables: tuple[str, ...] = ()) -> Any:
    """A figure or a definition, with `rename(table, name)` in place of each name that it holds."""
    if isinstance(value, Mapping):
        by_class = tables if tables == ("classes",) else ()  # such a table's keys are the names
        return {
            renamed(key, rename, by_class): renamed(each, rename, _tables_under(key, tables))
            for key, each in value.items()
        }
    if isinstance(value, list):
        return [renamed(each, rename, tables) for each in value]
    for table in tables if isinstance(value, str) else ():
        for name in _names_in(value):
            if (new := rename(table, name)) != name:
                value = value.replace(name, new)
    return value


def _tables_under(key: str, outer: tuple[str, ...]) -> tuple[str, ...]:
    """Many records have a `kind`, but only that of a trap on the map names a definition."""
    return outer if outer == ("traps",) and folded(key) == "kind" else tables_named_by(key)


def _names_in(text: str) -> list[str]:
    """The whole text, and the names inside one such as "silver dagger +1", "scroll of sleep" or "a/b"."""
    bare = split_silver(split_plus(split_charges(text)[0])[0])[0]
    spell = bare[len("scroll of ") :] if bare.casefold().startswith("scroll of ") else ""
    return [each for each in dict.fromkeys((text, bare, spell, *map(str.strip, bare.split("/")))) if each]
