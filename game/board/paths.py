"""Pathfinding: A* search, and flood fill for the squares within a distance."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise, product
from operator import itemgetter

from game.board.board import WALKING, Board, Gait
from game.board.geometry import DIAGONAL, SQUARE, distance_table, footprint, interned
from game.board.layout import Square
from game.board.regions import Box

DOOR_DELAY = 20.0  # about the feet lost in the segment that a door takes
_MAX_CACHED_PATHS, _MAX_CACHED_FLOODS = 20_000, 1_000
_MAX_CACHED_FLOOD_FEET = 30
_LONG_SEARCH = 20  # squares, after which it looks for an enclosed goal; and again at each tenfold
_DIAGONAL_EXTRA = DIAGONAL - SQUARE
_CLOSED = -1.0  # replaces the cost of a square that has been searched, so that no cost is lower


@dataclass(slots=True)
class Walker:
    """The mover's size and abilities, and the squares that it cannot or would rather not enter."""

    span: int = 1
    opens_doors: bool = True
    clear_only: bool = False
    blocked: Collection[Square] = ()
    penalties: Mapping[Square, float] = field(default_factory=dict)  # extra feet, by square
    has_room: Callable[[Square], bool] = lambda at: True  # whether it can stop there, to open a door
    gait: Gait = WALKING

    def is_blocked(self, board: Board, at: Square) -> bool:
        if self.span == 1:
            return at in self.blocked
        return any(square in self.blocked for square in footprint(at, board.span_at(at, self.span)))


@dataclass(slots=True)
class PathGoal:
    toward: Square  # among equal paths, the one nearest the straight line to here is taken
    estimate: Callable[[Square], float]  # never more than the feet still to go
    end_penalty: Callable[[Square], float | None]  # the extra feet for ending here; None if not allowed
    max_estimate: float = math.inf  # a path can end only where the estimate is under this
    box: Box | None = None  # set if `estimate` is `estimate_to(box)`


def estimate_to(box: Box) -> Callable[[Square], float]:
    """An A* heuristic: the distance over open ground to the nearest square of the box."""
    (left, top), (right, bottom) = box

    def estimate(at: Square) -> float:
        x, y = at
        dx = left - x if x < left else x - right if x > right else 0
        dy = top - y if y < top else y - bottom if y > bottom else 0
        return SQUARE * dx + _DIAGONAL_EXTRA * dy if dx > dy else SQUARE * dy + _DIAGONAL_EXTRA * dx

    return estimate


@lru_cache(maxsize=2000)
def _axis_distances(first: int, last: int, extent: int) -> list[int]:
    """How far each column, or row, is from the range `first` to `last`."""
    return [max(0, first - each, each - last) for each in range(extent)]


def goal_at(square: Square) -> PathGoal:
    box = square, square
    return PathGoal(square, estimate_to(box), lambda at: 0 if at == square else None, SQUARE, box)


def find_path(
    board: Board,
    start: Square,
    goal: PathGoal,
    walker: Walker,
    max_searched: float = math.inf,
    under: float = math.inf,
) -> list[Square] | None:
    """The best path of less than `under` feet, without `start` itself.

    After searching `max_searched` squares, returns the best path found so far.
    """
    path = _direct_path(board, start, goal, walker)
    if path is not None and len(path) < max_searched and goal.estimate(start) < under:
        return path
    return _a_star(board, start, goal, walker, max_searched, under)


def _heading(board: Board, start: Square, end: Square) -> tuple[int, int, int, int]:
    """The offset from `start` to `end`, and the signs that break the last tie between two squares.

    The signs follow the heading, so that a mirrored battle takes mirrored paths.
    """
    (x0, y0), (x1, y1) = start, end
    dx, dy = x1 - x0, y1 - y0
    sx = 1 if (dx or board.layout.width - 1 - 2 * x0) >= 0 else -1
    sy = 1 if (dy or board.layout.height - 1 - 2 * y0) >= 0 else -1
    return dx, dy, sx, sy


