"""The `veteran` level: a figure weighs its options by the real odds."""

from game.ai.instinct import think
from game.ai.turns import play

__all__ = ["play", "think"]
