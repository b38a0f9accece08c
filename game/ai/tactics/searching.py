"""Searching under fog: where a foe was last seen, then unexplored ground, then ground long unseen."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import tee
from math import ceil, inf
from typing import NamedTuple

from game.ai.tactics.getting_in_range import could_hurt
from game.ai.tactics.situation import JAM_ROUNDS, STALL_ROUNDS, Orders, quiet_for
from game.battle.components import Fate
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Order, Verb
from game.battle.viewers import FogView
from game.board.board import Board
from game.board.geometry import around, gap
from game.board.layout import Square
from game.board.paths import DOOR_DELAY, path_cost, shortest_path
from game.board.regions import Grid, Mask, Region, grid_of
from game.rules import reach

_GROUP_RADIUS = 80  # feet within which friends keep together
_STALE_ROUNDS = (16, 8, 4, 2, 0)  # rounds unseen, in the order of the search
_SCORE_RADIUS = 3  # squares around a destination that count toward its score
_FIXED_COST = 60.0  # feet added to every walk, so that a few near squares do not always beat a far room
_SEARCH_MARGIN = 100.0  # feet beyond the nearest destination that it looks for a better one
_FEW_SQUARES = 10
_WAIT_ROUNDS = 3  # rounds
_ALARM_ROUNDS = 3  # for which a group makes for what roused it
_EXPLORE_ROUNDS = 30  # quiet rounds before it waits, if it has a last sighting or new ground to go to
_FIRST_STALE = 2  # an index into the kinds of ground
_REASONS = (
    "It is making for where a foe was last seen.",
    "It is searching ground that it has not seen.",
    *["It is looking again where it has not been for a while."] * len(_STALE_ROUNDS),
)
_Walk = tuple[float, Square]  # its length in feet, and its end


class _Destination(NamedTuple):
    square: Square
    kind: int  # of ground: its place among `_areas_to_search`


def think(view: FogView, figure: Figure) -> Orders:
    status, go, name = figure.status, view.movement(figure).go, figure.name
    if not figure.steady or status.charging or status.casting:
        return []
    if not view.clock.declaring and go and _is_still_useful(view, go):
        return []
    # A player may have handed it over with orders already given.
    cancel: Orders = [Forfeit(name)] if view.clock.declaring and view.plan(figure).act else []
    ready: Orders = [on_guard(figure)] if view.rules.binding_orders else []
    return [*cancel, *ready, *move(view, figure)]


def play(view: FogView, figures: Sequence[Figure]) -> Order:
    """Where the sides take turns. The foremost figure goes first, to be out of the others' way."""
    figure = figures[0]
    if len(figures) > 1 and (found := _destination(view, _guide(view, figure))):
        figure = min(figures, key=lambda each: gap(each.at, found.square))
    moves = [] if figure.in_lair else move(view, figure)
    return next(iter(moves), Forfeit(figure.name))


def on_guard(figure: Figure) -> Act:
    """Where orders bind, a searcher saves a shot or a blow for whichever foe it meets."""
    bow = reach.missile_weapon(figure)
    if bow and not bow.melee and figure.profile.temperament.shoots:
        return Act(figure.name, Verb.SHOOT, (), bow.title, why="A foe came into sight.")
    return Act(figure.name, Verb.STRIKE, why="A foe came within its reach.")


def _is_still_useful(view: FogView, go: Go) -> bool:
    if not go.searching or not go.to:
        return True  # it is chasing a foe that has just left its sight, or moving to safety
    if sightings := _sightings(view) & ~_skipped(view):
        return go.to in Region(view.grid, sightings)
    return go.to not in view.fog_info.in_sight


def move(view: FogView, figure: Figure) -> list[Go]:
    """A group goes where its guide goes, at the pace of its slowest member."""
    if not figure.rate or not figure.steady:
        return []
    group = _group(view, figure)
    rate = None if view.rules.binding_orders else min(ceil(each.rate) for each in group)
    for guide in dict.fromkeys((_guide(view, figure), figure)):
        if found := _destination(view, guide):
            if _should_wait(view, stale=found.kind >= _FIRST_STALE):
                return []
            go = Go(
                figure.name, to=found.square, wary=True, rate=rate, why=_REASONS[found.kind], searching=True
            )
            if go.to != figure.at and not view.refusal(go):
                return [go]
    return []


def _should_wait(view: FogView, stale: bool) -> bool:
    """Two teams could follow each other round a loop for ever, so they take turns to stop."""
    teams = sorted({side.team for side in view.sides})
    turn = view.clock.round // _WAIT_ROUNDS % (2 * len(teams))
    return turn == 2 * teams.index(view.team) and quiet_for(view, STALL_ROUNDS if stale else _EXPLORE_ROUNDS)


def _group(view: FogView, figure: Figure) -> list[Figure]:
    """The figure, and the friends near it that are free to search."""
    free = (f for f in view.own if f.steady and f.rate and not f.in_lair and not f.status.casting)
    return [f for f in free if figure.gap_to(f) <= _GROUP_RADIUS] or [figure]


def _guide(view: FogView, figure: Figure) -> Figure:
    """Preferably a figure that can open doors, and of those the leader."""

    def rank(each: Figure) -> tuple[bool, bool, bool, str]:
        temperament = each.profile.temperament
        return temperament.animal, not each.profile.leader, temperament.keeps_back, each.name

    return min(_group(view, figure), key=rank)


