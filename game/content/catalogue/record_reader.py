"""From a table in a file to a record. The record's own fields and their types say what may be in it."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from game.content.catalogue import limits
from game.content.catalogue.records import Condition, Spell, Weapon
from game.content.catalogue.references import Names
from game.content.files.errors import quoted
from game.content.files.toml_reader import TomlFile, tidy_name, tidy_prose
from game.content.names import Index, folded, suggestion
from game.content.notation import HitDice, Roll, part_of_a_hit_die

T = TypeVar("T")
Place = tuple[str | int, ...]
_WRITTEN_AS = {"character_class": "class"}
_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)


@cache
def _keys(record: type) -> dict[str, str]:
    """Each field, by every folded spelling of its key."""
    keys = {folded(_WRITTEN_AS.get(name, name)): name for name in _hints(record)}
    return keys | ({"armor": "armour"} if "armour" in keys else {})


class Definitions:
    """Reads a file's records. A faulty key is reported and passed over, so that the rest are checked."""

    def __init__(self, document: TomlFile, names: Names, conditions: Index[Condition]) -> None:
        self.document, self.names, self.conditions = document, names, conditions

    def read(self, record: type[T], table: object, at: Place, given: Mapping[str, object]) -> T | None:
        """None if it has faults. `given` holds the fields that the table need not."""
        faults = len(self.document.problems)
        values, entries = dict(given), self._entries(record, table, at, "name" in given)
        for field, (typed, value) in entries.items():
            if field != "versions":
                with self.document.at(*at, typed):
                    values[field] = self._value(_hints(record)[field], value, (*at, typed), record, field)
        if "hit_dice" in entries and (points := part_of_a_hit_die(str(entries["hit_dice"][1]))):
            values.setdefault("hit_points", points)
        assert is_dataclass(record)
        for each in fields(record) if isinstance(table, dict) else ():
            needed = each.default is MISSING and each.default_factory is MISSING
            if needed and each.name not in (*given, *entries):
                self.document.report([*at, each.name], "this is missing. Add it.")
        if "versions" in entries and len(self.document.problems) == faults:  # last: they build on the rest
            typed, value = entries["versions"]
            with self.document.at(*at, typed):
                values["versions"] = self._versions(value, (*at, typed), values)
        return record(**values) if len(self.document.problems) == faults else None

    def _entries(self, record: type, table: object, at: Place, named: bool) -> dict[str, tuple[str, object]]:
        """By field: its key as it was typed, and its value."""
        entries: dict[str, tuple[str, object]] = {}
        with self.document.at(*at):
            for typed, value in _table(table).items():
                field = _keys(record).get(folded(typed))
                if field is None:
                    known = [_WRITTEN_AS.get(name, name) for name in _hints(record)]
                    fault = f"there is no key {quoted(typed)} here. {suggestion(typed, known)}"
                elif field == "name" and named:
                    fault = "its name is in its heading. Remove this key."
                elif field in entries:
                    fault = f"{quoted(typed)} is given twice. Keep one."
                else:
                    entries[field] = typed, value
                    continue
                self.document.report([*at, typed], fault)
        return entries

    def _versions(self, table: object, at: Place, usual: Mapping[str, object]) -> dict[str, Spell | None]:
        """A class's version of a spell is written as only the keys that differ."""
        if len(at) > 3:  # deeper than spells, its name, versions
            raise ValueError("a version cannot have versions of its own. Remove this key.")
        return {
            self.names.meant(Spell, "versions", calling): self.read(Spell, changes, (*at, calling), usual)
            for calling, changes in _table(table).items()
        }

    def _value(self, hint: Any, value: object, at: Place, record: type, field: str) -> object:
        origin, inner = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):  # TOML has no None, so it is the other one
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
                meant = self._value(inner[0], typed, at, record, field)
                rows[meant] = self._value(inner[1], item, (*at, key), record, field)
            return rows
        if hint is Condition:
            return self.conditions[self.names.of("conditions", _name(value))]
        if hint is str:
            return _prose(value) if field == "about" else self.names.meant(record, field, _name(value))
        if hint in (int, float):
            return _number(value, field, whole=hint is int)
        if hint in _PLAIN:
            return _PLAIN[hint](value)
        return self.read(hint, value, at, {"natural": True} if hint is Weapon else {})


def _table(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError(f"{quoted(value)} will not do. Write a table in {{braces}}.")
    if len(value) > limits.MOST_LISTED:
        raise ValueError(f"there are too many keys. The limit is {limits.MOST_LISTED}.")
    return value


def _list(value: object, length: int | None) -> list[object]:
    items: list[object] = value if isinstance(value, list) else [value]  # one thing needs no brackets
    if length and len(items) != length:
        raise ValueError(f"{quoted(value)} will not do. Write a list of {length} in [square brackets].")
    if len(items) > limits.MOST_LISTED:
        raise ValueError(f"there are too many. The limit is {limits.MOST_LISTED}.")
    return items


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} will not do. Write text in quotes.")
    return value


def _name(value: object) -> str:
    text = _text(value)
    try:
        return tidy_name(text)
    except ValueError as error:
        raise ValueError(f"{quoted(text)} {error}.") from None


def _prose(value: object) -> str:
    text = " ".join(tidy_prose(_text(value)).split())
    if len(text) > limits.MOST_PROSE:
        raise ValueError(f"this is too long. The limit is {limits.MOST_PROSE} characters.")
    return text


def _choice(value: object, choices: tuple[object, ...]) -> object:
    for choice in choices:
        if folded(str(choice)) == folded(str(value)):
            return choice
    *others, last = map(repr, choices)
    raise ValueError(f"{quoted(value)} will not do. Write {', '.join(others)} or {last}.")


def _number(value: object, key: str, whole: bool) -> float:
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
        raise ValueError(f"{quoted(value)} will not do. Write a {'whole ' * whole}number.")
    least, most = limits.limits_of(key)
    if not least <= value <= most:
        raise ValueError(f"{quoted(value)} is out of bounds. Write {least} to {most}.")
    return value


def _truth(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{quoted(value)} will not do. Write true or false.")
    return value


def _dice(value: object) -> Roll:
    try:
        dice = Roll.parse(str(value))
    except ValueError as error:
        raise ValueError(f"{quoted(value)} {error}.") from None
    if not dice.count or dice.count + dice.plus < 0:
        raise ValueError(f"{quoted(value)} will not do. Write one die or more, that cannot come to under 0.")
    if limits.highest(dice) > limits.MOST_ROLLED:
        raise ValueError(f"{quoted(value)} is too large. The limit on its total is {limits.MOST_ROLLED}.")
    return dice


def _hit_dice(value: object) -> HitDice:
    try:
        dice = HitDice.parse(str(value))
    except ValueError as error:
        raise ValueError(f"{quoted(value)} {error}.") from None
    if max(dice.dice, abs(dice.plus)) > limits.MOST_LEVEL:
        raise ValueError(f"{quoted(value)} is too large. The limit on each number is {limits.MOST_LEVEL}.")
    return dice


_PLAIN = {bool: _truth, Roll: _dice, HitDice: _hit_dice}
