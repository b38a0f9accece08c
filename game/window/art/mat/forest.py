"""The forest theme: a watercolour meadow with roads, scree, water, trees, crags and ruins."""

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import Field
from game.window.art.mat import bridges, masonry, outdoors, plants, stones, walls, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import DOOR, SAME_DOOR, WALL, Mask, dilate, mask_of
from game.window.art.mat.noise import hash_at


def paint(canvas: Canvas) -> None:
    floors = _ruined_floors(canvas)
    _meadow(canvas, _bare_ground(canvas, floors))
    canvas.apply_glazes()
    if canvas.detailed:
        for x, y in canvas.positions(floors):
            canvas.decal(masonry.flagstones, x, y, hash_at(x, y), 0.62)
        _undergrowth(canvas, floors)
        outdoors.waterside(canvas)
    bridges.build(canvas, bridges.Material.TIMBER)
    canvas.draw_grid(0.115)
    canvas.apply_glazes()
    for x, y in canvas.positions(canvas.mask(Ground.ROUGH)):
        canvas.decal(stones.scree, x, y, hash_at(x, y))
    walls.build(canvas, walls.RUINED)
    outdoors.trees(canvas, canvas.mask(Ground.TREE), plants.tree, plants.tree_shadow, (40, 46))
    outdoors.crags(canvas, snowy=False)
    canvas.paint_props("#bcc4c0")


def _ruined_floors(canvas: Canvas) -> Mask:
    """Open squares in the angle of two walls, which must once have been indoors."""

    def near(edges: Mask, axis: int) -> Mask:
        return np.asarray(np.any([np.roll(edges, shift, axis) for shift in range(-3, 3)], 0))

    built = WALL + DOOR + SAME_DOOR
    clear = canvas.mask(Ground.OPEN) & ~dilate(canvas.mask(Ground.WATER + Ground.ROAD))
    return near(mask_of(canvas.north, built), 1) & near(mask_of(canvas.west, built), 0) & clear


def _bare_ground(canvas: Canvas, floors: Mask) -> Field:
    """Paint all but the grass, each kind only where the earlier ones are not. Returns the grass."""
    free = canvas.everywhere()
    ragged, uneven = canvas.cloud(18), 1 + 0.16 * canvas.cloud(19) + 0.05 * canvas.noise(1.5, 9)
    if canvas.mask(Ground.WATER).any():
        wet = bridges.water_mask(canvas)
        depth = water.shore_depth(canvas, wet)
        water.paint(canvas, wet, depth, "#8cc8fc")
        bank = canvas.inside(depth + 3.5 + 1.6 * ragged)
        canvas.glaze((bank - canvas.inside(depth)).clip(0) * 0.6, "#e4d4b0")
        free = 1 - np.maximum(bank, canvas.inside(depth))
    rock, rough = canvas.mask(Ground.ROCK), canvas.mask(Ground.ROUGH)
    for mask, colour in ((rock, "#c0c0bc"), (rough, "#dcd0c0"), (floors, "#e4e4d8")):
        if mask.any():
            depth = canvas.blot(mask, 16)
            canvas.wash(depth, colour, free * uneven * 0.8)
            free = free * (1 - canvas.inside(depth))
    if canvas.mask(Ground.ROAD).any():
        free = free * (1 - _road(canvas, free * uneven, ragged))
    return free


def _road(canvas: Canvas, amount: Field, ragged: Field) -> Field:
    verge = outdoors.road_depth(canvas)
    rut = (verge - 27) * 0.5
    wet = verge + 1.6 * ragged
    canvas.wash(wet, "#ecd8bc", amount * 0.56)
    pen = canvas.noise(13, 11)
    track = canvas.inside(verge) * amount
    canvas.glaze(np.clip(1 - abs(rut) / 6, 0, 1) * track * (0.3 + 0.12 * pen), "#e4ccb0")
    canvas.glaze(canvas.line(rut, 1.1) * np.clip(-pen * 3, 0, 1) * track * 0.34, "#5a3c20")
    canvas.glaze(canvas.line(verge, 1.2) * np.clip(pen * 3 + 1.5, 0, 1) * amount * 0.55, "#5a3c20")
    return canvas.inside(wet)


def _meadow(canvas: Canvas, grass: Field) -> None:
    """Layered washes, each nearer the trees and the map's edge than the last."""
    rim = outdoors.edge_nearness(canvas)
    cover = canvas.soft_mask(canvas.mask(Ground.TREE + Ground.ROCK), 1.5)
    shade = 0.33 + 0.58 * rim + 0.75 * cover * (1.2 - rim.clip(0, 1) * 0.7) + 0.065 * canvas.noise(260, 3)
    uneven = grass * (0.85 + 0.17 * canvas.cloud(11) + 0.06 * canvas.noise(1.5, 10))
    canvas.glaze(grass * np.clip(shade - 0.26, 0.05, 0.8) * 0.9, "#c4d8a4")
    washes = ((0.4, "#e0e8c0", 0.55), (0.72, "#ccdfb4", 0.45), (0.98, "#a8c8b0", 0.52))
    for seed, (level, colour, amount) in enumerate(washes):
        canvas.wash((shade - level + 0.045 * canvas.cloud(12 + seed)) * 170, colour, uneven * amount)


def _undergrowth(canvas: Canvas, floors: Mask) -> None:
    grass = canvas.mask(Ground.OPEN) & ~floors & ~dilate(canvas.mask(Ground.ROAD))
    sheltered = grass & dilate(dilate(canvas.mask(Ground.TREE + Ground.ROCK + Ground.WATER)))
    items = (
        (plants.tuft, grass, 0.55),
        (plants.tuft, grass, 0.2),
        (plants.tuft, floors, 0.3),
        (plants.tuft, sheltered, 0.6),
        (plants.tuft, canvas.mask(Ground.TREE), 0.7),
        (plants.flowers, grass, 0.07),
        (plants.flowers, sheltered, 0.2),
        (stones.pebbles, grass, 0.02),
        (stones.pebbles, canvas.mask(Ground.ROAD), 0.06),
        (stones.grit, canvas.mask(Ground.ROAD), 0.8),
    )
    outdoors.scatter(canvas, items)
