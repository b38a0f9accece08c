"""Moving, coming on, leaving, and what is seen under fog."""

from dataclasses import field

from game.battle.events.base import IF_ANY, Event, event_class
from game.battle.world import Components
from game.board.layout import Square


@event_class
class Charging(Event):
    name = "charge"
    who: str
    on: bool


@event_class
class Advanced(Event):
    """Part of a move, up to an interruption. `Moved` is the last part."""

    name = "advance"
    who: str
    to: Square
    path: tuple[Square, ...]
    facing: int
    span: int


@event_class
class Moved(Advanced):
    name = "move"
    jump: bool = field(default=False, metadata=IF_ANY)  # it leapt or was dragged, so the path has one square
    marching: bool = field(default=False, repr=False)  # a step of an exploring party's file


@event_class
class Turned(Event):
    name = "turn"
    who: str
    facing: int


@event_class
class Followed(Event):
    name = "follow"
    who: str
    target: str
    circling: bool


@event_class
class DoorUsed(Event):
    name = "door"
    who: str
    door: int
    open: bool
    from_afar: bool = field(default=False, metadata=IF_ANY)  # by a spell


@event_class
class FlightChanged(Event):
    name = "flight"
    who: str
    on: bool


@event_class
class LeftMap(Event):
    name = "left"
    who: str
    escaped: bool = field(default=False, metadata=IF_ANY)
    vanished: bool = field(default=False, metadata=IF_ANY)  # it was summoned


@event_class
class Arrived(Event):
    """A figure has been put on the map, or the referee has changed it."""

    name = "arrive"
    who: str
    figure: Components = field(repr=False)  # a copy
    ruling: str = ""  # what the referee did
    reinforcement: bool = field(default=False, metadata=IF_ANY)
    how: str = field(default="", metadata=IF_ANY)  # a verb, if magic or a power put it there


@event_class
class ArrivalDelayed(Event):
    name = "delayed"
    who: str
    side: str
    why: str


@event_class
class Sighted(Event):
    name = "sighted"
    who: str
    figure: Components = field(repr=False)  # a copy
    again: bool = False  # the team had a marker where it was last seen


@event_class
class LostSight(Event):
    name = "lost sight"
    who: str


@event_class
class SightChanged(Event):
    name = "surveyed"
    gained: tuple[Square, ...]
    lost: tuple[Square, ...]
    doors: tuple[tuple[int, bool], ...] = ()  # (door, is open), where that is news to the team
    forgotten: tuple[str, ...] = ()  # foes who are no longer where they were last seen
