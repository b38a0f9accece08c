"""A battle's whole state between steps, as plain data. The map and the rules come from its scenario."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from game.battle.components import Clock, Decision, Identity, Reserve
from game.battle.fog.knowledge import Knowledge
from game.battle.world import C, Components

T = TypeVar("T")


@dataclass(slots=True)
class Snapshot:
    clock: Clock
    entities: list[Components]  # sides, doors, figures and zones, the oldest first
    decisions: list[Decision] = field(default_factory=list)
    rolls: dict[str, int] = field(default_factory=dict)  # `Dice.counts`
    knowledge: dict[str, Knowledge] = field(default_factory=dict)  # by team, under fog
    typed: dict[str, int] = field(default_factory=dict)  # `Dice.typed`

    def all(self, kind: type[C]) -> list[C]:
        return [each[kind] for each in self.entities if kind in each]

    @property
    def figures(self) -> list[Components]:
        """The figures on the map, sorted by name."""
        found = (each for each in self.entities if Identity in each and Reserve not in each)
        return sorted(found, key=lambda each: each[Identity].name)

    @property
    def reserves(self) -> list[Components]:
        return [each for each in self.entities if Reserve in each]


def copied(value: T) -> T:
    """A deep copy of snapshot data. It is several times faster than `deepcopy`."""
    copier = _copier(type(value))  # type: ignore[arg-type]
    return copier(value) if copier else value


@cache
def _copier(kind: Any) -> Callable[[Any], Any] | None:
    """A function that copies a `kind`, or None if its instances are immutable and can be shared."""
    if kind in (list, tuple, set):
        return lambda items: kind(map(copied, items))
    if kind in (dict, Components):
        return lambda items: kind(zip(items, map(copied, items.values()), strict=True))
    if not hasattr(kind, "__dataclass_params__") or kind.__dataclass_params__.frozen:
        return None
    names = tuple(each.name for each in fields(kind))
    if len(names) < 2 or names != kind.__match_args__:  # some fields go by keyword
        return lambda record: kind(**{name: copied(getattr(record, name)) for name in names})
    values = attrgetter(*names)
    return lambda record: kind(*map(copied, values(record)))
