"""Turning a record back into the keys of its TOML table. It is the reverse of `RecordReader`."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from game.content.catalogue.record_reader import key_of
from game.content.catalogue.records import Condition, Weapon
from game.content.catalogue.token_picture import TokenPicture
from game.content.notation import HitDice, Roll

_LIKE_ITS_NAME = ("looks_like", "show")  # if they are left out


class RecordWriter:
    def __init__(self, token_name: Callable[[TokenPicture], str | None]) -> None:
        """`token_name` gives the name under which a picture is written, or None to leave it out."""
        self._token_name = token_name

    def row(self, record: Any) -> dict[str, Any]:
        """Without its name, which is its heading."""
        return self._keys(record, {"name": record.name})

    def _keys(self, record: Any, given: Mapping[str, object]) -> dict[str, Any]:
        """`given` has the fields that the reader supplies, in place of their defaults."""
        keys = {}
        for spec in fields(record):
            value = getattr(record, spec.name)
            default = spec.default if spec.default_factory is MISSING else spec.default_factory()
            follows_name = spec.name in _LIKE_ITS_NAME and default == "" and value == record.name
            if follows_name or value == given.get(spec.name, default):
                continue
            if spec.name == "versions":
                base = {each.name: getattr(record, each.name) for each in fields(record) if each is not spec}
                keys["versions"] = {name: self._keys(each, base) for name, each in value.items()}
            elif (written := self._value(value)) is not None:
                keys[key_of(spec.name)] = written
        return keys

    def _value(self, value: object) -> Any:
        if isinstance(value, Roll | HitDice):
            return str(value)
        if isinstance(value, Condition):
            return value.name
        if isinstance(value, TokenPicture):
            return self._token_name(value)
        if isinstance(value, tuple):
            return [self._value(each) for each in value]
        if isinstance(value, Mapping):
            return {str(key): self._value(each) for key, each in value.items()}
        if is_dataclass(value):
            return self._keys(value, {"natural": True} if isinstance(value, Weapon) else {})
        return value
