"""The events of turn-based rules."""

from game.battle.events.attacks import Attacked
from game.battle.events.base import Event, event_class
from game.battle.events.health import Damaged


@event_class
class RolledAccuracy(Attacked):
    variant = "accuracy"
    faces: tuple[int, ...]


@event_class
class RolledEvasion(Event):
    name = "evasion"
    who: str
    by: str  # the attacker
    roll: int
    needed: int
    evaded: bool
    faces: tuple[int, ...]


@event_class
class Injured(Damaged):
    """Damage under the balanced rules. `faces` are in the order rolled, each 6 before its extra die."""

    variant = "injury"
    each_die: int = 0  # added to every die
    resistance: int = 0


@event_class
class RolledOff(Event):
    name = "initiative"
    variant = "roll-off"
    who: str  # a side
    roll: int
    score: int = 0  # there are no segments


@event_class
class TurnOrderSet(Event):
    name = "order"
    sides: tuple[str, ...]


@event_class
class TurnStarted(Event):
    name = "play"
    who: str


@event_class
class TurnBudgetChanged(Event):
    name = "pips"
    who: str
    attacks: int
    defences: int


@event_class
class Prepared(Event):
    name = "prepare"
    who: str
    advantage: str
    on: bool
    wasted: bool = False


@event_class
class FellShort(Event):
    name = "short"
    who: str
    target: str
