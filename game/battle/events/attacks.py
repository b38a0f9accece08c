"""Blows, shots, manoeuvres and psionic attacks."""

from dataclasses import field

from game.battle.events.base import Event, Terms, event_class
from game.board.layout import Square


@event_class
class Parrying(Event):
    name = "parry"
    who: str
    on: bool


@event_class
class GuardChanged(Event):
    name = "guard"
    who: str
    on: bool


@event_class
class Stopped(Event):
    name = "stopped"
    who: str
    by: str  # the guard


@event_class
class Tripped(Event):
    name = "trip"
    who: str
    target: str
    success: bool
    roll: int
    needed: int
    bonuses: Terms


@event_class
class Shoved(Event):
    """If it succeeds, the target's move follows."""

    name = "shove"
    who: str
    target: str
    success: bool
    roll: int
    needed: int
    bonuses: Terms
    to: Square | None


@event_class
class PsionicAttack(Event):
    name = "psionic"
    who: str
    target: str
    attack: str
    defence: str | None
    loss: int
    roll: int | None = None  # on d100, for a mode that kills outright
    chance: int = 0


@event_class
class WeaponDrawn(Event):
    name = "draw"
    who: str
    weapon: str


@event_class
class Attacked(Event):
    name = "attack"
    who: str
    target: str
    kind: str  # melee, missile, stray or opportunity
    roll: int
    needed: int
    hit: bool
    weapon: str
    shot: bool  # made with a missile


@event_class
class RolledToHit(Attacked):
    variant = "to hit"
    ac: int
    ac_terms: Terms  # what changed the armour class
    bonuses: Terms
    turned_over: bool = field(default=False, repr=False)  # a stray shot, whose roll is 20 minus the miss


@event_class
class AssassinationRolled(Event):
    name = "assassination"
    who: str
    target: str
    roll: int
    chance: int
    success: bool


@event_class
class ThrownAtGround(Event):
    name = "throw"
    who: str
    flask: str
    roll: int
    needed: int
    hit: bool


@event_class
class Scattered(Event):
    """A flask has missed. Faces 1 to 8 of the die are the points of the compass, clockwise from east."""

    name = "scatter"
    who: str
    flask: str
    roll: int


@event_class
class MissileCaught(Event):
    name = "catch"
    who: str
    weapon: str
