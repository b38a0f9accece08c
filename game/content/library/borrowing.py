"""Finding the library's definitions that a scenario or a warband needs and does not hold."""

from collections.abc import Mapping
from typing import Any

from game.content.catalogue.catalogue import TABLES
from game.content.catalogue.raw_tables import Rows
from game.content.catalogue.renaming import heading_index, renamed
from game.content.library.reading import Library
from game.content.names import folded
from game.content.scenario.form import DefinitionsForm


def borrowed_rows(library: Library, data: Mapping[str, Any]) -> Rows:
    """`data` is the whole file. The rows come with all that they refer to."""
    offered = {table: library.rows(table) for table in TABLES}
    if not any(offered.values()):
        return {}
    own = {DefinitionsForm.keys_by_folded().get(folded(key)): value for key, value in data.items()}
    defined = {table: heading_index(own.get(table) or {}) for table in TABLES}
    found: dict[str, dict[str, Any]] = {table: {} for table in TABLES}

    def note(table: str, typed: str) -> str:
        name = getattr(library.catalogue, table).name_of(typed)
        is_own = defined[table].get(typed) or (name and defined[table].get(name))
        if name in offered[table] and not is_own and name not in found[table]:
            found[table][name] = keys = offered[table][name].keys
            renamed(keys, note)
        return typed

    renamed(data, note)
    return {table: rows for table, rows in found.items() if rows}
