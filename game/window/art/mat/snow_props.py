"""Drawings for the snow theme. Upright ones are anchored where they meet the ground."""

from random import Random

from game.window.art.brush import INK, mix, ngon, oval, path, poly, stroke
from game.window.art.mat.masonry import CELL, COURSE
from game.window.art.mat.stamps import COLD_INK, SNOW, SNOW_SHADE, UNIT, stamp

_NEEDLES = ("#3f6b5a", "#4a7358", "#38625c", "#527a62")
_TIERS = 4


@stamp(-48, -116, 48, 10, variants=15)
def fir(rng: Random, height: int) -> str:
    tall, green = height * rng.uniform(0.92, 1.06), rng.choice(_NEEDLES)
    svg = path("M-5-18h10l2 19h-14z", "#6b4a30", INK, 1.4) + path("M-13 4q4-8 12-4q8-4 14 4z", SNOW)
    for tier in range(_TIERS):
        hem, half = -13 - tall * 0.19 * tier, tall * (0.39 - 0.075 * tier) * rng.uniform(0.94, 1.06)
        x, tip = rng.uniform(-1.5, 1.5), hem - tall * (0.36 if tier < _TIERS - 1 else 0.3)
        points = 11 - 2 * (tier // 2) - 2 * (tier > 0)
        fringe = []
        for n in range(points):
            t = 1 - 2 * n / (points - 1)
            fringe.append((x + t * half, hem + 6 * (1 - t * t) - 5 * (n % 2) + rng.uniform(-1, 1)))
        waist = (hem + tip) / 2 + 4
        bough = f"M{x:.1f} {tip:.1f}Q{x + half * 0.4:.1f} {waist:.1f} " + poly(fringe, False)[1:]
        bough += f"Q{x - half * 0.4:.1f} {waist:.1f} {x:.1f} {tip:.1f}z"
        svg += path(bough, green) + path(poly([(x, tip), *fringe[: points // 2 + 1]]), "#1c3438", a=0.3)
        svg += stroke(bough, "#1c2824", w=1.4) + _snow_on_boughs(rng, x, tip, half * 0.8, hem - 6.5)
    return svg


def _snow_on_boughs(rng: Random, x: float, tip: float, half: float, hem: float) -> str:
    """The snow on one tier of boughs."""
    waist, lobes = (hem + tip) / 2 + 2, 4 if half > 20 else 3
    slope = f"M{x:.1f} {tip - 1:.1f}Q{x + half * 0.45:.1f} {waist:.1f} {x + half:.1f} {hem:.1f}"
    scallops = [
        f"Q{x + half * (1 - (2 * n + 1) / lobes):.1f} {hem + rng.uniform(4, 11):.1f} "
        f"{x + half * (1 - (2 * n + 2) / lobes):.1f} {hem - rng.uniform(0, 4) * (n < lobes - 1):.1f}"
        for n in range(lobes)
    ]
    outline = slope + "".join(scallops) + f"Q{x - half * 0.45:.1f} {waist:.1f} {x:.1f} {tip - 1:.1f}z"
    shaded_side = path(slope + scallops[0] + "z", SNOW_SHADE)
    return path(outline, SNOW) + shaded_side + stroke(outline, COLD_INK, w=0.9)


@stamp(-32, -22, 66, 18, variants=4)
def fir_shadow(rng: Random) -> str:
    return path(poly(ngon(13, -2, 38, 18, 13, 0, 0.17, rng)), INK)


@stamp(-14, -16, 80, 72, variants=15)
def drifts(rng: Random) -> str:
    """A square of deep snow, anchored at its top left."""
    svg, flip = "", rng.random() < 0.5
    for column, row in ((22, 20), (44, 36), (23, 55)):
        x, y = (UNIT - column if flip else column) + rng.uniform(-4, 4), row + rng.uniform(-2, 3)
        r, h = rng.uniform(19, 26), rng.uniform(13, 18)
        if rng.random() < 0.45:
            svg += _twigs(rng, x + rng.uniform(-12, 12), y - h * 0.5, 15)
        peak = f"{x + r * 0.15:.1f} {y - h:.1f}"
        lee = f"Q{x + r * 0.6:.1f} {y - h:.1f} {x + r:.1f} {y:.1f}"
        controls = f"{x - r * 0.5:.1f} {y - 3:.1f} {x - r * 0.4:.1f} {y - h:.1f}"
        ridge = f"M{x - r:.1f} {y:.1f}C{controls} {peak}{lee}"
        svg += path(ridge + f"Q{x:.1f} {y + 7:.1f} {x - r:.1f} {y:.1f}", SNOW)
        svg += path(f"M{peak}{lee}q-10 4-22 3.4Q{x + r * 0.45:.1f} {y - h * 0.4:.1f} {peak}", SNOW_SHADE)
        hatching = "".join(f"M{x + r * 0.4 + n * 3:.1f} {y:.1f}l2-4" for n in range(3))
        svg += stroke(ridge, COLD_INK, w=1.3) + stroke(hatching, COLD_INK, w=0.7, a=0.6)
    return svg


def _twigs(rng: Random, x: float, y: float, height: float) -> str:
    strokes = ""
    for side in (-1, 0, 1):
        dx, dy = side * height * 0.4 + rng.uniform(-2, 2), -height * rng.uniform(0.65, 1)
        strokes += f"M{x + side:.1f} {y:.1f}q0 {dy / 2:.1f} {dx:.1f} {dy:.1f}"
        strokes += f"m{-dx * 0.45:.1f} {-dy * 0.3:.1f}l{side * 3 - 1.5}-1.5"
    return stroke(strokes, "#6b4e30", w=1, a=0.85)


@stamp(-12, -14, 14, 5)
def stalks(rng: Random) -> str:
    return path(oval(2, 0.5, 7, 2), SNOW_SHADE, a=0.7) + _twigs(rng, 0, 0, 10)


@stamp(-20, -20, 20, 20)
def sparkle(rng: Random) -> str:
    spots = ngon(0, 0, 11, 5, 9, rng.uniform(0, 6), 0.6, rng)
    bright, dull = ("".join(oval(x, y, 1.1, 0.9) for x, y in some) for some in (spots[:3], spots[3:]))
    return path(bright, "#ffffff") + path(dull, COLD_INK, a=0.3)


@stamp(-44, -44, 44, 44, variants=8)
def spoor(rng: Random) -> str:
    """The tracks of a small animal."""
    bend = rng.uniform(-0.5, 0.5)
    prints = "".join(oval(n * 8, bend * n * n + 2.2 * (-1) ** n, 2, 1.4) for n in range(-4, 5))
    return f'<g transform="rotate({rng.randrange(180)})">{path(prints, "#6c84ac", a=0.5)}</g>'


@stamp(-20, -16, 20, 18, variants=8)
def floes(rng: Random) -> str:
    svg = ""
    for x, y, r in ((-4, -2, rng.uniform(6, 10)), (10, 6, rng.uniform(2.5, 5))):
        rim = ngon(x, y, r, 6, r * 0.65, rng.uniform(0, 6), 0.25, rng)
        svg += path(poly((a, b + 2) for a, b in rim), "#98c4dc", COLD_INK, 0.8)
        svg += path(poly(rim), "#e8f4f4", COLD_INK, 0.7)
    return svg


@stamp(-16, -36, 16, 14)
def wall_cap(rng: Random, courses: int) -> str:
    """Snow on one cell of a wall, with the same anchor."""
    half = CELL / 2
    cap = f"M{-half + 1:.1f}-3V{3 - CELL:.1f}q{half - 1:.1f}-5 {CELL - 2:.1f} 0V-3"
    cap += f"q-4 {rng.uniform(2, 7):.1f} {1 - half:.1f} 1q-5 {rng.uniform(1, 6):.1f} {1 - half:.1f}-1z"
    svg = path(cap, mix(SNOW, SNOW_SHADE, rng.uniform(0, 0.3)), COLD_INK, 0.6)
    if rng.random() < 0.4:
        svg += path(f"M{rng.uniform(-8, 4):.1f}-1l1.6 {rng.uniform(6, 11):.1f}l1.6-9z", "#dcf0f8")
    return f'<g transform="translate(0 {(2 - courses) * COURSE})">{svg}</g>'


@stamp(-16, -20, 80, 80, variants=6)
def low_wall_cap(rng: Random, across: bool) -> str:
    """Snow along a wall of piled stones, with the same anchor."""
    svg = ""
    for n in range(5):
        along, stray = 7 + n * 12.5, rng.uniform(-1, 1)
        x, y = (along, stray - 5) if across else (stray, along - 4)
        svg += path(poly(ngon(x, y, rng.uniform(5, 7), 9, 3.6, 0, 0.12, rng)), SNOW, COLD_INK, 0.6)
    return svg
