"""Choosing chores, alike at every level: the first that applies comes before anything else."""

from collections.abc import Callable, Iterable

from game.ai.tactics import equipping, tending
from game.ai.tactics.situation import Orders, Situation, is_idle
from game.battle.figure import Figure
from game.battle.orders import CAST, Forfeit, Order
from game.battle.state import BattleState
from game.battle.view import View
from game.rules.chores import CHORES
from game.rules.dying import lingering
from game.rules.magic import targets_of

Think = Callable[[View, Figure], Iterable[Order]]


def any_to_do(view: View) -> bool:
    """A quick test, which is false in most segments."""
    return bool(lingering(view)) or (view.clock.declaring and equipping.might_apply(view))


def has_chore(state: BattleState, name: str) -> bool:
    act = state.plan(state.figure(name)).act
    return bool(
        act and (act.verb in CHORES or (act.verb is CAST and any(f.lingers for f in targets_of(state, act))))
    )


def think(otherwise: Think, view: View, figure: Figure) -> Iterable[Order]:
    act, status = view.plan(figure).act, figure.status
    if view.clock.declaring:
        free = figure.steady and not (status.casting or status.charging or is_idle(figure))
        return (_choose(Situation(view, figure)) if free else []) or otherwise(view, figure)
    if act and act.verb is CAST and not status.spent and any(f.lingers for f in targets_of(view, act)):
        return []
    if not act or act.verb not in CHORES or status.spent:
        return otherwise(view, figure)
    go = view.movement(figure).go
    if not CHORES[act.verb].obstacle(view, figure, act, go.to if go else None):
        return []
    return [Forfeit(figure.name), *Situation(view, figure).halt()]


def _choose(me: Situation) -> Orders:
    if me.temperament.mindless or (me.task and me.task.urgent):
        return []
    urgent = tending.bind(me) or tending.finish(me) or equipping.use_mirror(me)
    return urgent or equipping.recover(me) or equipping.find_weapon(me) or equipping.pass_potion(me)
