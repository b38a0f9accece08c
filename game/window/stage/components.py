"""The stage's components. Positions are in squares, and times in seconds."""

import itertools
import math
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto

from game.battle.components import Fate, Life, Nerve, TurnBudget
from game.board.layout import Square
from game.content.catalogue.builds import BuildNumbers
from game.content.catalogue.profile import Profile
from game.window.art.brush import Point
from game.window.art.miniatures import Outfit, Pose
from game.window.stage.effect_data import EffectSpec

FEET_BELOW_MIDDLE = 0.25  # of a figure's width in squares

CARRIED_HEIGHT = 0.2  # squares by which a body is drawn above its carrier's square

CHEST_HEIGHT = 0.38  # above the feet, in the same measure

_REVISIONS = itertools.count(1)


class Crowding(IntEnum):
    """How little room a miniature has."""

    ALONE = 0
    BESIDE = 1  # another figure is next to it, so it keeps within its own column
    IN_FRONT = 2  # another is right behind it, so it keeps within its own square


class Seen(Enum):
    NOW = auto()
    LAST = auto()  # shown where it was last seen
    NOWHERE = auto()


@dataclass(slots=True)
class Actor:
    """A figure as it is shown, which may lag behind the battle."""

    name: str
    side: str
    side_style: int
    profile: Profile
    outfit: Outfit
    weapon: str
    at: Point
    span: int
    facing: int
    hp: int
    full: int
    fate: Fate
    nerve: Nerve
    conditions: list[str]
    helpless: bool
    casting: bool
    charging: bool
    why: str
    life: Life | None = None
    carrier: str | None = None  # the friend that carries it
    parrying: bool = False
    guarding: bool = False
    numbers_hidden: bool = False  # only its rough health may show
    flying: bool = False
    images: int = 0  # mirror images
    numbers: BuildNumbers | None = None
    pips: TurnBudget | None = None
    seen: Seen = Seen.NOW
    altitude: float = 0
    looks_left: bool = False
    crowding: float = 0  # eases from one value of `Crowding` to another
    revision: int = field(default=0, compare=False)  # new after every assignment, and unique among all actors

    def __setattr__(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)
        object.__setattr__(self, "revision", next(_REVISIONS))

    @property
    def in_sight(self) -> bool:
        return self.seen is Seen.NOW

    def middle(self, square: Point | None = None) -> Point:
        """Of its base, where it is or on another square."""
        x, y = square or self.at
        return x + self.span / 2, y + self.span / 2

    @property
    def feet(self) -> Point:
        return self.at[0] + self.span / 2, self.at[1] + self.span * (0.5 + FEET_BELOW_MIDDLE)

    @property
    def chest(self) -> Point:
        """A point that is on both its miniature and its token."""
        x, y = self.feet
        return x, y - CHEST_HEIGHT * self.span - self.altitude / 2

    def face(self, facing: int) -> None:
        self.facing = facing
        if facing not in (2, 6):  # facing north or south keeps the last left or right
            self.looks_left = 2 < facing < 6


@dataclass(slots=True)
class Motion:
    """An actor's animations in progress. They start and stop too often to be separate components."""

    route: list[Point] = field(default_factory=list)
    speed: float = 0  # squares per second
    walked: float = 0
    gesture: list[tuple[Pose, float]] = field(default_factory=list)  # each pose, and how long it has left
    lunge: Point = (0, 0)
    flinch: float = 0  # these four count down from 1 to 0
    topple: float = 0
    vanish: float = 0
    dodge: float = 0


@dataclass(slots=True)
class Lifetime:
    duration: float
    age: float = 0  # negative until the entity appears

    @property
    def progress(self) -> float:
        return min(1, self.age / self.duration)


@dataclass(slots=True)
class Tween:
    start: Point
    end: Point
    arch: float = 0

    def at(self, t: float) -> Point:
        (x0, y0), (x1, y1) = self.start, self.end
        return x0 + (x1 - x0) * t, y0 + (y1 - y0) * t - 4 * self.arch * t * (1 - t)


@dataclass(frozen=True, slots=True)
class Orbit:
    centre: Tween
    radii: tuple[float, float]  # at the start and the end
    phase: float  # in turns
    turns: float

    def at(self, t: float) -> Point:
        (x, y), angle = self.centre.at(t), math.tau * (self.phase + self.turns * t)
        radius = self.radii[0] + (self.radii[1] - self.radii[0]) * t
        return x + radius * math.cos(angle), y + radius * math.sin(angle) * 0.8


@dataclass(frozen=True, slots=True)
class Missile:
    kind: str  # arrow, bolt, stone, rock or blade


@dataclass(frozen=True, slots=True)
class FloatingText:
    text: str
    colour: str
    big: bool = False


@dataclass(frozen=True, slots=True)
class ThrownDie:
    """A d6 that tumbles, and then rests showing its face."""

    face: int
    colour: str
    explodes: bool = False


@dataclass(frozen=True, slots=True)
class DiceLabel:
    """Says what a row of dice was thrown for."""

    text: str
    colour: str
    at: Point
    align: float


@dataclass(frozen=True, slots=True)
class Particle:
    spec: EffectSpec
    course: Tween | Orbit
    scale: float = 1


@dataclass(frozen=True, slots=True)
class Ray:
    spec: EffectSpec
    course: tuple[Point, ...]
    phase: float  # differs for each strand of one effect


@dataclass(frozen=True, slots=True)
class AreaFlash:
    """Lights a spell's area for a moment."""

    squares: tuple[Square, ...]
    colour: str


@dataclass(frozen=True, slots=True)
class StaticArrow:
    """Points from an attacker or a caster to its target when motion is reduced."""

    course: tuple[Point, ...]
    colour: str


@dataclass(frozen=True, slots=True)
class SpellIcon:
    """Replaces a spell's animation when motion is reduced."""

    glyph: str
    colour: str
    places: tuple[Point, ...]
    area: tuple[Square, ...]


@dataclass(slots=True)
class ZoneOverlay:
    show: str
    squares: tuple[Square, ...]
    opacity: float = 0  # rises to 1 as the zone fades in


@dataclass(slots=True)
class DoorSwing:
    door: int
    open: bool
    openness: float
