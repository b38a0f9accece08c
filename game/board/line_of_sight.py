"""Line of sight and cover between two squares. Integer arithmetic keeps every answer symmetric."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, filterfalse, pairwise

from game.board.board import Board, corner_squares
from game.board.geometry import SQUARE, around, distance, gap
from game.board.layout import SOLID, Ground, Layout, Square, edge_between

# What a line meets, from the least obstructive to the most.
_NOTHING, _NEAR_TREE, _TREES, _WALL = range(4)
_SUBDIVISIONS = 10  # a line's ends are given in tenths of a square
_MIDDLE = (5, 5)
_COVER_POINTS = ((5, 5), (1, 1), (9, 1), (1, 9), (9, 9))  # the points of a target that are tested for cover
_MAX_CACHED, _MAX_CACHED_SETS = 100_000, 2_000
_PLAIN = {ord(each): Ground.OPEN.value for each in Ground if each not in SOLID}
_ROCK, _TREE = Ground.ROCK.value, Ground.TREE.value  # an enum member is slow to look up


def ray(a: Square, b: Square, point: tuple[int, int] = _MIDDLE) -> Iterator[Square]:
    """The squares from the middle of `a` to a point within `b`. Through a corner it goes diagonally."""
    x, y = a
    dx = (b[0] - x) * _SUBDIVISIONS + point[0] - _MIDDLE[0]
    dy = (b[1] - y) * _SUBDIVISIONS + point[1] - _MIDDLE[1]
    to_column, to_row = _MIDDLE  # how far along each axis the next grid line is
    across, down = abs(dx), abs(dy)
    yield a
    while (x, y) != b:
        lead = to_column * down - to_row * across
        if lead <= 0:
            x += 1 if dx > 0 else -1
            to_column += _SUBDIVISIONS
        if lead >= 0:
            y += 1 if dy > 0 else -1
            to_row += _SUBDIVISIONS
        yield x, y


# For each square within two steps, those that a line to it passes over, as indexes into the same squares.
_NEAR = around((0, 0), 2)
_MELEE_RAYS = [[*map(_NEAR.index, ray((0, 0), offset))][1:-1] for offset in _NEAR]
# And those in the rectangle that the line spans. No other square can affect it.
_MELEE_BOXES = [
    [i for i, (x, y) in enumerate(_NEAR) if x * (x - dx) <= 0 and y * (y - dy) <= 0] for dx, dy in _NEAR
]


def _is_blocked(board: Board, a: Square, b: Square) -> bool:
    if board.layout.ground(b) == _ROCK:
        return True
    if a[0] == b[0] or a[1] == b[1]:
        return board.has_wall(a, b)
    one, other = corner_squares(a, b)
    return (_is_blocked(board, a, one) or board.has_wall(one, b)) and (
        _is_blocked(board, a, other) or board.has_wall(other, b)
    )


def _worst_obstacle(board: Board, a: Square, b: Square) -> int:
    key = (a, b) if a < b else (b, a)
    obstacle = board.line_cache.get(key)
    if obstacle is None:
        obstacle = _WALL if board.layout.ground(key[0]) == _ROCK else _NOTHING
        for here, there in pairwise(ray(*key)):
            if not board.near_obstacle(there):
                continue
            if _is_blocked(board, here, there):
                obstacle = _WALL
                break
            if board.layout.ground(there) == _TREE:
                obstacle = max(obstacle, _TREES if gap(there, a) and gap(there, b) else _NEAR_TREE)
        if len(board.line_cache) > _MAX_CACHED:
            board.line_cache.clear()
        board.line_cache[key] = obstacle
    return obstacle


def nothing_between(board: Board, a: Square, b: Square) -> bool:
    """The test for a blow: no wall, rock or tree is on the line."""
    return _worst_obstacle(board, a, b) == _NOTHING


def melee_lines(board: Board, at: Square) -> dict[Square, tuple[Square, ...]]:
    """The squares in melee range of `at`, each with the squares that a blow at it passes over."""
    found = board.melee_line_cache.get(at)
    if found is None:
        near, in_range = around(at, 2), melee_range(board, at)
        found = board.melee_line_cache[at] = {
            square: tuple([near[i] for i in passed]) if passed else ()
            for square, passed in zip(near, _MELEE_RAYS, strict=True)
            if square in in_range
        }
    return found


def melee_range(board: Board, at: Square) -> frozenset[Square]:
    """The squares that a blow from `at` could reach."""
    found = board.melee_range_cache.get(at)
    if found is None:
        ground = board.ground_round(at, 2)
        clear = _clear_lines_over("".join(ground).translate(_PLAIN)) if ground else _clear_lines(board, at)
        # Built from a dict, it takes half the memory.
        found = board.melee_range_cache[at] = frozenset(dict.fromkeys(compress(around(at, 2), clear)))
    return found


def _clear_lines(board: Board, at: Square) -> list[bool]:
    return [nothing_between(board, at, square) for square in around(at, 2)]


@lru_cache(maxsize=4000)
def _clear_lines_over(ground: str) -> list[bool]:
    """From the middle of five rows of five squares. The same patterns recur all over a map."""
    rows = tuple(ground[i : i + 5] for i in range(0, 25, 5))
    board, solid = Board(Layout(rows), frozenset()), {i for i, each in enumerate(ground) if each in SOLID}
    lines = zip(around((2, 2), 2), _MELEE_BOXES, strict=True)
    return [solid.isdisjoint(box) or nothing_between(board, (2, 2), end) for end, box in lines]


def in_sight(board: Board, a: Square, b: Square) -> bool:
    """A tree beside either end does not block sight, but any other tree on the line does."""
    obstacle = board.line_cache.get((a, b) if a < b else (b, a))
    return (_worst_obstacle(board, a, b) if obstacle is None else obstacle) <= _NEAR_TREE


def no_wall_between(board: Board, a: Square, b: Square) -> bool:
    """The test for a spell's area, which flows round trees."""
    return _worst_obstacle(board, a, b) < _WALL


