"""Saving throws."""

from collections.abc import Collection

from game.battle.figure import Figure
from game.content.catalogue.records import SAVES, Save
from game.rules.modifiers import save_bonus


def needed(figure: Figure, against: Save, penalty: int = 0, dangers: Collection[str] = ()) -> int:
    """The d20 roll needed to save. A 1 always fails. `dangers` are the words that a modifier may name."""
    bonus = sum(each.saves for each in figure.conditions) if figure.status.afflictions else 0
    if figure.profile.modifiers:
        bonus += save_bonus(figure.profile, (against, *dangers))
    return max(2, figure.profile.saves[SAVES.index(against)] - bonus + penalty)
