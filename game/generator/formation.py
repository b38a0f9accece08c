"""Places a side's figures in ranks, and marks the party's deployment zone and the ground to hold."""

from collections.abc import Iterable, Sequence
from itertools import islice

from game.board.geometry import footprint
from game.board.layout import SLOW, SOLID, Layout, Square
from game.editing.scenario.draft import DraftFigure
from game.generator.maps.map_builder import Box, neighbours, reachable_squares
from game.generator.tables import Keys

_MAX_SQUARES = 160  # squares to consider, nearest to the start by walking
_ZONE_MARGIN = 2  # squares behind the party, and on each flank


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


def figure_at(keys: Keys, at: Sequence[int]) -> DraftFigure:
    first = {key: keys[key] for key in ("name", "unit", "level") if key in keys}
    return DraftFigure(first | {"at": list(at)} | keys)


def clear_block(layout: Layout, near: Square) -> Box:
    """The nearest block of 2×2 squares with nothing solid in it, and no wall across it."""
    floor = dict.fromkeys(reachable_squares(layout, near), 0)
    x, y = next(at for at in floor if _fits(layout, footprint(at, 2), floor, set()))
    return Box(x, y, x + 2, y + 2)


def zone_round(layout: Layout, party: Sequence[Square]) -> Box:
    """A block that holds a party that faces east. It reaches no further forward than the front rank."""
    xs, ys = zip(*party, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs) + 1, max(ys) + 1
    for _ in range(_ZONE_MARGIN):
        left -= _mostly_floor(layout, Box(left - 1, top, left, bottom))
    for _ in range(_ZONE_MARGIN):
        top -= _mostly_floor(layout, Box(left, top - 1, right, top))
        bottom += _mostly_floor(layout, Box(left, bottom, right, bottom + 1))
    return Box(left, top, right, bottom)


def _mostly_floor(layout: Layout, strip: Box) -> bool:
    """False for the rock between two rooms, even where a corridor crosses it."""
    floor = sum(layout.contains(at) and layout.ground(at) not in SOLID for at in strip.squares)
    return 2 * floor > len(strip.squares)


def _fits(layout: Layout, squares: tuple[Square, ...], near: dict[Square, int], taken: set[Square]) -> bool:
    walled = any((a, b) in layout.walls or (a, b) in layout.low_walls for a in squares for b in squares)
    return not walled and all(each in near and each not in taken for each in squares)
