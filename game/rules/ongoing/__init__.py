"""Systems that need no orders, in a round of segments. Importing a module here registers its system."""

from game.rules.ongoing import (  # noqa: F401
    ablaze,
    bleeding,
    concentration,
    flight,
    illusions,
    last_stand,
    potions,
    regeneration,
    round_effects,
    summoning,
    zones,
)
from game.rules.ongoing.base import ongoing_systems

__all__ = ["ongoing_systems"]
