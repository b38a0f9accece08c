"""The signs for ground, walls and doors over a picture. Each has a shape as well as a colour."""

from functools import lru_cache

import pygame

from game.board.layout import Ground
from game.window.art.brush import CREAM, INK, Point, path
from game.window.gui import icons
from game.window.stage.draw_terrain_signs import SIGNS

TINTS = {
    Ground.OPEN: "#d8d0a0",
    Ground.ROAD: "#e0b070",
    Ground.ROUGH: "#9a7440",
    Ground.WATER: "#3f8fd0",
    Ground.TREE: "#2c6b2c",
    Ground.ROCK: "#8a3a4a",
}
WALL_COLOUR, _LOW_WALL, _DOOR, _LIGHT = "#ff4a3a", "#ffb066", "#45d0ff", "#ffe066"


@lru_cache(maxsize=64)
def ground_tile(ground: Ground, pixels: int, opacity: float = 0.45) -> pygame.Surface:
    tint = f'<rect width="24" height="24" fill="{TINTS[ground]}" opacity="{opacity}"/>'
    outline = SIGNS.get(ground)
    sign = path(outline, line=INK, w=3.6) + path(outline, line=CREAM, w=1.8) if outline else ""
    return icons.drawing(f'{tint}<g opacity="{opacity}">{sign}</g>', 24, 24, pixels / 24)


def draw_wall(screen: pygame.Surface, start: Point, end: Point, thick: int) -> None:
    pygame.draw.line(screen, WALL_COLOUR, start, end, thick)


def draw_low_wall(screen: pygame.Surface, start: Point, end: Point, thick: int) -> None:
    """In dashes."""
    along = pygame.Vector2(start).lerp
    for first in (0.125, 0.625):
        pygame.draw.line(screen, _LOW_WALL, along(end, first), along(end, first + 0.25), thick)


def draw_door(screen: pygame.Surface, start: Point, end: Point, thick: int) -> None:
    """A hollow bar."""
    pygame.draw.line(screen, _DOOR, start, end, thick + 4)
    along = pygame.Vector2(start).lerp
    pygame.draw.line(screen, INK, along(end, 0.1), along(end, 0.9), thick)


def draw_light(screen: pygame.Surface, middle: Point, thick: int) -> None:
    pygame.draw.circle(screen, INK, middle, thick + 3)
    pygame.draw.circle(screen, _LIGHT, middle, thick + 2)
