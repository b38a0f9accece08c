"""Draws goals on the mat: an area to hold, an edge to escape by, and the sign of each kind of goal."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import product

import pygame

from game.battle.objectives import Objective
from game.board.layout import Square
from game.content.scenario.goals import EDGES, OUTWARD, GoalKind
from game.window.art.brush import CREAM, GOLD, INK, SKY, WOUND, Point, mix, oval, path
from game.window.art.miniatures.bases import SIDE_STYLES
from game.window.gui import icons, text_rendering
from game.window.gui.side_icons import side_icon
from game.window.stage.camera import Camera
from game.window.stage.spell_sprites import blit_centred
from game.window.stage.stage import Stage

_SIGNS = {  # stroked on a box of 24, with their colours
    GoalKind.ROUT: ("M5 5l14 14M19 5L5 19M4 15l5 5M20 15l-5 5", CREAM),
    GoalKind.SLAY: ("M12 1v7M12 16v7M1 12h7M16 12h7M5 12a7 7 0 0 0 14 0a7 7 0 0 0-14 0", WOUND),
    GoalKind.PROTECT: ("M4 5l8-2 8 2q0 12-8 16Q4 17 4 5z", SKY),
    GoalKind.HOLD: ("M6 22V3l13 5-13 5", GOLD),
    GoalKind.ESCAPE: ("M3 12h16M13 5l7 7-7 7", GOLD),
    GoalKind.LAST: ("M6 3h12L6 21h12z", GOLD),
}
_ARROW = path("M4 16l8-8 8 8", line=INK, w=4.4) + path("M4 16l8-8 8 8", line=CREAM, w=2.4)  # to the north
_TINT_OPACITY = 0.2


def sign(kind: GoalKind, pixels: int) -> pygame.Surface:
    """Each kind has its own shape, so that no colour is needed to tell them apart."""
    outline, colour = _SIGNS[kind]
    drawn = f'<g transform="translate(6.4 6.4) scale(.8)">{path(outline, line=colour, w=2.8)}</g>'
    return icons.from_svg(path(oval(16, 16, 14.5), INK, colour, 1.6) + drawn, 32, 32, pixels / 32)


def draw_block(
    screen: pygame.Surface, camera: Camera, start: Square, to: Square, style: int, label: str, row: int = 0
) -> None:
    """Marks the rectangle from `start` to `to`. `row` counts earlier goals on the same rectangle."""
    rect = _pixel_rect(camera, start, to)
    _draw_area(screen, camera, rect, style, row)
    _label_block(screen, camera, rect, style, label, row)


def _label_block(
    screen: pygame.Surface, camera: Camera, rect: pygame.Rect, style: int, label: str, row: int
) -> None:
    below = rect.bottom + 15 + camera.square // 4
    if label and rect.colliderect(camera.viewport):
        _draw_label(screen, camera, (rect.centerx, below), style, label, row)


def draw_edge(
    screen: pygame.Surface,
    camera: Camera,
    edge: str,
    style: int,
    label: str,
    row: int = 0,
    exits: Container[Square] | None = None,
) -> None:
    """An arrow points outward from each of the `exits`, or by default from every square of the edge."""
    start, to = _edge_ends(camera, edge)
    _draw_area(screen, camera, _pixel_rect(camera, start, to), style, row)
    rotated = f'<g transform="rotate({90 * EDGES.index(edge)} 12 12)">{_ARROW}</g>'
    arrow = icons.from_svg(rotated, 24, 24, camera.square / 44)
    for x, y in product(range(start[0], to[0] + 1), range(start[1], to[1] + 1)):
        if exits is None or (x, y) in exits:
            blit_centred(screen, arrow, camera.pixel((x + 0.5, y + 0.5)))
    _label_edge(screen, camera, edge, style, label, row)


def _edge_ends(camera: Camera, edge: str) -> tuple[Square, Square]:
    (dx, dy), (right, bottom) = OUTWARD[edge], (side - 1 for side in camera.size)
    return (right if dx > 0 else 0, bottom if dy > 0 else 0), (
        0 if dx < 0 else right,
        0 if dy < 0 else bottom,
    )


def _label_edge(screen: pygame.Surface, camera: Camera, edge: str, style: int, label: str, row: int) -> None:
    (dx, dy), rect = OUTWARD[edge], _pixel_rect(camera, *_edge_ends(camera, edge))
    visible = rect.clip(camera.viewport)
    # At the side it is set low, since the view centres on the figures, and may leave it no room off the mat.
    down = dy * (visible.h // 2 + 15) if dy else visible.h // 4
    outside = visible.centerx + dx * (visible.w // 2 + 80), visible.centery + down
    if label and rect.colliderect(camera.viewport):
        _draw_label(screen, camera, outside, style, label, row * (dy or 1))


def draw_ground(screen: pygame.Surface, camera: Camera, stage: Stage) -> None:
    """Drawn over the fog, since every side is told the goals."""
    draw_areas(screen, camera, stage)
    draw_labels(screen, camera, stage)


def draw_areas(screen: pygame.Surface, camera: Camera, stage: Stage) -> None:
    for objective, row in _on_the_mat(stage):
        goal, style = objective.goal, stage.side_styles[objective.side]
        if goal.aim is GoalKind.HOLD:
            draw_block(screen, camera, goal.start, goal.to, style, "", row)
        else:
            draw_edge(screen, camera, goal.edge, style, "", row, known_exits(camera, stage, goal.edge))


def known_exits(camera: Camera, stage: Stage, edge: str) -> set[Square]:
    """The explored ways out by the edge. While there is none, any square that is unexplored may be one."""
    exits = stage.exits[edge]
    if not stage.fog:
        return exits
    (left, top), (right, bottom) = _edge_ends(camera, edge)
    whole_edge = set(product(range(left, right + 1), range(top, bottom + 1)))
    return exits & stage.fog.explored or whole_edge - stage.fog.explored


def draw_labels(screen: pygame.Surface, camera: Camera, stage: Stage) -> None:
    """Apart from the areas, so that other marks on the ground can lie between the two."""
    for objective, row in _on_the_mat(stage):
        goal, style = objective.goal, stage.side_styles[objective.side]
        if goal.aim is GoalKind.HOLD:
            rect = _pixel_rect(camera, goal.start, goal.to)
            _label_block(screen, camera, rect, style, f"{objective.side}: {goal.title}", row)
        else:
            _label_edge(screen, camera, goal.edge, style, f"{objective.side}: Escape", row)


def _on_the_mat(stage: Stage) -> Iterator[tuple[Objective, int]]:
    """Each goal that has a place, with the number of earlier goals at that place."""
    rows: Counter[object] = Counter()
    for objective in stage.objectives:
        if (goal := objective.goal).aim in (GoalKind.HOLD, GoalKind.ESCAPE):
            place = (goal.start, goal.to) if goal.aim is GoalKind.HOLD else goal.edge
            yield objective, rows[place]
            rows[place] += 1


def _pixel_rect(camera: Camera, a: Square, b: Square) -> pygame.Rect:
    size = [(abs(a[axis] - b[axis]) + 1) * camera.square for axis in (0, 1)]
    return pygame.Rect(camera.pixel((min(a[0], b[0]), min(a[1], b[1]))), size)


def _draw_area(screen: pygame.Surface, camera: Camera, rect: pygame.Rect, style: int, row: int) -> None:
    colour, thick = SIDE_STYLES[style % len(SIDE_STYLES)].colour, max(2, camera.square // 18)
    if not row and (visible := rect.clip(camera.viewport)):
        x0, y0 = camera.square_at(visible.topleft)
        x1, y1 = camera.square_at((visible.right - 1, visible.bottom - 1))
        camera.tint(screen, product(range(x0, x1 + 1), range(y0, y1 + 1)), colour, _TINT_OPACITY)
    inset = rect.inflate(-2 * row * (thick + 1), -2 * row * (thick + 1))
    pygame.draw.rect(screen, INK, inset.inflate(2, 2), thick + 2)
    pygame.draw.rect(screen, mix(colour, "#ffffff", 0.25), inset, thick)
    # The side's emblem at each corner, moved inward for each earlier goal on the same rectangle.
    icon = side_icon(style, max(14, round(camera.square * 0.3)))
    for at in product((rect.left + row * icon.width, rect.right - row * icon.width), (rect.top, rect.bottom)):
        blit_centred(screen, icon, at)


def _draw_label(
    screen: pygame.Surface, camera: Camera, centre: Point, style: int, label: str, rows_down: int
) -> None:
    size = max(13, min(18, camera.square // 3))
    label = text_rendering.clipped(label, size, "Bold", 30 * size)
    plate = pygame.Rect(0, 0, text_rendering.width(label, size, "Bold") + size + 22, size + 8)
    plate.center = centre[0], centre[1] + rows_down * (plate.h + 2)
    plate.clamp_ip(camera.viewport.inflate(-8, -8))
    pygame.draw.rect(screen, INK, plate, 0, 6)
    blit_centred(screen, side_icon(style, size), (plate.left + 6 + size / 2, plate.centery))
    at = plate.left + size + 12, plate.centery + size * 0.32
    text_rendering.draw(screen, label, at, size, CREAM, "Bold")
