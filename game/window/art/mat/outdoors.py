"""What the themes of natural ground share: tracks, reeds, crags, and small things strewn about."""

from collections.abc import Iterable
from random import Random

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import Field, oval, path
from game.window.art.mat import bridges, plants, stones, water
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import Mask
from game.window.art.mat.noise import luck, share
from game.window.art.mat.stamps import UNIT, Stamp, stamp


def verge(canvas: Canvas) -> Field:
    """How far each pixel lies inside a road, in units. Far from its side, that is overstated twofold."""
    return canvas.depth(canvas.shape(canvas.has(Ground.ROAD), 0.84, 0.78))


def rim(canvas: Canvas) -> Field:
    """1 at the sides of the map, more in its corners, and 0 in the middle."""

    def nearness(along: Field, squares: int) -> Field:
        distance = np.minimum(along / UNIT, squares - along / UNIT)
        return np.clip(1 - distance / min(squares * 0.5, 9), 0, 1).astype(np.float32) ** 1.4

    width, height = canvas.plan.map_size
    return np.asarray(np.hypot(nearness(canvas.xs, width)[:, None], nearness(canvas.ys, height)))


def sow(canvas: Canvas, sowings: Iterable[tuple[Stamp, Mask, float]]) -> None:
    """Press each stamp somewhere in a share of its marked squares."""
    for seed, (thing, mask, chance) in enumerate(sowings):
        for x, y in canvas.places(mask):
            if share(x, y, seed) < chance:
                across, down = share(x, y, seed + 100), share(x, y, seed + 200)
                canvas.press(thing, x + 0.15 + 0.7 * across, y + 0.2 + 0.7 * down, luck(x, y, seed + 300))


def foot_of_tree(canvas: Canvas, wood: Mask, x: int, y: int) -> tuple[float, float, bool]:
    """Where it stands, and whether it may spread, since all that it would hide is another tree."""
    crowded = canvas.at(wood, x, y - 1)
    stray = 0.3 if canvas.at(wood, x - 1, y) and canvas.at(wood, x + 1, y) else 0.12
    back = share(x, y, 2) * (0.24 if crowded else 0.06)
    return x + 0.5 + (share(x, y, 1) - 0.5) * stray, y + 0.88 - back, crowded


def waterside(canvas: Canvas) -> None:
    wet = canvas.has(Ground.WATER)
    banked = bridges.waters(canvas)
    water.ripple(canvas)
    for x, y in canvas.places(wet):
        if share(x, y, 20) < 0.14:
            canvas.press(plants.lilies, x + 0.5, y + 0.5, luck(x, y, 21))
        for seed, (dx, dy) in enumerate(((0, -1), (0, 1), (-1, 0), (1, 0)), 22):
            if not canvas.at(banked, x + dx, y + dy) and share(x, y, seed) < 0.33:
                stray = share(x, y, seed + 4) * 0.5 - 0.25
                spot = x + 0.5 + dx * 0.4 + dy * stray, y + 0.55 + dy * 0.38 + dx * stray
                canvas.stand(plants.reeds, *spot, luck(x, y, seed + 8))


def crags(canvas: Canvas, snowy: bool) -> None:
    rock = canvas.has(Ground.ROCK)
    for x, y in canvas.places(rock):
        foot = x + 0.44 + share(x, y, 1) * 0.12, y + 0.58 + share(x, y, 2) * 0.08
        behind = canvas.at(rock, x, y - 1)
        canvas.shade(stones.crag_shadow, *foot, luck(x, y))
        canvas.stand(stones.crag, *foot, luck(x, y, 3), 35 if behind else 31, 30 if behind else 22, snowy)
        # Smaller rocks close the gaps, so that a ridge does not look as if it had a way through.
        if canvas.at(rock, x + 1, y):
            canvas.stand(stones.crag, x + 1, y + 0.35 + share(x, y, 4) * 0.45, luck(x, y, 5), 21, 15, snowy)
        if behind:
            canvas.stand(stones.crag, x + 0.25 + share(x, y, 6) * 0.5, y + 0.1, luck(x, y, 7), 21, 15, snowy)


def tread(canvas: Canvas) -> None:
    """Footprints along the roads."""
    road = canvas.has(Ground.ROAD)
    across, down = (np.sum([np.roll(road, step, axis) for step in (-2, -1, 1, 2)], 0) for axis in (0, 1))
    lengthwise = across >= down
    for x, y in canvas.places(road):
        canvas.press(_footprints, x + 0.5, y + 0.5, luck(x, y), canvas.at(lengthwise, x, y))


@stamp(-36, -36, 36, 36, variants=7)
def _footprints(rng: Random, across: bool) -> str:
    """A square's length of them, anchored at its middle."""
    ink, stray = "", rng.uniform(-5, 5)
    for n in range(4):
        x, y = n * 15 - 24 + rng.uniform(-2, 2), stray + (4.5 if n % 2 else -4.5) + rng.uniform(-1, 1)
        ink += oval(x + 2, y, 3.3, 2.1) + oval(x - 3.6, y, 1.6)
    turn = rng.randint(-10, 10) + (0 if across else 90)
    return f'<g transform="rotate({turn})">{path(ink, "#5a3c20", a=0.36)}</g>'
