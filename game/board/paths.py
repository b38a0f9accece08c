"""Finding ways across a board."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heappop, heappush
from itertools import product
from operator import itemgetter

from game.board.board import Board
from game.board.geometry import DIAGONAL, SQUARE, distance, footprint, shared
from game.board.layout import Square

DOOR_DELAY = 20.0  # about the feet lost in the segment that a door takes
_MOST_KEPT = 20_000
_MOST_FLOODS_KEPT = 1_000
_SHORT_WALK = 30  # feet
_LONG_SEARCH, _POCKET = 20, 10  # squares
_SWERVE = DIAGONAL - SQUARE
_SETTLED = -1.0  # in place of the walk to a square that has been searched, so that none is shorter
Box = tuple[Square, Square]  # its top left and bottom right squares


@dataclass(slots=True)
class Walker:
    """Who is walking, and what it will not or would rather not cross."""

    span: int = 1
    opens_doors: bool = True
    clear_only: bool = False
    blocked: Collection[Square] = ()
    shunned: Mapping[Square, float] = field(default_factory=dict)  # extra feet worth walking to avoid each
    has_room: Callable[[Square], bool] = lambda at: True  # to stop, as it must to open a door
    flies: bool = False

    def barred(self, board: Board, at: Square) -> bool:
        if self.span == 1:
            return at in self.blocked
        return any(square in self.blocked for square in footprint(at, board.span_at(at, self.span)))


@dataclass(slots=True)
class Goal:
    toward: Square  # among equal paths, the one nearest the straight line to here is taken
    estimate: Callable[[Square], float]  # never more than the feet still to go
    arrival: Callable[[Square], float | None]  # how much worse than the best this place is; None if no good
    within: float = math.inf  # no place is any good unless its estimate is under this
    box: Box | None = None  # if the estimate is `walk_to` this


def walk_to(box: Box) -> Callable[[Square], float]:
    """An estimate: the walk over open ground to the nearest of its squares."""
    (left, top), (right, bottom) = box

    def estimate(at: Square) -> float:
        x, y = at
        dx = left - x if x < left else x - right if x > right else 0
        dy = top - y if y < top else y - bottom if y > bottom else 0
        return SQUARE * dx + _SWERVE * dy if dx > dy else SQUARE * dy + _SWERVE * dx

    return estimate


@lru_cache(maxsize=2000)
def _outside(first: int, last: int, extent: int) -> list[int]:
    """How far each column, or row, is from a run of them."""
    return [max(0, first - each, each - last) for each in range(extent)]


@lru_cache(maxsize=8)
def _walks(extent: int) -> list[list[float]]:
    """By how far they go across, and how far down."""
    return [[distance((0, 0), (dx, dy)) for dy in range(extent)] for dx in range(extent)]


def goal_at(square: Square) -> Goal:
    box = square, square
    return Goal(square, walk_to(box), lambda at: 0 if at == square else None, SQUARE, box)


def search(
    board: Board,
    start: Square,
    goal: Goal,
    walker: Walker,
    patience: float = math.inf,
    under: float = math.inf,
) -> list[Square] | None:
    """A* from `start`, which the path leaves out, for a walk of `under` so many feet.

    It settles for what it has after `patience` squares.
    """
    path = _beeline(board, start, goal, walker)
    if path is not None and len(path) < patience and goal.estimate(start) < under:
        return path
    return _a_star(board, start, goal, walker, patience, under)


def _heading(board: Board, start: Square, end: Square) -> tuple[int, int, int, int]:
    """The line from one to the other, and the signs by which to break the last tie between two squares.

    They are relative to the heading, so a mirrored battle takes mirrored paths.
    """
    (x0, y0), (x1, y1) = start, end
    dx, dy = x1 - x0, y1 - y0
    sx = 1 if (dx or board.layout.width - 1 - 2 * x0) >= 0 else -1
    sy = 1 if (dy or board.layout.height - 1 - 2 * y0) >= 0 else -1
    return dx, dy, sx, sy


def _beeline(board: Board, start: Square, goal: Goal, walker: Walker) -> list[Square] | None:
    """The path that A* would try first, if nothing spoils it. Each step takes its feet off the estimate."""
    if not goal.box or walker.span > 1 or walker.shunned:
        return None
    (left, top), (right, bottom) = goal.box
    (x0, y0), (dx, dy, sx, sy) = start, _heading(board, start, goal.toward)
    here, path = start, list[Square]()
    while True:
        x, y = here
        across = left - x if x < left else right - x if x > right else 0
        down = top - y if y < top else bottom - y if y > bottom else 0
        if not (across or down):
            return path if goal.arrival(here) == 0 else None
        x1, y1 = x + (across > 0) - (across < 0), y + (down > 0) - (down < 0)
        choices: tuple[Square, ...] = ((x1, y1),)
        if across and down and (wider := abs(across) - abs(down)):  # a square step gains as much
            x2, y2 = (x1, y) if wider > 0 else (x, y1)
            slant = abs((x1 - x0) * dy - (y1 - y0) * dx), x1 * sx, y1 * sy
            square_on = abs((x2 - x0) * dy - (y2 - y0) * dx), x2 * sx, y2 * sy
            choices = ((x1, y1), (x2, y2)) if slant < square_on else ((x2, y2), (x1, y1))
        steps = None if here in board.open_ground else board.steps(here, 1, walker.flies)
        for here in choices:
            if (steps is None or (here in steps and steps[here].clear)) and here not in walker.blocked:
                break
        else:
            return None
        path.append(here)


def _a_star(
    board: Board, start: Square, goal: Goal, walker: Walker, patience: float, under: float
) -> list[Square] | None:
    (x0, y0), (dx, dy, sx, sy) = start, _heading(board, start, goal.toward)
    spent = {start: 0.0}
    came_from: dict[Square, Square] = {}
    frontier = [(goal.estimate(start), 0, 0, 0, 0, start)]
    best, best_feet = None, under
    span, blocked, shunned, estimate = walker.span, walker.blocked, walker.shunned, goal.estimate
    known, wide, never = board.known_steps(span, walker.flies), span > 1, math.inf
    # A table gives the same estimate in a fraction of the time.
    walks, ((left, top), (right, bottom)) = goal.box and _walks(board.extent), goal.box or (start, start)
    across, down = _outside(left, right, board.extent), _outside(top, bottom, board.extent)
    searched, extra = 0, 0.0
    while frontier and frontier[0][0] + extra < best_feet and searched < patience:
        in_all, depth, _, _, _, here = heappop(frontier)
        so_far = spent[here]
        if so_far == _SETTLED:
            continue
        spent[here] = _SETTLED
        searched += 1
        if searched == _LONG_SEARCH:
            extra = _least_extra(board, start, goal, walker)
        worse = goal.arrival(here) if in_all - so_far < goal.within else None
        if worse is not None and so_far + worse < best_feet:
            best, best_feet = here, so_far + worse
            if not worse:
                break  # nothing that is still to be searched could be better
        depth -= 1
        for there, feet, clear, door in known.get(here) or board.plain_steps(here, span, walker.flies):
            feet += so_far
            if feet >= (before := spent.get(there, never)) or there in blocked:
                continue
            if wide or not clear or (shunned and there in shunned):
                feet += _bother(board, walker, here, there, clear, door)
                if feet >= before:
                    continue
            spent[there] = feet
            came_from[there] = here
            x, y = there
            if (in_all := feet + (walks[across[x]][down[y]] if walks else estimate(there))) < best_feet:
                heappush(frontier, (in_all, depth, abs((x - x0) * dy - (y - y0) * dx), x * sx, y * sy, there))
    if best is None:
        return None
    path = []
    while best != start:
        path.append(best)
        best = came_from[best]
    return path[::-1]


def _least_extra(board: Board, start: Square, goal: Goal, walker: Walker) -> float:
    """What arriving must cost beyond the estimate. There is no end to it if every good place is shut off.

    In a crowd the places that are left are often poor, or ringed by foes. A search is slow to learn that.
    """
    if not goal.box or walker.span > 1 or goal.within > 2 * SQUARE:
        return 0
    least = math.inf
    for at, still_to_go in _places_near(goal.box):
        if at in walker.blocked or (worse := goal.arrival(at)) is None or worse - still_to_go >= least:
            continue
        if not board.solid(at) and not _shut_off(board, start, at, walker):
            least = worse - still_to_go
            if least <= 0:
                return 0
    return least


@lru_cache(maxsize=2000)
def _places_near(box: Box) -> list[tuple[Square, float]]:
    """Its squares and those that touch it, each with its estimate. The nearest come first."""
    (left, top), (right, bottom) = box
    near, estimate = product(range(left - 1, right + 2), range(top - 1, bottom + 2)), walk_to(box)
    return sorted(((shared(at), estimate(at)) for at in near), key=itemgetter(1))


def _shut_off(board: Board, start: Square, place: Square, walker: Walker) -> bool:
    """Is it in a small pocket that cannot be entered from `start`?"""
    pocket, rim = {place}, [place]
    while rim and len(pocket) <= _POCKET:
        for there, _, _, _ in board.plain_steps(rim.pop()):
            if there not in pocket and there not in walker.blocked:
                pocket.add(there)
                rim.append(there)
    return not rim and start not in pocket


def _bother(
    board: Board, walker: Walker, here: Square, there: Square, clear: bool, door: int | None
) -> float:
    """The feet that are worth walking to avoid a step. There is no end to them if it cannot be taken."""
    if (walker.clear_only and not clear) or (walker.span > 1 and walker.barred(board, there)):
        return math.inf
    if door is None:
        return walker.shunned.get(there, 0)
    return (
        DOOR_DELAY + walker.shunned.get(there, 0)
        if walker.opens_doors and walker.has_room(here)
        else math.inf
    )


def way(board: Board, start: Square, end: Square, span: int, opens_doors: bool) -> tuple[Square, ...] | None:
    """The shortest path if nobody else were on the map."""
    key = (start, end, span, opens_doors)
    if key not in board.ways:
        if len(board.ways) > _MOST_KEPT:
            board.ways.clear()
        path = search(board, start, goal_at(end), Walker(span, opens_doors))
        board.ways[key] = None if path is None else tuple(path)
    return board.ways[key]


def within(board: Board, start: Square, feet: float, walker: Walker) -> dict[Square, float]:
    """Every square that so many feet reach without opening a door, with the walk to it."""
    if feet > _SHORT_WALK:
        return _flood(board, start, feet, walker)
    # Short walks are asked for again and again, and only what is close by can change them.
    (x, y), far = start, feet / SQUARE + walker.span - 1
    in_the_way = frozenset(
        [at for at in walker.blocked if -far <= at[0] - x <= far and -far <= at[1] - y <= far]
    )
    key = (start, feet, walker.span, walker.flies, in_the_way)
    if key not in board.floods:
        if len(board.floods) > _MOST_FLOODS_KEPT:
            board.floods.clear()
        board.floods[key] = _flood(board, start, feet, walker)
    return board.floods[key].copy()


def _flood(board: Board, start: Square, feet: float, walker: Walker) -> dict[Square, float]:
    spent = {start: 0.0}
    frontier = [(0.0, start)]
    while frontier and frontier[0][0] + SQUARE <= feet:
        so_far, here = heappop(frontier)
        for there, total, _, door in board.steps(here, walker.span, walker.flies).values():
            total += so_far
            nearer = total <= feet and (there not in spent or total < spent[there])
            if nearer and door is None and not walker.barred(board, there):
                spent[there] = total
                heappush(frontier, (total, there))
    return spent


def length(
    board: Board, start: Square, path: list[Square] | tuple[Square, ...], span: int = 1, flies: bool = False
) -> float:
    steps = zip((start, *path), path, strict=False)
    return sum(board.steps(here, span, flies)[there].feet for here, there in steps)
