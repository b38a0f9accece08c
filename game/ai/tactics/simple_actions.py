"""Choosing simple actions, alike at every level: the first that applies comes before anything else."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from operator import attrgetter

from game.ai.tactics import equipping, tending
from game.ai.tactics.situation import Orders, Situation, is_idle
from game.battle.components import Life
from game.battle.figure import Figure
from game.battle.orders import CAST, Forfeit, Order
from game.battle.state import BattleState
from game.battle.view import View
from game.rules.dying import lingering
from game.rules.magic import targets_of
from game.rules.simple_actions import SIMPLE_ACTIONS

Think = Callable[[View, Figure], Iterable[Order]]
_TRAITS = attrgetter("profile.traits")
_DYING, _REGENERATING = Life.DYING, Life.REGENERATING  # an enum member is slow to look up
_Tactic = Callable[[Situation], Orders]


def with_simple_actions(usual: Think, view: View, team: str) -> Think:
    """How a side thinks in this segment. Where no simple action is possible, it thinks as usual."""
    if view.clock.declaring:
        tactics = _tactics_for(view, team) if lingering(view) or equipping.might_apply(view) else None
        return partial(_declare, usual, tactics) if tactics else usual
    return partial(_go_on, usual) if lingering(view) else usual


def has_simple_action(state: BattleState, name: str) -> bool:
    act = state.plan(state.figure(name)).act
    return bool(
        act
        and (
            act.verb in SIMPLE_ACTIONS
            or (act.verb is CAST and any(f.lingers for f in targets_of(state, act)))
        )
    )


def _declare(otherwise: Think, tactics: list[_Tactic], view: View, figure: Figure) -> Iterable[Order]:
    status = figure.status
    free = figure.steady and not (
        status.casting or status.charging or (status.afflictions and is_idle(figure))
    )
    return (_choose(Situation(view, figure), tactics) if free else []) or otherwise(view, figure)


def _go_on(otherwise: Think, view: View, figure: Figure) -> Iterable[Order]:
    if figure.status.spent or not (act := view.plan(figure).now.act):
        return otherwise(view, figure)
    if act.verb is CAST and any(f.lingers for f in targets_of(view, act)):
        return []
    if act.verb not in SIMPLE_ACTIONS:
        return otherwise(view, figure)
    go = view.movement(figure).go
    if not SIMPLE_ACTIONS[act.verb].obstacle(view, figure, act, go.to if go else None):
        return []
    return [Forfeit(figure.name), *Situation(view, figure).halt()]


def _tactics_for(view: View, team: str) -> list[_Tactic]:
    """The most urgent first, and without those that have nothing on the mat to work on."""
    tactics: list[_Tactic] = []
    fallen = [(each.life, each.team == team) for each in lingering(view)]
    if (_DYING, True) in fallen:
        tactics.append(tending.bind)
    if (_REGENERATING, False) in fallen:
        tactics.append(tending.finish)
    if "gazer" in chain.from_iterable(map(_TRAITS, view.figures)):
        tactics.append(equipping.use_mirror)
    if view.lying:
        tactics.append(equipping.recover)
    return [*tactics, *equipping.tactics_for_needs(view, team)]


def _choose(me: Situation, tactics: list[_Tactic]) -> Orders:
    for tactic in () if me.temperament.mindless or (me.task and me.task.urgent) else tactics:
        if orders := tactic(me):
            return orders
    return []
