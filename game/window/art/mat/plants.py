"""Drawings of things that grow. Each is anchored where it meets the ground."""

import math
from random import Random

from game.window.art.brush import INK, mix, ngon, oval, path, poly, stroke
from game.window.art.mat.stamps import stamp

LEAF_INK = "#26291a"
_SHADE = "#27493c"
_LEAVES = ("#93a857", "#7f9d62", "#a3ad58", "#739468", "#8aa45a", "#6f9a5c", "#86a866")
_AUTUMN = "#c4a548"
AUTUMN_LEAVES = ("#c4a548", "#c89044", "#b8743c", "#a8a04c", "#8c9450", "#d0ac50")
IVY = ("#6f8f45", "#8ba64f", "#4f7340", "#9db65c")
# A crown's clumps from back to front: x, y and radius as fractions of the crown's radius, then shade.
_CLUMPS = (
    (-0.52, -0.84, 0.46, 0.3),
    (0.54, -0.84, 0.46, 0.42),
    (0, -0.78, 0.42, 0.38),
    (0.48, -1.24, 0.44, 0.2),
    (-0.5, -1.24, 0.44, 0.04),
    (0, -1.52, 0.46, 0),
    (-0.05, -1.14, 0.42, 0.06),
)


@stamp(-62, -108, 62, 10, variants=19)
def tree(rng: Random, r: int, leaves: tuple[str, ...] = _LEAVES) -> str:
    leaf = _AUTUMN if rng.random() < 0.1 else rng.choice(leaves)
    r += rng.randint(-2, 2)
    h = round(r * 0.8)
    trunk = f"M-14 3q9-5 8-{h}h13q-2 {h - 6} 9 {h}l-10-2-5 5-5-5z"
    svg = path(trunk, "#8a6540") + path(f"M2 {3 - h}h5q-2 {h - 6} 9 {h}l-10-2-3 3z", "#5c4029", a=0.7)
    svg += stroke(trunk, w=1.6) + stroke("M2 0q-2-10 1-24M-3-4v-10", w=0.9, a=0.7)
    for dx, dy, size, shade in _CLUMPS:
        x, y = (dx + rng.uniform(-0.08, 0.08)) * r, (dy + rng.uniform(-0.06, 0.06)) * r
        svg += _clump(rng, x, y, size * r * rng.uniform(0.94, 1.1), mix(leaf, _SHADE, shade))
    return svg


def _clump(rng: Random, x: float, y: float, r: float, tone: str) -> str:
    outline = _scalloped(rng, x, y, r, 11)
    svg = path(_scalloped(rng, x + rng.uniform(-2, 3), y + rng.uniform(0, 3), r * 1.1, 9), tone, a=0.35)
    svg += path(outline, mix(tone, _SHADE, 0.3))
    svg += path(_scalloped(rng, x - r * 0.08, y - r * 0.15, r * 0.82, 10), tone, a=0.9)
    svg += path(_scalloped(rng, x - r * 0.22, y - r * 0.32, r * 0.48, 7), mix(tone, "#f6ecb0", 0.5), a=0.7)
    angles = (0.2 + i * 0.27 for i in range(6))
    hatching = "".join(
        f"M{x + math.cos(t) * r * 0.84:.1f} {y + math.sin(t) * r * 0.74:.1f}l2-4" for t in angles
    )
    leaves = "".join(
        f"M{x + rng.uniform(-0.65, 0.2) * r:.1f} {y + height * r:.1f}q2 3 4 1q2.5 2.5 4-1"
        for height in (-0.15, 0.15, 0.4)
    )
    svg += stroke(hatching + leaves, LEAF_INK, w=0.8, a=0.5)
    return svg + stroke(outline, LEAF_INK, w=1.25, a=0.88)


