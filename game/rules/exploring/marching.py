"""Walking a party in single file, a square at a time."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise

from game.battle.battle import Battle
from game.battle.components import Fate, Party, Zone
from game.battle.figure import Figure
from game.battle.state import BattleState
from game.board.geometry import SQUARE, direction, distance
from game.board.layout import Square
from game.board.paths import PathGoal, find_path, goal_at, shortest_path
from game.board.regions import Region
from game.rules import mutations
from game.rules.dungeon import doors
from game.rules.reach import squares_of
from game.rules.routes import is_vacant, walker_for, zone_hazards
from game.rules.simple_actions import touches

_DETOUR = 1.5  # times its first length, that a walk into the unknown may grow to
_MAKING_WAY = 30  # feet that the leader would rather walk than have an outsider move
_SLACK = 4  # steps that are allowed besides
LONGEST_WAIT = 250  # rounds
_CLOSING_UP = 30  # steps at most, once the leader is there


class StepResult(Enum):
    MOVED = auto()
    ARRIVED = auto()
    BLOCKED = auto()
    WAITING = auto()  # for a web or a cloud to clear


def explored_by(battle: Battle, figure: Figure) -> Region | None:
    """None without fog."""
    tracker = battle.fog.trackers[figure.identity.team] if battle.fog else None
    return Region(tracker.grid, tracker.knowledge.explored) if tracker else None


def path_to(
    state: BattleState, file: Sequence[Figure], place: Sequence[Square], beside: bool, explored: Region | None
) -> list[Square] | None:
    """The leader's way on to one of the squares, or `beside` one. It can pass those in its file.

    Under fog it keeps to `explored` ground if it can, however short a way through the unknown might be.
    """
    leader = file[0]
    slack = 1.5 * SQUARE * leader.profile.span * beside

    def can_stop(at: Square) -> bool:
        return is_vacant(state, leader, at) or _can_swap(state, leader, state.occupied.get(at), file)

    def estimate(at: Square) -> float:
        return max(0, min(distance(at, square) for square in place) - slack)

    def arrival(at: Square) -> float | None:
        is_there = estimate(at) < SQUARE and touches(state, leader, place, at) if beside else at in place
        if not (is_there and can_stop(at)):
            return None
        return 0 if state.occupied.get(at) in (None, *file) else _MAKING_WAY

    if arrival(leader.at) == 0:
        return []
    walker = replace(walker_for(state, leader), has_room=can_stop)
    goal = PathGoal(place[0], estimate, arrival)
    if explored and not explored.isdisjoint(place):
        grid = explored.grid
        unsafe = Region(grid, grid.full_mask & ~explored.mask | grid.mask(walker.blocked))
        if path := find_path(state.board, leader.at, goal, replace(walker, blocked=unsafe)):
            return path
    path = find_path(state.board, leader.at, goal, walker)
    return _up_to_obstacle(state, leader, place[0]) if path is None else path


def _up_to_obstacle(state: BattleState, leader: Figure, to: Square) -> list[Square] | None:
    """As far as the figure that stands in the way, and to any door that it stands behind."""
    board, span, foes = state.board, leader.profile.span, state.foe_squares(leader)
    path = [
        leader.at,
        *(shortest_path(board, leader.at, to, span, not leader.profile.temperament.animal) or ()),
    ]
    for i, (here, there) in enumerate(pairwise(path), 1):
        if there in foes or (there == to and to in state.occupied):
            return path[1 : i + (board.steps(here, span)[there].door is not None)] or None
    return None


def _can_swap(state: BattleState, figure: Figure, other: Figure | None, file: Sequence[Figure]) -> bool:
    """A figure makes way for those that go before it. A prisoner or the AI's friend does for the leader."""
    if not (other and figure.profile.span == other.profile.span == 1):
        return False
    if other in file:
        return file.index(other) > file.index(figure)
    is_idle_friend = other.able and not other.opposes(figure) and not state.is_player_controlled(other)
    return figure is file[0] and (is_idle_friend or other.status.fate is Fate.SURRENDERED)


