"""What lies on the line between two squares. Whole-number arithmetic keeps every answer symmetric."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse, pairwise

from game.board.board import Board, corner_squares
from game.board.geometry import SQUARE, around, distance, gap, shared
from game.board.layout import Ground, Square, edge_between

# What a line meets, from least to most.
_NOTHING, _NEAR_TREE, _TREES, _WALL = range(4)
_GRAIN = 10  # a line's ends are given in tenths of a square
_MIDDLE = (5, 5)
_OUTLINE = ((5, 5), (1, 1), (9, 1), (1, 9), (9, 9))
_MOST_KEPT = 100_000
_MOST_SETS_KEPT = 2_000
_ROCK, _TREE = Ground.ROCK.value, Ground.TREE.value  # an enum's member is slow to look up


def ray(a: Square, b: Square, within: tuple[int, int] = _MIDDLE) -> Iterator[Square]:
    """The squares from the middle of `a` to a point within `b`. Through a corner it goes diagonally."""
    x, y = a
    dx = (b[0] - x) * _GRAIN + within[0] - _MIDDLE[0]
    dy = (b[1] - y) * _GRAIN + within[1] - _MIDDLE[1]
    to_column, to_row = _MIDDLE  # how far along each axis the next grid line is
    across, down = abs(dx), abs(dy)
    yield a
    while (x, y) != b:
        lead = to_column * down - to_row * across
        if lead <= 0:
            x += 1 if dx > 0 else -1
            to_column += _GRAIN
        if lead >= 0:
            y += 1 if dy > 0 else -1
            to_row += _GRAIN
        yield x, y


_BLOWS = {offset: tuple(ray((0, 0), offset))[1:-1] for offset in around((0, 0), 2)}


def _stopped(board: Board, a: Square, b: Square) -> bool:
    if board.layout.ground(b) == _ROCK:
        return True
    if a[0] == b[0] or a[1] == b[1]:
        return board.walled(a, b)
    one, other = corner_squares(a, b)
    return (_stopped(board, a, one) or board.walled(one, b)) and (
        _stopped(board, a, other) or board.walled(other, b)
    )


def _trace(board: Board, a: Square, b: Square) -> int:
    key = (a, b) if a < b else (b, a)
    met = board.lines.get(key)
    if met is None:
        met = _WALL if board.layout.ground(key[0]) == _ROCK else _NOTHING
        for here, there in pairwise(ray(*key)):
            if not board.has_shelter(there):
                continue
            if _stopped(board, here, there):
                met = _WALL
                break
            if board.layout.ground(there) == _TREE:
                met = max(met, _TREES if gap(there, a) and gap(there, b) else _NEAR_TREE)
        if len(board.lines) > _MOST_KEPT:
            board.lines.clear()
        board.lines[key] = met
    return met


def nothing_between(board: Board, a: Square, b: Square) -> bool:
    """For a blow: no wall, rock or tree."""
    return _trace(board, a, b) == _NOTHING


def _in_the_open(board: Board, at: Square) -> bool:
    return not any(map(board.has_shelter, around(at, 1)))


def surroundings(board: Board, at: Square) -> dict[Square, tuple[Square, ...]]:
    """The squares in melee range of one, each with those that a blow at it would pass over."""
    found = board.surroundings.get(at)
    if found is None:
        (x, y), open_ground = at, _in_the_open(board, at)
        found = {
            shared((x + dx, y + dy)): tuple([shared((x + over_x, y + over_y)) for over_x, over_y in passed])
            for (dx, dy), passed in _BLOWS.items()
            if open_ground or nothing_between(board, at, (x + dx, y + dy))
        }
        board.surroundings[at] = found
    return found


def melee_range(board: Board, at: Square) -> frozenset[Square]:
    """The squares of `surroundings`, as a set."""
    found = board.ranges.get(at)
    if found is None:
        squares = around(at, 2) if _in_the_open(board, at) else surroundings(board, at)
        found = board.ranges[at] = frozenset(dict.fromkeys(squares))  # which makes it half the size
    return found


def in_sight(board: Board, a: Square, b: Square) -> bool:
    """One can peer round a tree that is beside either end, but not round one further off."""
    met = board.lines.get((a, b) if a < b else (b, a))
    return (_trace(board, a, b) if met is None else met) <= _NEAR_TREE


def no_wall_between(board: Board, a: Square, b: Square) -> bool:
    """For a spell's area, which flows round trees."""
    return _trace(board, a, b) < _WALL


def with_cover(board: Board, shooter: Square, squares: Iterable[Square]) -> list[Square]:
    """Those of some squares that have cover from a shooter."""
    known = board.shelters
    return [at for at in squares if known.get(at, True) and has_cover(board, shooter, at)]


def cover_near(board: Board, shooter: Square, at: Square, feet: float) -> frozenset[Square]:
    """The open places that have cover from a shooter, within so many feet of a square."""
    found = board.hiding_places.get((shooter, at, feet))
    if found is None:
        if len(board.hiding_places) > _MOST_SETS_KEPT:
            board.hiding_places.clear()
        near = (each for each in around(at, int(feet / SQUARE)) if distance(at, each) <= feet)
        found = frozenset(with_cover(board, shooter, filterfalse(board.solid, near)))
        board.hiding_places[shooter, at, feet] = found
    return found


def has_cover(board: Board, shooter: Square, target: Square) -> bool:
    """Is part of the target hidden by a tree, a low wall or a corner beside it?"""
    if not board.has_shelter(target):
        return False
    covered = board.covers.get((shooter, target))
    if covered is None:
        beside = set(around(target, 1))
        covered = any(
            _hides(board, here, there, target)
            for within in _OUTLINE
            for here, there in pairwise(ray(shooter, target, within))
            if there in beside
        )
        if len(board.covers) > _MOST_KEPT:
            board.covers.clear()
        board.covers[shooter, target] = covered
    return covered


def _hides(board: Board, here: Square, there: Square, target: Square) -> bool:
    if board.solid(there):
        return True
    if gap(here, target):
        return False  # this edge is not beside the target
    if here[0] == there[0] or here[1] == there[1]:
        edges = [edge_between(here, there)]
    else:
        edges = [edge_between(via, there) for via in corner_squares(here, there)]
    return any(edge in board.layout.low_walls or board.walled(*edge) for edge in edges)
