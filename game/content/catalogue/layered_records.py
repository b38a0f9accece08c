"""The records of one table, by where they come from."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class LayeredRecords(Mapping[str, T]):
    """A file's own records hide the library's, and both hide the shipped ones."""

    shipped: Mapping[str, T]
    library: Mapping[str, T] = field(default_factory=dict)
    own: Mapping[str, T] = field(default_factory=dict)
    withheld: Collection[str] = ()

    @cached_property
    def _layer_by_name(self) -> dict[str, Mapping[str, T]]:
        layers = self.shipped, self.library, self.own
        return {name: layer for layer in layers for name in layer if name not in self.withheld}

    def __getitem__(self, name: str) -> T:
        return self._layer_by_name[name][name]

    def __contains__(self, name: object) -> bool:
        return name in self._layer_by_name

    def __iter__(self) -> Iterator[str]:
        return iter(self._layer_by_name)

    def __len__(self) -> int:
        return len(self._layer_by_name)


def layers_of(records: Mapping[str, T]) -> LayeredRecords[T]:
    return records if isinstance(records, LayeredRecords) else LayeredRecords(records)
