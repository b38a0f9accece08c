"""The rooms of a map. A room is floor at least three squares across each way, and the rest is passage."""

from functools import lru_cache

from game.board.board import Board, board_of
from game.board.geometry import around
from game.board.layout import Ground, Layout, Square

_ROCK = Ground.ROCK.value  # an enum member is slow to look up
_BLOCK = around((0, 0), 1)
_INNER_EDGES = [
    ((x, y), beyond) for x, y in _BLOCK for beyond in ((x + 1, y), (x, y + 1)) if beyond in _BLOCK
]


@lru_cache(maxsize=8)
def rooms_of(layout: Layout) -> dict[Square, frozenset[Square]]:
    """The room that each square is in. Passages are left out."""
    board = board_of(layout, frozenset())
    squares = ((x, y) for y, row in enumerate(layout.rows) for x, each in enumerate(row) if each != _ROCK)
    middles = {at for at in squares if _is_clear_round(layout, board.barriers, at)}
    rooms: dict[Square, frozenset[Square]] = {}
    for start in sorted(middles):
        if start not in middles:
            continue
        middles.remove(start)
        queue = [start]
        for at in queue:
            near = [each for each in around(at, 1) if each in middles]
            middles.difference_update(near)
            queue += near
        room = frozenset(each for at in queue for each in around(at, 1))
        rooms |= dict.fromkeys(room, room)
    return rooms


def within_steps(board: Board, start: Square, steps: int) -> list[Square]:
    """The squares that are so many steps from `start` or fewer, with no shut door between. Nearest first."""
    found = {start: 0}
    queue = [start]
    for at in queue:
        for step in board.steps(at).values() if found[at] < steps else ():
            if step.door is None and step.to not in found:
                found[step.to] = found[at] + 1
                queue.append(step.to)
    return queue


def _is_clear_round(layout: Layout, barriers: frozenset[tuple[Square, Square]], at: Square) -> bool:
    """Whether the nine squares have no rock, and no wall or door between them. A tree is like a pillar."""
    (x, y), rows = at, layout.rows
    if not (0 < x < len(rows[0]) - 1 and 0 < y < len(rows) - 1):
        return False
    if _ROCK in rows[y - 1][x - 1 : x + 2] + rows[y][x - 1 : x + 2] + rows[y + 1][x - 1 : x + 2]:
        return False
    edges = (((x + ax, y + ay), (x + bx, y + by)) for (ax, ay), (bx, by) in _INNER_EDGES)
    return not barriers or barriers.isdisjoint(edges)