def _direct_path(board: Board, start: Square, goal: PathGoal, walker: Walker) -> list[Square] | None:
    """A shortcut: the path that A* would try first, or None if anything is in its way."""
    if not goal.box or walker.span > 1 or walker.penalties:
        return None
    (left, top), (right, bottom) = goal.box
    (x0, y0), (dx, dy, sx, sy) = start, _heading(board, start, goal.toward)
    here, path = start, list[Square]()
    while True:
        x, y = here
        across = left - x if x < left else right - x if x > right else 0
        down = top - y if y < top else bottom - y if y > bottom else 0
        if not (across or down):
            return path if goal.end_penalty(here) == 0 else None
        x1, y1 = x + (across > 0) - (across < 0), y + (down > 0) - (down < 0)
        choices: tuple[Square, ...] = ((x1, y1),)
        if across and down and (wider := abs(across) - abs(down)):  # a straight step gains as much
            x2, y2 = (x1, y) if wider > 0 else (x, y1)
            diagonal = abs((x1 - x0) * dy - (y1 - y0) * dx), x1 * sx, y1 * sy
            straight = abs((x2 - x0) * dy - (y2 - y0) * dx), x2 * sx, y2 * sy
            choices = ((x1, y1), (x2, y2)) if diagonal < straight else ((x2, y2), (x1, y1))
        steps = None if here in board.open_ground else board.steps(here, 1, walker.gait)
        for here in choices:
            if (steps is None or (here in steps and steps[here].clear)) and here not in walker.blocked:
                break
        else:
            return None
        path.append(here)


