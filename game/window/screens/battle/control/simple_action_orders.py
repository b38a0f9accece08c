"""The player's orders for a simple action: the action, and the walk that brings the figure to it."""

from collections.abc import Sequence

from game.battle.components import Life
from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.view import View
from game.board.layout import Square
from game.rules.player_paths import with_way
from game.rules.simple_actions import square_beside


def simple_action_for(figure: Figure, fallen: Figure) -> Act | None:
    """What a click on a fallen figure means, if it is more than a move."""
    if fallen.opposes(figure):
        return Act(figure.name, Verb.FINISH, (fallen.name,)) if fallen.life is Life.REGENERATING else None
    if figure.carrying:
        return None
    if fallen.life is Life.BOUND and not fallen.carrier:
        return Act(figure.name, Verb.CARRY, (fallen.name,))
    return Act(figure.name, Verb.BIND, (fallen.name,)) if fallen.life is Life.DYING else None


def walk_beside(view: View, figure: Figure, place: Sequence[Square]) -> Go | None:
    """None if the figure is in place already, or cannot get there."""
    at = square_beside(view, figure, place) if figure.steady and figure.rate else None
    return with_way(view, Go(figure.name, to=at)) if at and at != figure.at else None
