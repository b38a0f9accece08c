"""Reading a TOML table into a record. The record's fields and their types define what is valid."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from game.content.catalogue import limits
from game.content.catalogue.records import Condition, Spell, Weapon
from game.content.catalogue.references import NameResolver
from game.content.catalogue.token_picture import TokenPicture, read_token
from game.content.files.errors import quoted
from game.content.files.toml_reader import Location, TomlFile, tidy_name, tidy_prose
from game.content.names import folded, suggestion
from game.content.notation import HitDice, Roll, fractional_hit_die
from game.content.phrases import listed

T = TypeVar("T")
_Entries = dict[str, tuple[str, object]]  # for each field, its key as it was typed and its value
_KEY_BY_FIELD = {"character_class": "class"}
field_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


@cache
def _keys(record: type) -> dict[str, str]:
    """Field names, by every folded spelling of their keys."""
    keys = {folded(key_of(name)): name for name in field_hints(record)}
    return keys | ({"armor": "armour"} if "armour" in keys else {})


def field_of(record: type, typed: str) -> str | None:
    return _keys(record).get(folded(typed))


def key_of(field: str) -> str:
    return _KEY_BY_FIELD.get(field, field)


class RecordReader:
    """Reads a file's records. A faulty key is reported and skipped, so that the rest are checked too."""

    def __init__(self, file: TomlFile, names: NameResolver, records: Mapping[str, Mapping[str, Any]]) -> None:
        """`records` has, by table and name, those that another record may hold."""
        self.file, self.names, self.records = file, names, records

    def read(self, record: type[T], table: object, at: Location, given: Mapping[str, object]) -> T | None:
        """None if the table has faults. `given` supplies fields that the table may leave out."""
        faults = len(self.file.problems)
        values, entries = dict(given), self._entries(record, table, at, "name" in given)
        for field, (typed, value) in entries.items():
            if field != "versions":
                with self.file.at(*at, typed):
                    values[field] = self._value(
                        field_hints(record)[field], value, (*at, typed), record, field
                    )
        if "hit_dice" in entries and (points := fractional_hit_die(str(entries["hit_dice"][1]))):
            values.setdefault("hit_points", points)
        assert is_dataclass(record)
        for spec in fields(record) if isinstance(table, dict) else ():
            needed = spec.default is MISSING and spec.default_factory is MISSING
            if needed and spec.name not in (*given, *entries):
                self.file.report([*at, spec.name], "this is missing. Add it.")
        if "versions" in entries and len(self.file.problems) == faults:  # last: they build on the rest
            typed, value = entries["versions"]
            with self.file.at(*at, typed):
                values["versions"] = self._versions(value, (*at, typed), values)
        return record(**values) if len(self.file.problems) == faults else None

    def _entries(self, record: type, table: object, at: Location, named: bool) -> _Entries:
        entries: _Entries = {}
        with self.file.at(*at):
            for typed, value in _table(table).items():
                field = field_of(record, typed)
                if field is None:
                    known = [key_of(name) for name in field_hints(record)]
                    fault = f"there is no key {quoted(typed)} here. {suggestion(typed, known)}"
                elif field == "name" and named:
                    fault = "its name is in its heading. Remove this key."
                elif field in entries:
                    fault = f"{quoted(typed)} is given twice. Keep one."
                else:
                    entries[field] = typed, value
                    continue
                self.file.report([*at, typed], fault)
        return entries

    def _versions(self, table: object, at: Location, base: Mapping[str, object]) -> dict[str, Spell | None]:
        """A class's version of a spell is written as only the keys that differ."""
        if len(at) > 3:  # deeper than spells, its name, versions
            raise ValueError("a version cannot have versions of its own. Remove this key.")
        return {
            self.names.resolve(Spell, "versions", name): self.read(Spell, changes, (*at, name), base)
            for name, changes in _table(table).items()
        }

    def _value(self, hint: Any, value: object, at: Location, record: type, field: str) -> object:
        origin, inner = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):  # TOML has no None, so the value has the other type
            return self._value(inner[0], value, at, record, field)
        if origin is Literal:
            return _choice(value, inner)
        if origin is tuple:
            items = _list(value, None if inner[-1] is ... else len(inner))
            kinds = [inner[0]] * len(items) if inner[-1] is ... else inner
            return tuple(
                self._value(kind, item, (*at, i), record, field)
                for i, (kind, item) in enumerate(zip(kinds, items, strict=True))
            )
        if origin is dict:
            rows = {}
            for key, item in _table(value).items():
                typed = int(key) if inner[0] is int and key.isdecimal() and len(key) < 9 else key
                resolved = self._value(inner[0], typed, at, record, field)
                rows[resolved] = self._value(inner[1], item, (*at, key), record, field)
            return rows
        if hint is Condition:
            return self.records["conditions"].get(
                self.names.look_up("conditions", _parsed(tidy_name, _text(value)))
            )
        if hint is TokenPicture:
            return read_token(self.file.folder, _parsed(tidy_name, _text(value)))
        if hint is str:
            if field == "about":
                return _prose(value)
            return self.names.resolve(record, field, _parsed(tidy_name, _text(value)))
        if hint in (int, float):
            return _number(value, limits.limits_of(field, getattr(record, "tag", "")), whole=hint is int)
        if field == "extra_dice" and limits.max_roll(_dice(value)) > limits.MAX_EXTRA:
            raise ValueError(f"{quoted(value)} is too large. The limit on its total is {limits.MAX_EXTRA}.")
        if hint in _CONVERTERS:
            return _CONVERTERS[hint](value)
        return self.read(hint, value, at, {"natural": True} if hint is Weapon else {})


