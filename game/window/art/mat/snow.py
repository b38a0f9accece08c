"""The snow theme: a white field with blue shadows, firs, drifts, a rutted track and freezing water."""

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import Field
from game.window.art.mat import bridges, noise, outdoors, snow_props, stones, walls, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import dilate
from game.window.art.mat.noise import hash_at, random_at
from game.window.art.mat.stamps import COLD_INK

_SHADOW = "#c8d8f0"


def paint(canvas: Canvas) -> None:
    canvas.surface.fill("#f1f0ea")  # well short of white, which is kept for what must stand out
    _snowfield(canvas, _broken_ground(canvas))
    canvas.apply_glazes()
    if canvas.detailed:
        water.ripples(canvas)
        _details(canvas)
    bridges.build(canvas, bridges.Material.SNOWY_TIMBER)
    canvas.draw_grid(0.135)
    canvas.apply_glazes()
    for x, y in canvas.positions(canvas.mask(Ground.ROUGH)):
        canvas.prop(snow_props.drifts, x, y, hash_at(x, y))
    walls.build(canvas, walls.SNOWY)
    outdoors.trees(canvas, canvas.mask(Ground.TREE), snow_props.fir, snow_props.fir_shadow, (84, 104))
    outdoors.crags(canvas, snowy=True)
    canvas.paint_props("#bccce8")


def _broken_ground(canvas: Canvas) -> Field:
    """Paint water, deep snow and the track. Returns the area left for snow."""
    free = canvas.everywhere()
    ragged, uneven = canvas.cloud(18), 1 + 0.16 * canvas.cloud(19) + 0.05 * canvas.noise(1.5, 9)
    if canvas.mask(Ground.WATER).any():
        free = 1 - _icy_water(canvas, ragged)
    if canvas.mask(Ground.ROUGH + Ground.ROCK).any():
        depth = canvas.blot(canvas.mask(Ground.ROUGH + Ground.ROCK), 16)
        canvas.wash(depth, "#c4d0e8", free * uneven * 0.75)
    if canvas.mask(Ground.ROAD).any():
        verge, pen = outdoors.road_depth(canvas), canvas.noise(13, 11)
        slush = verge - 1 + 3 * ragged
        canvas.wash(slush, "#dcd4cc", free * uneven * 0.7)
        canvas.wash((canvas.cloud(27) - 0.5) * 8, "#dcd0c0", canvas.inside(slush) * free * 0.4)
        canvas.glaze(canvas.line(slush, 1.1) * (pen * 3 + 1.5).clip(0, 1) * free * 0.45, COLD_INK)
        rut = (verge - 23 + 0.8 * pen) * 0.5
        canvas.glaze(canvas.line(rut, 5) * free * (0.75 + 0.2 * ragged).clip(0), "#c0a890")
        canvas.glaze(canvas.line(rut - 2, 1.1) * (1 - pen * 2).clip(0, 1) * free * 0.55, "#4a3420")
        free = free * (1 - canvas.inside(slush))
    return free


def _icy_water(canvas: Canvas, ragged: Field) -> Field:
    wet = bridges.water_mask(canvas)
    bank = water.shore_depth(canvas, wet)
    thaw = bank - 13 - 2.6 * canvas.noise(15, 23).clip(-2, 2) - 0.6 * ragged
    ice = (canvas.inside(bank) - canvas.inside(thaw)).clip(0)
    water.paint(canvas, wet, thaw, "#6c9cb8", "#a0b0c0")
    canvas.glaze(ice * (0.8 + 0.2 * ragged), "#c4e8f4")
    canvas.glaze(ice * canvas.line(canvas.depth(canvas.noise(12, 24)), 0.8) * 0.4, COLD_INK)
    canvas.glaze(canvas.line(bank, 1.3) * 0.7, COLD_INK)
    return canvas.inside(bank)


def _snowfield(canvas: Canvas, snow: Field) -> None:
    """Washes deepen towards the woods and the map's edge, and open snow has ridges."""
    cover = canvas.soft_mask(canvas.mask(Ground.TREE + Ground.ROCK), 1.5)
    swell = noise.noise(canvas.xs / 150, canvas.ys / 48, 25)
    shade = 0.3 + 0.45 * outdoors.edge_nearness(canvas) + 0.7 * cover + 0.085 * swell
    uneven = snow * (0.85 + 0.15 * canvas.cloud(11) + 0.06 * canvas.noise(1.5, 10))
    canvas.glaze(snow * shade.clip(0.1, 0.9) * 0.4, _SHADOW)
    for seed, (level, colour) in enumerate(((0.45, "#dce8f4"), (0.75, "#dce0f4"), (1, "#d0dcf0"))):
        canvas.wash((shade - level + 0.02 * canvas.cloud(12 + seed)) * 200, colour, uneven * 0.45)
    crest = swell + 0.1 * canvas.noise(26, 26)
    lee = canvas.depth(crest)
    southward = (np.gradient(crest, axis=1) * canvas.scale * 70 - 0.3).clip(0, 1) * snow
    canvas.glaze(canvas.inside(lee) * (1 - lee / 17).clip(0, 1) * southward * 0.75, _SHADOW)
    canvas.glaze((1 - canvas.inside(lee)) * (1 + lee / 12).clip(0, 1) * southward * -0.3, _SHADOW)
    canvas.glaze(canvas.line(lee, 0.9) * southward * 0.25, COLD_INK)


def _details(canvas: Canvas) -> None:
    field = canvas.mask(Ground.OPEN) & ~dilate(canvas.mask(Ground.ROAD))
    sheltered = field & dilate(canvas.mask(Ground.TREE + Ground.ROCK + Ground.WATER))
    items = (
        (snow_props.sparkle, field, 0.5),
        (snow_props.stalks, field, 0.1),
        (snow_props.stalks, sheltered, 0.4),
        (snow_props.spoor, field & ~sheltered, 0.045),
        (stones.grit, canvas.mask(Ground.ROAD), 0.8),
    )
    outdoors.scatter(canvas, items)
    outdoors.footprints(canvas)
    for x, y in canvas.positions(canvas.mask(Ground.WATER)):
        if random_at(x, y, 20) < 0.3:
            across, down = random_at(x, y, 22), random_at(x, y, 23)
            canvas.decal(snow_props.floes, x + 0.4 + 0.2 * across, y + 0.4 + 0.2 * down, hash_at(x, y, 21))
