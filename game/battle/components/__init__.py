"""The components, and the rest of the battle's state, as plain data. Saves store the field names.

Data that only some figures have is a component of its own. Data that changes in every segment is a field,
because adding or removing a component makes esper run its queries again.
"""

# ruff: noqa: F403
from game.battle.components.classes import *
from game.battle.components.clock import *
from game.battle.components.common import *
from game.battle.components.dungeon import *
from game.battle.components.monsters import *
from game.battle.components.optional import *
from game.battle.components.others import *
from game.battle.components.secret import *
