"""Form rows for any definition, made from its record's fields, so that a new field needs no code here."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import MISSING, is_dataclass
from functools import partial
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin

from game.content.catalogue.catalogue import Catalogue
from game.content.catalogue.limits import limits_of
from game.content.catalogue.record_reader import field_hints, field_of, key_of
from game.content.catalogue.records import Condition
from game.content.catalogue.references import TABLE_BY_KEY
from game.content.catalogue.token_picture import TokenPicture
from game.content.files.errors import BadInput
from game.content.files.toml_reader import TomlFile
from game.content.notation import HitDice, Roll
from game.content.phrases import capital
from game.editing.scenario.toml_format import as_inline
from game.saves.codec import field_defaults
from game.window.gui.lists import ListItem
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.field_labels import XP_PER_POINT, field_label
from game.window.screens.editor.sidebar.form_column import FormColumn
from game.window.screens.sheet.chooser import Chooser

Place = tuple[str | int, ...]  # field names and positions in lists, from the top of the definition
_WRITTEN_AS_TEXT = (Roll, HitDice, Condition, TokenPicture)
_FIRST_VALUES: dict[object, object] = {bool: True, Roll: "d6", HitDice: "1", str: "new"}


def _title_of(record: type, place: Place) -> str:
    words = []
    for part in place:
        if isinstance(part, str):
            words.append(field_label(record, part).label)
            record = _nested_record(_bare(field_hints(record)[part]))
        else:
            words.append(str(part + 1))
    return " ".join(words)


def _bare(hint: Any) -> Any:
    """The hint without its `| None`."""
    return _bare(get_args(hint)[0]) if get_origin(hint) in (Union, UnionType) else hint


def _nested_record(hint: Any) -> Any:
    """The record that a field holds, alone or in a list, if it is written as a table."""
    hint = _bare(get_args(hint)[0] if get_origin(hint) is tuple else hint)
    return hint if is_dataclass(hint) and hint not in _WRITTEN_AS_TEXT else None


def fields_in(record: type, keys: object) -> dict[str, Any]:
    """A table's values by field. A list of one that was written with no brackets gets them."""
    values = {}
    for typed, value in keys.items() if isinstance(keys, Mapping) else ():
        if field := field_of(record, typed):
            is_list = get_origin(_bare(field_hints(record)[field])) is tuple
            values[field] = [value] if is_list and not isinstance(value, list) else value
    return values


def with_value(record: type, keys: Mapping[str, Any], place: Place, value: object) -> dict[str, Any]:
    """The table with a new value at a place. None removes what is there. Keys keep their spelling."""
    field, rest = str(place[0]), place[1:]
    if rest:
        inner, held = _nested_record(_bare(field_hints(record)[field])), fields_in(record, keys).get(field)
        if isinstance(position := rest[0], int):
            items = list(held or ())
            new = with_value(inner, items[position], rest[1:], value) if rest[1:] else value
            items[position : position + 1] = [] if new is None else [new]
            value = items or None
        else:
            value = with_value(inner, held or {}, rest, value)
    key = next((typed for typed in keys if field_of(record, typed) == field), key_of(field))
    return {typed: each for typed, each in {**keys, key: value}.items() if each is not None}


def _values_at(record: type, keys: object, fields: tuple[str, ...]) -> Iterator[Any]:
    if (value := fields_in(record, keys).get(fields[0])) is None:
        return
    if not fields[1:]:
        yield value
        return
    for each in value if isinstance(value, list) else [value]:
        yield from _values_at(_nested_record(_bare(field_hints(record)[fields[0]])), each, fields[1:])


