"""A side's retreat: ordering it, calling it off, and leaving a dungeon by the way that it came in."""

from functools import lru_cache
from math import inf

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.orders import Forfeit, Halt, Refused
from game.battle.viewers import view_of
from game.board.board import board_of
from game.board.layout import Layout, Square
from game.board.paths import Walker, reachable_squares
from game.rules.routes import can_leave_map


def entrance(battle: Battle, side: str) -> tuple[Square, ...]:
    """Where a party began, in a dungeon that has no way off the map. It can retreat from there."""
    party = battle.dungeon.parties.get(side)
    if not (party and party.in_dungeon) or party.dwells:
        return ()
    force = next(each for each in battle.scenario.forces if each.name == side)
    squares = tuple(each.at for each in force.starters)
    return squares if squares and _is_closed(battle.scenario.layout, squares[0]) else ()


@lru_cache(maxsize=4)
def _is_closed(layout: Layout, start: Square) -> bool:
    board = board_of(layout, frozenset(range(len(layout.doors))))
    return not any(map(board.is_exit, reachable_squares(board, start, inf, Walker())))


def refusal(battle: Battle, side: str) -> str | None:
    """Why the side cannot begin a retreat. It depends on nothing that the side does not know."""
    view, party = view_of(battle, side), battle.dungeon.parties.get(side)
    if battle.over:
        return "The battle is over."
    if battle.rules.by_turns:
        return "Under these rules, each figure must be walked off the map."
    if party and party.victorious:
        return "No foe is left. Leave takes the party out."
    if not (walkers := [each for each in view.own if each.rate]):
        return "Nobody can move."
    if not (entrance(battle, side) or any(can_leave_map(view, each) for each in walkers)):
        return "No way off the map is open."
    return None


def begin(battle: Battle, side: str) -> None:
    """The AI takes the side's figures off the map. Raises Refused."""
    if why := refusal(battle, side):
        raise Refused(why)
    if party := battle.dungeon.parties.get(side):
        party.exploring, party.task, party.time = False, None, 0
    _set_retreating(battle, side, True)


def call_off(battle: Battle, side: str) -> None:
    """A player gets the figures back."""
    _set_retreating(battle, side, False)


def has_retreated(battle: Battle, side: str) -> bool:
    """Whether it has given up the field, by one order or figure by figure, and anyone has got away."""
    if side in battle.clock.winners or battle.rules.by_turns:
        return False
    gone = (f for f in battle.figures if f.side == side and f.status.fate is Fate.FLED and not f.summoned)
    return any(battle.sides[side].retreating or (each.steady and not each.escaped) for each in gone)


def _set_retreating(battle: Battle, side: str, on: bool) -> None:
    if battle.sides[side].retreating == on:
        return
    battle.sides[side].retreating = on
    for figure in battle.figures if battle.has_player(side) else ():
        if figure.side == side:
            battle.delegate(figure, on)
    team = frozenset(each.name for each in battle.sides.values() if each.team == battle.sides[side].team)
    battle.emit(events.RetreatOrdered(side, on, witnesses=team))
    _cancel_orders(battle, side)


def _cancel_orders(battle: Battle, side: str) -> None:
    """Where orders bind, they can be cancelled only before the dice."""
    view = view_of(battle, side)
    for figure in view.own if battle.clock.declaring or not battle.rules.binding_orders else ():
        for order in (Forfeit(figure.name), Halt(figure.name)):
            if not view.refusal(order):
                battle.give(order)
