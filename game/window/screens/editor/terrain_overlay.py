"""Symbols for ground, walls and doors, drawn over a map's picture. Each differs in shape and in colour."""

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
WALL_COLOUR, _LOW_WALL_COLOUR, _DOOR_COLOUR, _LIGHT_COLOUR = "#ff4a3a", "#ffb066", "#45d0ff", "#ffe066"


@lru_cache(maxsize=64)
def ground_tile(ground: Ground, pixels: int, opacity: float = 0.45) -> pygame.Surface:
    tint = f'<rect width="24" height="24" fill="{TINTS[ground]}" opacity="{opacity}"/>'
    outline = SIGNS.get(ground)
    sign = path(outline, line=INK, w=3.6) + path(outline, line=CREAM, w=1.8) if outline else ""
    return icons.from_svg(f'{tint}<g opacity="{opacity}">{sign}</g>', 24, 24, pixels / 24)


def draw_wall(screen: pygame.Surface, start: Point, end: Point, thickness: int) -> None:
    """A dark outline shows it on a red picture."""
    pygame.draw.line(screen, INK, start, end, thickness + 2)
    pygame.draw.line(screen, WALL_COLOUR, start, end, thickness)


def draw_low_wall(screen: pygame.Surface, start: Point, end: Point, thickness: int) -> None:
    """A dashed line."""
    lerp = pygame.Vector2(start).lerp
    for first in (0.125, 0.625):
        pygame.draw.line(screen, _LOW_WALL_COLOUR, lerp(end, first), lerp(end, first + 0.25), thickness)


def draw_door(screen: pygame.Surface, start: Point, end: Point, thickness: int) -> None:
    """A hollow bar."""
    pygame.draw.line(screen, _DOOR_COLOUR, start, end, thickness + 4)
    lerp = pygame.Vector2(start).lerp
    pygame.draw.line(screen, INK, lerp(end, 0.1), lerp(end, 0.9), thickness)


def draw_light(screen: pygame.Surface, middle: Point, thickness: int) -> None:
    pygame.draw.circle(screen, INK, middle, thickness + 3)
    pygame.draw.circle(screen, _LIGHT_COLOUR, middle, thickness + 2)