def with_cover(board: Board, shooter: Square, squares: Iterable[Square]) -> list[Square]:
    """The given squares that have cover from a shooter."""
    known = board.obstacle_cache
    return [at for at in squares if known.get(at, True) and has_cover(board, shooter, at)]


def cover_near(board: Board, shooter: Square, at: Square, feet: float) -> frozenset[Square]:
    """The open squares within `feet` of `at` that have cover from a shooter."""
    found = board.cover_near_cache.get((shooter, at, feet))
    if found is None:
        if len(board.cover_near_cache) > _MAX_CACHED_SETS:
            board.cover_near_cache.clear()
        near = (each for each in around(at, int(feet / SQUARE)) if distance(at, each) <= feet)
        found = frozenset(with_cover(board, shooter, filterfalse(board.solid, near)))
        board.cover_near_cache[shooter, at, feet] = found
    return found


def has_cover(board: Board, shooter: Square, target: Square) -> bool:
    """Whether a tree, a low wall or a corner beside the target hides part of it."""
    if not board.near_obstacle(target):
        return False
    covered = board.cover_cache.get((shooter, target))
    if covered is None:
        beside = set(around(target, 1))
        covered = any(
            _gives_cover(board, here, there, target)
            for point in _COVER_POINTS
            for here, there in pairwise(ray(shooter, target, point))
            if there in beside
        )
        if len(board.cover_cache) > _MAX_CACHED:
            board.cover_cache.clear()
        board.cover_cache[shooter, target] = covered
    return covered


def _gives_cover(board: Board, here: Square, there: Square, target: Square) -> bool:
    if board.solid(there):
        return True
    if gap(here, target):
        return False  # this edge is not beside the target
    if here[0] == there[0] or here[1] == there[1]:
        edges = [edge_between(here, there)]
    else:
        edges = [edge_between(via, there) for via in corner_squares(here, there)]
    return any(edge in board.layout.low_walls or board.has_wall(*edge) for edge in edges)
