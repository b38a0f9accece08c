"""The processor that asks a mind for each figure's orders."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from game.ai import haphazard, instinct, lairs
from game.battle.battle import Battle
from game.battle.components import Phase
from game.battle.figure import Figure
from game.battle.orders import Order, Refused
from game.battle.ruleset import Rule
from game.battle.view import View
from game.rules.attack import is_surprised

Mind = Callable[[View, Figure], Iterable[Order]]
MINDS: dict[str, Mind] = {"instinct": instinct.think, "random": haphazard.think}
DEFAULT_MIND = "instinct"  # it also plays the figures that a player hands over


def _turn_to_choose(battle: Battle, figure: Figure) -> int:
    """Spells are declared first, so that friends can allow for them. Those who keep back choose last."""
    if battle.clock.declaring and battle.counsel(figure).spells:
        return 0
    temperament = figure.profile.temperament
    return 2 if temperament.keeps_back or (temperament.shoots and battle.rules.binding) else 1


class Commander(Rule):
    """It asks at declaration and, unless orders bind, again before every segment."""

    phases = (Phase.DECLARE, Phase.PLAN)

    def apply(self, battle: Battle) -> None:
        if battle.rules.binding and not battle.clock.declaring:
            return
        views = {side: View(battle, side) for side in battle.sides}
        lairs.rouse(battle)
        for figure in sorted(battle.figures, key=lambda each: _turn_to_choose(battle, each)):
            if not figure.able or figure.status.lurking:
                continue
            if battle.played_by_hand(figure) or is_surprised(battle, figure):
                continue
            mind = MINDS.get(battle.sides[figure.side].control, MINDS[DEFAULT_MIND])
            for order in mind(views[figure.side], figure):
                with suppress(Refused):  # a mind's slip must not stop a game
                    battle.give(order)
