"""Faint signs over a scenario's own picture, which show the ground and walls that the rules use."""

from functools import lru_cache

import pygame

from game.board.layout import Ground, Layout, Square
from game.window.art.brush import CREAM, INK, path
from game.window.gui import icons
from game.window.stage.camera import Camera

SIGNS = {  # stroked on a box of 24
    Ground.ROAD: "M7 9h10M7 15h10",
    Ground.ROUGH: "M7 16h1M12 8h1M16 16h1",
    Ground.WATER: "M5 12q3.5-6 7 0t7 0",
    Ground.TREE: "M7 12a5 5 0 0 0 10 0a5 5 0 0 0-10 0",
    Ground.ROCK: "M8 8l8 8M16 8l-8 8",
}
_SIDES = {(0, -1): "M0 .6h24", (1, 0): "M23.4 0v24", (0, 1): "M0 23.4h24", (-1, 0): "M.6 0v24"}
_HINDERING = (Ground.ROUGH, Ground.WATER, Ground.TREE, Ground.ROCK)


def draw_signs(screen: pygame.Surface, camera: Camera, layout: Layout) -> None:
    """Marks only each area's border, with no tint, since the picture may already show the ground."""
    (x0, y0), (x1, y1) = map(camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright))
    screen.fblits(
        (_tile(ground, border, camera.square), camera.pixel((x, y)))
        for (x, y), ground, border in _borders(layout.rows)
        if x0 <= x <= x1 and y0 <= y <= y1
    )
    for edges, low in ((layout.walls, False), (layout.low_walls, True)):
        # Their ends overlap, and the order of a set could tell a secret door from the wall beside it.
        near = sorted(edge for edge in edges if x0 <= edge[1][0] <= x1 + 1 and y0 <= edge[1][1] <= y1 + 1)
        screen.fblits(
            (_wall(ax == x, low, camera.square), camera.pixel((x - 0.125, y - 0.125)))
            for (ax, _), (x, y) in near
        )


@lru_cache(maxsize=2)
def _borders(rows: tuple[str, ...]) -> list[tuple[Square, Ground, str]]:
    """Each square of hindering ground beside another kind of ground, with the SVG path of those borders."""
    grounds = {(x, y): ground for y, row in enumerate(rows) for x, ground in enumerate(row)}

    def border(x: int, y: int, ground: str) -> str:
        return "".join(d for (dx, dy), d in _SIDES.items() if grounds.get((x + dx, y + dy), ground) != ground)

    return [
        (square, Ground(ground), outline)
        for square, ground in grounds.items()
        if ground in _HINDERING and (outline := border(*square, ground))
    ]


@lru_cache(maxsize=128)
def _tile(ground: Ground, border: str, pixels: int) -> pygame.Surface:
    if ground is Ground.ROCK and border.count("M") < 3:  # solid rock is outlined like a wall
        return icons.from_svg(_outlined(border, 1.3), 24, 24, pixels / 24)
    small = f'<g transform="translate(4.8 4.8) scale(0.6)">{_outlined(SIGNS[ground], 2)}</g>'
    return icons.from_svg(_outlined(border, 0.6) + small, 24, 24, pixels / 24)


@lru_cache(maxsize=16)
def _wall(level: bool, low: bool, pixels: int) -> pygame.Surface:
    """The picture starts an eighth of a square before the corner. A low wall is dashed, as in the editor."""
    outline = ("M6 3h6M18 3h6" if low else "M3 3h24") if level else ("M3 6v6M3 18v6" if low else "M3 3v24")
    return icons.from_svg(_outlined(outline, 1.7), 30 if level else 6, 6 if level else 30, pixels / 24)


def _outlined(outline: str, width: float) -> str:
    """A pale line on a dark one, so that it shows on any picture."""
    return path(outline, line=INK, w=2 * width, a=0.5) + path(outline, line=CREAM, w=width, a=0.8)
