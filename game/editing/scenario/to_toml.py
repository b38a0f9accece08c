"""Writes a draft as TOML. Only what has changed is rewritten, so the author's comments and layout stay."""

from difflib import SequenceMatcher
from itertools import pairwise, starmap
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.board.layout import Edge, edges_along
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile
from game.content.scenario.form import FigureForm, MapForm, ScenarioForm, SideForm, TriggerForm
from game.content.scenario.map_reader import runs_of
from game.editing.scenario.draft import DraftFigure, DraftSide, Keys, ScenarioDraft, merge_keys, read_draft
from game.editing.scenario.toml_format import as_key, as_lines
from game.editing.scenario.toml_patch import comments_in, keeping_tail, key_as_typed, set_keys, set_rows


def dump(draft: ScenarioDraft) -> str:
    """The whole draft, in the style of the shipped scenarios."""
    plain = {key: value for key, value in draft.keys.items() if not _has_tables(value) and key != "triggers"}
    parts = [as_lines(plain), "[map]\n" + as_lines(draft.map_data())]
    parts += [f"[[triggers]]\n{as_lines(each)}" for each in draft.keys.get("triggers", ())]
    parts += [f"[[sides]]\n{as_lines(_side_data(side))}" for side in draft.sides]
    for key, tables in draft.keys.items():
        for name, keys in tables.items() if _has_tables(tables) else ():
            parts.append(f"[{as_key(key)}.{as_key(name)}]\n{as_lines(keys)}")
    return "\n".join(parts)


def rewrite(draft: ScenarioDraft, original: ScenarioDraft, text: str) -> str:
    """Rewrite `text`, from which `original` was read, so that it holds `draft`."""
    if text == dump(original):  # no comments or layout to keep
        return dump(draft)
    try:
        toml = tomlkit.parse(text)
        _patch_scenario(toml, original, draft)
        patched = toml.as_string()
        if read_draft(TomlFile(patched, "")).data() == read_draft(TomlFile(dump(draft), "")).data():
            return patched
    except (BadInput, TOMLKitError, LookupError, TypeError, ValueError, AttributeError):
        pass
    # Some TOML layouts cannot be patched in place. Rewrite the file, with its comments at the top.
    comments = "".join(f"{each}\n" for each in comments_in(text))
    return comments + "\n" * bool(comments) + dump(draft)


def _side_data(side: DraftSide) -> dict[str, Any]:
    return {**side.keys, **({"figures": [dict(each.keys) for each in side.figures]} if side.figures else {})}


def _has_tables(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(isinstance(each, dict) for each in value.values())


def _patch_scenario(toml: Any, original: ScenarioDraft, draft: ScenarioDraft) -> None:
    set_keys(toml, ScenarioForm, *(merge_keys(x.keys, {"triggers": None}) for x in (original, draft)))
    table = toml[key_as_typed(toml, ScenarioForm, "map")]
    old, new = original.map_data(), draft.map_data()
    doorways = {edge for door in draft.layout.doors for edge in door.edges}
    for key, edges in (("walls", draft.layout.walls), ("low_walls", draft.layout.low_walls)):
        typed = table.get(key_as_typed(table, MapForm, key), [])
        runs = [[[int(float(each)) for each in corner] for corner in run] for run in typed]
        old[key], new[key] = runs or None, _wall_runs(runs, edges, doorways) or None
    with keeping_tail(table):
        set_keys(table, MapForm, *({k: v for k, v in each.items() if v is not None} for each in (old, new)))
    set_rows(toml, ScenarioForm, "sides", original.sides, draft.sides, _patch_side, _side_data)
    triggers = _paired(original.keys.get("triggers", []), draft.keys.get("triggers", []))
    set_rows(toml, ScenarioForm, "triggers", *triggers, _patch_trigger, lambda row: row.keys)


class _Row(NamedTuple):
    id: int
    keys: Keys


def _paired(old: list[Keys], new: list[Keys]) -> tuple[list[_Row], list[_Row]]:
    """Triggers have no ids. Each new one gets that of the old one that it equals or replaces."""
    ids: dict[int, int] = {}
    matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        ids.update(zip(range(new_start, new_end), range(old_start, old_end), strict=False))
    return [*starmap(_Row, enumerate(old))], [_Row(ids.get(i, -1 - i), x) for i, x in enumerate(new)]


def _patch_trigger(table: Any, old: _Row, new: _Row) -> None:
    set_keys(table, TriggerForm, old.keys, new.keys)


def _wall_runs(old: list[Any], edges: frozenset[Edge], doorways: set[Edge]) -> list[Any]:
    """Keeps the author's wall runs that are still whole, and adds new runs for the other edges."""
    kept, covered = [], set[Edge]()
    for run in old:
        run_edges = {edge for a, b in pairwise(run) for edge in edges_along((a[0], a[1]), (b[0], b[1]))}
        if run_edges - doorways <= edges:
            kept.append(run)
            covered |= run_edges
    return kept + [[list(corner) for corner in run] for run in runs_of(edges - covered)]


def _patch_side(table: Any, old: DraftSide, new: DraftSide) -> None:
    set_keys(table, SideForm, old.keys, new.keys)
    set_rows(table, SideForm, "figures", old.figures, new.figures, _patch_figure, lambda figure: figure.keys)


def _patch_figure(table: Any, old: DraftFigure, new: DraftFigure) -> None:
    set_keys(table, FigureForm, old.keys, new.keys)
