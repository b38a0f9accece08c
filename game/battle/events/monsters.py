"""Monsters' powers."""

from dataclasses import dataclass
from enum import StrEnum

from game.battle.events.base import Event


class Power(StrEnum):
    FOLLOWS_UP = "follows up"
    REFLECTS = "reflects"
    LOSES_HEAD = "loses a head"
    MIST = "mist"
    ARMOUR_PITTED = "armour pitted"
    GEAR_EATEN = "gear eaten"


@dataclass(slots=True)
class PowerShown(Event):
    """A monster's power has done something that no other event tells of."""

    name = "power"
    who: str
    power: Power
    what: str = ""  # the name of a rider, an ability or a piece of gear


@dataclass(slots=True)
class Struggled(Event):
    name = "struggle"
    who: str
    roll: int
    needed: int
    freed: bool


@dataclass(slots=True)
class Resized(Event):
    """A creature has grown, or else split."""

    name = "resized"
    who: str
    hp: int
    full: int
    grew: bool
