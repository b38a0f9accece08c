"""Monsters' powers."""

from enum import StrEnum

from game.battle.events.base import Event, event_class


class Power(StrEnum):
    FOLLOWS_UP = "follows up"
    REFLECTS = "reflects"
    LOSES_HEAD = "loses a head"
    MIST = "mist"
    ARMOUR_PITTED = "armour pitted"
    GEAR_EATEN = "gear eaten"
    SEIZED = "seized"


@event_class
class PowerShown(Event):
    """A monster's power has done something that no other event tells of."""

    name = "power"
    who: str
    power: Power
    what: str = ""  # the name of a rider, an ability or a piece of gear


@event_class
class Struggled(Event):
    name = "struggle"
    who: str
    roll: int
    needed: int
    freed: bool


@event_class
class Resized(Event):
    """A creature has grown, or else split."""

    name = "resized"
    who: str
    hp: int
    full: int
    grew: bool
