"""The ruin theme: old courts going back to grass, with broken masonry, columns and autumn trees."""

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import INK, Field
from game.window.art.mat import bridges, masonry, noise, outdoors, plants, ruin_props, stones, walls, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import WALL, Mask, count_neighbours, dilate, mask_of
from game.window.art.mat.noise import hash_at, random_at


def paint(canvas: Canvas) -> None:
    trees = canvas.mask(Ground.TREE)
    wood = trees & (count_neighbours(trees) > 0)  # one that stands alone is a column
    wild = canvas.soft_mask(wood, 1)
    uneven = 0.85 + 0.17 * canvas.cloud(11) + 0.06 * canvas.noise(1.5, 10)
    dry = canvas.everywhere()
    if canvas.mask(Ground.WATER).any():
        wet = bridges.water_mask(canvas)
        depth = water.shore_depth(canvas, wet)
        water.paint(canvas, wet, depth, "#84c8e4")
        dry = 1 - canvas.inside(depth + 0.8)
    _turf(canvas, dry * uneven, wild)
    canvas.apply_glazes()
    _paving(canvas, wood, dry)
    if canvas.mask(Ground.ROAD).any():
        _paved_way(canvas, dry)
    _weathering(canvas, dry * uneven, wild)
    canvas.apply_glazes()
    if canvas.detailed:
        _weeds(canvas, wood)
        outdoors.waterside(canvas)
    bridges.build(canvas, bridges.Material.STONE)
    canvas.draw_grid(0.27)
    canvas.apply_glazes()
    for x, y in canvas.positions(canvas.mask(Ground.ROUGH)):
        canvas.decal(ruin_props.rubble, x, y, hash_at(x, y))
    walls.build(canvas, walls.FALLEN)
    _masonry(canvas)
    _trees_and_columns(canvas, wood)
    canvas.paint_props("#bcbcc4")


def _turf(canvas: Canvas, amount: Field, wild: Field) -> None:
    near_edge = outdoors.edge_nearness(canvas)
    lush = 0.3 + 0.4 * near_edge + wild + 0.1 * canvas.noise(120, 3) + 0.05 * canvas.cloud(12)
    canvas.glaze(amount * (0.3 + lush * 0.6).clip(0, 0.9), "#d0dcbc")
    for level, colour in ((0.55, "#dce4c4"), (0.85, "#c8d4b0")):
        canvas.wash((lush - level) * 150, colour, amount * 0.55)


def _paving(canvas: Canvas, wood: Mask, dry: Field) -> None:
    """Flagstones last longest near masonry, and are gone under the trees."""
    grid = canvas.grid
    xs = np.arange(grid.left, grid.left + grid.size[0], dtype=np.float32)
    ys = np.arange(grid.top, grid.top + grid.size[1], dtype=np.float32)
    walled = mask_of(canvas.north, WALL) | mask_of(canvas.west, WALL)
    built = canvas.mask(Ground.ROCK + Ground.TREE) & ~wood | walled
    kept = 0.58 + 0.4 * noise.noise(xs / 2.2, ys / 2.2, 7) + 0.2 * dilate(built) + 0.2 * dilate(dilate(built))
    kept -= 0.3 * dilate(wood) + 0.2 * dilate(dilate(wood)) + 0.3 * dilate(canvas.mask(Ground.ROAD))
    with canvas.stencilled(dry):
        for x, y in canvas.positions(~wood & ~canvas.mask(Ground.ROAD + Ground.WATER) & (kept > 0.2)):
            quarters = min(4, round(4 * kept[x - grid.left, y - grid.top]))
            canvas.decal(ruin_props.broken_flags, x, y, hash_at(x, y), quarters / 4)


