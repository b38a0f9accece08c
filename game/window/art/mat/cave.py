"""The cave theme: a floor of pale clay between dark cliffs, with still pools."""

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import INK, Field
from game.window.art.mat import bridges, cave_props, masonry, noise, outdoors, stones, walls, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import Mask, count_neighbours, dilate
from game.window.art.mat.noise import hash_at, random_at

_CLIFF = 30  # units of a rock square's south side that are its face
_DARK = "#241f2b"


def paint(canvas: Canvas) -> None:
    rock = canvas.mask(Ground.ROCK)
    canvas.surface.fill("#d9ccb6")
    _floor(canvas, rock)
    canvas.apply_glazes()
    if canvas.detailed:
        water.ripples(canvas, ("#b4e4e0", "#7cb8bc"))
        _litter(canvas, rock)
    bridges.build(canvas, bridges.Material.TIMBER)
    canvas.draw_grid(0.19)
    canvas.apply_glazes()
    for x, y in canvas.positions(canvas.mask(Ground.ROUGH)):
        for heap in range(2):  # one would be hard to see in a wall's shadow
            canvas.decal(stones.scree, x, y, hash_at(x, y) + heap, cave_props.SLATE)
    if rock.any():
        _cliffs(canvas, rock)
    for x, y in canvas.positions(canvas.mask(Ground.TREE)):
        canvas.shadow(stones.crag_shadow, x + 0.5, y + 0.68, hash_at(x, y))
        canvas.prop(cave_props.stalagmites, x + 0.5, y + 0.72, hash_at(x, y))
    walls.build(canvas, walls.ROUGH)
    canvas.paint_props("#c0bccc")


def _floor(canvas: Canvas, rock: Mask) -> None:
    free = canvas.everywhere()
    ragged = canvas.cloud(18)
    uneven = 0.9 + 0.16 * canvas.cloud(19) + 0.06 * canvas.noise(1.5, 9)
    if canvas.mask(Ground.WATER).any():
        wet = bridges.water_mask(canvas)
        depth = water.shore_depth(canvas, wet)
        water.paint(canvas, wet, depth, "#5890a8")
        free = 1 - canvas.inside(depth)
        crust = depth + 6 + 1.5 * ragged  # lime, left as the pool sank
        canvas.glaze(canvas.inside(crust) * free * -0.5, "#d8d0c0")
        canvas.glaze(canvas.line(crust, 0.9) * free * 0.3, INK)
    if canvas.mask(Ground.ROUGH).any():
        depth = canvas.blot(canvas.mask(Ground.ROUGH), 16)
        canvas.wash(depth, "#c0b8bc", free * uneven * 0.8)
        free = free * (1 - canvas.inside(depth))
    if canvas.mask(Ground.ROAD).any():
        verge = outdoors.road_depth(canvas) - 3 + 3.2 * ragged
        canvas.wash(verge, "#ecd8b8", free * uneven * 0.62)
        dashes = (canvas.noise(11, 11) * 3 + 1.5).clip(0, 1)
        canvas.glaze(canvas.line(verge, 1.2) * dashes * free * 0.5, "#5a3c20")
        free = free * (1 - canvas.inside(verge))
    # The floor rises to the walls in shelves, each colder than the last.
    gloom = canvas.soft_mask(rock, 1)
    height = gloom + 0.075 * canvas.noise(90, 3) + 0.022 * ragged
    pen = (canvas.noise(22, 12) * 2 + 0.7).clip(0, 1) * free
    for level, colour in ((0.03, "#e8e4e4"), (0.17, "#dcdce4"), (0.33, "#d4d4e4")):
        shelf = canvas.depth(height - level)
        canvas.wash(shelf, colour, free * uneven * 0.6)
        canvas.glaze(canvas.line(shelf, 0.9) * pen * 0.22, INK)
    canvas.glaze(free * gloom * 0.55, "#c8c4d0")
    canvas.wash((canvas.cloud(43) - 2.4 + gloom.clip(0, 0.5) * 3.4) * 9, "#b8dcc4", free * uneven * 0.4)


def _litter(canvas: Canvas, rock: Mask) -> None:
    floor, track = canvas.mask(Ground.OPEN), canvas.mask(Ground.ROAD)
    damp = floor & dilate(rock | canvas.mask(Ground.WATER))
    items = (
        (masonry.crack, floor, 0.16),
        (stones.grit, floor | track, 0.6),
        (stones.pebbles, floor, 0.07),
        (stones.bones, floor, 0.025),
        (cave_props.mushrooms, damp, 0.17),
    )
    outdoors.scatter(canvas, items)
    outdoors.footprints(canvas)


def _cliffs(canvas: Canvas, rock: Mask) -> None:
    flutes = noise.noise(canvas.xs / 7.5, canvas.ys / 60, 14)
    lone = rock & (count_neighbours(rock) < 2)  # smoothing would wear these down to pebbles

    def mass(south: float) -> Field:
        """Positive where there is rock, this many units to the south."""
        lumps = noise.noise(canvas.xs / 17, (canvas.ys + south) / 17, 13).clip(-2, 2)
        bulk = canvas.soft_mask(rock, 0.34, south)
        bulk += 0.3 * canvas.soft_mask(lone, 0.34, south) if lone.any() else 0
        return np.asarray(bulk - 0.44 + 0.075 * lumps + 0.02 * flutes.clip(-2, 2))

    ground = mass(0)
    foot, brow = canvas.depth(ground), canvas.depth(np.minimum(mass(-4), mass(_CLIFF)).clip(max=ground + 0.1))
    whole, top = canvas.inside(np.maximum(foot, brow)), canvas.inside(brow)
    canvas.glaze(canvas.inside(canvas.depth(mass(-11))) * 0.7 + canvas.soft_mask(rock, 0.34) * 1.4, "#c4c0d0")
    canvas.apply_glazes()

    face = whole - top
    canvas.cover(whole, "#7c6f6c")
    canvas.cover(face * (flutes * 6).clip(0, 1) * 0.55, "#4a4250")
    canvas.cover(face * (-flutes * 4 - 3).clip(0, 1) * 0.5, "#a89884")
    canvas.cover(face * (1 - ground * 2.6).clip(0, 1) * 0.5, _DARK)
    canvas.cover(face * canvas.line(canvas.depth(flutes), 1) * 0.7, INK)

    canvas.cover(top, "#5c5460")
    with canvas.stencilled(top):
        for x, y in canvas.positions(rock):
            canvas.decal(cave_props.slabs, x, y, hash_at(x, y))
    deep = (canvas.soft_mask(rock, 0.7) * 2.3 - 1.4 + 0.06 * canvas.cloud(45)).clip(0, 1)
    canvas.cover(top * deep * 0.8, _DARK)
    canvas.cover(top * canvas.line(brow - 2.6, 3) * 0.6, "#d0c4b4")
    canvas.cover(np.maximum(canvas.line(np.maximum(foot, brow), 2.4), canvas.line(brow, 1.5)), INK)
    if canvas.detailed:
        for x, y in canvas.positions(rock & ~np.roll(rock, -1, 1)):
            if random_at(x, y, 5) < 0.16:
                across = x + 0.3 + 0.4 * random_at(x, y, 6)
                canvas.decal(cave_props.crystals, across, y + 0.95, hash_at(x, y, 7))
