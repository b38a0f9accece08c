"""Faint signs over a scenario's own picture, for the ground and walls that the rules take to be there."""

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
    """Only the rim of each patch is marked, and nothing is tinted, since the picture may show it already."""
    (x0, y0), (x1, y1) = map(camera.square_at, (camera.viewport.topleft, camera.viewport.bottomright))
    screen.fblits(
        (_tile(ground, rim, camera.square), camera.pixel((x, y)))
        for (x, y), ground, rim in _rims(layout.rows)
        if x0 <= x <= x1 and y0 <= y <= y1
    )
    for edges, low in ((layout.walls, False), (layout.low_walls, True)):
        screen.fblits(
            (_wall(ax == x, low, camera.square), camera.pixel((x - 0.125, y - 0.125)))
            for (ax, _), (x, y) in edges
            if x0 <= x <= x1 + 1 and y0 <= y <= y1 + 1
        )


@lru_cache(maxsize=2)
def _rims(rows: tuple[str, ...]) -> list[tuple[Square, Ground, str]]:
    """Each square of hindering ground that borders on another kind, with the outline of those borders."""
    grounds = {(x, y): ground for y, row in enumerate(rows) for x, ground in enumerate(row)}

    def rim(x: int, y: int, ground: str) -> str:
        return "".join(
            line for (dx, dy), line in _SIDES.items() if grounds.get((x + dx, y + dy), ground) != ground
        )

    return [
        (square, Ground(ground), outline)
        for square, ground in grounds.items()
        if ground in _HINDERING and (outline := rim(*square, ground))
    ]


@lru_cache(maxsize=128)
def _tile(ground: Ground, rim: str, pixels: int) -> pygame.Surface:
    if ground is Ground.ROCK and rim.count("M") < 3:  # a mass of it is outlined as a wall is
        return icons.drawing(_chalked(rim, 1.3), 24, 24, pixels / 24)
    small = f'<g transform="translate(4.8 4.8) scale(0.6)">{_chalked(SIGNS[ground], 2)}</g>'
    return icons.drawing(_chalked(rim, 0.6) + small, 24, 24, pixels / 24)


@lru_cache(maxsize=16)
def _wall(across: bool, low: bool, pixels: int) -> pygame.Surface:
    """It starts an eighth of a square in from the corner. A low one is in dashes, as in the editor."""
    outline = ("M6 3h6M18 3h6" if low else "M3 3h24") if across else ("M3 6v6M3 18v6" if low else "M3 3v24")
    return icons.drawing(_chalked(outline, 1.7), 30 if across else 6, 6 if across else 30, pixels / 24)


def _chalked(outline: str, width: float) -> str:
    """Pale on dark, so that it shows on any picture."""
    return path(outline, line=INK, w=2 * width, a=0.5) + path(outline, line=CREAM, w=width, a=0.8)
