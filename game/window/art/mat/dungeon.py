"""The indoor theme: pale flagstones in dark hatched rock, with carpets, pools, rubble and pillars."""

import functools
from random import Random

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import INK, Field, outer, oval, path, stroke
from game.window.art.mat import masonry, stones, walls, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import Mask, mask_of
from game.window.art.mat.noise import hash_at, random_at
from game.window.art.mat.stamps import UNIT, stamp


def paint(canvas: Canvas) -> None:
    rock = canvas.mask(Ground.ROCK)
    canvas.surface.fill("#dbcfb0")  # what shows in the joints
    for x, y in canvas.positions(~rock):
        canvas.decal(masonry.flagstones, x, y, hash_at(x, y), 1)
    if canvas.mask(Ground.ROAD).any():
        _carpet(canvas)
    if canvas.mask(Ground.WATER).any():
        depth = water.shore_depth(canvas, canvas.mask(Ground.WATER))
        canvas.cover(canvas.inside(depth) * 0.6, "#e2dcc4")  # dims the drowned floor
        water.paint(canvas, canvas.mask(Ground.WATER), depth, "#94c8e4")
    _stains(canvas, rock)
    canvas.draw_grid(0.33)
    canvas.apply_glazes()
    if canvas.detailed:
        water.ripples(canvas)
        _litter(canvas)
    for x, y in canvas.positions(canvas.mask(Ground.ROUGH)):
        canvas.decal(stones.scree, x, y, hash_at(x, y))
    for x, y in canvas.positions(canvas.mask(Ground.TREE)):
        canvas.shadow(masonry.pillar_shadow, x + 0.5, y + 0.66, 0)
        canvas.prop(masonry.pillar, x + 0.5, y + 0.66, hash_at(x, y))
    if rock.any():
        _bedrock(canvas, rock)
        _lining(canvas, rock)
    walls.build(canvas, walls.DRESSED)
    canvas.paint_props("#c0bcc0")
    if canvas.detailed:
        _torches(canvas, rock)


def _stains(canvas: Canvas, rock: Mask) -> None:
    """Gloom, damp and moss gather by the walls and leave the middle of a room bright."""
    gloom, blotches = canvas.soft_mask(rock, 1), canvas.cloud(41)
    uneven = 0.85 + 0.2 * canvas.cloud(42)
    canvas.glaze(gloom * 0.7 + canvas.soft_mask(rock, 0.2) * 0.9, "#d0c4b8")
    canvas.wash((blotches - 1.5 + gloom * 2) * 9, "#e4dccc", uneven * 0.4)
    dry = (1 - 2 * canvas.soft_mask(canvas.mask(Ground.WATER + Ground.ROAD), 0.2)).clip(0)
    damp = gloom + canvas.soft_mask(canvas.mask(Ground.WATER), 0.7) * 1.6
    canvas.wash((canvas.cloud(43) - 2.9 + damp.clip(0, 0.6) * 4) * 9, "#ccdcac", uneven * dry * 0.45)
    if canvas.mask(Ground.ROUGH).any():
        canvas.wash(canvas.blot(canvas.mask(Ground.ROUGH), 16), "#d4c4b0", uneven * 0.85)
    canvas.glaze(np.maximum(canvas.hard_mask(rock, 9, 8), canvas.hard_mask(rock, 4, 4)), "#d0ccd0")


def _carpet(canvas: Canvas) -> None:
    laid = canvas.mask(Ground.ROAD)

    def inset(by: float) -> Field:
        return functools.reduce(
            np.minimum, [canvas.hard_mask(laid, dx, dy) for dx in (-by, by) for dy in (-by, by)]
        )

    cloth = inset(5)
    worn = np.clip(0.9 - 0.16 * (canvas.cloud(44) - 0.3).clip(0) + 0.04 * canvas.noise(1.2, 12), 0, 1)
    lozenge = outer(np.add, abs(canvas.xs % UNIT - 32), abs(canvas.ys % UNIT - 32))
    motif = (canvas.line(lozenge - 13, 2) + canvas.inside(5 - lozenge)) * inset(16)
    canvas.cover(cloth * worn, "#c08870")
    canvas.cover((cloth - inset(15)) * worn * 0.6, "#9c5850")
    canvas.cover((inset(9) - inset(12) + motif * 0.7) * worn * 0.85, "#e6c88a")
    canvas.cover((inset(5 - max(1.3, 1 / canvas.scale)) - cloth) * 0.7, INK)


def _litter(canvas: Canvas) -> None:
    for x, y in canvas.positions(canvas.mask(Ground.OPEN)):
        if random_at(x, y, 6) < 0.13:
            canvas.decal(masonry.crack, x + 0.5, y + 0.5, hash_at(x, y, 7))
        chance = random_at(x, y, 1)
        if chance < 0.16:
            decal = stones.bones if chance < 0.012 else stones.pebbles if chance < 0.05 else stones.grit
            spot = x + 0.3 + 0.4 * random_at(x, y, 2), y + 0.3 + 0.4 * random_at(x, y, 3)
            canvas.decal(decal, *spot, hash_at(x, y, 4))


def _bedrock(canvas: Canvas, rock: Mask) -> None:
    solid = canvas.hard_mask(rock)
    canvas.cover(solid, "#7a6c5c")
    for x, y in canvas.positions(rock):
        canvas.decal(masonry.hatching, x, y, hash_at(x, y))
    # The hatching sinks into the dark away from the rooms.
    deep = np.clip(canvas.soft_mask(rock, 0.7) * 2 - 1.15 + 0.07 * canvas.cloud(45), 0, 1)
    canvas.cover(solid * deep * 0.72, "#3a302a")


def _lining(canvas: Canvas, rock: Mask) -> None:
    """Dressed stone wherever rock meets floor: a face towards the south and a coping all round."""
    cells = rock.repeat(3, 0).repeat(3, 1)
    face = cells & ~np.roll(cells, -1, 1)
    top = cells & ~face
    buried = np.all([np.roll(top, (dx, dy), (0, 1)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], 0)
    for drawing, mask in ((masonry.facing, face), (masonry.coping, top & ~buried)):
        for i, j in canvas.positions(mask, parts=3):
            canvas.prop(drawing, i / 3, j / 3, hash_at(i, j))


def _torches(canvas: Canvas, rock: Mask) -> None:
    clear = ~rock & mask_of(canvas.north, "\0")
    for x, y in canvas.positions(rock & np.roll(clear, -1, 1)):
        if (x + y) % 4 == 0 and random_at(x, y, 5) < 0.8:
            canvas.decal(_torch, x + 0.5, y + 0.8, hash_at(x, y))


@stamp(-66, -66, 66, 80, variants=2)
def _torch(rng: Random) -> str:
    glow = (
        '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="0" cy="6" r="64">'
        '<stop offset="0" stop-color="#ffd478" stop-opacity=".6"/>'
        '<stop offset=".4" stop-color="#ffc868" stop-opacity=".24"/>'
        '<stop offset="1" stop-color="#ffc868" stop-opacity="0"/></radialGradient>'
    )
    flame = f"M0-3q-8-3-4-10q3-3 {rng.uniform(3, 6):.1f}-9q1 5 4 9q3 8-5 10z"
    svg = glow + path(oval(0, 6, 64), "url(#glow)") + path("M-3-4h6l-2 15h-2z", "#6b4526", INK, 1.1)
    svg += path(flame, "#f09a34", "#7a2c14", 1) + path("M0-4q-4-3 0-9q4 6 0 9z", "#fff2b0")
    return svg + stroke("M-4-3h8M-3 4h6", w=2)
