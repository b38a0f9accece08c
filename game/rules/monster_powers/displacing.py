"""Moving a figure next to another without walking: by a leap, on a tongue, or clinging to it."""

from game.battle.battle import Battle
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.geometry import around, distance
from game.board.layout import Square
from game.rules import mutations
from game.rules.reach import in_contact
from game.rules.routes import is_vacant


def square_beside(state: BattleState, figure: Figure, other: Figure) -> Square | None:
    """The free square in contact with `other` that is nearest to the figure."""
    ring = around(other.at, figure.profile.span, other.position.span)
    free = (at for at in ring if not state.board.solid(at) and is_vacant(state, figure, at))
    touching = (at for at in free if in_contact(state, figure, other, at))
    return min(touching, key=lambda at: (distance(figure.at, at), at), default=None)


def put_beside(battle: Battle, figure: Figure, other: Figure) -> bool:
    """False if there is no room."""
    if not (to := square_beside(battle, figure, other)):
        return False
    if to != figure.at:
        mutations.displace(battle, figure, to, jump=True)
    mutations.set_facing(battle, figure, figure.bearing_to(other))
    return True
