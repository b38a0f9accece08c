"""Groups that wake, and what is tried, found and taken in a dungeon."""

from dataclasses import field
from enum import StrEnum

from game.battle.components import Feature, FeatureKind, State
from game.battle.events.base import IF_ANY, Event, event_class
from game.board.layout import Square


class Check(StrEnum):
    """What a `check` die is rolled for."""

    PICK = "pick"
    FORCE = "force"
    DISARM = "disarm"
    HIDE = "hide"
    CREEP = "creep"  # past sleepers, or as a scout
    # Only a referee sees the rest, since the roll alone would tell a secret.
    LISTEN = "listen"
    FIND_TRAP = "find trap"
    FIND_DOOR = "find door"
    SPRING = "spring"  # here a success is the trap's


@event_class
class Checked(Event):
    name = "check"
    who: str
    what: Check
    roll: int
    needed: int  # or less
    sides: int
    success: bool
    at: Square | None = field(default=None, metadata=IF_ANY)  # what it works on, if that is known
    door: int | None = None


@event_class
class Roused(Event):
    name = "roused"
    group: str
    why: str
    side: str
    figures: tuple[str, ...] = field(default=(), repr=False)  # only those that its witnesses see


@event_class
class Tried(Event):
    """A door or a chest would not open."""

    name = "tried"
    who: str
    what: FeatureKind
    state: State
    at: Square
    door: int | None = None


@event_class
class Unlocked(Event):
    """With a key, or else by lifting its bar. A lock that is picked has only its `Checked`."""

    name = "unlocked"
    who: str
    what: FeatureKind
    at: Square
    key: str = ""
    door: int | None = None


@event_class
class DoorSwung(Event):
    """A trigger or the referee has moved a door."""

    name = "door"
    variant = "trigger"
    door: int
    open: bool
    who: None = None


@event_class
class Searched(Event):
    """Anything that it finds follows."""

    name = "search"
    who: str
    at: Square
    area: tuple[Square, ...] = field(default=(), repr=False)


@event_class
class Listened(Event):
    name = "listen"
    who: str
    door: int
    heard: bool


@event_class
class Found(Event):
    name = "found"
    who: str
    what: FeatureKind
    at: Square
    kind: str = field(default="", metadata=IF_ANY)  # of trap
    door: int | None = None


@event_class
class TrapSprung(Event):
    """Its damage and its conditions follow."""

    name = "trap"
    who: str
    kind: str
    at: Square
    look: str = field(default="", repr=False)
    area: tuple[Square, ...] = field(default=(), repr=False)  # if it catches more than one square
    again: bool = field(default=False, metadata=IF_ANY)  # the pit was already open


@event_class
class TrapAttacked(Event):
    name = "trap attack"
    who: str  # its victim
    kind: str
    roll: int
    needed: int
    hit: bool


@event_class
class LootTaken(Event):
    name = "loot"
    who: str
    gold: int
    items: tuple[str, ...]
    at: Square
    source: str = ""  # a beaten figure, or "" for a chest


@event_class
class Said(Event):
    """A trigger's words, or the note on a place that has just been seen."""

    name = "say"
    text: str
    at: Square | None = field(default=None, metadata=IF_ANY)  # the top left of a note's place


@event_class
class FeatureSeen(Event):
    """It replaces what its witnesses knew of that door, trap, chest or note."""

    name = "feature"
    what: FeatureKind
    at: Square
    state: State
    feature: Feature = field(repr=False)


@event_class
class LightSpent(Event):
    name = "burnt out"
    who: str
    item: str
    relit: bool  # it had another, or the fuel


@event_class
class PartyStopped(Event):
    """An exploring party's task is over."""

    name = "party"
    side: str
    why: str  # a sentence, or "" if there is nothing to tell
    done: bool  # or else it was cut short


@event_class
class FoesBeaten(Event):
    """No foe is left, but the battle goes on while there is treasure to take."""

    name = "cleared"
    side: str
