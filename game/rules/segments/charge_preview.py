"""Whether a foe could charge a figure, from what anyone can see."""

from math import ceil
from typing import NamedTuple

from game.battle.figure import Figure
from game.battle.orders import Refused
from game.battle.state import BattleState
from game.board.layout import Square
from game.board.paths import path_length
from game.rules.routes import charge_route
from game.rules.segments.order_checks import check_charge


class PossibleCharge(NamedTuple):
    path: list[Square]
    segments: int  # that the run takes


def possible_charge(state: BattleState, foe: Figure, figure: Figure) -> PossibleCharge | None:
    try:
        check_charge(state, foe, [figure])
    except Refused:
        return None
    path = charge_route(state, foe, figure) or []
    feet = path_length(state.board, foe.at, path, foe.profile.span, foe.gait)
    return PossibleCharge(path, ceil(feet / state.rules.pace(foe, charging=True)))
