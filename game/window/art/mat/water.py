"""Pools and streams."""

from random import Random

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import INK, Field, stroke
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import Mask, count_neighbours
from game.window.art.mat.noise import hash_at, random_at
from game.window.art.mat.stamps import stamp


def shore_depth(canvas: Canvas, wet: Mask) -> Field:
    """How far each pixel lies out from the bank, in units; negative on land."""
    outline = canvas.shape(wet, 0.5, 0.72)
    islets = ~wet & (count_neighbours(wet) >= 3)
    if islets.any():  # smoothing would remove them
        outline -= 0.3 * canvas.soft_mask(islets, 0.2)
    return canvas.depth(outline + 0.03 * canvas.noise(30, 6).clip(-2, 2))


def paint(canvas: Canvas, squares: Mask, depth: Field, colour: str, pen: str = INK) -> None:
    wet = canvas.inside(depth)
    blotches = canvas.cloud(22)
    canvas.wash(depth, colour, 0.66 + 0.06 * blotches)
    deeps = canvas.soft_mask(squares, 0.5) - 0.7 + 0.035 * blotches
    canvas.wash(deeps * 90, colour, wet * 0.22)
    canvas.glaze(wet * np.clip(deeps * 0.8, 0, 1), colour)
    # A broken line of light follows the bank, as on an old chart.
    lapping = canvas.line(depth - 6, 1.3) * np.clip(canvas.noise(16, 8) * 2 + 0.6, 0, 1)
    canvas.glaze(lapping * -0.75, colour)
    canvas.glaze(canvas.line(depth, 1.7 + 0.3 * blotches) * 0.85, pen)


def ripples(canvas: Canvas, pens: tuple[str, str] = ("#f4fbf4", "#2c5a78")) -> None:
    for x, y in canvas.positions(canvas.mask(Ground.WATER)):
        for n, row in enumerate((0.36, 0.62)):
            if random_at(x, y, 40 + n) < 0.75:
                across = 0.32 + 0.36 * random_at(x, y, 42 + n)
                down = row + 0.14 * random_at(x, y, 44 + n) - 0.07
                canvas.decal(_wave, x + across, y + down, hash_at(x, y, 46 + n), pens)


@stamp(-14, -6, 14, 9, variants=9)
def _wave(rng: Random, pens: tuple[str, str]) -> str:
    crest = "M-9 0q4-4 8 0t8 0" + rng.choice(("", "M-3 5q3-3 6 0t5 0"))
    return stroke(crest, rng.choice(pens), w=1.15, a=0.7)
