"""The `veteran` level: a figure weighs its options by the real odds, whatever its temperament.

Everything is valued in one coin, the harm that a figure does in a round (`judgement`). `declaring` picks
the round's orders, `reacting` keeps them up to date, and `skirmishing` plays where the sides take turns.
"""

from game.ai.tactics import casting, psionic_duels
from game.ai.tactics.situation import Orders
from game.ai.veteran import declaring, hunting, reacting
from game.ai.veteran.threat import Veteran
from game.ai.veteran.turns import play
from game.battle.figure import Figure
from game.battle.orders import Forfeit
from game.battle.view import View

__all__ = ["play", "think"]


def think(view: View, figure: Figure) -> Orders:
    """No orders means that those which it has will do."""
    if not figure.able or figure.status.charging or not view.foes(figure):
        return []
    me = Veteran(view, figure)
    if not view.clock.declaring:
        return [] if me.committed else hunting.dog(me, reacting.react(me))
    if figure.status.casting and casting.worth_finishing(me):
        return psionic_duels.guard(me)  # a long spell runs on
    withdrawn: Orders = [Forfeit(me.name)] if me.plan.act else []
    return [*withdrawn, *me.stopping(), *psionic_duels.guard(me), *hunting.dog(me, declaring.choose(me))]
