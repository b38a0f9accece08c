"""Actions that are neither attacks nor spells. Importing a module here registers its simple actions."""

from game.rules.simple_actions import carrying, dungeon, fallen, things  # noqa: F401
from game.rules.simple_actions.base import SIMPLE_ACTIONS, SimpleAction, square_beside, touches

__all__ = ["SIMPLE_ACTIONS", "SimpleAction", "square_beside", "touches"]
