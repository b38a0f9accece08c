"""Systems that need no orders, in a round of segments. Importing a module here registers its system."""

from game.rules.ongoing import (  # noqa: F401
    auras,
    bleeding,
    concentration,
    dropping,
    flight,
    heads,
    holds,
    illusions,
    last_stand,
    lent_hit_points,
    potions,
    recharging,
    regenerating_items,
    regeneration,
    retreating,
    round_effects,
    splitting,
    summoning,
    sunlight,
    swimming,
    warding,
    zones,
)
from game.rules.ongoing.base import ongoing_systems

__all__ = ["ongoing_systems"]
