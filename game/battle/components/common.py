"""The public components that every figure has."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.battle.components.clock import LONG_AGO
from game.battle.world import PublicComponent
from game.board.layout import Square
from game.content.catalogue.profile import Profile
from game.content.catalogue.records import Condition, Weapon

DEAD_AT = -10  # hit points


class Fate(StrEnum):
    FIGHTING = "fighting"
    DOWN = "down"
    FLED = "fled"
    SURRENDERED = "surrendered"
    PETRIFIED = "petrified"
    UNSEEN = "out of sight"  # only in a team's memory of a foe, under fog


STANDING = (Fate.FIGHTING, Fate.SURRENDERED, Fate.PETRIFIED)  # such a figure takes up its squares


class Nerve(StrEnum):
    STEADY = "steady"
    FALLING_BACK = "falling back"
    FLEEING = "fleeing"


@dataclass(slots=True)
class Identity(PublicComponent):
    tag = "identity"
    name: str
    side: str
    team: str
    profile: Profile
    own_profile: Profile | None = None  # the original, if magic has changed its level or strength


@dataclass(slots=True)
class Position(PublicComponent):
    tag = "position"
    at: Square
    span: int  # width in squares; a large figure squeezes to 1 in a narrow place
    facing: int  # an index into `geometry.DIRECTIONS`


@dataclass(slots=True)
class Health(PublicComponent):
    tag = "health"
    hp: int
    full: int  # maximum hit points
    hurt_in: int = LONG_AGO  # every field that ends in `_in` holds a round number
    interrupted_in: int = LONG_AGO  # when it was last hurt or failed a saving throw
    drained: int = 0  # levels lost


@dataclass(slots=True)
class Gear(PublicComponent):
    tag = "gear"
    in_hand: Weapon
    ammo: dict[str, int]  # by weapon
    reloading: dict[str, int] = field(default_factory=dict)  # segments still needed, by weapon
    shot_in: dict[str, int] = field(default_factory=dict)  # when each weapon was last shot
    blocks: int = 0  # attacks that its shield has been used against this round


INDEFINITE = 10_000  # the rounds of a condition that time does not end


@dataclass(slots=True)
class Affliction:
    condition: Condition
    until: int  # the last round
    level: int = 0  # the caster level to dispel; 0 if it cannot be dispelled
    by: str | None = None  # the figure that caused it
    amount: int = 0  # images, strength or levels, as `Condition.counts` says
    zone: int | None = None  # a zone's id, if it lasts only while the figure is in that zone
    lent: int = 0  # hit points that go when it ends
    spent: int = 0  # those of them that wounds have taken
    from_ward: bool = False  # it lasts while a ward covers the figure
    since: int = 0  # its first round, if it works each round
    met: tuple[str, ...] = ()  # the foes that have attacked its figure, if that matters to it
    foiled: tuple[str, ...] = ()  # those of them that it has deterred


@dataclass(slots=True)
class Status(PublicComponent):
    tag = "status"
    fate: Fate = Fate.FIGHTING
    nerve: Nerve = Nerve.STEADY  # not in `Morale`, since magic can make any figure flee
    afflictions: tuple[Affliction, ...] = ()
    helpless: bool = False
    casting: bool = False
    charging: bool = False
    parrying: bool = False
    charged_in: int = LONG_AGO
    spent: bool = False  # has used this round's action
    attacks: int = 0  # made this round
    sweeping: bool = True  # all those attacks were on foes under one hit die
    why: str = ""  # the reason for its last order, without fog
