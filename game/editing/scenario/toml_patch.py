"""Changing a tomlkit document in place, so that its comments and its layout stay."""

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
# A comment, or else a string in which a # is none.
_LEXEME = re.compile(r'''(#.*)|"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'''')


def comments_in(text: str) -> list[str]:
    return [found for found in _LEXEME.findall(text) if found]


def _item(text: str) -> Item:
    return tomlkit.parse(f"x = {text}\n").body[0][1]


def key_as_typed(table: Any, form: type[Form] | None, key: str) -> str:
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
def above_tail(table: Any) -> Iterator[None]:
    tail = _take_tail(table) if isinstance(table, Table) else []
    yield
    _last_body(table).extend(tail)


def set_keys(table: Any, form: type[Form] | None, old: Keys, new: Keys) -> None:
    for key in [*new, *(each for each in old if each not in new)]:
        typed = key_as_typed(table, form, key)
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
            with above_tail(was):
                set_keys(was, None, old[key], new[key])
        elif isinstance(was, Array) and isinstance(new[key], list) and "#" in was.as_string():
            _set_items(was, old.get(key, []), new[key])
        else:
            table[typed] = _item(
                as_inline(new[key]) if isinstance(table, InlineTable) else as_value(key, new[key])
            )


def _set_in_place(array: Array, wanted: Sequence[object]) -> None:
    """Each line keeps its comment."""
    del array[len(wanted) :]
    for index, value in enumerate(wanted):
        if index >= len(array):
            array.append(_item(as_inline(value)))
        elif array[index] != value:
            array[index] = _item(as_inline(value))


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
            array.insert(index, _item(as_inline(value)))
            held.insert(index, value)
    del array[len(wanted) :]


def _set_tables(parent: Any, typed: str, old: Sequence[Keys], new: Sequence[Keys]) -> None:
    """A list that was written as [[tables]], or as one [table]."""
    was = parent[typed]
    if _only_altered(old, new):
        for table, before, after in zip(was if isinstance(was, AoT) else [was], old, new, strict=True):
            with above_tail(table):
                set_keys(table, None, before, after)
        return
    lines = comments_in(tomlkit.dumps({typed: was})) + [f"{as_inline(each)}," for each in new]
    parent[typed] = _item("[\n" + "".join(f"  {line}\n" for line in lines) + "]")


def set_rows(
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
    typed, now = key_as_typed(parent, form, key), {each.id: each for each in new}
    order = [each.id for each in old if each.id in now]
    # One that has gone to the end of the list, as by changing sides and back, is written afresh.
    staying = _leading(order, new)
    if typed not in parent:
        parent[typed] = tomlkit.aot() if key == "sides" else _item("[\n]")
    rows = parent[typed]
    ending = _take_tail(rows[-1]) if isinstance(rows, AoT) and rows else []
    for index, was in reversed(list(enumerate(old))):
        if was.id in staying:
            with above_tail(rows[index]):
                amend(rows[index], was, now[was.id])
        else:
            _delete(rows, index)
    for each in new[len(staying) :]:
        if isinstance(rows, AoT):
            rows.append(tomlkit.parse(f"[[x]]\n{as_lines(keys_of(each))}")["x"][0])
            rows[-1].trivia.indent = "\n"
        else:
            rows.append(_item(as_inline(keys_of(each))))
    if isinstance(rows, Array) and not old and not comments_in(rows.as_string()):
        parent[typed] = _item(as_value(key, [dict(keys_of(each)) for each in new]))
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
