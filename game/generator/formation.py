"""Places a side's figures in ranks."""

from collections.abc import Iterable
from itertools import islice

from game.board.geometry import footprint
from game.board.layout import SLOW, Layout, Square
from game.generator.maps.map_builder import neighbours, reachable_squares

_MAX_SQUARES = 160  # squares to consider, nearest to the start by walking


def place_in_ranks(
    layout: Layout, start: Square, forward: int, figures: Iterable[tuple[int, int]], taken: set[Square]
) -> list[Square]:
    """A square for each (rank, span). `forward` is 1 for a side that faces east, and −1 for west."""
    near = {at: order for order, at in enumerate(islice(reachable_squares(layout, start), _MAX_SQUARES))}
    squares = []
    for rank, span in figures:

        def cost(at: Square, rank: int = rank) -> float:
            ahead, aside = (at[0] - start[0]) * forward + rank, at[1] - start[1]
            # A gap between figures leaves room to move, and spoils an easy fireball.
            crowding = sum(each in taken for each in neighbours(at))
            depth = 3 * ahead if ahead > 0 else -1.6 * ahead
            return depth + 0.6 * abs(aside) + 0.9 * crowding + 2 * (layout.ground(at) in SLOW) + near[at] / 40

        free = (at for at in near if _fits(layout, footprint(at, span), near, taken))
        squares.append(at := min(free, key=cost))
        taken.update(footprint(at, span))
    return squares


def _fits(layout: Layout, squares: tuple[Square, ...], near: dict[Square, int], taken: set[Square]) -> bool:
    walled = any((a, b) in layout.walls or (a, b) in layout.low_walls for a in squares for b in squares)
    return not walled and all(each in near and each not in taken for each in squares)
