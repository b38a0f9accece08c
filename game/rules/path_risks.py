"""What a player would want to be asked before a figure takes a path.

A way is a path together with the square that it starts from.
"""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from game.battle.figure import Figure
from game.battle.state import BattleState
from game.battle.view import FogInfo, View
from game.board.board import Board
from game.board.geometry import MELEE_RANGE, distance, gap
from game.board.layout import Square, edge_between
from game.board.line_of_sight import in_sight
from game.board.paths import shortest_path
from game.rules.routes import barred_squares

Way = Sequence[Square]
DETOUR_FEET = 30.0  # a way that adds no more than this is never a long detour
PASSING_FEET = 10.0  # a way passes a foe that it comes this near to
_ROUSING_FEET = 40.0  # or this near to, if the foe waits in a lair and sees neither end of the way


def fog_of(state: BattleState) -> FogInfo | None:
    return state.fog_info if isinstance(state, View) else None


def feet_of(way: Way) -> float:
    """Slow ground is not counted, since it makes a way no less direct."""
    return sum(distance(a, b) for a, b in pairwise(way))


def is_much_longer(way: Way, other: Way) -> bool:
    return feet_of(way) - (feet := feet_of(other)) > max(DETOUR_FEET, feet / 2)


def open_way(state: BattleState, figure: Figure, end: Square, start: Square | None = None) -> Way | None:
    """The shortest way if nobody else were on the map. By default it starts where the figure stands."""
    start = start or figure.at
    opens_doors = not figure.profile.temperament.animal
    path = shortest_path(state.board, start, end, figure.profile.span, opens_doors)
    return None if path is None else (start, *path)


def is_long_detour(state: BattleState, figure: Figure, way: Way) -> bool:
    """Whether walls make the way far longer than it looks, or figures far longer than it could be."""
    feet, straight = feet_of(way), distance(way[0], way[-1])
    if feet <= straight + DETOUR_FEET:
        return False
    if feet > 2 * straight + DETOUR_FEET:
        return True
    return is_much_longer(way, open_way(state, figure, way[-1], way[0]) or way)


def doors_on(board: Board, way: Way) -> set[int]:
    """The doors, open or shut, that the way goes through."""
    edges = {edge_between(a, b) for a, b in pairwise(way)} if board.layout.doors else set()
    return {i for i, door in enumerate(board.layout.doors) if not edges.isdisjoint(door.edges)}


def crosses_unexplored(state: BattleState, way: Way) -> bool:
    return bool((fog := fog_of(state)) and not all(square in fog.explored for square in way))


def walkable_part(state: BattleState, figure: Figure, way: Way) -> Way:
    """As much of the way as comes before the first foe that stands on it, or water that the figure shuns."""
    barred = barred_squares(state, figure)
    return tuple(takewhile(lambda square: square not in barred, way))


def passed_foes(state: BattleState, figure: Figure, way: Way) -> list[Figure]:
    """The foes that the way goes past and that are asleep, waiting in a lair, or out of sight."""
    quiet = [foe for foe in state.foes(figure) if foe.in_lair or foe.incapacitated]
    if fog := fog_of(state):
        quiet += [foe for foe in fog.last_seen if foe.opposes(figure)]
    if not quiet or len(way) < 3:
        return []
    board = state.board
    for door in doors_on(board, way) - board.open_doors:
        board = board.with_door(door, True)
    return [foe for foe in quiet if _passes(board, way, foe)]


def _passes(board: Board, way: Way, foe: Figure) -> bool:
    """Walking up to a foe, or away from one, is not passing it."""
    gaps = [gap(square, foe.at, 1, foe.position.span) for square in way]
    if min(gaps) > _ROUSING_FEET:
        return False
    ends = min((gaps[i] for i in (0, -1) if in_sight(board, way[i], foe.at)), default=None)
    near = _ROUSING_FEET if foe.in_lair else PASSING_FEET
    if ends is not None:
        near = min(PASSING_FEET, ends - MELEE_RANGE)
    return any(feet <= near and in_sight(board, at, foe.at) for at, feet in zip(way, gaps, strict=True))