def advance(
    battle: Battle, party: Party, file: Sequence[Figure], place: Sequence[Square], beside: bool = False
) -> StepResult:
    """One step of the whole file. It has arrived once the leader is there, and the rest have closed up."""
    leader, known = file[0], battle.known_to(file[0])
    if party.lead != leader.name or not (party.path and _is_still_open(known, leader, party.path)):
        if (path := path_to(known, file, place, beside, explored_by(battle, leader))) is None:
            return StepResult.BLOCKED
        if party.lead != leader.name:
            party.lead, party.steps_left = leader.name, int(_DETOUR * len(path)) + _SLACK
        party.path = path
    if party.path and len(party.path) > party.steps_left:
        return StepResult.BLOCKED
    if party.path and (zone := _zone_in_the_way(known, leader, party.path[0])):
        return StepResult.WAITING if zone.until - known.clock.round < LONGEST_WAIT else StepResult.BLOCKED
    party.steps_left -= 1
    leaves, board = leader.at, battle.board
    if party.path and not _step_along(battle, leader, party.path, file):
        return StepResult.BLOCKED
    if battle.board is not board:
        party.steps_left, party.path = party.steps_left + 1, []
        return StepResult.MOVED  # a door has been opened, and there may be something to see
    moved = _follow(battle, party, file, leaves)
    if moved:
        _follow(battle, party, file, leaves, stragglers_only=True)
    if leader.at != leaves or party.path or (moved and party.steps_left > -_CLOSING_UP):
        return StepResult.MOVED
    party.lead = None
    return StepResult.ARRIVED


def _zone_in_the_way(known: BattleState, figure: Figure, at: Square) -> Zone | None:
    """One that would harm or hold it. A figure may always walk out of one."""
    unsafe = zone_hazards(known, figure) if known.zones else {}
    if at not in unsafe or figure.at in unsafe:
        return None
    return max(
        (zone for zone in known.zones if not zone.area.isdisjoint(squares_of(known, figure, at))),
        key=lambda zone: zone.until,
        default=None,
    )


def _is_still_open(known: BattleState, leader: Figure, path: list[Square]) -> bool:
    board, span, foes = known.board, leader.profile.span, known.foe_squares(leader)
    return all(b in board.steps(a, span) and b not in foes for a, b in pairwise((leader.at, *path)))


def _step_along(battle: Battle, figure: Figure, path: list[Square], file: Sequence[Figure]) -> bool:
    """Open the door in the way, or step to the first square that can be had. False if neither can be done."""
    here, foes = figure.at, battle.foe_squares(figure)
    if path and battle.zones and _zone_in_the_way(battle.known_to(figure), figure, path[0]):
        return False
    for i, there in enumerate(path):
        step = battle.board.steps(here, figure.profile.span, figure.gait).get(there)
        if step and step.door is not None:
            doors.toggle_door(battle, figure, step.door, None)
            return step.door in battle.board.open_doors
        if not step or there in foes:
            return False
        other = battle.occupied.get(there)
        can_pass = other not in file and _is_open_ahead(battle, figure, path[i : i + 2])
        if is_vacant(battle, figure, there) or (_can_swap(battle, figure, other, file) and not can_pass):
            _move(battle, figure, path[: i + 1], None if other is figure else other)
            if other and other not in file:
                _report(battle, [other])
            del path[: i + 1]
            return True
        here = there
    return False


def _is_open_ahead(battle: Battle, figure: Figure, path: list[Square]) -> bool:
    """Whether the path goes on from its first square, with no door to open."""
    step = battle.board.steps(path[0], figure.profile.span, figure.gait).get(path[-1])
    return bool(step and step.door is None)


def _move(battle: Battle, figure: Figure, squares: list[Square], other: Figure | None) -> None:
    walked = [figure.at, *squares]
    for each in filter(None, (figure, other)):
        mutations.set_flying(battle, each, each.fighting and each.can_fly)
    if other:
        battle.swap_figures(figure, other)
        _note_steps(battle, other, walked[::-1])
    else:
        battle.move_figure(figure, walked[-1])
    _note_steps(battle, figure, walked)


def _note_steps(battle: Battle, figure: Figure, walked: list[Square]) -> None:
    movement = battle.movement(figure)
    figure.position.facing = direction(walked[-2], walked[-1])
    movement.trail += walked[1:]
    movement.moved = True


def _follow(
    battle: Battle, party: Party, file: Sequence[Figure], trod: Square, stragglers_only: bool = False
) -> bool:
    """Each steps where the one before it stood. One that the leader has yet to pass waits for it."""
    known, ahead, coming = battle.known_to(file[0]), file[0], set(party.path)
    for figure in file[1:]:
        steps, start = known.board.steps(figure.at, figure.profile.span), figure.at
        if not figure.able or not figure.rate or start in coming or not coming.isdisjoint(steps):
            continue
        if not touches(known, figure, ahead.squares):
            is_next = trod in steps and trod not in ahead.squares and not stragglers_only
            path = (
                [trod]
                if is_next
                else find_path(known.board, start, goal_at(ahead.at), walker_for(known, figure))
            )
            _step_along(battle, figure, [at for at in path or () if at != ahead.at], file)
        ahead, trod = figure, start
    return _report(battle, file)


def _report(battle: Battle, file: Sequence[Figure]) -> bool:
    """Returns whether anyone moved."""
    movers = [each for each in file if battle.movement(each).trail]
    mutations.report_all_steps(battle, movers, finished=True)
    for figure in movers:
        if figure.fighting:
            battle.notify_step(figure)
    return bool(movers)
