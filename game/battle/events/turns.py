"""The events of turn-based rules."""

from dataclasses import dataclass

from game.battle.events.attacks import Attacked
from game.battle.events.base import Event
from game.battle.events.health import Damaged


@dataclass(slots=True)
class RolledAccuracy(Attacked):
    variant = "accuracy"
    faces: tuple[int, ...]


@dataclass(slots=True)
class RolledEvasion(Event):
    name = "evasion"
    who: str
    by: str  # the attacker
    roll: int
    needed: int
    evaded: bool
    faces: tuple[int, ...]


@dataclass(slots=True)
class Injured(Damaged):
    """Damage under the balanced rules. `faces` are in the order rolled, each 6 before its extra die."""

    variant = "injury"
    each_die: int = 0  # added to every die
    resistance: int = 0


@dataclass(slots=True)
class RolledOff(Event):
    name = "initiative"
    variant = "roll-off"
    who: str  # a side
    roll: int
    score: int = 0  # there are no segments


@dataclass(slots=True)
class TurnOrderSet(Event):
    name = "order"
    sides: tuple[str, ...]


@dataclass(slots=True)
class TurnStarted(Event):
    name = "play"
    who: str


@dataclass(slots=True)
class TurnBudgetChanged(Event):
    name = "pips"
    who: str
    attacks: int
    defences: int


@dataclass(slots=True)
class Prepared(Event):
    name = "prepare"
    who: str
    advantage: str
    on: bool
    wasted: bool = False


@dataclass(slots=True)
class FellShort(Event):
    name = "short"
    who: str
    target: str
