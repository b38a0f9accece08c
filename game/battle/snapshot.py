"""A battle's whole state at a stop, as plain data. The map and the rules come from its scenario."""

from collections.abc import Callable
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from game.battle.components import (
    Clock,
    Counsel,
    Decision,
    Gear,
    Health,
    Identity,
    March,
    Place,
    Plan,
    Side,
    Status,
    Zone,
)
from game.battle.knowledge import Knowledge

T = TypeVar("T")
Components = tuple[Identity, Place, Health, Gear, Status, Plan, March, Counsel]


@dataclass(slots=True)
class Snapshot:
    clock: Clock
    sides: list[Side]
    figures: list[Components]
    open_doors: list[int]
    decisions: list[Decision]
    rolls: dict[str, int]  # how often each die has been rolled
    zones: list[Zone] = field(default_factory=list)
    knowledge: dict[str, Knowledge] = field(default_factory=dict)  # by team, under fog
    reserves: list[Components] = field(default_factory=list)  # reinforcements that have yet to come


def copied(thing: T) -> T:
    """As `deepcopy` would make of a snapshot, several times sooner."""
    copier = _copier(type(thing))  # type: ignore[arg-type]
    return copier(thing) if copier else thing


@cache
def _copier(kind: Any) -> Callable[[Any], Any] | None:
    """None for what never changes, and so can be shared."""
    if kind in (list, tuple):
        return lambda items: kind(map(copied, items))
    if kind is dict:
        return lambda items: {key: copied(value) for key, value in items.items()}
    make: Any = kind
    if not is_dataclass(kind) or make.__dataclass_params__.frozen:
        return None
    fields = attrgetter(*make.__match_args__)
    return lambda record: make(*map(copied, fields(record)))
