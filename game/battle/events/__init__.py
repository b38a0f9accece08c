"""The events that a battle emits. Every visible change is one, so they alone can drive the display.

Saves and `run --json` use each event's `name` and field names. `who` is a figure's name unless noted.
"""

# ruff: noqa: F403
from game.battle.events.attacks import *
from game.battle.events.base import *
from game.battle.events.dungeon import *
from game.battle.events.health import *
from game.battle.events.magic import *
from game.battle.events.monsters import *
from game.battle.events.moves import *
from game.battle.events.rounds import *
from game.battle.events.rulings import *
from game.battle.events.things import *
from game.battle.events.turns import *
