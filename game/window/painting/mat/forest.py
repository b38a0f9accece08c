"""The outdoor theme: a watercolour meadow with roads, scree, water, trees, crags and ruins."""

from collections.abc import Iterator

import numpy as np

from game.board.layout import Ground
from game.window.painting.brush import Field
from game.window.painting.mat import masonry, plants, stones, walls, water
from game.window.painting.mat.canvas import Canvas
from game.window.painting.mat.noise import luck, share
from game.window.painting.mat.plan import DOOR, SAME_DOOR, WALL, Mask, among, neighbours
from game.window.painting.mat.stamps import UNIT


def paint(canvas: Canvas) -> None:
    floors = _ruined_floors(canvas)
    _meadow(canvas, _bare_ground(canvas, floors))
    canvas.dry()
    if canvas.detailed:
        for x, y in canvas.places(floors):
            canvas.press(masonry.flagstones, x, y, luck(x, y), 0.62)
        _undergrowth(canvas, floors)
        _waterside(canvas)
    canvas.grid(0.115)
    canvas.dry()
    for x, y in canvas.places(canvas.has(Ground.ROUGH)):
        canvas.press(stones.scree, x, y, luck(x, y))
    walls.build(canvas, ruined=True)
    _trees(canvas)
    _crags(canvas)
    canvas.raise_props("#bcc4c0")


def _ruined_floors(canvas: Canvas) -> Mask:
    """Open squares in the angle of two walls, which must once have been indoors."""

    def near(edges: Mask, axis: int) -> Mask:
        return np.asarray(np.any([np.roll(edges, shift, axis) for shift in range(-3, 3)], 0))

    built = WALL + DOOR + SAME_DOOR
    clear = canvas.has(Ground.OPEN) & ~_beside(canvas.has(Ground.WATER + Ground.ROAD))
    return near(among(canvas.north, built), 1) & near(among(canvas.west, built), 0) & clear


def _bare_ground(canvas: Canvas, floors: Mask) -> Field:
    """Paint all that is not grass, each kind only where the earlier ones are not. Returns what is left."""
    free: Field = np.ones(canvas.area.size, np.float32)
    ragged, uneven = canvas.cloud(18), 1 + 0.16 * canvas.cloud(19) + 0.05 * canvas.noise(1.5, 9)
    if canvas.has(Ground.WATER).any():
        depth = water.shore(canvas)
        water.flood(canvas, depth, "#8cc8fc")
        bank = canvas.inside(depth + 3.5 + 1.6 * ragged)
        canvas.glaze((bank - canvas.inside(depth)).clip(0) * 0.6, "#e4d4b0")
        free = 1 - np.maximum(bank, canvas.inside(depth))
    for mask, colour in (
        (canvas.has(Ground.ROCK), "#c0c0bc"),
        (canvas.has(Ground.ROUGH), "#dcd0c0"),
        (floors, "#e4e4d8"),
    ):
        if mask.any():
            depth = canvas.blot(mask, 16)
            canvas.wash(depth, colour, free * uneven * 0.8)
            free = free * (1 - canvas.inside(depth))
    if canvas.has(Ground.ROAD).any():
        free = free * (1 - _road(canvas, free * uneven, ragged))
    return free


def _road(canvas: Canvas, amount: Field, ragged: Field) -> Field:
    verge = canvas.depth(canvas.shape(canvas.has(Ground.ROAD), 0.84, 0.78))
    rut = (verge - 27) * 0.5  # far from the verge, depth is overstated about twofold
    wet = verge + 1.6 * ragged
    canvas.wash(wet, "#ecd8bc", amount * 0.56)
    pen = canvas.noise(13, 11)
    track = canvas.inside(verge) * amount
    canvas.glaze(np.clip(1 - abs(rut) / 6, 0, 1) * track * (0.3 + 0.12 * pen), "#e4ccb0")
    canvas.glaze(canvas.line(rut, 1.1) * np.clip(-pen * 3, 0, 1) * track * 0.34, "#5a3c20")
    canvas.glaze(canvas.line(verge, 1.2) * np.clip(pen * 3 + 1.5, 0, 1) * amount * 0.55, "#5a3c20")
    return canvas.inside(wet)


def _meadow(canvas: Canvas, grass: Field) -> None:
    """Wash upon wash, each nearer the trees and the rim than the last."""
    width, height = canvas.plan.map_size
    rim = np.hypot(_nearness_to_rim(canvas.xs, width)[:, None], _nearness_to_rim(canvas.ys, height))
    cover = canvas.spread(canvas.has(Ground.TREE + Ground.ROCK), 1.5)
    shade = 0.33 + 0.58 * rim + 0.75 * cover * (1.2 - rim.clip(0, 1) * 0.7) + 0.065 * canvas.noise(260, 3)
    uneven = grass * (0.85 + 0.17 * canvas.cloud(11) + 0.06 * canvas.noise(1.5, 10))
    canvas.glaze(grass * np.clip(shade - 0.26, 0.05, 0.8) * 0.9, "#c4d8a4")
    for seed, (level, colour, amount) in enumerate(
        ((0.4, "#e0e8c0", 0.55), (0.72, "#ccdfb4", 0.45), (0.98, "#a8c8b0", 0.52))
    ):
        canvas.wash((shade - level + 0.045 * canvas.cloud(12 + seed)) * 170, colour, uneven * amount)


