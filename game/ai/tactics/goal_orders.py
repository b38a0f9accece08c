"""Orders for a figure with a goal task. It does what else it can without leaving its path or its post."""

from collections.abc import Sequence
from dataclasses import replace

from game.ai.tactics import casting, caution, goal_tasks, melee, psionic_duels, searching, shooting
from game.ai.tactics.goal_tasks import GoalTask
from game.ai.tactics.situation import Orders, Situation
from game.battle.figure import Figure
from game.battle.orders import Forfeit, Go, Order
from game.battle.view import View


def choose(me: Situation, task: GoalTask) -> Orders:
    if task.urgent:
        return walk(me, task)
    orders = _if_in_place(casting.cast(me)) or caution.leave_zone(me)
    if orders := orders or _if_in_place(psionic_duels.attack(me)) or melee.fight(me):
        return orders
    # A shot may come with a move into cover, which would take it from its post.
    shot = [] if task.go else shooting.shoot(me)[:1]
    return [*(shot or [melee.strike_any(me)]), *walk(me, task)]


def walk(me: Situation, task: GoalTask) -> Orders:
    if not task.go:
        return me.halt()
    go = replace(task.go, wary=False) if task.urgent else task.go
    return [] if go == me.movement.go else me.move(go)


def unopposed(view: View, figure: Figure, task: GoalTask) -> Orders:
    """For a figure that sees no foe."""
    if figure.status.charging or figure.status.casting:
        return []
    ready: Orders = [searching.on_guard(figure)] if view.rules.binding_orders and not task.urgent else []
    return [*ready, *walk(Situation(view, figure), task)]


def unopposed_turn(view: View, figures: Sequence[Figure]) -> Order | None:
    """The same, where the sides take turns. None if no figure has a task."""
    for figure in figures if view.objectives else ():
        if not figure.in_lair and (task := goal_tasks.task_for(view, figure)):
            return task.go if task.go and not view.refusal(task.go) else Forfeit(figure.name)
    return None


def _if_in_place(orders: Orders) -> Orders:
    return [] if any(isinstance(each, Go) for each in orders) else orders
