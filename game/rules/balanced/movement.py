"""How far an attack carries a figure: a move of 4 inches, or a charge of 12 in a straight line."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import dist
from typing import NamedTuple

from game.battle.figure import Figure
from game.battle.orders import Go
from game.battle.state import BattleState
from game.board.board import Board
from game.board.geometry import SQUARE, around, distance, gap
from game.board.layout import Square
from game.board.paths import Walker
from game.rules.player_paths import path_for
from game.rules.reach import gap_from, in_contact, span_of
from game.rules.routes import door_sides, vacant_squares, walker_for

INCH = SQUARE  # the board measures in feet
MOVE, CHARGE = 4 * INCH, 12 * INCH


@dataclass(frozen=True, slots=True)
class MoveLeg:
    """What one attack pays for: some steps, or a door."""

    squares: tuple[Square, ...] = ()
    door: int | None = None
    leaves: bool = False  # it ends by stepping off the map


class ChargeRun(NamedTuple):
    squares: tuple[Square, ...]
    feet: float
    arrives: bool


def legs(state: BattleState, figure: Figure, go: Go) -> Iterator[MoveLeg]:
    """The legs of a move, as far as the figure could get with any number of attacks."""
    path, mover = path_for(state, figure, go, to_contact=True), walker_for(state, figure)
    if path is None:
        return
    board, here = state.board, figure.at
    while path:
        door = _door_ahead(board, mover, here, path)
        if door is not None:
            yield MoveLeg(door=door)
            board = board.with_door(door, True)
        stops = list(_stops(board, mover, here, path, MOVE))
        if not stops:
            return
        steps, spent = stops[-1]
        squares, path, here = tuple(path[:steps]), path[steps:], path[steps - 1]
        if not path and spent + INCH <= MOVE and _at_exit(state, figure, go, here):
            yield MoveLeg(squares, leaves=True)
            return
        yield MoveLeg(squares)
    if _at_exit(state, figure, go, here):
        yield MoveLeg(leaves=True)
        return
    door = go.door
    if door is not None and (door in board.open_doors) == go.shut and here in door_sides(state, door):
        yield MoveLeg(door=door)


def _door_ahead(board: Board, mover: Walker, here: Square, path: list[Square]) -> int | None:
    """A shut door with nowhere to stop before it. A figure reaches past the friends who stand there."""
    for there in path:
        door = board.steps(here, mover.span, mover.gait)[there].door
        if door is not None or mover.is_blocked(board, there) or mover.has_room(there):
            return door
        here = there
    return None


def _at_exit(state: BattleState, figure: Figure, go: Go, at: Square) -> bool:
    return go.leave and go.to in (None, at) and state.board.is_exit(at, span_of(state, figure, at))


def _stops(
    board: Board, mover: Walker, here: Square, path: list[Square], cap: float
) -> Iterator[tuple[int, float]]:
    """The steps and feet to each square where it could stop, up to `cap` feet. One step is always allowed."""
    spent = 0.0
    for steps, there in enumerate(path, 1):
        step = board.steps(here, mover.span, mover.gait).get(there)
        if not step or step.door is not None or mover.is_blocked(board, there):
            return
        here, spent = there, spent + step.feet
        if spent > cap and steps > 1:
            return
        if mover.has_room(there):
            yield steps, spent


def walkable_part(
    state: BattleState, figure: Figure, squares: tuple[Square, ...], max_feet: float
) -> tuple[Square, ...]:
    """Steps that were planned under fog may meet a wall, a foe or slow ground that nobody knew of."""
    stops = _stops(state.board, walker_for(state, figure), figure.at, list(squares), max_feet)
    return squares[: max((steps for steps, _ in stops), default=0)]


def straight_line(start: Square, end: Square) -> list[Square]:
    """The steps nearest to the straight line between two squares. Mirrored ends give mirrored steps."""
    x, y = start
    return [(x + dx, y + dy) for dx, dy in _line_offsets(end[0] - x, end[1] - y)]


@lru_cache(maxsize=2000)
def _line_offsets(dx: int, dy: int) -> list[Square]:
    steps = max(abs(dx), abs(dy))

    def along(far: int, step: int) -> int:
        gone = (2 * abs(far) * step + steps - 1) // (2 * steps)
        return gone if far > 0 else -gone

    return [(along(dx, step), along(dy, step)) for step in range(1, steps + 1)]


def _run_toward(
    state: BattleState, figure: Figure, target: Figure, mover: Walker, start: Square, end: Square
) -> ChargeRun:
    line, position, steps, spent = straight_line(start, end), target.position, 0, 0.0
    for steps, spent in _stops(state.board, mover, start, line, CHARGE):
        at = line[steps - 1]
        if not gap(at, position.at, mover.span, position.span) and in_contact(state, figure, target, at):
            return ChargeRun(tuple(line[:steps]), spent, True)
    return ChargeRun(tuple(line[:steps]), spent, False)


def _landings(state: BattleState, figure: Figure, target: Figure, at: Square | None) -> tuple[Square, ...]:
    """Empty if the target is too far away to be charged."""
    span, (x, y) = figure.profile.span, target.at
    near = gap_from(state, figure, target, at) <= CHARGE + INCH * span
    return around((x + 1 - span, y + 1 - span), 1, span + target.position.span - 1) if near else ()


def _facing_square(figure: Figure, target: Figure, start: Square) -> Square:
    """The square on the target's base that lies most directly ahead of `start`."""
    (x, y), (left, top) = start, target.at
    before, after = figure.profile.span - 1, target.position.span - 1
    return min(max(x, left - before), left + after), min(max(y, top - before), top + after)


