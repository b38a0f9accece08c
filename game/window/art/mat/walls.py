"""Builds the walls and door posts that stand on the edges between squares."""

from dataclasses import dataclass

from game.board.layout import Square
from game.window.art.mat import masonry, plants, snow_props, stones
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import DOOR, LOW_WALL, SAME_DOOR, WALL, mask_of
from game.window.art.mat.noise import hash_at, random_at
from game.window.art.mat.stamps import Stamp


@dataclass(frozen=True, slots=True)
class WallStyle:
    tone: str
    low_wall: Stamp
    uneven: bool = True
    overgrown: bool = False
    snowy: bool = False


DRESSED = WallStyle(masonry.DARK_STONE, masonry.parapet, uneven=False)
ROUGH = WallStyle(masonry.DARK_STONE, masonry.dry_stone)
RUINED = WallStyle(masonry.PALE_STONE, masonry.dry_stone, overgrown=True)
FALLEN = WallStyle(masonry.DARK_STONE, masonry.dry_stone, overgrown=True)  # among pale flagstones
SNOWY = WallStyle(masonry.DARK_STONE, masonry.dry_stone, snowy=True)


def build(canvas: Canvas, style: WallStyle) -> None:
    cells: set[Square] = set()  # in thirds of a square
    posts: set[Square] = set()
    for edges, (dx, dy) in ((canvas.north, (1, 0)), (canvas.west, (0, 1))):
        across = bool(dx)
        for x, y in canvas.positions(mask_of(edges, WALL)):
            cells.update((3 * x + n * dx, 3 * y + n * dy) for n in range(4))
        for x, y in canvas.positions(mask_of(edges, LOW_WALL)):
            canvas.prop(style.low_wall, x, y, hash_at(x, y, dx), across)
            if style.snowy:
                canvas.prop(snow_props.low_wall_cap, x, y + 0.0005, hash_at(x, y, dx), across)
        same_door = mask_of(edges, SAME_DOOR)
        for x, y in canvas.positions(mask_of(edges, DOOR + SAME_DOOR)):
            canvas.decal(masonry.threshold, x, y, hash_at(x, y), across)
            ends = ((x, y), (x + dx, y + dy))
            posts.update((3 * i, 3 * j) for i, j in ends if not canvas.at(same_door, i, j))

    for i, j in sorted(cells | posts):
        weathered = style.uneven and (i, j) not in posts
        canvas.shadow(masonry.stack_shadow, i / 3, j / 3, 0)
        courses = _ruined_height(i, j) if weathered else 2
        # Just in front of any low wall that meets it.
        canvas.prop(masonry.stack, i / 3, j / 3 + 0.001, hash_at(i, j), courses, style.tone)
        if style.snowy:
            canvas.prop(snow_props.wall_cap, i / 3, j / 3 + 0.002, hash_at(i, j), courses)
        if weathered and style.overgrown and canvas.detailed:
            _overgrow(canvas, i, j)


def _ruined_height(i: int, j: int) -> int:
    """Courses left standing. Neighbours share half their randomness, so the top rises and falls in steps."""
    return 2 + (random_at(i // 2, j // 2, 1) + random_at(i, j, 2) > 1.05)


def _overgrow(canvas: Canvas, i: int, j: int) -> None:
    x, y = i / 3, j / 3
    canvas.decal(masonry.footing, x, y, hash_at(i, j, 3))
    if random_at(i, j, 4) < 0.24:
        canvas.prop(plants.ivy, x, y + 0.01, hash_at(i, j, 5))
    elif random_at(i, j, 4) > 0.85:
        canvas.decal(stones.pebbles, x + 0.26, y + 0.35, hash_at(i, j, 5))
