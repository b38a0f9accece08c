"""The changes that a referee may make to a paused battle, outside the rules.

A ruling is a function of the battle. It raises `Refused` before it changes anything, and emits events.
"""

from game.match.referee.figures import add, max_hit_points, move, set_hit_points

__all__ = ["add", "max_hit_points", "move", "set_hit_points"]
