"""What stands in a room. A room's table names one of these as its `furnishing`."""

from collections.abc import Callable, Set

from game.board.layout import SOLID, Ground, Square, edges_along
from game.generator.maps.map_builder import Box, MapBuilder

_FLOOR = Ground.OPEN + Ground.ROAD


def furnish(builder: MapBuilder, box: Box, furnishing: str, doorways: Set[Square]) -> None:
    before = {at: builder.ground[at] for at in doorways}
    FURNISHINGS[furnishing](builder, box)
    builder.ground.update(before)


def _stand(builder: MapBuilder, at: Square) -> None:
    """Something solid, if there is floor all round it, so that it blocks no way."""
    round_it = Box(*at, at[0] + 1, at[1] + 1).grown(1).squares
    if not any(builder.ground[each] in SOLID for each in round_it):
        builder.paint([at], Ground.TREE, Ground.OPEN)


def _patch(builder: MapBuilder, box: Box, middle: Square, size: float, ground: Ground) -> None:
    inside = set(box.squares)
    builder.paint([at for at in builder.blob(middle, size * 1.25, size) if at in inside], ground, Ground.OPEN)


def _pillars(builder: MapBuilder, box: Box) -> None:
    for inset in range(1, (box.right - box.left - 1) // 2, 3):
        for x in (box.left + inset, box.right - 1 - inset):
            for y in (box.top + 1, box.bottom - 2):
                _stand(builder, (x, y))


def _aisle(builder: MapBuilder, box: Box) -> None:
    _pillars(builder, box)
    top, bottom = (box.top + box.bottom - 1) // 2, (box.top + box.bottom) // 2 + 1
    builder.paint(Box(box.left + 1, top, box.right - 1, bottom).squares, Ground.ROAD, _FLOOR)


def _basin(builder: MapBuilder, box: Box) -> None:
    x, y = box.middle
    builder.paint(Box(x - 1, y - 1, x + 1 + (box.right - box.left) % 2, y + 1).squares, Ground.WATER, _FLOOR)


def _screens(builder: MapBuilder, box: Box) -> None:
    x = box.middle[0]
    for y in (box.top + 1, box.bottom - 1):
        for edge in edges_along((x - 1, y), (x + 1, y)):
            if all(builder.ground[at] == Ground.OPEN for at in edge):
                builder.low_walls.add(edge)


def _pool(builder: MapBuilder, box: Box) -> None:
    _patch(builder, box, builder.random_square(box.grown(-1)), 1.7, Ground.WATER)


def _rough(builder: MapBuilder, box: Box) -> None:
    for _ in range(2):
        _patch(builder, box, builder.random_square(box), 1.3, Ground.ROUGH)


def _scattered(builder: MapBuilder, box: Box) -> None:
    for _ in range(6):
        _stand(builder, builder.random_square(box.grown(-1)))
    _patch(builder, box, builder.random_square(box), 1.1, Ground.ROUGH)


FURNISHINGS: dict[str, Callable[[MapBuilder, Box], None]] = {
    "bare": lambda builder, box: None,
    "pillars": _pillars,
    "aisle": _aisle,
    "basin": _basin,
    "screens": _screens,
    "pool": _pool,
    "rough": _rough,
    "scattered": _scattered,
}
