"""Everything inside some stored values, by field and class, so that thousands can be checked at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from itertools import chain
from operator import attrgetter, methodcaller
from typing import Any

from game.content.catalogue.records import Record
from game.saves.codec import field_names


def nested_values(values: Sequence[Any], key: str = "") -> Iterator[tuple[str, type, Sequence[Any]]]:
    """Yields a field's name, a class, and the field's values of that class.

    What a collection holds counts as its field's. A shared record is not entered, unless it names a figure.
    """
    for kind, alike in _by_class(values).items():
        yield key, kind, alike
        if issubclass(kind, list | tuple | set | frozenset | Mapping):
            inside = map(methodcaller("values"), alike) if issubclass(kind, Mapping) else alike
            yield from nested_values(list(chain.from_iterable(inside)), key)
        elif is_dataclass(kind):
            for name in _fields_to_enter(kind, key):
                yield from nested_values(list(map(attrgetter(name), alike)), name)


def _fields_to_enter(kind: type, key: str) -> tuple[str, ...]:
    names = field_names(kind)
    return () if key and issubclass(kind, Record) and "who" not in names else names


def _by_class(values: Sequence[Any]) -> Mapping[type, Sequence[Any]]:
    if len(set(map(type, values))) == 1:
        return {type(values[0]): values}
    found = defaultdict(list)
    for value in values:
        if value is not None:
            found[type(value)].append(value)
    return found
