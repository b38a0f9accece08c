"""Converts dataclasses to JSON and back by their fields, so that a new field needs no code here.

A catalogue record is written once, as a line of a shared table, and `{"$shared": line}` stands for it
everywhere else. A thousand orcs have one profile, in the file as in memory.
"""

import json
import math
import re
import sys
from collections.abc import Iterator
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import BaseModel, ValidationError

from game.battle.events import Event
from game.battle.world import Components
from game.content.catalogue.records import Record
from game.content.files.errors import quoted
from game.content.names import NameIndex
from game.saves.archive import CorruptSave
from game.saves.schemas import SHARED, validator_of

T = TypeVar("T")
_SCALARS = frozenset({str, int, float, bool, type(None)})
_MAX_INT_BITS = 53  # the limit of a safe JSON integer. Fog masks have a bit for each square
# Control characters and surrogates, which are unsafe for a terminal or a font.
_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@cache
def field_names(kind: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


@cache
def field_defaults(kind: type) -> dict[str, object]:
    """MISSING for a field that has none."""
    return {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(kind)}


def tag_of(kind: Any) -> str:
    """The name of a shared record or an event in a save. It does not depend on the class name."""
    tag: str = kind.tag() if issubclass(kind, Event) else kind.tag
    return tag


@cache
def _by_tag(bases: tuple[type, ...]) -> dict[str, type]:
    """These classes and their subclasses, by tag. A file can name no other class."""
    found: dict[str, type] = {}
    queue = list(bases)
    for kind in queue:
        queue += kind.__subclasses__()
        # `dataclass(slots=True)` leaves a first copy of each class behind.
        is_current = getattr(sys.modules[kind.__module__], kind.__name__, None) is kind
        if is_current and kind not in (Event, Record):
            assert found.setdefault(tag_of(kind), kind) is kind, f"two classes have the tag {tag_of(kind)}"
    return found


class Encoder:
    def __init__(self) -> None:
        self.shared: list[bytes] = []  # append-only, so that earlier references stay valid
        self._by_line: dict[bytes, int] = {}
        self._by_id: dict[
            int, tuple[object, dict[str, int]]
        ] = {}  # holds each object, so its id is not reused

    def line(self, value: object) -> bytes:
        return _dump(self._to_json(value))

    def tagged(self, value: Any) -> bytes:
        return _dump([tag_of(type(value)), self._fields(value)])

    def _fields(self, value: Any) -> dict[str, object]:
        """A field that has its default is left out."""
        return {
            name: self._to_json(held)
            for name, default in field_defaults(value.__class__).items()
            if type(held := getattr(value, name)) is not type(default) or held != default
        }

    def _to_json(self, value: Any) -> object:
        if type(value) is int and value.bit_length() > _MAX_INT_BITS:
            return {"$hex": f"{value:x}"}
        if type(value) in _SCALARS or isinstance(value, str | int):
            return value
        if isinstance(value, list | tuple):
            return [self._to_json(each) for each in value]
        if isinstance(value, SHARED):
            return self._share(value)
        if is_dataclass(value):
            return self._fields(value)
        if isinstance(value, Components):
            return {kind.tag: self._fields(each) for kind, each in value.items()}
        if isinstance(value, set | frozenset):
            return [self._to_json(each) for each in sorted(value)]
        if isinstance(value, NameIndex):
            return {"$index": [value.kind, self._to_json(value.entries), value.aliases]}
        if isinstance(value, BaseModel):
            return self._to_json(value.model_dump(by_alias=True))
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: self._to_json(each) for key, each in value.items()}
        return {"$pairs": [self._to_json(pair) for pair in value.items()]}

    def _share(self, value: object) -> dict[str, int]:
        if id(value) not in self._by_id:
            line = self.tagged(value)
            if line not in self._by_line:
                self._by_line[line] = len(self.shared)
                self.shared.append(line)
            self._by_id[id(value)] = value, {"$shared": self._by_line[line]}
        return self._by_id[id(value)][1]


def _dump(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), check_circular=False).encode()


class Decoder:
    def __init__(self) -> None:
        self.shared: list[object] = []
        self._json = json.JSONDecoder(
            object_hook=self._from_json, parse_float=_finite, parse_constant=_finite
        )

    def share(self, line: bytes) -> object:
        self.shared.append(record := self._tagged(line, SHARED))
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
        is_plain = text.isascii() and "\\" not in text and "\x7f" not in text
        if not is_plain and any(map(_CONTROL.search, _strings(json.loads(text)))):
            raise CorruptSave("its text holds a control character")
        return self._json.decode(text)

    def _from_json(self, row: dict[str, Any]) -> object:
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
            return NameIndex(*_validated(tuple[str, dict[str, Any], dict[str, str]], row["$index"]))
        return row


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for each in (*data, *data.values()) if isinstance(data, dict) else data:
            yield from _strings(each)


def _key(data: object) -> object:
    return tuple(map(_key, data)) if isinstance(data, list) else data


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise CorruptSave(f"{quoted(text)} is not a number")
    return number


def _validated(kind: type[T], data: object) -> T:
    try:
        value: T = validator_of(kind).validate_python(data)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, first["loc"])) or "the whole line"
        raise CorruptSave(f"{where} will not do ({first['msg']})") from None
    return value
