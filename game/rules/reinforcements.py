"""Placing reinforcements at the start of their round."""

from collections.abc import Iterator
from math import inf

from game.battle import events
from game.battle.battle import Battle
from game.battle.components import Identity, Position
from game.battle.figure import Figure
from game.battle.fog.knowledge import public_copy
from game.board.board import board_of
from game.board.geometry import direction, footprint
from game.board.layout import Square
from game.board.paths import Walker, reachable_squares
from game.content.catalogue.profile import Recruit
from game.rules.reach import nearest

_SEARCH_RADII = (0, 20, 80, 320, inf)  # feet
_NO_ROOM = "there is no free square that it could walk to"


def bring_on_due(battle: Battle) -> None:
    """A figure that finds no room waits for the next round."""
    due = {each.name: each.side for each in battle.pending_arrivals if each.round <= battle.clock.round}
    if not due:
        return
    recruits = {each.name: each for force in battle.scenario.forces for each in force.recruits}
    waiting = {each[Identity].name: entity for entity, each in battle.reserves.items()}
    coming = [recruits[name] for name in due]
    # Recruits whose own squares are free go first, so that another arrival cannot displace them.
    for recruit in sorted(coming, key=lambda each: (not _has_room(battle, each, each.at), each.name)):
        free = (at for at in _squares_from(battle, recruit.at) if _has_room(battle, recruit, at))
        if at := next(free, None):
            _enter(battle, recruit, waiting[recruit.name], at)
        else:
            battle.emit(events.ArrivalDelayed(recruit.name, due[recruit.name], _NO_ROOM))


def _has_room(battle: Battle, recruit: Recruit, at: Square) -> bool:
    base = footprint(at, battle.board.span_at(at, recruit.profile.span))
    return not any(square in battle.occupied for square in base)


def _squares_from(battle: Battle, start: Square) -> Iterator[Square]:
    """Squares in order of walking distance. Those beyond a shut door come after all the others."""
    layout = battle.board.layout
    for board in (battle.board, board_of(layout, frozenset(range(len(layout.doors))))):
        for feet in _SEARCH_RADII:
            distances = reachable_squares(board, start, feet, Walker())
            yield from sorted(distances, key=lambda at: (distances[at], at))


def _enter(battle: Battle, recruit: Recruit, entity: int, at: Square) -> None:
    components = battle.reserves[entity]
    position, layout = components[Position], battle.board.layout
    position.at, position.span = at, battle.board.span_at(at, recruit.profile.span)
    if recruit.facing is None:
        newcomer = Figure(components)
        foe = nearest(newcomer, list(battle.known_to(newcomer).foes(newcomer)))
        centre = layout.width // 2, layout.height // 2
        position.facing = newcomer.bearing_to(foe) if foe else direction(at, centre)
    figure = battle.deploy_reserve(entity)
    with battle.events_muted():
        battle.rules.prepare_figure(battle, figure, recruit)
    battle.emit(events.Arrived(figure.name, public_copy(figure), reinforcement=True))
