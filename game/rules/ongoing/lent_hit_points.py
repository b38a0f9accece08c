"""Wounds come first off the hit points that magic has lent."""

from game.battle.battle import Battle
from game.battle.events import Damaged
from game.battle.figure import Figure
from game.rules.ongoing.base import OngoingSystem


class LentHitPointSystem(OngoingSystem):
    def on_wound(self, battle: Battle, victim: Figure, damage: Damaged, element: str | None) -> None:
        left = damage.amount
        for affliction in victim.status.afflictions:
            taken = min(left, affliction.lent - affliction.spent)
            affliction.spent, left = affliction.spent + taken, left - taken
