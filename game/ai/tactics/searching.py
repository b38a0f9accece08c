"""Under fog, with no foe in sight: where one was last seen, then new ground, then ground long unseen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import ceil, inf

from game.ai.tactics.getting_in_range import could_hurt
from game.ai.tactics.situation import LONG_LULL, Orders, quiet_for
from game.battle.figure import Figure
from game.battle.orders import Act, Forfeit, Go, Order, Verb
from game.battle.viewers import FogView
from game.board.board import Board
from game.board.geometry import gap
from game.board.layout import Square
from game.board.paths import DOOR_DELAY
from game.board.regions import Mask, grid_of
from game.rules import reach

_BAND = 80  # feet within which friends keep together
_STALE = (16, 8, 4, 2, 0)  # rounds unseen, in the order in which ground is swept
_AROUND = 3  # squares about a place that count toward its promise
_SETTING_OUT = 60.0  # feet added to every walk, so that a near scrap does not always beat a far room
_FURTHER = 100.0  # feet beyond the nearest place that it looks for a better
_WAIT = 3  # rounds
_EXPLORING = 30  # quiet rounds, for which it does not wait while it has a mark or new ground to go to
_FIRST_STALE = 2  # of the kinds of ground
_REASONS = (
    "It is making for where a foe was last seen.",
    "It is searching ground that it has not seen.",
    *["It is looking again where it has not been for a while."] * len(_STALE),
)


def think(view: FogView, figure: Figure) -> Orders:
    """Where everyone is given orders for the round."""
    status, go, name = figure.status, view.movement(figure).go, figure.name
    if not figure.steady or status.charging or status.casting:
        return []
    if not view.clock.declaring and go and _still_worth(view, go):
        return []
    # A player may have handed it over with orders standing.
    withdrawn: Orders = [Forfeit(name)] if view.clock.declaring and view.plan(figure).act else []
    ready: Orders = [on_guard(figure)] if view.rules.binding else []
    return [*withdrawn, *ready, *move(view, figure)]


def play(view: FogView, figures: Sequence[Figure]) -> Order:
    """Where the sides take turns. The foremost goes first, so as to be out of the others' way."""
    figure = figures[0]
    if len(figures) > 1 and (goal := _goal(view, _guide(view, figure))):
        figure = min(figures, key=lambda each: gap(each.at, goal[0]))
    moves = [] if figure.lurking else move(view, figure)
    return next(iter(moves), Forfeit(figure.name))


def on_guard(figure: Figure) -> Act:
    """One that cannot change its mind keeps a shot or a blow for whoever it meets."""
    bow = reach.missile_weapon(figure)
    if bow and not bow.melee and figure.profile.temperament.shoots:
        return Act(figure.name, Verb.SHOOT, (), bow.title, why="A foe came into sight.")
    return Act(figure.name, Verb.STRIKE, why="A foe came within its reach.")


def _still_worth(view: FogView, go: Go) -> bool:
    if not go.searching or not go.to:
        return True  # it is after a foe that has just slipped from sight, or getting out of harm's way
    marks = _wanted(view)[0]
    if marks:
        return bool(marks & grid_of(view.board.layout).box(go.to, 0))
    return go.to not in view.survey.in_sight


def move(view: FogView, figure: Figure) -> list[Go]:
    """A band goes where its guide goes, at the pace of its slowest."""
    if not figure.rate or not figure.steady:
        return []
    band = _band(view, figure)
    rate = None if view.rules.binding else min(ceil(each.rate) for each in band)
    for guide in dict.fromkeys((_guide(view, figure), figure)):
        if goal := _goal(view, guide):
            if _lies_in_wait(view, stale=goal[1] >= _FIRST_STALE):
                return []
            go = Go(figure.name, to=goal[0], wary=True, rate=rate, why=_REASONS[goal[1]], searching=True)
            if go.to != figure.at and not view.refusal(go):
                return [go]
    return []


def _lies_in_wait(view: FogView, stale: bool) -> bool:
    """Two teams could follow each other round a loop for ever, so each stops now and then, by turns."""
    teams = sorted({side.team for side in view.sides})
    turn = view.clock.round // _WAIT % (2 * len(teams))
    return turn == 2 * teams.index(view.team) and quiet_for(view, LONG_LULL if stale else _EXPLORING)


def _band(view: FogView, figure: Figure) -> list[Figure]:
    """Itself, and those of its side that are near and free to search."""
    free = (f for f in view.own if f.steady and f.rate and not f.lurking and not f.status.casting)
    return [f for f in free if figure.gap_to(f) <= _BAND] or [figure]


def _guide(view: FogView, figure: Figure) -> Figure:
    """One that can open a door, and of those the leader."""

    def rank(each: Figure) -> tuple[bool, bool, bool, str]:
        temperament = each.profile.temperament
        return temperament.animal, not each.profile.leader, temperament.keeps_back, each.name

    return min(_band(view, figure), key=rank)


def _wanted(view: FogView) -> tuple[Mask, ...]:
    """Where foes may be, the likeliest first."""
    marks = grid_of(view.board.layout).mask(foe.at for foe in view.survey.last_seen if _matters(view, foe))
    return marks, view.unexplored.mask, *(view.unseen_for(rounds).mask for rounds in _STALE)


def _matters(view: FogView, foe: Figure) -> bool:
    """To go back to one that is beaten, or that nobody can hurt, would keep them from searching further."""
    if not foe.fighting or foe.at_mercy:
        return False
    proof = foe.profile.hurt_by and not foe.fleeing and view.rules.heeds_immunities
    return not proof or any(could_hurt(view, each, foe) for each in view.own if not each.lurking)


def _goal(view: FogView, guide: Figure) -> tuple[Square, int] | None:
    """Where to look next, and which kind of ground that is."""
    opens_doors = not guide.profile.temperament.animal
    return _best_place(view.board, guide.at, opens_doors, _wanted(view), view.rules.binding)


@lru_cache(maxsize=16)
def _best_place(
    board: Board, start: Square, opens_doors: bool, wanted: tuple[Mask, ...], far: bool
) -> tuple[Square, int] | None:
    """Of the first kind of ground that can be reached, the place with most of it about for the walk."""
    grid = grid_of(board.layout)
    kinds = [(kind, mask) for kind, mask in enumerate(wanted) if mask]
    best: tuple[int, float, Square] | None = None
    limit = inf
    for feet, at in _walks(board, start, opens_doors) if kinds else ():
        if feet > limit:
            break
        bit = 1 << at[1] * grid.width + at[0]
        for kind, mask in kinds:
            if mask & bit:
                promise = (mask & grid.box(at, _AROUND)).bit_count() / (feet + _SETTING_OUT * (1 + 4 * far))
                best = min(best or (kind, -promise, at), (kind, -promise, at))
                if kind == kinds[0][0]:
                    limit = min(limit, feet + _FURTHER)
                break
    return (best[2], best[0]) if best else None


def _walks(board: Board, start: Square, opens_doors: bool) -> Iterator[tuple[float, Square]]:
    """Every other square that can be reached, the nearest first."""
    spent, frontier = {start: 0.0}, [(0.0, start)]
    while frontier:
        so_far, here = heappop(frontier)
        if so_far > spent[here]:
            continue
        if here != start:
            yield so_far, here
        for there, feet, _, door in board.steps(here).values():
            total = so_far + feet + (0 if door is None else DOOR_DELAY)
            if (door is None or opens_doors) and total < spent.get(there, inf):
                spent[there] = total
                heappush(frontier, (total, there))
