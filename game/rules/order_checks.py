"""Checks on an order that every rule set makes. Each raises Refused."""

from game.battle.components import Fate, Phase
from game.battle.figure import Figure
from game.battle.orders import Go, ObsoleteOrder, Refused
from game.battle.state import BattleState
from game.rules.held_doors import HELD, is_held_against

_OVER = Phase.OVER


def check_able(state: BattleState, figure: Figure) -> None:
    if state.clock.phase is _OVER:
        raise ObsoleteOrder("The battle is over.")
    if not figure.fighting:
        raise ObsoleteOrder(f"{figure.name} is out of the battle.")
    if figure.status.helpless:
        raise ObsoleteOrder(f"{figure.name} is helpless.")
    for affliction in figure.status.afflictions:
        if affliction.condition.uncontrolled:
            raise ObsoleteOrder(f"{figure.name} is {affliction.condition.name}, and heeds no order.")


def check_steady(figure: Figure) -> None:
    if not figure.steady:
        raise ObsoleteOrder(f"{figure.name} is {figure.status.nerve}, and goes where fear drives it.")
    for affliction in figure.status.afflictions:
        if affliction.condition.lured:
            raise ObsoleteOrder(f"{figure.name} is {affliction.condition.name}, and goes where it is called.")


def fighting_figure(state: BattleState, name: str) -> Figure:
    try:
        target = state.figure(name)
    except KeyError:
        raise Refused(f"There is nobody called {name}.") from None
    if not target.fighting:
        raise ObsoleteOrder(
            f"{name} is out of {'sight' if target.status.fate is Fate.UNSEEN else 'the battle'}."
        )
    return target


def check_destination(state: BattleState, figure: Figure, go: Go) -> None:
    name, board = figure.name, state.board
    if bool(go.target) + (go.door is not None) + bool(go.to or go.leave) > 1:
        raise Refused("A move goes to one place: a square, a figure, a door or the edge of the map.")
    if go.rate is not None and go.rate < 1:
        raise Refused("A move's rate must be 1 or more.")
    if go.target and fighting_figure(state, go.target) is figure:
        raise Refused(f"{name} cannot go to itself.")
    if go.door is not None:
        if not (0 <= go.door < len(board.layout.doors) and board.layout.doors[go.door].edges):
            raise Refused(f"{name} knows of no such door.")
        if figure.profile.temperament.animal:
            raise Refused(f"{name} has no hands to work a door.")
        if not go.shut and is_held_against(state, go.door, figure):
            raise ObsoleteOrder(HELD)
        if (go.door in board.open_doors) != go.shut:
            raise ObsoleteOrder(f"That door is already {'closed' if go.shut else 'open'}.")
    if go.to:
        if board.solid(go.to):
            raise Refused(
                "Nobody can stand there." if board.layout.contains(go.to) else "That is off the map."
            )
        if go.leave and not board.is_exit(go.to, board.span_at(go.to, figure.profile.span)):
            raise Refused("One can leave only from the edge of the map.")
    elif not (go.target or go.leave or go.door is not None):
        raise Refused("A move needs somewhere to go.")


def check_rally(state: BattleState, figure: Figure) -> None:
    if not figure.profile.leader:
        raise Refused("Only a leader can rally others.")
    if not any(other.side == figure.side and other.able and not other.steady for other in state.figures):
        raise ObsoleteOrder("Nobody needs rallying.")
