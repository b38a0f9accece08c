"""The processor that asks a mind for each figure's orders."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from game.ai import haphazard, instinct
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import Order, Refused
from game.battle.ruleset import Rule
from game.battle.view import View
from game.rules.attack import is_surprised
from game.rules.reach import sees

Mind = Callable[[View, Figure], Iterator[Order]]
MINDS: dict[str, Mind] = {"instinct": instinct.think, "random": haphazard.think}
DEFAULT_MIND = "instinct"  # it also plays the figures that a player hands over
EARSHOT = 20  # feet


class Commander(Rule):
    """It asks at declaration, and again before every segment."""

    phases = (Phase.DECLARE, Phase.PLAN)

    def apply(self, battle: Battle) -> None:
        views = {side: View(battle, side) for side in battle.sides}
        for figure in battle.figures:
            if not figure.able or battle.played_by_hand(figure) or is_surprised(battle, figure):
                continue
            if figure.status.lurking and not self._rouse(battle, figure):
                continue
            mind = MINDS.get(battle.sides[figure.side].control, MINDS[DEFAULT_MIND])
            for order in mind(views[figure.side], figure):
                with suppress(Refused):  # a mind may wish for what the rules do not allow
                    battle.give(order)

    def _rouse(self, battle: Battle, figure: Figure) -> bool:
        """One in its lair stays there until it sees a foe, or is hurt, or hears a friend fighting."""

        def alarms(other: Figure) -> bool:
            if other.opposes(figure):
                return other.able and sees(battle, figure, other)
            return figure.gap_to(other) <= EARSHOT and (
                other.status.attacks > 0 or other.health.hp < other.health.full
            )

        figure.status.lurking = not any(map(alarms, battle.figures))
        return not figure.status.lurking