def charge_arrives(state: BattleState, figure: Figure, target: Figure) -> bool:
    """The same as `charge(...).arrives`, but quicker, since it does not look for the best run."""
    if in_contact(state, figure, target):
        return True
    start, sides = figure.at, _landings(state, figure, target, None)
    (x, y), blocked = start, () if figure.can_fly else state.foe_squares(figure)
    free = vacant_squares(state, figure, sides)
    offsets = {(at[0] - x, at[1] - y) for at in free if distance(start, at) <= CHARGE}
    for end in (_facing_square(figure, target, start), *sides) if offsets else ():
        # In a crowd most lines pass no free square, or meet a foe before they come to one.
        line = _line_offsets(end[0] - x, end[1] - y)
        for step in () if offsets.isdisjoint(line) else line:
            if step in offsets:
                if _run_toward(state, figure, target, walker_for(state, figure), start, end).arrives:
                    return True
                break
            if (x + step[0], y + step[1]) in blocked:
                break
    return False


def charge(state: BattleState, figure: Figure, target: Figure, at: Square | None = None) -> ChargeRun:
    """The shortest straight run to any side of the target's base, or else as far as it gets toward it."""
    if in_contact(state, figure, target, at):
        return ChargeRun((), 0, True)
    mover, start, span = walker_for(state, figure), at or figure.at, figure.profile.span
    sides = _landings(state, figure, target, at)
    runs = [_run_toward(state, figure, target, mover, start, end) for end in sides]
    # Bases are compared by their middles, so that a mirror gives the mirrored run.
    middle = [each + (target.position.span - span) / 2 for each in target.at]
    size = state.board.layout.width, state.board.layout.height
    heading = [1 if (middle[i] - start[i] or size[i] - span - 2 * start[i]) >= 0 else -1 for i in (0, 1)]

    def directness(run: ChargeRun) -> tuple[float, ...]:
        end = run.squares[-1]
        steps = (square[axis] * heading[axis] for square in reversed(run.squares) for axis in (0, 1))
        return run.feet, dist(start, end) + dist(end, middle), *steps

    best = min((run for run in runs if run.arrives), key=directness, default=None)
    return best or _run_toward(state, figure, target, mover, start, _facing_square(figure, target, start))
