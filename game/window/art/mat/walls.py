"""Builds the walls and door posts that stand on the edges between squares."""

from dataclasses import dataclass

from game.board.layout import Square
from game.window.art.mat import masonry, plants, snow_props, stones
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import DOOR, LOW_WALL, SAME_DOOR, WALL, among
from game.window.art.mat.noise import luck, share
from game.window.art.mat.stamps import Stamp


@dataclass(frozen=True, slots=True)
class Style:
    tone: str
    low_wall: Stamp
    uneven: bool = True
    overgrown: bool = False
    snowy: bool = False


DRESSED = Style(masonry.DARK_STONE, masonry.parapet, uneven=False)
ROUGH = Style(masonry.DARK_STONE, masonry.dry_stone)
RUINED = Style(masonry.PALE_STONE, masonry.dry_stone, overgrown=True)
FALLEN = Style(masonry.DARK_STONE, masonry.dry_stone, overgrown=True)  # among pale flagstones
SNOWY = Style(masonry.DARK_STONE, masonry.dry_stone, snowy=True)


def build(canvas: Canvas, style: Style) -> None:
    cells: set[Square] = set()  # in thirds of a square
    posts: set[Square] = set()
    for edges, (dx, dy) in ((canvas.north, (1, 0)), (canvas.west, (0, 1))):
        across = bool(dx)
        for x, y in canvas.places(among(edges, WALL)):
            cells.update((3 * x + n * dx, 3 * y + n * dy) for n in range(4))
        for x, y in canvas.places(among(edges, LOW_WALL)):
            canvas.stand(style.low_wall, x, y, luck(x, y, dx), across)
            if style.snowy:
                canvas.stand(snow_props.low_wall_cap, x, y + 0.0005, luck(x, y, dx), across)
        same_door = among(edges, SAME_DOOR)
        for x, y in canvas.places(among(edges, DOOR + SAME_DOOR)):
            canvas.press(masonry.threshold, x, y, luck(x, y), across)
            ends = ((x, y), (x + dx, y + dy))
            posts.update((3 * i, 3 * j) for i, j in ends if not canvas.at(same_door, i, j))

    for i, j in sorted(cells | posts):
        weathered = style.uneven and (i, j) not in posts
        canvas.shade(masonry.stack_shadow, i / 3, j / 3, 0)
        courses = _ruined_height(i, j) if weathered else 2
        # Just in front of any low wall that meets it.
        canvas.stand(masonry.stack, i / 3, j / 3 + 0.001, luck(i, j), courses, style.tone)
        if style.snowy:
            canvas.stand(snow_props.wall_cap, i / 3, j / 3 + 0.002, luck(i, j), courses)
        if weathered and style.overgrown and canvas.detailed:
            _overgrow(canvas, i, j)


def _ruined_height(i: int, j: int) -> int:
    """Courses left standing. Neighbours share half their luck, so the top rises and falls in steps."""
    return 2 + (share(i // 2, j // 2, 1) + share(i, j, 2) > 1.05)


def _overgrow(canvas: Canvas, i: int, j: int) -> None:
    x, y = i / 3, j / 3
    canvas.press(masonry.footing, x, y, luck(i, j, 3))
    if share(i, j, 4) < 0.24:
        canvas.stand(plants.ivy, x, y + 0.01, luck(i, j, 5))
    elif share(i, j, 4) > 0.85:
        canvas.press(stones.pebbles, x + 0.26, y + 0.35, luck(i, j, 5))
