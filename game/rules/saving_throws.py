"""Saving throws."""

from game.battle.figure import Figure
from game.content.catalogue.records import SAVES, Save


def needed(figure: Figure, against: Save, penalty: int = 0) -> int:
    """The d20 roll needed to save. A 1 always fails."""
    bonus = sum(each.saves for each in figure.conditions) if figure.status.afflictions else 0
    return max(2, figure.profile.saves[SAVES.index(against)] - bonus + penalty)
