"""Changes a tomlkit document in place, so that its comments and layout stay."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import tomlkit
from tomlkit.container import Container
from tomlkit.items import AoT, Array, Comment, InlineTable, Item, Key, Table, Whitespace

from game.content.files.toml_reader import Form
from game.content.names import folded
from game.editing.scenario.draft import Keys
from game.editing.scenario.toml_format import as_inline, as_lines, as_value

Trivia = list[tuple[Key | None, Item]]  # comments and blank lines
# Matches a comment, or a string, in which a # starts no comment.
_TOKEN = re.compile(r'''(#.*)|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'''')


def comments_in(text: str) -> list[str]:
    return [found for found in _TOKEN.findall(text) if found]


def _parse_value(text: str) -> Item:
    return tomlkit.parse(f"x = {text}\n").body[0][1]


def key_as_typed(table: Any, form: type[Form] | None, key: str) -> str:
    """The key as the author spelt it."""
    known = form.keys_by_folded() if form else {}
    return next((each for each in table if known.get(folded(each), each) == key), key)


def _body(table: Any) -> Trivia:
    container = table.value if isinstance(table, Table) else table
    return container.body if isinstance(container, Container) else []


def _last_body(table: Any) -> Trivia:
    """The body of the table or sub-table that holds the last line."""
    body = _body(table)
    last = body[-1][1] if body else None
    if isinstance(last, AoT) and last.body:
        return _last_body(last.body[-1])
    return _last_body(last) if isinstance(last, Table) else body


def _pop_tail(table: Any) -> Trivia:
    """Remove and return the trailing comments. tomlkit puts those above a heading in the table before."""
    body, tail = _last_body(table), Trivia()
    while body and isinstance(body[-1][1], Comment | Whitespace):
        tail.insert(0, body.pop())
    return tail


@contextmanager
def keeping_tail(table: Any) -> Iterator[None]:
    tail = _pop_tail(table) if isinstance(table, Table) else []
    yield
    _last_body(table).extend(tail)


def set_keys(table: Any, form: type[Form] | None, old: Keys, new: Keys) -> None:
    for key in [*new, *(each for each in old if each not in new)]:
        typed = key_as_typed(table, form, key)
        existing = table.get(typed)
        if old.get(key) == new.get(key):
            continue
        if key not in new:
            table.pop(typed, None)
        elif key == "rows" and isinstance(existing, Array):
            _set_in_place(existing, new[key].split())
        elif isinstance(existing, AoT | Table) and isinstance(new[key], list):
            _set_tables(table, typed, old[key], new[key])
        elif isinstance(existing, Table) and isinstance(new[key], dict):
            with keeping_tail(existing):
                set_keys(existing, None, old[key], new[key])
        elif isinstance(existing, Array) and isinstance(new[key], list) and "#" in existing.as_string():
            _set_items(existing, old.get(key, []), new[key])
        else:
            text = as_inline(new[key]) if isinstance(table, InlineTable) else as_value(key, new[key])
            table[typed] = _parse_value(text)


def _set_in_place(array: Array, wanted: Sequence[object]) -> None:
    """Each line keeps its comment."""
    del array[len(wanted) :]
    for index, value in enumerate(wanted):
        if index >= len(array):
            array.append(_parse_value(as_inline(value)))
        elif array[index] != value:
            array[index] = _parse_value(as_inline(value))


def _changed_in_place(old: Sequence[object], new: Sequence[object]) -> bool:
    """True if items changed in place, as in a resize, and none was added, removed or reordered."""
    return len(old) == len(new) and all(a == b or a not in new for a, b in zip(old, new, strict=True))


def _set_items(array: Array, old: Sequence[object], wanted: Sequence[object]) -> None:
    """Items that stay keep their comments. `old` is the array's values in their standard spelling."""
    if _changed_in_place(old, wanted):
        _set_in_place(array, wanted)
        return
    current = list(old) if len(old) == len(array) else list(array)
    for index in reversed(range(len(current))):
        if current[index] not in wanted:
            del array[index], current[index]
    for index, value in enumerate(wanted):
        if index >= len(current) or current[index] != value:
            array.insert(index, _parse_value(as_inline(value)))
            current.insert(index, value)
    del array[len(wanted) :]


def _set_tables(parent: Any, typed: str, old: Sequence[Keys], new: Sequence[Keys]) -> None:
    """Update a list that was written as [[tables]], or as one [table]."""
    existing = parent[typed]
    if _changed_in_place(old, new):
        tables = existing if isinstance(existing, AoT) else [existing]
        for table, before, after in zip(tables, old, new, strict=True):
            with keeping_tail(table):
                set_keys(table, None, before, after)
        return
    lines = comments_in(tomlkit.dumps({typed: existing})) + [f"{as_inline(each)}," for each in new]
    parent[typed] = _parse_value("[\n" + "".join(f"  {line}\n" for line in lines) + "]")


def set_rows(
    parent: Any,
    form: type[Form],
    key: str,
    old: Sequence[Any],
    new: Sequence[Any],
    patch: Callable[[Any, Any, Any], None],
    keys_of: Callable[[Any], Keys],
) -> None:
    """Update sides, figures or triggers, matched by id. They may be written as [[tables]] or as a list."""
    if old == new:
        return
    typed, new_by_id = key_as_typed(parent, form, key), {each.id: each for each in new}
    order = [each.id for each in old if each.id in new_by_id]
    # A row that has moved to the end, as when a figure changes sides and back, is written anew.
    kept = _ordered_prefix(order, new)
    if typed not in parent:
        parent[typed] = tomlkit.aot() if key in ("sides", "triggers") else _parse_value("[\n]")
    rows = parent[typed]
    tail = _pop_tail(rows[-1]) if isinstance(rows, AoT) and rows else []
    for index, existing in reversed(list(enumerate(old))):
        if existing.id in kept:
            with keeping_tail(rows[index]):
                patch(rows[index], existing, new_by_id[existing.id])
        else:
            _delete_row(rows, index)
    for each in new[len(kept) :]:
        if isinstance(rows, AoT):
            rows.append(tomlkit.parse(f"[[x]]\n{as_lines(keys_of(each))}")["x"][0])
            rows[-1].trivia.indent = "\n"
        else:
            rows.append(_parse_value(as_inline(keys_of(each))))
    if isinstance(rows, Array) and not old and not comments_in(rows.as_string()):
        parent[typed] = _parse_value(as_value(key, [dict(keys_of(each)) for each in new]))
    if not rows:
        del parent[typed]
    _last_body(rows[-1] if rows and isinstance(rows, AoT) else parent).extend(tail)


def _ordered_prefix(order: list[int], new: Sequence[Any]) -> set[int]:
    """The ids of the longest prefix of `new` that is in the old order."""
    rest, found = iter(order), set[int]()
    for each in new:
        if each.id not in rest:
            break
        found.add(each.id)
    return found


def _delete_row(rows: AoT | Array, index: int) -> None:
    """Delete a row, but keep the comments above the next row."""
    if isinstance(rows, AoT) and (tail := _pop_tail(rows[index])):
        if index:
            _last_body(rows[index - 1]).extend(each for each in tail if isinstance(each[1], Comment))
        elif len(rows) > 1:
            rows[1].trivia.indent = "".join(item.as_string() for _, item in tail).lstrip("\n")
    del rows[index]