def _nearness_to_rim(along: Field, squares: int) -> Field:
    distance = np.minimum(along / UNIT, squares - along / UNIT)
    return np.clip(1 - distance / min(squares * 0.5, 9), 0, 1).astype(np.float32) ** 1.4


def _scattered(canvas: Canvas, mask: Mask, chance: float, seed: int) -> Iterator[tuple[float, float, int]]:
    """A spot, and its luck, in some of the marked squares."""
    for x, y in canvas.places(mask):
        if share(x, y, seed) < chance:
            across, down = share(x, y, seed + 100), share(x, y, seed + 200)
            yield x + 0.15 + 0.7 * across, y + 0.2 + 0.7 * down, luck(x, y, seed + 300)


def _beside(mask: Mask) -> Mask:
    return mask | (neighbours(mask) > 0)


def _undergrowth(canvas: Canvas, floors: Mask) -> None:
    grass = canvas.has(Ground.OPEN) & ~floors & ~_beside(canvas.has(Ground.ROAD))
    sheltered = grass & _beside(_beside(canvas.has(Ground.TREE + Ground.ROCK + Ground.WATER)))
    sowings = (
        (plants.tuft, grass, 0.55),
        (plants.tuft, grass, 0.2),
        (plants.tuft, floors, 0.3),
        (plants.tuft, sheltered, 0.6),
        (plants.tuft, canvas.has(Ground.TREE), 0.7),
        (plants.flowers, grass, 0.07),
        (plants.flowers, sheltered, 0.2),
        (stones.pebbles, grass, 0.02),
        (stones.pebbles, canvas.has(Ground.ROAD), 0.06),
        (stones.grit, canvas.has(Ground.ROAD), 0.8),
    )
    for seed, (stamp, mask, chance) in enumerate(sowings):
        for spot in _scattered(canvas, mask, chance, seed):
            canvas.press(stamp, *spot)


def _waterside(canvas: Canvas) -> None:
    wet = canvas.has(Ground.WATER)
    water.ripple(canvas)
    for x, y in canvas.places(wet):
        if share(x, y, 20) < 0.14:
            canvas.press(plants.lilies, x + 0.5, y + 0.5, luck(x, y, 21))
        for seed, (dx, dy) in enumerate(((0, -1), (0, 1), (-1, 0), (1, 0)), 22):
            if not canvas.at(wet, x + dx, y + dy) and share(x, y, seed) < 0.33:
                stray = share(x, y, seed + 4) * 0.5 - 0.25
                spot = x + 0.5 + dx * 0.4 + dy * stray, y + 0.55 + dy * 0.38 + dx * stray
                canvas.stand(plants.reeds, *spot, luck(x, y, seed + 8))


def _trees(canvas: Canvas) -> None:
    wood = canvas.has(Ground.TREE)
    for x, y in canvas.places(wood):
        # A tree may spread and stray where all that it hides is another tree.
        crowded = canvas.at(wood, x, y - 1)
        stray = 0.3 if canvas.at(wood, x - 1, y) and canvas.at(wood, x + 1, y) else 0.12
        foot = (
            x + 0.5 + (share(x, y, 1) - 0.5) * stray,
            y + 0.88 - share(x, y, 2) * (0.24 if crowded else 0.06),
        )
        canvas.shade(plants.tree_shadow, *foot, luck(x, y))
        canvas.stand(plants.tree, *foot, luck(x, y, 3), 46 if crowded else 40)


def _crags(canvas: Canvas) -> None:
    rock = canvas.has(Ground.ROCK)
    for x, y in canvas.places(rock):
        foot = x + 0.44 + share(x, y, 1) * 0.12, y + 0.58 + share(x, y, 2) * 0.08
        behind = canvas.at(rock, x, y - 1)
        canvas.shade(stones.crag_shadow, *foot, luck(x, y))
        canvas.stand(stones.crag, *foot, luck(x, y, 3), 35 if behind else 31, 30 if behind else 22)
        # Smaller rocks close the gaps, so that a ridge does not look as if it had a way through.
        if canvas.at(rock, x + 1, y):
            canvas.stand(stones.crag, x + 1, y + 0.35 + share(x, y, 4) * 0.45, luck(x, y, 5), 21, 15)
        if behind:
            canvas.stand(stones.crag, x + 0.25 + share(x, y, 6) * 0.5, y + 0.1, luck(x, y, 7), 21, 15)
