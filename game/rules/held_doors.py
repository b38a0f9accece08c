"""Doors that a spell holds shut."""

from game.battle.components import Zone
from game.battle.figure import Figure
from game.battle.state import BattleState

LEVELS_TO_FORCE = 4  # above the holder's, for a caster
HELD = "A spell holds that door shut."


def hold_on(state: BattleState, door: int) -> Zone | None:
    return next((zone for zone in state.zones if zone.door == door), None)


def is_held_against(state: BattleState, door: int, figure: Figure) -> bool:
    hold, profile = hold_on(state, door), figure.profile
    if not hold or "fiend" in profile.traits:
        return False
    return not (profile.caster and profile.casting_level >= hold.level + LEVELS_TO_FORCE)