def _scalloped(rng: Random, x: float, y: float, r: float, lobes: int) -> str:
    """A scalloped outline."""
    points = ngon(x, y, r, lobes, r * 0.82, rng.random(), 0.11, rng)
    arc = f"A{r * 3.7 / lobes:.1f} {r * 3.7 / lobes:.1f} 0 0 1 "
    return poly(points[-1:], False) + "".join(f"{arc}{a:.1f} {b:.1f}" for a, b in points)


@stamp(-36, -24, 52, 14, variants=5)
def tree_shadow(rng: Random) -> str:
    return path(poly(ngon(7, -4, 35, 22, 13, 0, 0.09, rng)), INK)


@stamp(-12, -14, 12, 3)
def tuft(rng: Random) -> str:
    count = rng.randint(3, 5)
    blades = ""
    for i in range(count):
        side = i - (count - 1) / 2
        height = rng.uniform(7, 11) - abs(side) * 2.2
        tip = f"{side * 2.6 + 0.8:.1f} {-height:.1f}"
        blades += f"M{side * 1.9:.1f} 0q{side * 0.3:.1f} {-height * 0.6:.1f} {tip}"
    return stroke(blades, "#3c4a22", w=1.05, a=0.62)


@stamp(-16, -16, 16, 16)
def flowers(rng: Random) -> str:
    petal = rng.choice(("#fff8e4", "#fff8e4", "#fff8e4", "#f8dc78", "#d9c4ec"))
    svg = ""
    for x, y in ngon(0, 0, 7, rng.randint(3, 5), 5, rng.random() * 6, 0.6, rng):
        svg += stroke(f"M{x:.1f} {y:.1f}q-.6 2 0 4.5", "#4c5c2a", w=0.7, a=0.7)
        svg += path(oval(x, y, rng.uniform(1.5, 2.1)), petal, "#8a7440", 0.5)
        svg += path(oval(x, y, 0.6), "#d09a30")
    return svg


@stamp(-16, -28, 16, 5)
def reeds(rng: Random) -> str:
    svg = stroke("M-8 1q8 3 16 0", "#2c5a78", w=0.9, a=0.5)
    svg += stroke("M-3 0q-1-8-7-12M3 0q1-7 7-10M-1 0q0-9-4-15", "#4a6229", w=1.2)
    for x in rng.sample((-3, 0, 3), rng.randint(1, 3)):
        lean, height = x * 0.8 + rng.uniform(-1, 1), rng.uniform(13, 19)
        svg += stroke(f"M{x} 0l{lean:.1f} {-height:.1f}l{lean / 2:.1f}-7", "#35461f", w=1)
        svg += stroke(f"M{x + lean:.1f} {-height:.1f}l{lean * 0.3:.1f}-4.5", "#5a3418", w=2.8)
    return svg


@stamp(-16, -12, 16, 12, variants=6)
def lilies(rng: Random) -> str:
    svg = ""
    for x, y in ngon(0, 0, 7, rng.randint(2, 3), 5, rng.random() * 6, 0.2, rng):
        rim = ngon(x, y, 5, 12, 3.4, rng.random() * 6)
        svg += path(poly([(x, y), *rim[1:]]), rng.choice(("#8fb068", "#a5be72")), "#35502f", 0.7)
    return svg + (path(poly(ngon(0, -1, 2.4, 5)), "#fdeef0", "#b0707c", 0.6) if rng.random() < 0.5 else "")


@stamp(-22, -18, 22, 26)
def ivy(rng: Random) -> str:
    svg = ""
    for i in range(rng.randint(11, 17)):
        spread = 11 - i * 0.45
        svg += ivy_leaf(rng, rng.uniform(-spread, spread), i * 1.6 - 9, rng.uniform(2.8, 3.9))
    return svg


def ivy_leaf(rng: Random, x: float, y: float, r: float) -> str:
    return path(poly(ngon(x, y, r, 5, turn=rng.uniform(0, 6))), rng.choice(IVY), LEAF_INK, 0.7)
