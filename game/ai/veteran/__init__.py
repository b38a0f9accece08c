"""The `veteran` level: a figure compares its options by the real odds, whatever its temperament.

Every value is in one unit, the damage that a figure deals in a round (see `threat`).
"""

from game.ai.veteran.segments import think
from game.ai.veteran.turns import play

__all__ = ["play", "think"]
