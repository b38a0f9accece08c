"""The components of classes' powers."""

from dataclasses import dataclass

from game.battle.world import PublicComponent
from game.content.catalogue.records import Shape


@dataclass(slots=True)
class Warding(PublicComponent):
    """The figure keeps a condition on itself and on the friends near it."""

    tag = "warding"


@dataclass(frozen=True, slots=True)
class Shaped(PublicComponent):
    tag = "shaped"
    shape: Shape
