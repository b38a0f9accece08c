"""The ruin theme: old courts going back to grass, with broken masonry, columns and autumn trees."""

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import INK, Field
from game.window.art.mat import bridges, masonry, noise, outdoors, plants, ruin_props, stones, walls, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import WALL, Mask, among, beside, neighbours
from game.window.art.mat.noise import luck, share


def paint(canvas: Canvas) -> None:
    trees = canvas.has(Ground.TREE)
    wood = trees & (neighbours(trees) > 0)  # one that stands alone is a column
    wild = canvas.spread(wood, 1)
    uneven = 0.85 + 0.17 * canvas.cloud(11) + 0.06 * canvas.noise(1.5, 10)
    dry: Field = np.ones(canvas.area.size, np.float32)
    if canvas.has(Ground.WATER).any():
        wet = bridges.waters(canvas)
        depth = water.shore(canvas, wet)
        water.flood(canvas, wet, depth, "#84c8e4")
        dry = 1 - canvas.inside(depth + 0.8)
    _turf(canvas, dry * uneven, wild)
    canvas.dry()
    _paving(canvas, wood, dry)
    if canvas.has(Ground.ROAD).any():
        _paved_way(canvas, dry)
    _weathering(canvas, dry * uneven, wild)
    canvas.dry()
    if canvas.detailed:
        _weeds(canvas, wood)
        outdoors.waterside(canvas)
    bridges.build(canvas, bridges.Build.STONE)
    canvas.grid(0.27)
    canvas.dry()
    for x, y in canvas.places(canvas.has(Ground.ROUGH)):
        canvas.press(ruin_props.rubble, x, y, luck(x, y))
    walls.build(canvas, walls.FALLEN)
    _masonry(canvas)
    _trees_and_columns(canvas, wood)
    canvas.raise_props("#bcbcc4")


def _turf(canvas: Canvas, amount: Field, wild: Field) -> None:
    lush = 0.3 + 0.4 * outdoors.rim(canvas) + wild + 0.1 * canvas.noise(120, 3) + 0.05 * canvas.cloud(12)
    canvas.glaze(amount * (0.3 + lush * 0.6).clip(0, 0.9), "#d0dcbc")
    for level, colour in ((0.55, "#dce4c4"), (0.85, "#c8d4b0")):
        canvas.wash((lush - level) * 150, colour, amount * 0.55)


def _paving(canvas: Canvas, wood: Mask, dry: Field) -> None:
    """Flagstones last longest near masonry, and are gone under the trees."""
    plan = canvas.plan
    xs, ys = (
        np.arange(first, first + n, dtype=np.float32)
        for first, n in zip((plan.left, plan.top), plan.size, strict=True)
    )
    built = (
        canvas.has(Ground.ROCK + Ground.TREE) & ~wood | among(canvas.north, WALL) | among(canvas.west, WALL)
    )
    kept = 0.58 + 0.4 * noise.noise(xs / 2.2, ys / 2.2, 7) + 0.2 * beside(built) + 0.2 * beside(beside(built))
    kept -= 0.3 * beside(wood) + 0.2 * beside(beside(wood)) + 0.3 * beside(canvas.has(Ground.ROAD))
    with canvas.within(dry):
        for x, y in canvas.places(~wood & ~canvas.has(Ground.ROAD + Ground.WATER) & (kept > 0.2)):
            quarters = min(4, round(4 * kept[x - plan.left, y - plan.top]))
            canvas.press(ruin_props.broken_flags, x, y, luck(x, y), quarters / 4)


def _paved_way(canvas: Canvas, dry: Field) -> None:
    verge = outdoors.verge(canvas)
    laid = canvas.inside(verge) * dry
    canvas.cover(laid, "#ac9870")
    with canvas.within(laid):
        for x, y in canvas.places(beside(beside(canvas.has(Ground.ROAD)))):
            canvas.press(ruin_props.setts, x, y, luck(x, y))
    kerb = (canvas.inside(verge + 1) - canvas.inside(verge - 4.5)) * dry
    kerb *= (canvas.noise(14, 11) * 8 + 5).clip(0, 1)  # lengths of it are gone
    canvas.cover(kerb, "#e0d4b4")
    pen = canvas.line(verge + 1, 1.2) + canvas.line(verge - 4, 1.4) * kerb
    canvas.glaze(pen.clip(0, 1) * dry * 0.55, INK)


def _weathering(canvas: Canvas, amount: Field, wild: Field) -> None:
    """Moss creeps over the stones, and dust lies about the rubble."""
    damp = canvas.spread(canvas.has(Ground.ROCK + Ground.WATER), 0.5) + wild
    canvas.wash((canvas.cloud(43) - 1.6 + damp.clip(0, 0.6) * 2.6) * 9, "#c4d8a4", amount * 0.45)
    canvas.glaze(amount * (outdoors.rim(canvas) * 0.3 + damp * 0.3).clip(0, 1), "#d4d8c4")
    if canvas.has(Ground.ROUGH).any():
        depth = canvas.blot(canvas.has(Ground.ROUGH), 16)
        canvas.cover(canvas.inside(depth) * amount * 0.7, "#d0b894")
        canvas.wash(depth, "#e0d0c0", amount * 0.7)


def _weeds(canvas: Canvas, wood: Mask) -> None:
    court = canvas.has(Ground.OPEN)
    outdoors.sow(
        canvas,
        (
            (plants.tuft, court | wood, 0.45),
            (plants.tuft, court & beside(canvas.has(Ground.ROCK) | wood), 0.7),
            (plants.tuft, canvas.has(Ground.ROAD), 0.2),
            (plants.flowers, court, 0.08),
            (ruin_props.leaves, beside(beside(wood)) & ~canvas.has(Ground.WATER), 0.55),
            (stones.pebbles, court, 0.05),
        ),
    )


def _masonry(canvas: Canvas) -> None:
    """Piles of great blocks, four to a square, which are lowest where they would hide most."""
    canvas.glaze(canvas.spread(canvas.has(Ground.ROCK), 0.2) * 1.3, "#a8a8ac")
    cells = canvas.has(Ground.ROCK).repeat(2, 0).repeat(2, 1)
    backed = set(canvas.places(np.roll(cells, 1, 1), parts=2))
    for i, j in canvas.places(cells, parts=2):
        x, y = i / 2, (j + 1) / 2
        rise = share(i // 3, j // 2, 1) + share(i, j, 2)
        courses = 2 + (rise > 1.15) if (i, j) in backed else 1 + (rise > 0.6)
        canvas.shade(ruin_props.ashlar_shadow, x, y, 0)
        canvas.stand(ruin_props.ashlar, x, y, luck(i, j), courses)
        if canvas.detailed and share(i // 2, j // 2, 3) + share(i, j, 4) < 0.75:
            canvas.stand(ruin_props.creeper, x + 0.25, y + 0.01, luck(i, j, 5))


def _trees_and_columns(canvas: Canvas, wood: Mask) -> None:
    for x, y in canvas.places(canvas.has(Ground.TREE) & ~wood):
        canvas.shade(masonry.pillar_shadow, x + 0.5, y + 0.66, 0)
        drawing = ruin_props.toppled_column if share(x, y, 8) < 0.3 else ruin_props.column
        canvas.stand(drawing, x + 0.5, y + 0.66, luck(x, y))
    for x, y in canvas.places(wood):
        across, down, crowded = outdoors.foot_of_tree(canvas, wood, x, y)
        canvas.shade(plants.tree_shadow, across, down, luck(x, y))
        canvas.stand(plants.tree, across, down, luck(x, y, 3), 46 if crowded else 40, plants.FADING)
