"""The AI levels, and how one is asked for a figure's orders."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.ai import instinct, random_play, veteran
from game.ai.instinct import turns
from game.ai.tactics import goal_orders, goal_tasks, searching
from game.ai.warlord import segment_tactics
from game.battle.figure import Figure
from game.battle.orders import Order
from game.battle.view import View
from game.battle.viewers import FogView


class Level(NamedTuple):
    think: Callable[[View, Figure], Iterable[Order]]  # where everyone is given orders for the round
    play: Callable[[View, Sequence[Figure]], Order]  # one action by one of these, where the sides take turns
    looks_ahead: bool = False  # and then changes what those would have it do


AI_LEVELS = {
    "instinct": Level(instinct.think, turns.play),
    "veteran": Level(veteran.think, veteran.play),
    "warlord": Level(segment_tactics.think, veteran.play, looks_ahead=True),
    "random": Level(random_play.think, random_play.play),
}
QUICKER = {"warlord": "veteran"}  # who stands in for a level, where hundreds of battles must be fought
DEFAULT_LEVEL = "instinct"  # it also plays the figures that a player hands over


def level_of(control: str) -> Level:
    return AI_LEVELS.get(control) or AI_LEVELS[DEFAULT_LEVEL]


def think(level: Level, view: View, figure: Figure) -> Iterable[Order]:
    """Under fog, every level searches in the same way, unless a goal gives it somewhere to be."""
    if view.foes(figure):
        return level.think(view, figure)
    if errand := goal_tasks.errand(view, figure):
        return goal_orders.unopposed(view, figure, errand)
    return searching.think(view, figure) if isinstance(view, FogView) else ()


def play(level: Level, view: View, figures: Sequence[Figure]) -> Order:
    if not view.foes(figures[0]) and (order := goal_orders.unopposed_turn(view, figures)):
        return order
    if isinstance(view, FogView) and not view.foes(figures[0]):
        return searching.play(view, figures)
    return level.play(view, figures)
