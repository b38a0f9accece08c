"""A battle's whole state at a stop, as plain data. The map and the rules come from its scenario."""

from dataclasses import dataclass, field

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