def _areas_to_search(view: FogView) -> tuple[Mask, ...]:
    """Where foes may be, the likeliest first."""
    areas = _sightings(view), view.unexplored.mask, *(view.unseen_for(each).mask for each in _STALE_ROUNDS)
    skipped = _skipped(view)
    return tuple(each & ~skipped for each in areas) if skipped else areas


def _sightings(view: FogView) -> Mask:
    return view.grid.mask(f.at for f in view.fog_info.last_seen if _matters(view, f)) | _alarms(view)


def _alarms(view: FogView) -> Mask:
    """Where the trouble was that has lately roused a group, unless the place is in sight."""
    since = view.clock.round - _ALARM_ROUNDS
    recent = (each for each in view.groups if each.roused_in is not None and each.roused_in >= since)
    alarms = view.grid.mask(each.alarm_at for each in recent if each.alarm_at)
    return alarms and alarms & ~view.fog_info.in_sight.mask


def _skipped(view: FogView) -> Mask:
    """Nobody can stop on a statue's square to look round a corner, so a jammed search goes on past it."""
    if not quiet_for(view, JAM_ROUNDS):
        return 0
    statues = (each for each in view.figures if each.status.fate is Fate.PETRIFIED)
    return view.grid.mask(at for each in statues for at in around(each.at, 1, each.profile.span))


def _matters(view: FogView, foe: Figure) -> bool:
    """Going back to a foe that is beaten, or that nobody can hurt, would stall the search."""
    if not foe.fighting or (foe.incapacitated and foe.beaten):
        return False
    immune = foe.profile.hurt_by and not foe.fleeing and view.rules.has_weapon_immunity
    return not immune or any(could_hurt(view, each, foe) for each in view.own if not each.in_lair)


def _destination(view: FogView, guide: Figure) -> _Destination | None:
    opens_doors = not guide.profile.temperament.animal
    fixed_cost = _FIXED_COST * (5 if view.rules.binding_orders else 1)
    return _best_square(view.board, guide.at, opens_doors, _areas_to_search(view), fixed_cost)


@lru_cache(maxsize=16)
def _best_square(
    board: Board, start: Square, opens_doors: bool, areas: tuple[Mask, ...], fixed_cost: float
) -> _Destination | None:
    """In the first kind of ground that can be reached, the square with the most of it around per foot."""
    grid, kinds = grid_of(board.layout), [(kind, mask) for kind, mask in enumerate(areas) if mask]
    searches = tee(squares_by_distance(board, start, opens_doors), len(kinds))
    for (kind, mask), search in zip(kinds, searches, strict=True):
        if mask.bit_count() <= _FEW_SQUARES:
            walks = _walks_to(board, start, opens_doors, grid.squares(mask))
        else:
            walks = _walks_within(grid, mask, search)
        margin = _SEARCH_MARGIN if kind == kinds[0][0] else inf
        if at := _best_scoring(grid, mask, walks, fixed_cost, margin):
            return _Destination(at, kind)
    return None


def _walks_to(board: Board, start: Square, opens_doors: bool, ends: Iterable[Square]) -> Iterable[_Walk]:
    """For a few squares, a path to each is quicker to find than every square that is as near."""
    paths = (shortest_path(board, start, end, 1, opens_doors) for end in ends)
    return sorted((path_cost(board, start, path), path[-1]) for path in paths if path)


def _walks_within(grid: Grid, mask: Mask, walks: Iterable[_Walk]) -> Iterable[_Walk]:
    width = grid.width
    packed = mask.to_bytes(width * grid.height // 8 + 1, "little")  # one bit of a long mask is slow to read
    for walk in walks:
        x, y = walk[1]
        if packed[(index := y * width + x) >> 3] >> (index & 7) & 1:
            yield walk


def _best_scoring(
    grid: Grid, mask: Mask, walks: Iterable[_Walk], fixed_cost: float, margin: float
) -> Square | None:
    """`walks` must be in order of length."""
    scored, limit, most = [], inf, (2 * _SCORE_RADIUS + 1) ** 2
    for feet, at in walks:
        if feet > limit:
            break
        score = (mask & grid.box(at, _SCORE_RADIUS)).bit_count() / (feet + fixed_cost)
        scored.append((-score, at))
        # Beyond the last of these, even a square with the most around it would score less.
        limit = min(limit, feet + margin, most / score - fixed_cost + 1)
    return min(scored)[1] if scored else None


def squares_by_distance(
    board: Board, start: Square, opens_doors: bool, within: Container[Square] | None = None
) -> Iterator[_Walk]:
    """Every other square that can be reached, the nearest first. It goes only one step out of `within`."""
    distances, frontier, cached = {start: 0.0}, [(0.0, start)], board.cached_step_tuples()
    while frontier:
        so_far, here = heappop(frontier)
        if so_far > distances[here]:
            continue
        if here != start:
            yield so_far, here
        if within is not None and here not in within:
            continue
        for there, feet, _, door in cached.get(here) or board.step_tuples(here):
            total = so_far + feet + (0 if door is None else DOOR_DELAY)
            if (door is None or opens_doors) and total < distances.get(there, inf):
                distances[there] = total
                heappush(frontier, (total, there))
