"""Dataclasses to JSON and back, by their own fields, so that a new field needs no code here.

A catalogue record is written once, as a line of a shared table, and `{"$shared": line}` stands for it
everywhere else. A thousand orcs have one profile, in the file as in memory.
"""

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from game.battle.events import Event
from game.battle.world import Components
from game.content.catalogue.records import Record
from game.content.files.errors import quoted
from game.content.names import Index
from game.content.notation import HitDice
from game.saves.archive import CorruptSave

T = TypeVar("T")
_SHARED = (Record, HitDice)  # hit dice, because they are keys
_ATOMS = frozenset({str, int, float, bool, type(None)})
_MOST_BITS = 53  # that JSON can be trusted with. Fog's masks have one for each square of the map
_CONFIG = ConfigDict(extra="forbid", arbitrary_types_allowed=True)
# What a terminal would obey or a font would choke on.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_ESCAPED = re.compile(rb"[\\\x7f-\xff]")


@cache
def field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


def tag_of(kind: Any) -> str:
    """What a save calls a shared record or an event. It stays the same when the class is renamed."""
    tag: str = kind.tag() if issubclass(kind, Event) else kind.tag
    return tag


@cache
def _by_tag(bases: tuple[type, ...]) -> dict[str, type]:
    """These classes and all below them, which are the only ones that a file can name."""
    found: dict[str, type] = {}
    waiting = list(bases)
    for kind in waiting:
        waiting += kind.__subclasses__()
        # `dataclass(slots=True)` leaves a first copy of each class behind.
        is_current = getattr(sys.modules[kind.__module__], kind.__name__, None) is kind
        if is_current and kind not in (Event, Record):
            assert found.setdefault(tag_of(kind), kind) is kind, f"two classes have the tag {tag_of(kind)}"
    return found


class Encoder:
    def __init__(self) -> None:
        self.shared: list[bytes] = []  # it only grows, so lines that were written earlier stay good
        self._by_line: dict[bytes, int] = {}
        self._by_id: dict[int, tuple[object, dict[str, int]]] = {}  # holds each, so that its id stays its own

    def line(self, value: object) -> bytes:
        return _dump(self._plain(value))

    def tagged(self, value: Any) -> bytes:
        return _dump([tag_of(type(value)), self._fields(value)])

    def _fields(self, value: Any) -> dict[str, object]:
        return {name: self._plain(getattr(value, name)) for name in field_names(value.__class__)}

    def _plain(self, value: Any) -> object:
        if type(value) is int and value.bit_length() > _MOST_BITS:
            return {"$hex": f"{value:x}"}
        if type(value) in _ATOMS or isinstance(value, str | int):
            return value
        if isinstance(value, list | tuple):
            return [self._plain(each) for each in value]
        if isinstance(value, _SHARED):
            return self._share(value)
        if is_dataclass(value):
            return self._fields(value)
        if isinstance(value, Components):
            return {kind.tag: self._fields(each) for kind, each in value.items()}
        if isinstance(value, set | frozenset):
            return [self._plain(each) for each in sorted(value)]
        if isinstance(value, Index):
            return {"$index": [value.kind, self._plain(value.things), value._names]}
        if isinstance(value, BaseModel):
            return self._plain(value.model_dump(by_alias=True))
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: self._plain(each) for key, each in value.items()}
        return {"$pairs": [self._plain(pair) for pair in value.items()]}

    def _share(self, value: object) -> dict[str, int]:
        if id(value) not in self._by_id:
            line = self.tagged(value)
            if line not in self._by_line:
                self._by_line[line] = len(self.shared)
                self.shared.append(line)
            self._by_id[id(value)] = value, {"$shared": self._by_line[line]}
        return self._by_id[id(value)][1]


def _dump(plain: object) -> bytes:
    return json.dumps(plain, separators=(",", ":"), check_circular=False).encode()


class Decoder:
    def __init__(self) -> None:
        self.shared: list[object] = []
        self._json = json.JSONDecoder(object_hook=self._revive, parse_float=_finite, parse_constant=_finite)

    def share(self, line: bytes) -> object:
        record: object = self._tagged(line, _SHARED)
        self.shared.append(record)
        return record

    def line(self, line: bytes, kind: type[T]) -> T:
        return _validated(kind, self._parse(line))

    def event(self, line: bytes) -> Event:
        return cast(Event, self._tagged(line, (Event,)))

    def _tagged(self, line: bytes, bases: tuple[type, ...]) -> object:
        tag, row = self._parse(line)
        if not (kind := _by_tag(bases).get(tag)):
            raise CorruptSave(f"there is no such thing as {quoted(tag)}")
        return _validated(kind, row)

    def _parse(self, line: bytes) -> Any:
        text = line.decode()
        if _ESCAPED.search(line) and any(map(_CONTROL.search, _strings(json.loads(text)))):
            raise CorruptSave("its text holds a control character")
        return self._json.decode(text)

    def _revive(self, row: dict[str, Any]) -> object:
        if len(row) != 1:
            return row
        if "$shared" in row:
            if type(row["$shared"]) is not int or not 0 <= row["$shared"] < len(self.shared):
                raise CorruptSave("it refers to a record that is not there")
            return self.shared[row["$shared"]]
        if "$hex" in row:
            return int(row["$hex"], 16)
        if "$pairs" in row:
            return {_key(key): value for key, value in row["$pairs"]}
        if "$index" in row:
            return Index(*_validated(tuple[str, dict[str, Any], dict[str, str]], row["$index"]))
        return row


def _strings(plain: object) -> Iterator[str]:
    if isinstance(plain, str):
        yield plain
    elif isinstance(plain, list | dict):
        for each in plain.items() if isinstance(plain, dict) else enumerate(plain):
            yield from _strings(each[0])
            yield from _strings(each[1])


def _key(plain: object) -> object:
    return tuple(map(_key, plain)) if isinstance(plain, list) else plain


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise CorruptSave(f"{quoted(text)} is not a number")
    return number


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(tuple[kind], config=_CONFIG)  # a dataclass takes a configuration only from outside


def _validated(kind: type[T], plain: object) -> T:
    try:
        value: T = _adapter(kind).validate_python([plain])[0]  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, first["loc"][1:])) or "the whole line"
        raise CorruptSave(f"{where} will not do ({first['msg']})") from None
    return value
