"""Systems that need no orders, in a round of segments. Importing a module here registers its system."""

from game.rules.ongoing import bleeding, flight, last_stand, potions, regeneration, zones  # noqa: F401
from game.rules.ongoing.base import ongoing_systems

__all__ = ["ongoing_systems"]
