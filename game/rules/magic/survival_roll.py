"""The roll to live through a change of form, or a return from death."""

from game.battle import events
from game.battle.battle import Battle
from game.battle.dice import RollReason
from game.battle.figure import Figure
from game.content.catalogue.records import Effect, table_row

SHOCK = "system shock"  # as a cause of death


def survival_chance(effect: Effect, figure: Figure) -> int:
    """As a percentage."""
    return table_row(effect.survival, figure.profile.constitution) if effect.survival else 100


def survives(battle: Battle, effect: Effect, figure: Figure) -> bool:
    if not effect.survival:
        return True
    chance = survival_chance(effect, figure)
    roll = battle.dice.roll(figure.name, "effect", 100, RollReason("faces the shock", needs_at_most=chance))
    result = "survives" if roll <= chance else "does not survive"
    battle.emit(
        events.EffectRolled(figure.name, "faces the shock", result, 100, (roll,), f"{chance} or less")
    )
    return roll <= chance
