"""The public components that only some figures have."""

from dataclasses import dataclass
from enum import StrEnum

from game.battle.components.clock import LONG_AGO
from game.battle.world import PublicComponent


class Life(StrEnum):
    """The state of a fallen hero, or of a fallen figure that regenerates."""

    DYING = "dying"
    BOUND = "bound"
    REGENERATING = "regenerating"
    DEAD = "dead"


@dataclass(slots=True)
class Morale(PublicComponent):
    """Heroes, mindless figures and fearless figures lack this, and never check morale."""

    tag = "morale"
    shaken_in: int = LONG_AGO
    outnumbered: bool = False  # an animal that has already checked for being outnumbered


@dataclass(slots=True)
class Leader(PublicComponent):
    tag = "leader"
    rallied_in: int = LONG_AGO  # when it last tried to rally others


@dataclass(slots=True)
class Flight(PublicComponent):
    tag = "flight"
    airborne: bool = False


@dataclass(slots=True)
class Regeneration(PublicComponent):
    tag = "regeneration"
    wounded_in: int = LONG_AGO  # the round of its first wound
    seared: int = 0  # hit points that cannot be regenerated


@dataclass(frozen=True, slots=True)
class Fallen(PublicComponent):
    """Any other figure that is down is simply dead, and lacks this."""

    tag = "fallen"
    life: Life
    since: int  # the round


@dataclass(frozen=True, slots=True)
class Carrying(PublicComponent):
    """The figure carries a fallen friend, who has `Carried`."""

    tag = "carrying"
    body: str


@dataclass(frozen=True, slots=True)
class Carried(PublicComponent):
    """The fallen figure is always on its carrier's square."""

    tag = "carried"
    carrier: str


@dataclass(slots=True)
class CarriedOff(PublicComponent):
    """A friend has taken the fallen figure off the map."""

    tag = "carried off"


@dataclass(slots=True)
class LastStand(PublicComponent):
    """The figure fights on for a while with no hit points."""

    tag = "last stand"


@dataclass(slots=True)
class RoundEffects(PublicComponent):
    """The figure has a condition that does something each round."""

    tag = "round effects"
    rolled_in: int = LONG_AGO  # when its behaviour was last rolled


@dataclass(slots=True)
class Lair(PublicComponent):
    """The figure waits in its lair until it is roused."""

    tag = "lair"


@dataclass(slots=True)
class Guarding(PublicComponent):
    """The figure stands guard, and strikes any foe who runs past."""

    tag = "guarding"


@dataclass(frozen=True, slots=True)
class Charmed(PublicComponent):
    tag = "charmed"
    own_side: str


@dataclass(frozen=True, slots=True)
class Surprised(PublicComponent):
    tag = "surprised"
    segments: int


@dataclass(slots=True)
class Escaped(PublicComponent):
    """The figure has left the map by the edge that an escape goal of its team names."""

    tag = "escaped"


@dataclass(slots=True)
class Summoned(PublicComponent):
    """Magic brought the figure. It is no casualty, meets no goal, and keeps no side in the battle."""

    tag = "summoned"


@dataclass(frozen=True, slots=True)
class SeenThrough(PublicComponent):
    """The figure is an illusion, and some foes know it."""

    tag = "seen through"
    disbelievers: tuple[str, ...]
    real: int = 0  # the percentage of its damage that they take


@dataclass(slots=True)
class WasPanicked(PublicComponent):
    """Magic made the figure flee, and it was still on the map when that wore off."""

    tag = "was panicked"


@dataclass(slots=True)
class TurnBudget(PublicComponent):
    """The attacks and defences that a figure has left, under turn-based rules."""

    tag = "turn budget"
    attacks: int
    defences: int
    prepared: bool = False  # to charge or to shoot