def _table(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"{quoted(value)} will not do. Write a table in {{braces}}.")
    if len(value) > limits.MAX_LISTED:
        raise ValueError(f"there are too many keys. The limit is {limits.MAX_LISTED}.")
    return value


def _list(value: object, length: int | None) -> list[object]:
    items: list[object] = value if isinstance(value, list) else [value]  # one item needs no brackets
    if length and len(items) != length:
        raise ValueError(f"{quoted(value)} will not do. Write a list of {length} in [square brackets].")
    if len(items) > limits.MAX_LISTED:
        raise ValueError(f"there are too many. The limit is {limits.MAX_LISTED}.")
    return items


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} will not do. Write text in quotes.")
    return value


def _parsed(parse: Callable[[str], T], value: object) -> T:
    try:
        return parse(str(value))
    except ValueError as error:
        raise ValueError(f"{quoted(value)} {error}.") from None


def _prose(value: object) -> str:
    text = " ".join(tidy_prose(_text(value)).split())
    if len(text) > limits.MAX_PROSE:
        raise ValueError(f"this is too long. The limit is {limits.MAX_PROSE} characters.")
    return text


def _choice(value: object, choices: tuple[object, ...]) -> object:
    for choice in choices:
        if folded(str(choice)) == folded(str(value)):
            return choice
    raise ValueError(f"{quoted(value)} will not do. Write {listed(map(repr, choices), 'or')}.")


def _number(value: object, bounds: tuple[float, float], whole: bool) -> float:
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
        raise ValueError(f"{quoted(value)} will not do. Write a {'whole ' * whole}number.")
    minimum, maximum = bounds
    if not minimum <= value <= maximum:
        raise ValueError(f"{quoted(value)} is out of bounds. Write {minimum} to {maximum}.")
    return value


def _boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{quoted(value)} will not do. Write true or false.")
    return value


def _dice(value: object) -> Roll:
    dice = _parsed(Roll.parse, value)
    if not dice.count or dice.count + dice.plus < 0:
        raise ValueError(f"{quoted(value)} will not do. Write one die or more, that cannot come to under 0.")
    if limits.max_roll(dice) > limits.MAX_ROLLED:
        raise ValueError(f"{quoted(value)} is too large. The limit on its total is {limits.MAX_ROLLED}.")
    return dice


def _hit_dice(value: object) -> HitDice:
    dice = _parsed(HitDice.parse, value)
    if max(dice.dice, abs(dice.plus)) > limits.MAX_LEVEL:
        raise ValueError(f"{quoted(value)} is too large. The limit on each number is {limits.MAX_LEVEL}.")
    return dice


_CONVERTERS = {bool: _boolean, Roll: _dice, HitDice: _hit_dice}