class RecordRows:
    """A row for each key that a definition has, and buttons that add those that it lacks."""

    def __init__(
        self,
        column: FormColumn,
        catalogue: Catalogue,
        record: type,
        examples: Iterable[object],
        write: Callable[[Place, object], object],
        shown_elsewhere: Collection[Place],
    ) -> None:
        """A new key starts with a value from `examples`. `write` raises ValueError for a bad one."""
        self._column, self._catalogue, self._record = column, catalogue, record
        self._examples, self._write, self._shown_elsewhere = list(examples), write, shown_elsewhere

    def summary(self, keys: object) -> str:
        return ", ".join(self._labels(self._record, keys, ()))

    def _labels(self, record: type, keys: object, at: Place) -> Iterator[str]:
        for field, value in fields_in(record, keys).items():
            if (*at, field) not in self._shown_elsewhere:
                inner = _nested_record(_bare(field_hints(record)[field]))
                is_shared = any(each[:-1] == (*at, field) for each in self._shown_elsewhere)
                yield from (
                    self._labels(inner, value, (*at, field))
                    if is_shared
                    else [_title_of(self._record, (*at, field))]
                )

    def add_rows(self, keys: object, add_label: str = "Add a power") -> None:
        self._add_table(self._record, keys, (), add_label)

    def _add_table(self, record: type, keys: object, at: Place, title: str) -> None:
        """Single values come first, so that each stands under the title of its own table."""
        hints = {field: _bare(hint) for field, hint in field_hints(record).items()}
        held = {f: v for f, v in fields_in(record, keys).items() if (*at, f) not in self._shown_elsewhere}
        for field, value in held.items():
            if not _nested_record(hints[field]):
                self._add_value(record, field, hints[field], value, (*at, field))
        lacking = {
            field_label(record, field).label: (field, hint)
            for field, hint in hints.items()
            if (*at, field) not in self._shown_elsewhere
            and (field not in held or (_nested_record(hint) and get_origin(hint) is tuple))
        }

        def add(label: str) -> None:
            field, hint = lacking[label]
            self._add_key(hint, (*at, field), held.get(field, []))

        def offer() -> None:
            entries = [
                ListItem(Button(capital(x), partial(add, x), tip=field_label(record, lacking[x][0]).tip))
                for x in sorted(lacking)
            ]
            Chooser(self._column.context, title, entries).show()

        if lacking:
            self._column.buttons([Button(title, offer)])
        for field, value in held.items():
            if inner := _nested_record(hints[field]):
                tables = list(enumerate(value)) if isinstance(value, list) else [(None, value)]
                for position, table in tables:
                    place = (*at, field) if position is None else (*at, field, position)
                    name = _title_of(self._record, place)
                    keys_shown = [(*place, each) in self._shown_elsewhere for each in fields_in(inner, table)]
                    if not (keys_shown and all(keys_shown)):  # or the title would have nothing under it
                        self._add_title(name, place, field_label(record, field).tip)
                    self._add_table(inner, table, place, f"Add to {name}")

    def _add_title(self, name: str, place: Place, tip: str) -> None:
        column, remove = self._column, Button(f"Remove {name}", partial(self._set, place, None))
        column.title(capital(name), tip=tip, remove=remove)

    def _add_value(self, record: type, field: str, hint: Any, value: Any, place: Place) -> None:
        column, (label, tip), change = self._column, field_label(record, field), partial(self._set, place)
        is_required = field_defaults(record)[field] is MISSING
        remove = None if is_required else partial(self._set, place, None)
        if hint is bool:
            switches = [Button(word, partial(change, on), on=value is on) for word, on in _YES_NO.items()]
            column.labelled(label, partial(column.button_row, buttons=switches), tip, remove)
        elif hint is int:
            minimum, maximum = limits_of(field, getattr(record, "tag", ""))
            column.number(label, value, (int(minimum), int(maximum)), change, tip, remove)
        elif field == "xp":
            (least, most), (base, more) = map(int, limits_of(field)), value
            column.number(label, base, (least, most), lambda new: change([new, more]), tip, remove)
            label, tip = XP_PER_POINT
            column.number(label, more, (least, most), lambda new: change([base, new]), tip)
        elif names := self._choices(field, hint):
            column.choice(label, dict.fromkeys(names, ""), str(value), change, tip, remove)
        else:

            def typed(text: str) -> None:
                if not text:
                    raise ValueError("Type a value." if is_required else "Type a value, or remove this row.")
                self._write(place, _from_text(hint, text))

            column.text(label, capital(label), _as_text(value), typed, tip, remove)
            if hint is str and len(value) > _FITS_IN_FIELD:
                column.note(value)

    def _choices(self, field: str, hint: Any) -> list[str]:
        if get_origin(hint) is Literal:
            return [str(each) for each in get_args(hint)]
        table = "conditions" if hint is Condition else TABLE_BY_KEY.get(field) if hint is str else None
        index = self._catalogue.indexes().get(table or "")
        return sorted(index.entries) if index else []

    def _set(self, place: Place, value: object) -> None:
        try:
            self._write(place, value)
        except ValueError as error:
            self._column.ui.notify(str(error))

    def _plain_value(self, field: str, hint: Any) -> object:
        if get_origin(hint) is tuple:
            return [self._plain_value(field, each) for each in get_args(hint) if each is not ...]
        if hint in (int, float):
            minimum, maximum = limits_of(field)
            return hint(max(minimum, min(1, maximum)))
        return next(iter(self._choices(field, hint)), _FIRST_VALUES.get(hint, {}))

    def _add_key(self, hint: Any, place: Place, listed: list[object]) -> None:
        """Give it the first value that will do."""
        fields = tuple(part for part in place if isinstance(part, str))
        starts = [value for keys in self._examples for value in _values_at(self._record, keys, fields)]
        starts.append(self._plain_value(fields[-1], hint))
        fault = ""
        for value in starts[:_MAX_TRIES] + starts[-1:]:
            try:
                self._write(
                    place,
                    [*listed, *(value[:1] if isinstance(value, list) else [value])] if listed else value,
                )
                return
            except ValueError as error:
                fault = fault or str(error)
        self._column.ui.notify(fault)


_YES_NO = {"Yes": True, "No": False}
_MAX_TRIES = 8
_FITS_IN_FIELD = 24  # characters


def _as_text(value: object) -> str:
    if isinstance(value, Mapping):
        return as_inline(value)[1:-1].strip()
    return ", ".join(map(_as_text, value)) if isinstance(value, list) else str(value)


def _from_text(hint: Any, text: str) -> object:
    """What is typed for a list has commas between its items. The reader reports any that will not do."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin is dict:
        try:
            return TomlFile(f"table = {{ {text.strip(', ')} }}", "").data["table"]
        except BadInput:
            raise ValueError("Write pairs, like this: shot = 2, thrown = 3") from None
    if origin is tuple:
        items = [each.strip() for each in text.strip(", ").split(",")]
        return [
            _from_text(inner[0 if inner[-1] is ... else min(i, len(inner) - 1)], e)
            for i, e in enumerate(items)
        ]
    with suppress(ValueError):
        return hint(text) if hint in (int, float) else text
    return text
