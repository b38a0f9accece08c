"""Wounds, healing, morale, and how a figure leaves the fight."""

from dataclasses import field

from game.battle.events.base import IF_ANY, Event, Terms, event_class
from game.board.layout import Square


@event_class
class Damaged(Event):
    name = "damage"
    who: str
    amount: int
    hp: int
    by: str
    sides: int = 0
    faces: tuple[int, ...] = ()
    bonus: int = 0
    note: str = ""
    cause: str = field(default="", repr=False, kw_only=True)  # its element, or what kills outright
    indirect: bool = field(default=False, repr=False, kw_only=True)  # it does not show where `by` is


@event_class
class Healed(Event):
    name = "heal"
    who: str
    amount: int
    hp: int
    sides: int
    faces: tuple[int, ...]
    bonus: int
    by_power: bool = field(default=False, metadata=IF_ANY)  # with no dice, but not by regeneration


@event_class
class Drained(Event):
    name = "drain"
    who: str
    level: int
    hp: int
    full: int
    by: str


@event_class
class HitPointsLent(Event):
    """Magic has raised a figure's hit points and their maximum. A negative `amount` takes them back."""

    name = "vigour"
    who: str
    amount: int
    hp: int
    full: int


@event_class
class Fell(Event):
    name = "down"
    who: str


@event_class
class Dying(Event):
    name = "dying"
    who: str
    hp: int


@event_class
class Bled(Event):
    name = "bleed"
    who: str
    hp: int


@event_class
class Tended(Event):
    """A figure binds a friend's wounds. The friend's `Bound` follows."""

    name = "bind"
    who: str
    target: str


@event_class
class Bound(Event):
    name = "bound"
    who: str


@event_class
class PickedUp(Event):
    name = "carry"
    who: str
    target: str


@event_class
class LaidDown(Event):
    name = "put down"
    who: str
    target: str
    at: Square
    dropped: bool = field(default=False, metadata=IF_ANY)  # not by choice


@event_class
class TakenOffMap(Event):
    name = "carry off"
    who: str
    target: str


@event_class
class Died(Event):
    """Only for a hero, or a figure that regenerates. Any other is dead when it falls."""

    name = "dead"
    who: str
    why: str


@event_class
class Regenerating(Event):
    """A figure that has just fallen will rise again, unless it is stopped."""

    name = "regenerating"
    who: str


@event_class
class StruckFallen(Event):
    name = "finish"
    who: str
    target: str
    weapon: str


@event_class
class Rose(Event):
    name = "rise"
    who: str
    hp: int
    at: Square
    span: int


@event_class
class Surrendered(Event):
    name = "surrender"
    who: str


@event_class
class Petrified(Event):
    name = "petrified"
    who: str


@event_class
class Rallying(Event):
    name = "rally"
    who: str


@event_class
class MoraleChecked(Event):
    name = "morale"
    who: str  # a figure or a side
    result: str
    roll: int | None  # None when a script gave the result
    score: int
    modifiers: Terms
    group: str = field(default="", metadata=IF_ANY)  # if it is not for the whole side


@event_class
class NerveChanged(Event):
    name = "nerve"
    who: str
    nerve: str
    at_bay: bool = field(default=False, metadata=IF_ANY)  # it is steady only because it cannot get away
