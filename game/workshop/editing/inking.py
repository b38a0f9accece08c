"""From a sheet to TOML. Only what has changed is rewritten, so the author's comments and layout stay."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Key, Table, Whitespace

from game.board.layout import Edge, edges_along
from game.content.errors import BadInput
from game.content.maps import runs_of
from game.content.names import folded
from game.content.reading import Document, Form
from game.content.scenario_form import FigureForm, MapForm, ScenarioForm, SideForm
from game.workshop.editing.sheet import Keys, Piece, Sheet, Side, read_sheet

_WIDEST = 100  # characters, before a list gets a line for each item
Trivia = list[tuple[Key | None, Item]]  # comments and blank lines
# A comment, or else a string in which a # is none.
_LEXEME = re.compile(r'''(#.*)|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'''')


def fresh(sheet: Sheet) -> str:
    """In the style of the shipped scenarios."""
    plain = {key: value for key, value in sheet.keys.items() if not _has_tables(value)}
    parts = [_lines(plain), "[map]\n" + _lines(sheet.map_data())]
    parts += [f"[[sides]]\n{_lines(_side_data(side))}" for side in sheet.sides]
    for key, tables in sheet.keys.items():
        for name, keys in tables.items() if _has_tables(tables) else ():
            parts.append(f"[{_key(key)}.{_key(name)}]\n{_lines(keys)}")
    return "\n".join(parts)


def written(sheet: Sheet, first: Sheet, text: str) -> str:
    """`first` is the sheet that was read from the text."""
    if text == fresh(first):  # there is nothing of an author's to keep
        return fresh(sheet)
    try:
        document = tomlkit.parse(text)
        _amend(document, first, sheet)
        amended = document.as_string()
        if read_sheet(Document(amended, "")).data() == read_sheet(Document(fresh(sheet), "")).data():
            return amended
    except (BadInput, TOMLKitError, LookupError, TypeError, ValueError, AttributeError):
        pass
    # TOML has a few ways to lay a table out that cannot be amended in place. The comments go to the top.
    comments = "".join(f"{each}\n" for each in _comments(text))
    return comments + "\n" * bool(comments) + fresh(sheet)


def _comments(text: str) -> list[str]:
    return [found for found in _LEXEME.findall(text) if found]


def _side_data(side: Side) -> dict[str, Any]:
    return {**side.keys, **({"figures": [dict(each.keys) for each in side.pieces]} if side.pieces else {})}


def _has_tables(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(isinstance(each, dict) for each in value.values())


def _key(key: str) -> str:
    return tomlkit.key(key).as_string()


def _lines(keys: Keys) -> str:
    return "".join(f"{_key(key)} = {_value(key, value)}\n" for key, value in keys.items())


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return (
            "{ " + ", ".join(f"{_key(k)} = {_inline(v)}" for k, v in value.items()) + " }" if value else "{}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(tomlkit.item(value).as_string())


def _value(key: str, value: object) -> str:
    if key == "rows":
        return f'"""\n{value}"""'
    text = _inline(value)
    if isinstance(value, list) and value and (key == "figures" or len(text) > _WIDEST):
        return "[\n" + "".join(f"  {_inline(each)},\n" for each in value) + "]"
    return text


def _item(text: str) -> Item:
    return tomlkit.parse(f"x = {text}\n").body[0][1]


def _typed(table: Any, form: type[Form] | None, key: str) -> str:
    """The key as the author spelt it."""
    known = form.keys_by_fold() if form else {}
    return next((each for each in table if known.get(folded(each), each) == key), key)


def _body(table: Any) -> Trivia:
    container = table.value if isinstance(table, Table) else table
    return container.body if isinstance(container, Container) else []


def _last_body(table: Any) -> Trivia:
    """That of the table which holds its last line."""
    body = _body(table)
    last = body[-1][1] if body else None
    if isinstance(last, AoT) and last.body:
        return _last_body(last.body[-1])
    return _last_body(last) if isinstance(last, Table) else body


def _take_tail(table: Any) -> Trivia:
    """tomlkit counts the comments above a table's heading as the end of the table before."""
    body, tail = _last_body(table), Trivia()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        tail.insert(0, body.pop())
    return tail


@contextmanager
def _above_tail(table: Any) -> Iterator[None]:
    tail = _take_tail(table) if isinstance(table, Table) else []
    yield
    _last_body(table).extend(tail)


def _set_keys(table: Any, form: type[Form] | None, old: Keys, new: Keys) -> None:
    for key in [*new, *(each for each in old if each not in new)]:
        typed = _typed(table, form, key)
        was = table.get(typed)
        if old.get(key) == new.get(key):
            continue
        if key not in new:
            table.pop(typed, None)
        elif key == "rows" and isinstance(was, Array):
            _set_in_place(was, new[key].split())
        elif isinstance(was, AoT | Table) and isinstance(new[key], list):
            _set_tables(table, typed, old[key], new[key])
        elif isinstance(was, Table) and isinstance(new[key], dict):
            with _above_tail(was):
                _set_keys(was, None, old[key], new[key])
        elif isinstance(was, Array) and isinstance(new[key], list) and "#" in was.as_string():
            _set_items(was, old.get(key, []), new[key])
        else:
            table[typed] = _item(
                _inline(new[key]) if isinstance(table, InlineTable) else _value(key, new[key])
            )


