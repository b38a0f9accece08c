"""Goals on the mat: a place to hold, an edge to escape by, and a sign over a figure that is named."""

from collections import Counter
from collections.abc import Container
from itertools import product

import pygame

from game.board.layout import Square
from game.content.scenario.goals import EDGES, OUTWARD, Aim
from game.window.art.brush import CREAM, GOLD, INK, SKY, WOUND, mix, oval, path
from game.window.art.miniatures.bases import LIVERIES
from game.window.gui import icons, text_rendering
from game.window.gui.side_icons import emblem
from game.window.stage.camera import Camera
from game.window.stage.components import Actor
from game.window.stage.spell_sprites import put
from game.window.stage.stage import Stage

_SIGNS = {  # stroked on a box of 24, with their colours
    Aim.ROUT: ("M5 5l14 14M19 5L5 19M4 15l5 5M20 15l-5 5", CREAM),
    Aim.SLAY: ("M12 1v7M12 16v7M1 12h7M16 12h7M5 12a7 7 0 0 0 14 0a7 7 0 0 0-14 0", WOUND),
    Aim.PROTECT: ("M4 5l8-2 8 2q0 12-8 16Q4 17 4 5z", SKY),
    Aim.HOLD: ("M6 22V3l13 5-13 5", GOLD),
    Aim.ESCAPE: ("M3 12h16M13 5l7 7-7 7", GOLD),
    Aim.LAST: ("M6 3h12L6 21h12z", GOLD),
}
_ARROW = path("M4 16l8-8 8 8", line=INK, w=4.4) + path("M4 16l8-8 8 8", line=CREAM, w=2.4)  # to the north
_TINT = 0.2


def sign(aim: Aim, pixels: int) -> pygame.Surface:
    """Each has its own shape, so that no colour is needed to tell them apart."""
    outline, colour = _SIGNS[aim]
    drawn = f'<g transform="translate(6.4 6.4) scale(.8)">{path(outline, line=colour, w=2.8)}</g>'
    return icons.drawing(path(oval(16, 16, 14.5), INK, colour, 1.6) + drawn, 32, 32, pixels / 32)


def draw_block(
    screen: pygame.Surface, camera: Camera, start: Square, to: Square, livery: int, label: str, row: int = 0
) -> None:
    """Every square from one to the other. `row` makes room for other labels on the same place."""
    rect = _rect(camera, start, to)
    _paint(screen, camera, rect, livery, row)
    below = rect.bottom + 15 + camera.square // 4  # clear of the pips of those who stand in it
    _label(screen, camera, rect, (rect.centerx, below), (0, 1), livery, label, row)


def draw_edge(
    screen: pygame.Surface,
    camera: Camera,
    edge: str,
    livery: int,
    label: str,
    row: int = 0,
    ways: Container[Square] | None = None,
) -> None:
    """An arrow points out from each of the `ways`, or else from every square."""
    (dx, dy), (right, bottom) = OUTWARD[edge], (side - 1 for side in camera.size)
    start = (right if dx > 0 else 0, bottom if dy > 0 else 0)
    to = (0 if dx < 0 else right, 0 if dy < 0 else bottom)
    rect = _rect(camera, start, to)
    _paint(screen, camera, rect, livery, row)
    turned = f'<g transform="rotate({90 * EDGES.index(edge)} 12 12)">{_ARROW}</g>'
    arrow = icons.drawing(turned, 24, 24, camera.square / 44)
    for x, y in product(range(start[0], to[0] + 1), range(start[1], to[1] + 1)):
        if ways is None or (x, y) in ways:
            put(screen, arrow, camera.pixel((x + 0.5, y + 0.5)))
    seen = rect.clip(camera.viewport)
    outside = seen.centerx + dx * (seen.w // 2 + 80), seen.centery + dy * (seen.h // 2 + 15)
    _label(screen, camera, rect, outside, (0, dy or 1), livery, label, row)


def draw_ground(screen: pygame.Surface, camera: Camera, stage: Stage) -> None:
    """Over the fog, since everyone is briefed on them."""
    rows: Counter[object] = Counter()
    for each in stage.objectives:
        goal, livery = each.goal, stage.liveries[each.side]
        if goal.aim is Aim.HOLD:
            label = f"{each.side}: {goal.title}"
            draw_block(screen, camera, goal.start, goal.to, livery, label, rows[goal.start, goal.to])
            rows[goal.start, goal.to] += 1
        elif goal.aim is Aim.ESCAPE:
            label = f"{each.side}: Escape"
            draw_edge(screen, camera, goal.edge, livery, label, rows[goal.edge], stage.ways_out[goal.edge])
            rows[goal.edge] += 1


def draw_sign(screen: pygame.Surface, camera: Camera, stage: Stage, actor: Actor, head: float) -> None:
    aims = sorted(stage.named.get(actor.name, ()))
    size = max(18, round(camera.square * 0.44))
    x, y = camera.pixel((actor.feet[0], head))
    for i, aim in enumerate(aims):
        put(screen, sign(aim, size), (x + size * (i - (len(aims) - 1) / 2), y - size * 0.55))


def _rect(camera: Camera, a: Square, b: Square) -> pygame.Rect:
    size = [(abs(a[axis] - b[axis]) + 1) * camera.square for axis in (0, 1)]
    return pygame.Rect(camera.pixel((min(a[0], b[0]), min(a[1], b[1]))), size)


def _paint(screen: pygame.Surface, camera: Camera, rect: pygame.Rect, livery: int, row: int) -> None:
    colour, thick = LIVERIES[livery % len(LIVERIES)].colour, max(2, camera.square // 18)
    if not row and (seen := rect.clip(camera.viewport)):
        (x0, y0), (x1, y1) = (
            camera.square_at(seen.topleft),
            camera.square_at((seen.right - 1, seen.bottom - 1)),
        )
        camera.tint(screen, ((x, y) for x in range(x0, x1 + 1) for y in range(y0, y1 + 1)), colour, _TINT)
    inset = rect.inflate(-2 * row * (thick + 1), -2 * row * (thick + 1))
    pygame.draw.rect(screen, INK, inset.inflate(2, 2), thick + 2)
    pygame.draw.rect(screen, mix(colour, "#ffffff", 0.25), inset, thick)
    # Its side's shape at each corner, moved along for each further side that has the same place.
    stud = emblem(livery, max(14, round(camera.square * 0.3)))
    for x, y in product(
        (rect.left + row * stud.width, rect.right - row * stud.width), (rect.top, rect.bottom)
    ):
        put(screen, stud, (x, y))


def _label(
    screen: pygame.Surface,
    camera: Camera,
    marked: pygame.Rect,
    middle: tuple[int, int],
    onward: tuple[int, int],
    livery: int,
    label: str,
    row: int,
) -> None:
    if not label or not marked.colliderect(camera.viewport):
        return
    size = max(13, min(18, camera.square // 3))
    label = text_rendering.clipped(label, size, "Bold", 30 * size)
    plate = pygame.Rect(0, 0, text_rendering.width(label, size, "Bold") + size + 22, size + 8)
    plate.center = middle[0], middle[1] + onward[1] * row * (plate.h + 2)
    plate.clamp_ip(camera.viewport.inflate(-8, -8))
    pygame.draw.rect(screen, INK, plate, 0, 6)
    put(screen, emblem(livery, size), (plate.left + 6 + size / 2, plate.centery))
    text_rendering.write(
        screen, label, (plate.left + size + 12, plate.centery + size * 0.32), size, CREAM, "Bold"
    )
