"""The `instinct` level: a figure acts on its temperament and its situation, and seeks no best play."""

from game.ai.instinct.segments import think
from game.ai.instinct.turns import play
from game.ai.instinct.unchanged_orders import keeps_orders

__all__ = ["keeps_orders", "play", "think"]