def _a_star(
    board: Board, start: Square, goal: PathGoal, walker: Walker, max_searched: float, under: float
) -> list[Square] | None:
    (x0, y0), (dx, dy, sx, sy) = start, _heading(board, start, goal.toward)
    costs = {start: 0.0}
    came_from: dict[Square, Square] = {}
    frontier = [(goal.estimate(start), 0, 0, 0, 0, start)]
    best, best_feet = None, under
    span, blocked, avoided, estimate = walker.span, walker.blocked, walker.penalties, goal.estimate
    cached, wide, infinity = board.cached_step_tuples(span, walker.gait), span > 1, math.inf
    # A lookup table gives the same estimate much faster.
    table, ((left, top), (right, bottom)) = (
        goal.box and distance_table(board.extent),
        goal.box or (start, start),
    )
    across, down = _axis_distances(left, right, board.extent), _axis_distances(top, bottom, board.extent)
    searched, extra, next_look = 0, 0.0, _LONG_SEARCH
    while frontier and frontier[0][0] + extra < best_feet and searched < max_searched:
        total, depth, _, _, _, here = heappop(frontier)
        so_far = costs[here]
        if so_far == _CLOSED:
            continue
        costs[here] = _CLOSED
        searched += 1
        if searched == next_look:
            extra, next_look = _min_extra_cost(board, start, goal, walker, searched // 2), 10 * searched
        penalty = goal.end_penalty(here) if total - so_far < goal.max_estimate else None
        if penalty is not None and so_far + penalty < best_feet:
            best, best_feet = here, so_far + penalty
            if not penalty:
                break  # nothing that is still to be searched could be better
        depth -= 1
        for there, feet, clear, door in cached.get(here) or board.step_tuples(here, span, walker.gait):
            feet += so_far
            if feet >= (before := costs.get(there, infinity)) or there in blocked:
                continue
            if wide or not clear or (avoided and there in avoided):
                feet += _step_penalty(board, walker, here, there, clear, door)
                if feet >= before:
                    continue
            costs[there] = feet
            came_from[there] = here
            x, y = there
            if (total := feet + (table[across[x]][down[y]] if table else estimate(there))) < best_feet:
                heappush(frontier, (total, depth, abs((x - x0) * dy - (y - y0) * dx), x * sx, y * sy, there))
    if best is None:
        return None
    path = []
    while best != start:
        path.append(best)
        best = came_from[best]
    return path[::-1]


def _min_extra_cost(board: Board, start: Square, goal: PathGoal, walker: Walker, pocket: int) -> float:
    """A lower bound on the cost beyond the estimate; infinite if every allowed end is enclosed.

    In a crowd, the free squares often have a penalty or are ringed by foes. A* is slow to find that out.
    """
    if not goal.box or walker.span > 1 or goal.max_estimate > 2 * SQUARE:
        return 0
    lowest = math.inf
    for at, to_go in _squares_near(goal.box):
        if at in walker.blocked or (penalty := goal.end_penalty(at)) is None or penalty - to_go >= lowest:
            continue
        if not board.solid(at) and not _is_enclosed(board, start, at, walker, pocket):
            lowest = penalty - to_go
            if lowest <= 0:
                return 0
    return lowest


@lru_cache(maxsize=2000)
def _squares_near(box: Box) -> list[tuple[Square, float]]:
    """The squares in and beside a box, each with its estimate, the nearest first."""
    (left, top), (right, bottom) = box
    near, estimate = product(range(left - 1, right + 2), range(top - 1, bottom + 2)), estimate_to(box)
    return sorted(((interned(at), estimate(at)) for at in near), key=itemgetter(1))


def _is_enclosed(board: Board, start: Square, square: Square, walker: Walker, size: int) -> bool:
    """Whether a square is in a pocket of up to `size` squares that cannot be entered from `start`."""
    pocket, frontier = {square}, [square]
    while frontier and len(pocket) <= size:
        for there, _, _, door in board.step_tuples(frontier.pop()):
            if there not in pocket and there not in walker.blocked and (door is None or walker.opens_doors):
                pocket.add(there)
                frontier.append(there)
    return not frontier and start not in pocket


def _step_penalty(
    board: Board, walker: Walker, here: Square, there: Square, clear: bool, door: int | None
) -> float:
    """The extra cost of a step, in feet; infinite if the step cannot be taken."""
    if (walker.clear_only and not clear) or (walker.span > 1 and walker.is_blocked(board, there)):
        return math.inf
    if door is not None and not (walker.opens_doors and walker.has_room(here)):
        return math.inf
    return walker.penalties.get(there, 0) + (0 if door is None else DOOR_DELAY)


def shortest_path(
    board: Board, start: Square, end: Square, span: int, opens_doors: bool
) -> tuple[Square, ...] | None:
    """The shortest path if nobody else were on the map."""
    key = (start, end, span, opens_doors)
    if key not in board.path_cache:
        if len(board.path_cache) > _MAX_CACHED_PATHS:
            board.path_cache.clear()
        path = find_path(board, start, goal_at(end), Walker(span, opens_doors))
        board.path_cache[key] = None if path is None else tuple(path)
    return board.path_cache[key]


def reachable_squares(board: Board, start: Square, feet: float, walker: Walker) -> dict[Square, float]:
    """Every square within `feet` that is reached without opening a door, with its distance."""
    if feet > _MAX_CACHED_FLOOD_FEET:
        return _flood(board, start, feet, walker)
    # Short floods are repeated often, and only nearby blockers can change them.
    (x, y), far = start, feet / SQUARE + walker.span - 1
    blockers = [at for at in walker.blocked if -far <= at[0] - x <= far and -far <= at[1] - y <= far]
    key = (start, feet, walker.span, walker.gait, frozenset(blockers))
    if key not in board.flood_cache:
        if len(board.flood_cache) > _MAX_CACHED_FLOODS:
            board.flood_cache.clear()
        board.flood_cache[key] = _flood(board, start, feet, walker)
    return board.flood_cache[key].copy()


def _flood(board: Board, start: Square, feet: float, walker: Walker) -> dict[Square, float]:
    costs = {start: 0.0}
    frontier = [(0.0, start)]
    while frontier and frontier[0][0] + SQUARE <= feet:
        so_far, here = heappop(frontier)
        for there, total, _, door in board.steps(here, walker.span, walker.gait).values():
            total += so_far
            nearer = total <= feet and (there not in costs or total < costs[there])
            if nearer and door is None and not walker.is_blocked(board, there):
                costs[there] = total
                heappush(frontier, (total, there))
    return costs


def path_cost(board: Board, start: Square, path: Sequence[Square]) -> float:
    """What a search counts for a small walker: the length, and the delay at each closed door."""
    steps = (board.steps(here)[there] for here, there in pairwise((start, *path)))
    return sum(step.feet + (0 if step.door is None else DOOR_DELAY) for step in steps)


def path_length(
    board: Board, start: Square, path: Sequence[Square], span: int = 1, gait: Gait = WALKING
) -> float:
    steps = zip((start, *path), path, strict=False)
    return sum(board.steps(here, span, gait)[there].feet for here, there in steps)
