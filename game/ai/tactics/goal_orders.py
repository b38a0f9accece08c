"""Running an errand: a figure does what else it can without leaving its way or its post."""

from collections.abc import Sequence
from dataclasses import replace

from game.ai.tactics import casting, caution, goal_tasks, melee, psionic_duels, searching, shooting
from game.ai.tactics.goal_tasks import Errand
from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import Forfeit, Go, Order
from game.battle.view import View


def choose(me: Situation, errand: Errand) -> Orders:
    if errand.urgent:
        return walk(me, errand)
    if (
        orders := _on_the_spot(casting.cast(me))
        or caution.get_clear(me)
        or _on_the_spot(psionic_duels.attack(me))
    ):
        return orders
    if orders := melee.fight(me):
        return orders
    # A shot may come with a move into cover, which would take it from its post.
    shot = [] if errand.go else shooting.shoot(me)[:1]
    return [*(shot or [melee.guard(me)]), *walk(me, errand)]


def walk(me: Situation, errand: Errand) -> Orders:
    if not errand.go:
        return me.stopping()
    go = replace(errand.go, wary=False) if errand.urgent else errand.go
    return [] if go == me.movement.go else me.moving(go)


def unopposed(view: View, figure: Figure, errand: Errand) -> Orders:
    """With no foe to be seen."""
    if figure.status.charging or figure.status.casting:
        return []
    ready: Orders = [searching.on_guard(figure)] if view.rules.binding and not errand.urgent else []
    return [*ready, *walk(Situation(view, figure), errand)]


def unopposed_turn(view: View, figures: Sequence[Figure]) -> Order | None:
    """The same, where the sides take turns. None if none of these has an errand."""
    for figure in figures if view.objectives else ():
        if not figure.lurking and (errand := goal_tasks.errand(view, figure)):
            return errand.go if errand.go and not view.refusal(errand.go) else Forfeit(figure.name)
    return None


def _on_the_spot(orders: Orders) -> Orders:
    return [] if any(isinstance(each, Go) for each in orders) else orders
