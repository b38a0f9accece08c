"""What the themes of natural ground share: tracks, reeds, crags, trees, and scattered decals."""

from collections.abc import Hashable, Iterable
from random import Random

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import Field, outer, oval, path
from game.window.art.mat import bridges, plants, stones, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import Mask
from game.window.art.mat.noise import hash_at, random_at
from game.window.art.mat.stamps import UNIT, Stamp, stamp


def road_depth(canvas: Canvas) -> Field:
    """How far each pixel lies inside a road, in units. Far from its side, that is overstated twofold."""
    return canvas.depth(canvas.shape(canvas.mask(Ground.ROAD), 0.84, 0.78))


def edge_nearness(canvas: Canvas) -> Field:
    """1 at the sides of the map, more in its corners, and 0 in the middle."""

    def nearness(along: Field, squares: int) -> Field:
        distance = np.minimum(along / UNIT, squares - along / UNIT)
        return np.clip(1 - distance / min(squares * 0.5, 9), 0, 1).astype(np.float32) ** 1.4

    width, height = canvas.grid.map_size
    return np.sqrt(outer(np.add, nearness(canvas.xs, width) ** 2, nearness(canvas.ys, height) ** 2))


def scatter(canvas: Canvas, items: Iterable[tuple[Stamp, Mask, float]]) -> None:
    """Put each stamp at a random point in the given fraction of its marked squares."""
    for seed, (decal, mask, chance) in enumerate(items):
        for x, y in canvas.positions(mask):
            if random_at(x, y, seed) < chance:
                across, down = random_at(x, y, seed + 100), random_at(x, y, seed + 200)
                canvas.decal(decal, x + 0.15 + 0.7 * across, y + 0.2 + 0.7 * down, hash_at(x, y, seed + 300))


def trees(
    canvas: Canvas, wood: Mask, tree: Stamp, shadow: Stamp, sizes: tuple[int, int], *details: Hashable
) -> None:
    """A tree has the second, larger size if all that it would hide is another tree."""
    for x, y in canvas.positions(wood):
        crowded = canvas.at(wood, x, y - 1)
        stray = 0.3 if canvas.at(wood, x - 1, y) and canvas.at(wood, x + 1, y) else 0.12
        back = random_at(x, y, 2) * (0.24 if crowded else 0.06)
        foot = x + 0.5 + (random_at(x, y, 1) - 0.5) * stray, y + 0.88 - back
        canvas.shadow(shadow, *foot, hash_at(x, y))
        canvas.prop(tree, *foot, hash_at(x, y, 3), sizes[crowded], *details)


def waterside(canvas: Canvas) -> None:
    wet = canvas.mask(Ground.WATER)
    banked = bridges.water_mask(canvas)
    water.ripples(canvas)
    for x, y in canvas.positions(wet):
        if random_at(x, y, 20) < 0.14:
            canvas.decal(plants.lilies, x + 0.5, y + 0.5, hash_at(x, y, 21))
        for seed, (dx, dy) in enumerate(((0, -1), (0, 1), (-1, 0), (1, 0)), 22):
            if not canvas.at(banked, x + dx, y + dy) and random_at(x, y, seed) < 0.33:
                stray = random_at(x, y, seed + 4) * 0.5 - 0.25
                spot = x + 0.5 + dx * 0.4 + dy * stray, y + 0.55 + dy * 0.38 + dx * stray
                canvas.prop(plants.reeds, *spot, hash_at(x, y, seed + 8))


def crags(canvas: Canvas, snowy: bool) -> None:
    rock = canvas.mask(Ground.ROCK)
    for x, y in canvas.positions(rock):
        foot = x + 0.44 + random_at(x, y, 1) * 0.12, y + 0.58 + random_at(x, y, 2) * 0.08
        behind = canvas.at(rock, x, y - 1)
        canvas.shadow(stones.crag_shadow, *foot, hash_at(x, y))
        canvas.prop(stones.crag, *foot, hash_at(x, y, 3), 35 if behind else 31, 30 if behind else 22, snowy)
        # Smaller rocks close the gaps, so that a ridge does not look as if it had a way through.
        if canvas.at(rock, x + 1, y):
            foot = x + 1, y + 0.35 + random_at(x, y, 4) * 0.45
            canvas.prop(stones.crag, *foot, hash_at(x, y, 5), 21, 15, snowy)
        if behind:
            foot = x + 0.25 + random_at(x, y, 6) * 0.5, y + 0.1
            canvas.prop(stones.crag, *foot, hash_at(x, y, 7), 21, 15, snowy)


def footprints(canvas: Canvas) -> None:
    road = canvas.mask(Ground.ROAD)
    across, down = (np.sum([np.roll(road, step, axis) for step in (-2, -1, 1, 2)], 0) for axis in (0, 1))
    lengthwise = across >= down
    for x, y in canvas.positions(road):
        canvas.decal(_footprints, x + 0.5, y + 0.5, hash_at(x, y), canvas.at(lengthwise, x, y))


@stamp(-36, -36, 36, 36, variants=7)
def _footprints(rng: Random, across: bool) -> str:
    """One square of footprints, anchored at its middle."""
    svg, stray = "", rng.uniform(-5, 5)
    for n in range(4):
        x, y = n * 15 - 24 + rng.uniform(-2, 2), stray + (4.5 if n % 2 else -4.5) + rng.uniform(-1, 1)
        svg += oval(x + 2, y, 3.3, 2.1) + oval(x - 3.6, y, 1.6)
    turn = rng.randint(-10, 10) + (0 if across else 90)
    return f'<g transform="rotate({turn})">{path(svg, "#5a3c20", a=0.36)}</g>'
