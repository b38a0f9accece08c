"""Previewing a move: its path, and the segment in which each step would come."""

from dataclasses import replace
from itertools import pairwise

from game.battle.figure import Figure
from game.battle.orders import Act, Go, Verb
from game.battle.state import BattleState
from game.board.board import Board
from game.board.geometry import SQUARE
from game.board.layout import Square
from game.rules.movement import limited_pace
from game.rules.player_paths import path_for
from game.rules.reach import span_of
from game.rules.routes import charge_route, is_vacant, walker_for


def path_of(state: BattleState, order: Act | Go) -> list[Square]:
    """The path as far as the figure would get if nobody else moved."""
    figure = state.figure(order.who)
    if isinstance(order, Act):
        runs = order.verb is Verb.CHARGE and order.targets
        return (charge_route(state, figure, state.figure(order.targets[0])) if runs else None) or []
    path, mover = path_for(state, figure, order) or [], walker_for(state, figure)
    end = 0
    for here, there in pairwise((figure.at, *path)):
        door = state.board.steps(here, mover.span)[there].door
        # The AI's route comes to a door that a friend stands at only when it has found no other.
        stops = door is not None and (door == order.door or not (order.way or mover.has_room(here)))
        if mover.is_blocked(state.board, there) or stops:
            break
        end += 1
    while end and not is_vacant(state, figure, path[end - 1]):
        end -= 1
    return path[:end]


def step_segments(state: BattleState, order: Act | Go, path: list[Square], own_segment: int = 0) -> list[int]:
    """The segment of each step, including one off the map. The figure stands still in `own_segment`."""
    figure, now = state.figure(order.who), max(1, state.clock.segment)
    movement, go = state.movement(figure), order if isinstance(order, Go) else None
    if isinstance(order, Go):
        under_way = movement.go and replace(movement.go, why=order.why) == order
    else:
        under_way = figure.status.charging and movement.go and movement.go.target in order.targets[:1]
    pace = limited_pace(state.rules.pace(figure, charging=not go), figure, go)
    segment, feet = now - 1, movement.feet if under_way else 0.0
    costs = _costs(state.board, figure, path)
    for i in reversed(range(1, len(path))):
        if costs[i][1] and not is_vacant(state, figure, path[i - 1]):  # the door is opened past a friend
            costs[i - 1], costs[i] = (costs[i - 1][0], True), (costs[i][0], False)
    if go and go.leave and _ends_at_exit(state, figure, go, path):
        costs.append((SQUARE, False))
    segments = []

    def next_free(after: int) -> int:
        return after + 2 if after + 1 == own_segment else after + 1

    for cost, door in costs:
        if door:
            segment, feet = next_free(segment), 0
        while feet < cost or segment < now:
            segment, feet = next_free(segment), feet + pace
        feet -= cost
        segments.append(segment)
    # Friends are passed in one stride, once there are feet enough to reach the free square beyond.
    for i in reversed(range(len(path) - 1)):
        if not is_vacant(state, figure, path[i]):
            segments[i] = segments[i + 1]
    return segments


def _costs(board: Board, figure: Figure, path: list[Square]) -> list[tuple[float, bool]]:
    """The feet for each step, and whether a door must be opened first, which may give a large base room."""
    costs, span = [], figure.profile.span
    for here, there in pairwise((figure.at, *path)):
        door = board.steps(here, span)[there].door
        if door is not None:
            board = board.with_door(door, True)
        costs.append((board.steps(here, span, figure.gait)[there].feet, door is not None))
    return costs


def _ends_at_exit(state: BattleState, figure: Figure, go: Go, path: list[Square]) -> bool:
    end = path[-1] if path else figure.at
    return go.to in (None, end) and state.board.is_exit(end, span_of(state, figure, end))
