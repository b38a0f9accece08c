"""Faint signs over a scenario's own picture, for the ground that the rules take to be there."""

from functools import lru_cache

import pygame

from game.board.layout import Ground, Layout, Square
from game.window.painting.brush import CREAM, INK, path
from game.window.stage.camera import Camera
from game.window.ui import ornaments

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
    sign = path(SIGNS[ground], line=INK, w=4) + path(SIGNS[ground], line=CREAM, w=2)
    border = path(rim, line=INK, w=1.4) + path(rim, line=CREAM, w=0.6)
    small = f'<g transform="translate(4.8 4.8) scale(0.6)">{sign}</g>'
    return ornaments.drawing(f'<g opacity="0.5">{border}{small}</g>', 24, 24, pixels / 24)
