"""A battle's whole state at a stop, as plain data. The map and the rules come from its scenario."""

from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass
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
    rolls: dict[str, int] = field(default_factory=dict)  # how often each die has been rolled
    knowledge: dict[str, Knowledge] = field(default_factory=dict)  # by team, under fog

    def all(self, kind: type[C]) -> list[C]:
        return [each[kind] for each in self.entities if kind in each]

    @property
    def figures(self) -> list[Components]:
        """Those on the table, in order of name."""
        found = (each for each in self.entities if Identity in each and Reserve not in each)
        return sorted(found, key=lambda each: each[Identity].name)

    @property
    def reserves(self) -> list[Components]:
        return [each for each in self.entities if Reserve in each]


def copied(thing: T) -> T:
    """What `deepcopy` would make of a snapshot, but several times faster."""
    copier = _copier(type(thing))  # type: ignore[arg-type]
    return copier(thing) if copier else thing


@cache
def _copier(kind: Any) -> Callable[[Any], Any] | None:
    """None for what never changes, and so can be shared."""
    if kind in (list, tuple, set):
        return lambda items: kind(map(copied, items))
    if kind in (dict, Components):
        return lambda items: kind(zip(items, map(copied, items.values()), strict=True))
    make: Any = kind
    if not is_dataclass(kind) or make.__dataclass_params__.frozen or not make.__match_args__:
        return None
    fields = attrgetter(*make.__match_args__)
    if len(make.__match_args__) == 1:
        return lambda record: make(copied(fields(record)))
    return lambda record: make(*map(copied, fields(record)))
