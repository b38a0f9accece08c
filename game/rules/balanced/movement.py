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
from game.rules.reach import gap_from, in_contact, span_of
from game.rules.routes import door_sides, route, vacancies, vacant, walker

INCH = SQUARE  # the board measures in feet
MOVE, CHARGE = 4 * INCH, 12 * INCH


@dataclass(frozen=True, slots=True)
class Leg:
    """What one attack pays for: some steps, or a door."""

    squares: tuple[Square, ...] = ()
    door: int | None = None
    leaves: bool = False  # it ends by stepping off the map


class Run(NamedTuple):
    squares: tuple[Square, ...]
    feet: float
    arrives: bool


def legs(table: BattleState, figure: Figure, go: Go) -> Iterator[Leg]:
    """As far as the figure could get, however many attacks it had."""
    path, feet = route(table, figure, go, to_contact=True), walker(table, figure)
    if path is None:
        return
    board, here = table.board, figure.at
    while path:
        door = _door_ahead(table, board, figure, feet, here, path)
        if door is not None:
            yield Leg(door=door)
            board = board.with_door(door, True)
        places = list(_stops(table, board, figure, feet, here, path, MOVE))
        if not places:
            return
        steps, spent = places[-1]
        squares, path, here = tuple(path[:steps]), path[steps:], path[steps - 1]
        if not path and spent + INCH <= MOVE and _at_exit(table, figure, go, here):
            yield Leg(squares, leaves=True)
            return
        yield Leg(squares)
    if _at_exit(table, figure, go, here):
        yield Leg(leaves=True)
    elif (
        go.door is not None
        and (go.door in board.open_doors) == go.shut
        and here in door_sides(table, go.door)
    ):
        yield Leg(door=go.door)


def _door_ahead(
    table: BattleState, board: Board, figure: Figure, feet: Walker, here: Square, path: list[Square]
) -> int | None:
    """A shut one with nowhere to stop before it. A figure reaches past the friends who stand there."""
    for there in path:
        door = board.steps(here, feet.span, feet.flies)[there].door
        if door is not None or feet.barred(board, there) or vacant(table, figure, there):
            return door
        here = there
    return None


def _at_exit(table: BattleState, figure: Figure, go: Go, at: Square) -> bool:
    return go.leave and go.to in (None, at) and table.board.is_exit(at, span_of(table, figure, at))


def _stops(
    table: BattleState,
    board: Board,
    figure: Figure,
    feet: Walker,
    here: Square,
    path: list[Square],
    most: float,
) -> Iterator[tuple[int, float]]:
    """The steps to each place on a path where it could stop, and their cost. One step is always allowed."""
    spent = 0.0
    for steps, there in enumerate(path, 1):
        step = board.steps(here, feet.span, feet.flies).get(there)
        if not step or step.door is not None or feet.barred(board, there):
            return
        here, spent = there, spent + step.feet
        if spent > most and steps > 1:
            return
        if vacant(table, figure, there):
            yield steps, spent


def as_far_as_it_goes(
    table: BattleState, figure: Figure, squares: tuple[Square, ...], most: float
) -> tuple[Square, ...]:
    """Steps that were planned under fog may meet a wall, a foe or slow ground that nobody knew of."""
    stops = _stops(table, table.board, figure, walker(table, figure), figure.at, list(squares), most)
    return squares[: max((steps for steps, _ in stops), default=0)]


def straight(start: Square, end: Square) -> list[Square]:
    """The steps that keep nearest to a ruler laid between two squares. A mirror gives their mirror."""
    x, y = start
    return [(x + dx, y + dy) for dx, dy in _ruled(end[0] - x, end[1] - y)]


@lru_cache(maxsize=2000)
def _ruled(dx: int, dy: int) -> list[Square]:
    steps = max(abs(dx), abs(dy))

    def along(far: int, step: int) -> int:
        gone = (2 * abs(far) * step + steps - 1) // (2 * steps)
        return gone if far > 0 else -gone

    return [(along(dx, step), along(dy, step)) for step in range(1, steps + 1)]


def _run(table: BattleState, figure: Figure, target: Figure, feet: Walker, start: Square, end: Square) -> Run:
    line, place, steps, spent = straight(start, end), target.position, 0, 0.0
    for steps, spent in _stops(table, table.board, figure, feet, start, line, CHARGE):
        at = line[steps - 1]
        if not gap(at, place.at, feet.span, place.span) and in_contact(table, figure, target, at):
            return Run(tuple(line[:steps]), spent, True)
    return Run(tuple(line[:steps]), spent, False)


def _sides(table: BattleState, figure: Figure, target: Figure, at: Square | None) -> tuple[Square, ...]:
    """The places beside a target, if it is near enough to be charged."""
    span, (x, y) = figure.profile.span, target.at
    near = gap_from(table, figure, target, at) <= CHARGE + INCH * span
    return around((x + 1 - span, y + 1 - span), 1, span + target.position.span - 1) if near else ()


def _head_on(figure: Figure, target: Figure, start: Square) -> Square:
    """The place that is most directly toward a target's base."""
    x, y = (
        min(max(own, far - figure.profile.span + 1), far + target.position.span - 1)
        for own, far in zip(start, target.at, strict=True)
    )
    return x, y


def charge_arrives(table: BattleState, figure: Figure, target: Figure) -> bool:
    """As `charge` would say, without the trouble of finding the best run."""
    if in_contact(table, figure, target):
        return True
    start, sides = figure.at, _sides(table, figure, target, None)
    (x, y), blocked = start, () if figure.can_fly else table.foe_squares(figure)
    landings = {
        (at[0] - x, at[1] - y) for at in vacancies(table, figure, sides) if distance(start, at) <= CHARGE
    }
    for end in (_head_on(figure, target, start), *sides) if landings else ():
        # In a crowd most lines pass no free place, or meet a foe before they come to one.
        line = _ruled(end[0] - x, end[1] - y)
        for step in () if landings.isdisjoint(line) else line:
            if step in landings and _run(table, figure, target, walker(table, figure), start, end).arrives:
                return True
            if step in landings or (x + step[0], y + step[1]) in blocked:
                break
    return False


def charge(table: BattleState, figure: Figure, target: Figure, at: Square | None = None) -> Run:
    """The shortest straight run to any side of the target's base, or else as far as it gets toward it."""
    if in_contact(table, figure, target, at):
        return Run((), 0, True)
    feet, start, span = walker(table, figure), at or figure.at, figure.profile.span
    runs = [_run(table, figure, target, feet, start, end) for end in _sides(table, figure, target, at)]
    # Bases are compared by their middles, so that a mirror gives the mirrored run.
    middle = [each + (target.position.span - span) / 2 for each in target.at]
    size = table.board.layout.width, table.board.layout.height
    heading = [1 if (middle[i] - start[i] or size[i] - span - 2 * start[i]) >= 0 else -1 for i in (0, 1)]

    def directness(run: Run) -> tuple[float, ...]:
        end = run.squares[-1]
        steps = (square[axis] * heading[axis] for square in reversed(run.squares) for axis in (0, 1))
        return run.feet, dist(start, end) + dist(end, middle), *steps

    best = min((run for run in runs if run.arrives), key=directness, default=None)
    return best or _run(table, figure, target, feet, start, _head_on(figure, target, start))
