"""What stands and flies on the stage. Places are in squares, and times in seconds."""

from dataclasses import dataclass, field

from game.battle.components import Fate, Nerve
from game.board.layout import Square
from game.content.profile import Profile
from game.window.painting.brush import Point
from game.window.painting.miniatures import Outfit, Pose

FEET_BELOW_MIDDLE = 0.12


@dataclass(slots=True)
class Actor:
    """A figure as it is shown, which may be a little behind the battle."""

    name: str
    side: str
    livery: int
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
    looks_left: bool = False
    nudge: float = 0  # to one side, when it stands in a file, so that each can be seen

    @property
    def feet(self) -> Point:
        return self.at[0] + self.span / 2 + self.nudge, self.at[1] + self.span / 2 + FEET_BELOW_MIDDLE

    @property
    def chest(self) -> Point:
        return self.feet[0], self.feet[1] - 0.55

    def face(self, facing: int) -> None:
        self.facing = facing
        if facing not in (2, 6):  # facing up or down, it looks the way it did
            self.looks_left = 2 < facing < 6


@dataclass(slots=True)
class Motion:
    """What an actor is in the middle of. These come and go too often to be components of their own."""

    route: list[Point] = field(default_factory=list)
    squares_a_second: float = 0
    walked: float = 0
    gesture: list[tuple[Pose, float]] = field(default_factory=list)  # each pose, and how long it has left
    lunge: Point = (0, 0)
    flinch: float = 0  # these run down from 1
    topple: float = 0
    vanish: float = 0


@dataclass(slots=True)
class Life:
    lasts: float
    age: float = 0

    @property
    def spent(self) -> float:
        return min(1, self.age / self.lasts)


@dataclass(slots=True)
class Flight:
    start: Point
    end: Point
    arch: float = 0

    def at(self, t: float) -> Point:
        (x0, y0), (x1, y1) = self.start, self.end
        return x0 + (x1 - x0) * t, y0 + (y1 - y0) * t - 4 * self.arch * t * (1 - t)


@dataclass(frozen=True, slots=True)
class Missile:
    kind: str  # arrow, bolt, stone or blade


@dataclass(frozen=True, slots=True)
class Words:
    text: str
    colour: str
    big: bool = False


@dataclass(frozen=True, slots=True)
class Spark:
    colour: str
    size: float
    starry: bool = False
    steady: bool = False  # neither swells nor fades


@dataclass(frozen=True, slots=True)
class Lightning:
    start: Point
    end: Point


@dataclass(frozen=True, slots=True)
class Wash:
    """A spell's area, lit for a moment."""

    squares: tuple[Square, ...]
    colour: str


@dataclass(slots=True)
class Hinge:
    door: int
    open: bool
    openness: float