def _set_in_place(array: Array, wanted: Sequence[object]) -> None:
    """Each line keeps its comment."""
    del array[len(wanted) :]
    for index, value in enumerate(wanted):
        if index >= len(array):
            array.append(_item(_inline(value)))
        elif array[index] != value:
            array[index] = _item(_inline(value))


def _only_altered(old: Sequence[object], new: Sequence[object]) -> bool:
    """As by a resize: none has come, gone, or moved up the list."""
    return len(old) == len(new) and all(a == b or a not in new for a, b in zip(old, new, strict=True))


def _set_items(array: Array, old: Sequence[object], wanted: Sequence[object]) -> None:
    """Those that stay keep their comments. `old` is what the array means, however it is spelt."""
    if _only_altered(old, wanted):
        _set_in_place(array, wanted)
        return
    held = list(old) if len(old) == len(array) else list(array)
    for index in reversed(range(len(held))):
        if held[index] not in wanted:
            del array[index], held[index]
    for index, value in enumerate(wanted):
        if index >= len(held) or held[index] != value:
            array.insert(index, _item(_inline(value)))
            held.insert(index, value)
    del array[len(wanted) :]


def _set_tables(parent: Any, typed: str, old: Sequence[Keys], new: Sequence[Keys]) -> None:
    """A list that was written as [[tables]], or as one [table]."""
    was = parent[typed]
    if _only_altered(old, new):
        for table, before, after in zip(was if isinstance(was, AoT) else [was], old, new, strict=True):
            with _above_tail(table):
                _set_keys(table, None, before, after)
        return
    lines = _comments(tomlkit.dumps({typed: was})) + [f"{_inline(each)}," for each in new]
    parent[typed] = _item("[\n" + "".join(f"  {line}\n" for line in lines) + "]")


def _amend(document: Any, first: Sheet, sheet: Sheet) -> None:
    _set_keys(document, ScenarioForm, first.keys, sheet.keys)
    table = document[_typed(document, ScenarioForm, "map")]
    old, new = first.map_data(), sheet.map_data()
    doorways = {edge for door in sheet.layout.doors for edge in door.edges}
    for key, edges in (("walls", sheet.layout.walls), ("low_walls", sheet.layout.low_walls)):
        typed = table.get(_typed(table, MapForm, key), [])
        runs = [[[int(float(each)) for each in corner] for corner in run] for run in typed]
        old[key], new[key] = runs or None, _runs(runs, edges, doorways) or None
    with _above_tail(table):
        _set_keys(table, MapForm, *({k: v for k, v in each.items() if v is not None} for each in (old, new)))
    _set_rows(document, ScenarioForm, "sides", first.sides, sheet.sides, _amend_side, _side_data)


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
    _set_keys(table, SideForm, old.keys, new.keys)
    _set_rows(table, SideForm, "figures", old.pieces, new.pieces, _amend_piece, lambda piece: piece.keys)


def _amend_piece(table: Any, old: Piece, new: Piece) -> None:
    _set_keys(table, FigureForm, old.keys, new.keys)


def _set_rows(
    parent: Any,
    form: type[Form],
    key: str,
    old: Sequence[Any],
    new: Sequence[Any],
    amend: Callable[[Any, Any, Any], None],
    keys_of: Callable[[Any], Keys],
) -> None:
    """Sides or figures, matched by id. They may be [[tables]] or a list."""
    if old == new:
        return
    typed, now = _typed(parent, form, key), {each.id: each for each in new}
    order = [each.id for each in old if each.id in now]
    # One that has gone to the end of the list, as by changing sides and back, is written afresh.
    staying = _leading(order, new)
    if typed not in parent:
        parent[typed] = tomlkit.aot() if key == "sides" else _item("[\n]")
    rows = parent[typed]
    ending = _take_tail(rows[-1]) if isinstance(rows, AoT) and rows else []
    for index, was in reversed(list(enumerate(old))):
        if was.id in staying:
            with _above_tail(rows[index]):
                amend(rows[index], was, now[was.id])
        else:
            _delete(rows, index)
    for each in new[len(staying) :]:
        if isinstance(rows, AoT):
            rows.append(tomlkit.parse(f"[[x]]\n{_lines(keys_of(each))}")["x"][0])
            rows[-1].trivia.indent = "\n"
        else:
            rows.append(_item(_inline(keys_of(each))))
    if isinstance(rows, Array) and not old and not _comments(rows.as_string()):
        parent[typed] = _item(_value(key, [dict(keys_of(each)) for each in new]))
    if not rows:
        del parent[typed]
    _last_body(rows[-1] if rows and isinstance(rows, AoT) else parent).extend(ending)


def _leading(order: list[int], new: Sequence[Any]) -> set[int]:
    """The longest start of the new list that is in the old order."""
    rest, found = iter(order), set[int]()
    for each in new:
        if each.id not in rest:
            break
        found.add(each.id)
    return found


def _delete(rows: AoT | Array, index: int) -> None:
    """The comments above the next one stay above it."""
    if isinstance(rows, AoT) and (tail := _take_tail(rows[index])):
        if index:
            _last_body(rows[index - 1]).extend(each for each in tail if isinstance(each[1], Comment))
        elif len(rows) > 1:
            rows[1].trivia.indent = "".join(item.as_string() for _, item in tail).lstrip("\n")
    del rows[index]