def _paved_way(canvas: Canvas, dry: Field) -> None:
    verge = outdoors.road_depth(canvas)
    laid = canvas.inside(verge) * dry
    canvas.cover(laid, "#ac9870")
    with canvas.stencilled(laid):
        for x, y in canvas.positions(dilate(dilate(canvas.mask(Ground.ROAD)))):
            canvas.decal(ruin_props.setts, x, y, hash_at(x, y))
    kerb = (canvas.inside(verge + 1) - canvas.inside(verge - 4.5)) * dry
    kerb *= (canvas.noise(14, 11) * 8 + 5).clip(0, 1)  # lengths of it are gone
    canvas.cover(kerb, "#e0d4b4")
    pen = canvas.line(verge + 1, 1.2) + canvas.line(verge - 4, 1.4) * kerb
    canvas.glaze(pen.clip(0, 1) * dry * 0.55, INK)


def _weathering(canvas: Canvas, amount: Field, wild: Field) -> None:
    """Moss creeps over the stones, and dust lies about the rubble."""
    damp = canvas.soft_mask(canvas.mask(Ground.ROCK + Ground.WATER), 0.5) + wild
    canvas.wash((canvas.cloud(43) - 1.6 + damp.clip(0, 0.6) * 2.6) * 9, "#c4d8a4", amount * 0.45)
    canvas.glaze(amount * (outdoors.edge_nearness(canvas) * 0.3 + damp * 0.3).clip(0, 1), "#d4d8c4")
    if canvas.mask(Ground.ROUGH).any():
        depth = canvas.blot(canvas.mask(Ground.ROUGH), 16)
        canvas.cover(canvas.inside(depth) * amount * 0.7, "#d0b894")
        canvas.wash(depth, "#e0d0c0", amount * 0.7)


def _weeds(canvas: Canvas, wood: Mask) -> None:
    court = canvas.mask(Ground.OPEN)
    items = (
        (plants.tuft, court | wood, 0.45),
        (plants.tuft, court & dilate(canvas.mask(Ground.ROCK) | wood), 0.7),
        (plants.tuft, canvas.mask(Ground.ROAD), 0.2),
        (plants.flowers, court, 0.08),
        (ruin_props.leaves, dilate(dilate(wood)) & ~canvas.mask(Ground.WATER), 0.55),
        (stones.pebbles, court, 0.05),
    )
    outdoors.scatter(canvas, items)


def _masonry(canvas: Canvas) -> None:
    """Piles of great blocks, four to a square, which are lowest where they would hide most."""
    canvas.glaze(canvas.soft_mask(canvas.mask(Ground.ROCK), 0.2) * 1.3, "#a8a8ac")
    cells = canvas.mask(Ground.ROCK).repeat(2, 0).repeat(2, 1)
    backed = set(canvas.positions(np.roll(cells, 1, 1), parts=2))
    for i, j in canvas.positions(cells, parts=2):
        x, y = i / 2, (j + 1) / 2
        rise = random_at(i // 3, j // 2, 1) + random_at(i, j, 2)
        courses = 2 + (rise > 1.15) if (i, j) in backed else 1 + (rise > 0.6)
        canvas.shadow(ruin_props.ashlar_shadow, x, y, 0)
        canvas.prop(ruin_props.ashlar, x, y, hash_at(i, j), courses)
        if canvas.detailed and random_at(i // 2, j // 2, 3) + random_at(i, j, 4) < 0.75:
            canvas.prop(ruin_props.creeper, x + 0.25, y + 0.01, hash_at(i, j, 5))


def _trees_and_columns(canvas: Canvas, wood: Mask) -> None:
    for x, y in canvas.positions(canvas.mask(Ground.TREE) & ~wood):
        canvas.shadow(masonry.pillar_shadow, x + 0.5, y + 0.66, 0)
        drawing = ruin_props.toppled_column if random_at(x, y, 8) < 0.3 else ruin_props.column
        canvas.prop(drawing, x + 0.5, y + 0.66, hash_at(x, y))
    outdoors.trees(canvas, wood, plants.tree, plants.tree_shadow, (40, 46), plants.AUTUMN_LEAVES)
