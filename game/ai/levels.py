"""The AI levels, and how one is asked for a figure's orders."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.ai import instinct, random_play, veteran
from game.ai.tactics import caution, goal_orders, goal_tasks, searching, simple_actions
from game.ai.tactics.situation import Situation
from game.ai.warlord import segment_tactics
from game.battle.components import Timing
from game.battle.figure import Figure
from game.battle.orders import Order
from game.battle.state import BattleState
from game.battle.view import View
from game.battle.viewers import FogView

Think = simple_actions.Think
KeepsOrders = Callable[[BattleState, Figure, Timing], bool]


class AiLevel(NamedTuple):
    think: Think  # one figure's orders, in a round of segments
    play: Callable[[View, Sequence[Figure]], Order]  # one figure's action, where the sides take turns
    looks_ahead: bool = False  # a search then revises those orders
    keeps_orders: KeepsOrders | None = None  # a quick test that saves calling `think` between segments


AI_LEVELS = {
    "instinct": AiLevel(instinct.think, instinct.play, keeps_orders=instinct.keeps_orders),
    "veteran": AiLevel(veteran.think, veteran.play),
    "warlord": AiLevel(segment_tactics.think, veteran.play, looks_ahead=True),
    "random": AiLevel(random_play.think, random_play.play),
}
FASTER_LEVEL = {"warlord": "veteran"}  # for runs of hundreds of battles
DEFAULT_LEVEL = "instinct"  # outside a campaign, it also plays the figures that a player hands over


def level_of(control: str) -> AiLevel:
    return AI_LEVELS.get(control) or AI_LEVELS[DEFAULT_LEVEL]


def think(level: AiLevel, view: View, figure: Figure) -> Iterable[Order]:
    return thinker(level, view, figure)(view, figure)


def thinker(level: AiLevel, view: View, figure: Figure) -> Think:
    """The function that gives orders to this figure's side, until it gains or loses sight of its foes."""
    usual = level.think if view.foes(figure) else _think_without_foes
    return simple_actions.with_simple_actions(usual, view, figure.team)


def _think_without_foes(view: View, figure: Figure) -> Iterable[Order]:
    """Every level acts alike: it follows a goal task, or searches under fog."""
    if view.zones and not figure.status.casting and (orders := caution.leave_zone(Situation(view, figure))):
        return orders
    if task := goal_tasks.task_for(view, figure):
        return goal_orders.unopposed(view, figure, task)
    return searching.think(view, figure) if isinstance(view, FogView) else ()


def play(level: AiLevel, view: View, figures: Sequence[Figure]) -> Order:
    if not view.foes(figures[0]):
        if order := goal_orders.unopposed_turn(view, figures):
            return order
        if isinstance(view, FogView):
            return searching.play(view, figures)
    return level.play(view, figures)
