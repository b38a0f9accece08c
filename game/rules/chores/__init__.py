"""Actions that are neither attacks nor spells. Importing a module here registers its chores."""

from game.rules.chores import fallen, things  # noqa: F401
from game.rules.chores.base import CHORES, Chore, square_beside, touches

__all__ = ["CHORES", "Chore", "square_beside", "touches"]
