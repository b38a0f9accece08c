"""Doors, which are drawn over the mat each frame because they move."""

import math
from random import Random

import pygame

from game.board.layout import Corner, Door
from game.window.art.brush import GOLD, INK, Point, oval, path, poly, stroke
from game.window.art.mat.masonry import CELL
from game.window.art.mat.stamps import UNIT, stamp

_POSES = 8  # from shut to open
_SWING = math.radians(112)
_HEIGHT = 23
_IRON, _STONE, _STONE_TOP = "#3a3638", "#b0a894", "#d8d0bc"
_SILL, _POST = "#9a917f", "#6b6254"


def draw(
    screen: pygame.Surface,
    origin: tuple[int, int],
    square: int,
    door: Door,
    openness: float,
    of_stone: bool = False,
) -> None:
    """A secret door is `of_stone`, like the wall that it passed for."""
    for run in sorted(door.runs, key=lambda run: run[0][1] + run[1][1]):  # the nearer over the farther
        _draw_run(screen, origin, square, run, openness, of_stone)


def draw_sill(screen: pygame.Surface, origin: tuple[int, int], square: int, door: Door) -> None:
    """For a scenario's own picture, which may have a shut door of its own in this place."""
    for run in door.runs:
        (x0, y0), (x1, y1) = ((origin[0] + x * square, origin[1] + y * square) for x, y in sorted(run))
        thick = max(4, round(square * 0.26))
        sill = pygame.Rect(x0, y0, x1 - x0, y1 - y0).inflate(thick * (x0 == x1), thick * (y0 == y1))
        posts = (pygame.Rect(0, 0, thick, thick).move_to(center=end) for end in ((x0, y0), (x1, y1)))
        for stone, colour in ((sill, _SILL), *((post, _POST) for post in posts)):
            screen.fill(INK, stone.clip(screen.get_rect()))
            screen.fill(colour, stone.inflate(-2, -2).clip(screen.get_rect()))


def _draw_run(
    screen: pygame.Surface,
    origin: tuple[int, int],
    square: int,
    run: tuple[Corner, Corner],
    openness: float,
    of_stone: bool,
) -> None:
    (x, y), (x1, y1) = sorted(run)
    across, length = y == y1, x1 - x + y1 - y
    pose = round(min(1, max(0, openness)) * _POSES)
    for start in range(0, length, 2):  # a very wide door is a row of gates
        span = min(2, length - start)
        begin = CELL / 2 if start == 0 else 0
        end = span * UNIT - (CELL / 2 if start + span == length else 0)
        leaves = _leaves_across if across else _leaves_down
        image, dx, dy = leaves.image(square, 0, begin, end, pose, of_stone)
        column, row = (x + start, y) if across else (x, y + start)
        screen.blit(image, (origin[0] + column * square + dx, origin[1] + row * square + dy))


@stamp(-24, -24, 152, 62, variants=1)
def _leaves_across(rng: Random, begin: float, end: float, pose: int, of_stone: bool) -> str:
    """A pair of leaves that swing south. Points are on their tops, level with the top of the wall."""
    along, out = _reach(end - begin, pose)
    y = -9 + 7 * pose / _POSES
    left = _leaf((begin, y), (begin + along, y + out), 8, of_stone)
    return left + _leaf((end, y), (end - along, y + out), 8, of_stone)


@stamp(-14, -44, 52, 164, variants=1)
def _leaves_down(rng: Random, begin: float, end: float, pose: int, of_stone: bool) -> str:
    """A pair that swing east. Seen edge on when shut, they are drawn thicker so as not to be missed."""
    along, out = _reach(end - begin, pose)
    x, thickness = 10 * pose / _POSES, 15 - 9 * pose / _POSES
    north, south = begin - CELL / 2 - 7 * pose / _POSES, end - CELL / 2
    far_leaf = _leaf((x, north), (x + out, north + along), thickness, of_stone)
    return far_leaf + _leaf((x, south), (x + out, south - along), thickness, of_stone)


def _reach(gap: float, pose: int) -> Point:
    """Where a leaf's tip is: how far along the doorway, and how far out of it."""
    openness = pose / _POSES
    length = gap / 2 + (min(gap / 2, 26) - gap / 2) * openness  # a long leaf would sweep a whole square
    return length * math.cos(_SWING * openness), length * math.sin(_SWING * openness)


def _leaf(hinge: Point, tip: Point, thickness: float, of_stone: bool) -> str:
    dx, dy = tip[0] - hinge[0], tip[1] - hinge[1]
    length = math.hypot(dx, dy)
    half = math.copysign(thickness / 2, dx) / length
    nx, ny = -dy * half, dx * half  # towards the side that the player sees

    def at(t: float, side: float = 1, drop: float = 0) -> Point:
        return hinge[0] + dx * t + nx * side, hinge[1] + dy * t + ny * side + drop * _HEIGHT

    def lines(*pairs: tuple[Point, Point]) -> str:
        return "".join(poly(pair, False) for pair in pairs)

    top = poly([at(0), at(1), at(1, -1), at(0, -1)])
    if of_stone:
        svg = path(top, _STONE_TOP, INK, 1.6) + stroke(lines((at(0.5), at(0.5, -1))), a=0.6)
        if abs(dx) < 1:
            return svg + path(oval(*at(0.78, 0), 2.6), line=_IRON, w=1.5)
        svg += path(poly([at(0), at(1), at(1, 1, 1), at(0, 1, 1)]), _STONE, INK, 1.6)
        beds = ((at(0, 1, n / 3), at(1, 1, n / 3)) for n in (1, 2))
        joints = ((at(t, 1, n / 3), at(t, 1, (n + 1) / 3)) for n, t in enumerate((0.6, 0.35, 0.6)))
        return (
            svg + stroke(lines(*beds, *joints), a=0.6) + path(oval(*at(0.78, 1, 0.5), 2.6), line=_IRON, w=1.5)
        )
    svg = path(top, "#c08a4c", INK, 1.6)
    if abs(dx) < 1:
        svg += stroke(lines((at(0, 0), at(1, 0))), w=0.8, a=0.5)
        svg += stroke(lines(*((at(t), at(t, -1)) for t in (0.22, 0.62))), _IRON, w=2.6)
        return svg + "".join(path(oval(*at(0.85, side), 2.2), GOLD, INK, 0.9) for side in (-1.15, 1.15))
    planks = round(length / 7)
    svg += path(poly([at(0), at(1), at(1, 1, 1), at(0, 1, 1)]), "#9a6232", INK, 1.6)
    svg += stroke(lines(*((at(n / planks), at(n / planks, 1, 1)) for n in range(1, planks))), a=0.5)
    svg += stroke(lines(*((at(0.03, 1, drop), at(0.7, 1, drop)) for drop in (0.24, 0.76))), _IRON, w=2.6)
    return svg + path(oval(*at(0.82, 1, 0.5), 2.2), GOLD, INK, 0.9)
