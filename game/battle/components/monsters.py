"""The components of monsters' powers, and of their victims."""

from dataclasses import dataclass, field

from game.battle.world import Component, PublicComponent
from game.content.catalogue.records import Condition, Rider, Spell


@dataclass(slots=True)
class Auras(PublicComponent):
    """The figure has powers that work on those who see, hear or smell it."""

    tag = "auras"


@dataclass(slots=True)
class Swimmer(PublicComponent):
    tag = "swimmer"


@dataclass(slots=True)
class Heads(PublicComponent):
    tag = "heads"
    lost: int = 0


@dataclass(slots=True)
class SunBane(PublicComponent):
    """Sunlight destroys the figure in time."""

    tag = "sun bane"
    rounds: int = 0  # spent in it


@dataclass(slots=True)
class Grip(Component):
    """The figure has hold of a victim."""

    tag = "grip"
    target: str
    rider: Rider
    since: int  # the round in which it took hold
    fatal_in: int | None = None  # the round at whose end the victim dies
    thirst: int | None = None  # the hit points that it will yet drain


@dataclass(slots=True)
class Exposed(Component):
    """The auras that a figure has met, each with the last round in which it did."""

    tag = "exposed"
    rounds: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Lured(Component):
    """A referee has made the figure follow a call, which no aura may be there to keep up."""

    tag = "lured"


@dataclass(slots=True)
class Bitten(Component):
    """The damage that a figure has taken from attacks with a `from_wounds` rider, by the rider's name."""

    tag = "bitten"
    points: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Splitting(Component):
    """The figure is about to split in two."""

    tag = "splitting"
    condition: Condition | None = None  # for both parts


@dataclass(slots=True)
class Recharging(Component):
    """Used abilities, each with the round in which it returns."""

    tag = "recharging"
    due: list[tuple[Spell, int]] = field(default_factory=list)
