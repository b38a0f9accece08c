"""From a sheet to TOML. Only what has changed is rewritten, so the author's comments and layout stay."""

from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.board.layout import Edge, edges_along
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile
from game.content.scenario.form import FigureForm, MapForm, ScenarioForm, SideForm
from game.content.scenario.map_reader import runs_of
from game.editing.scenario.draft import Piece, ScenarioDraft, Side, read_sheet
from game.editing.scenario.toml_format import as_key, as_lines
from game.editing.scenario.toml_patch import above_tail, comments_in, key_as_typed, set_keys, set_rows


def fresh(sheet: ScenarioDraft) -> str:
    """In the style of the shipped scenarios."""
    plain = {key: value for key, value in sheet.keys.items() if not _has_tables(value)}
    parts = [as_lines(plain), "[map]\n" + as_lines(sheet.map_data())]
    parts += [f"[[sides]]\n{as_lines(_side_data(side))}" for side in sheet.sides]
    for key, tables in sheet.keys.items():
        for name, keys in tables.items() if _has_tables(tables) else ():
            parts.append(f"[{as_key(key)}.{as_key(name)}]\n{as_lines(keys)}")
    return "\n".join(parts)


def written(sheet: ScenarioDraft, first: ScenarioDraft, text: str) -> str:
    """`first` is the sheet that was read from the text."""
    if text == fresh(first):  # there is nothing of an author's to keep
        return fresh(sheet)
    try:
        document = tomlkit.parse(text)
        _amend(document, first, sheet)
        amended = document.as_string()
        if read_sheet(TomlFile(amended, "")).data() == read_sheet(TomlFile(fresh(sheet), "")).data():
            return amended
    except (BadInput, TOMLKitError, LookupError, TypeError, ValueError, AttributeError):
        pass
    # TOML has a few ways to lay a table out that cannot be amended in place. The comments go to the top.
    comments = "".join(f"{each}\n" for each in comments_in(text))
    return comments + "\n" * bool(comments) + fresh(sheet)


def _side_data(side: Side) -> dict[str, Any]:
    return {**side.keys, **({"figures": [dict(each.keys) for each in side.pieces]} if side.pieces else {})}


def _has_tables(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(isinstance(each, dict) for each in value.values())


def _amend(document: Any, first: ScenarioDraft, sheet: ScenarioDraft) -> None:
    set_keys(document, ScenarioForm, first.keys, sheet.keys)
    table = document[key_as_typed(document, ScenarioForm, "map")]
    old, new = first.map_data(), sheet.map_data()
    doorways = {edge for door in sheet.layout.doors for edge in door.edges}
    for key, edges in (("walls", sheet.layout.walls), ("low_walls", sheet.layout.low_walls)):
        typed = table.get(key_as_typed(table, MapForm, key), [])
        runs = [[[int(float(each)) for each in corner] for corner in run] for run in typed]
        old[key], new[key] = runs or None, _runs(runs, edges, doorways) or None
    with above_tail(table):
        set_keys(table, MapForm, *({k: v for k, v in each.items() if v is not None} for each in (old, new)))
    set_rows(document, ScenarioForm, "sides", first.sides, sheet.sides, _amend_side, _side_data)


def _runs(old: list[Any], edges: frozenset[Edge], doorways: set[Edge]) -> list[Any]:
    """The author's own runs where they still stand whole, and new ones for the rest."""
    kept, covered = [], set[Edge]()
    for run in old:
        under = {edge for a, b in pairwise(run) for edge in edges_along((a[0], a[1]), (b[0], b[1]))}
        if under - doorways <= edges:
            kept.append(run)
            covered |= under
    return kept + [[list(corner) for corner in run] for run in runs_of(edges - covered)]


def _amend_side(table: Any, old: Side, new: Side) -> None:
    set_keys(table, SideForm, old.keys, new.keys)
    set_rows(table, SideForm, "figures", old.pieces, new.pieces, _amend_piece, lambda piece: piece.keys)


def _amend_piece(table: Any, old: Piece, new: Piece) -> None:
    set_keys(table, FigureForm, old.keys, new.keys)
