"""Drawings of what is found in a cave. Upright ones are anchored where they meet the ground."""

from random import Random

from game.window.art.brush import INK, mix, ngon, oval, path, poly, stroke
from game.window.art.mat.stamps import stamp
from game.window.art.mat.stones import stone

SLATE = "#847c8c"


def _glow(colour: str, y: float, r: float) -> str:
    return (
        f'<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="0" cy="{y}" r="{r}">'
        f'<stop offset="0" stop-color="{colour}" stop-opacity=".65"/>'
        f'<stop offset="1" stop-color="{colour}" stop-opacity="0"/></radialGradient>'
    ) + path(oval(0, y, r), "url(#glow)")


@stamp(-26, -26, 90, 92, variants=13)
def slabs(rng: Random) -> str:
    """A square of the top of the rock, anchored at its top left."""
    svg = ""
    for across, down in ((16, 8), (48, 14), (4, 36), (34, 34), (58, 46), (22, 58)):
        x, y, r = across + rng.uniform(-5, 5), down + rng.uniform(-5, 5), rng.uniform(14, 21)
        rim = ngon(x, y, r, 7, r * 0.72, rng.uniform(0, 6), 0.18, rng)
        tone = mix("#948a8c", rng.choice(("#a8987c", "#74748c", "#7c7070")), rng.uniform(0.1, 0.6))
        svg += path(poly((a + 1, b + 4) for a, b in rim), "#463e4c", INK, 1.1)
        svg += path(poly(rim), tone, "#3a3038", 0.9)
        svg += path(poly((x - 2 + (a - x) * 0.62, y - 2 + (b - y) * 0.55) for a, b in rim), "#e0d4c0", a=0.16)
        svg += stroke("".join(f"M{x + n * 3.4:.1f} {y + 8 - n:.1f}l2.5-4" for n in range(3)), w=0.7, a=0.45)
    return svg


@stamp(-38, -78, 38, 22, variants=9)
def stalagmites(rng: Random) -> str:
    svg = path(poly(ngon(0, 0, 29, 12, 16, 0, 0.1, rng)), "#786c6c", INK, 1.5)
    side = rng.choice((-1, 1))
    svg += _spire(rng, -side * 16, -3, 10, rng.uniform(34, 46))
    svg += _spire(rng, side * 2, 3, 17, rng.uniform(54, 74))
    svg += _spire(rng, side * 19, 7, 9, rng.uniform(24, 34))
    return svg + _spire(rng, -side * 14, 11, 6, rng.uniform(13, 19)) + stone(rng, side * 5, 14, 4)


def _spire(rng: Random, x: float, y: float, r: float, height: float) -> str:
    lean, steps = rng.uniform(-3, 3), 7
    rings = []  # the middle, height and radius of each, from the ground up
    for n in range(steps + 1):
        t = n / steps
        rings.append((x + lean * t, y - height * t, r * (1 - t) ** 1.1 * rng.uniform(0.8, 1.16) + 2))

    def strip(left: float, right: float) -> str:
        up = [(a + w * left, b) for a, b, w in rings]
        down = [(a + w * right, b) for a, b, w in reversed(rings)]
        control = f"{x + r * (left + right) / 2:.1f} {y + r * 0.4 * (right - left):.1f}"
        return f"{poly(up + down, False)}Q{control} {up[0][0]:.1f} {y}z"

    svg = path(strip(-1, 1), mix("#bc9c74", "#9c8c88", rng.random()))
    svg += path(strip(0.2, 1), "#4c4058", a=0.55) + path(strip(-0.7, -0.3), "#f4e4c4", a=0.7)
    bands = "".join(
        f"M{a - w:.1f} {b:.1f}q{w * 0.7:.1f} {w * 0.6:.1f} {w * 1.6:.1f} 1.5" for a, b, w in rings[1:-2]
    )
    return svg + stroke(bands, w=0.8, a=0.45) + stroke(strip(-1, 1), w=1.5)


@stamp(-26, -32, 26, 22, variants=10)
def mushrooms(rng: Random) -> str:
    cap = rng.choice(("#5cc8bc", "#5cc8bc", "#b8604c", "#c8a060"))
    svg = _glow("#b4fce4", -5, 24) if cap == "#5cc8bc" else ""
    spots = ngon(0, 0, 7, rng.randint(2, 4), 4, rng.uniform(0, 6), 0.3, rng)
    for x, y in sorted(spots, key=lambda spot: spot[1]):
        r = rng.uniform(3.2, 6.4)
        top = y - r * 1.2
        stalk = f"M{x - 1.7:.1f} {y:.1f}L{x - 1:.1f} {top:.1f}h2L{x + 1.7:.1f} {y:.1f}z"
        arc = f"M{x - r:.1f} {top:.1f}a{r:.1f} {r * 0.9:.1f} 0 0 1 {2 * r:.1f} 0q{-r:.1f} 2.4 {-2 * r:.1f} 0z"
        dots = oval(x - r * 0.35, top - r * 0.4, r * 0.17) + oval(x + r * 0.4, top - r * 0.25, r * 0.13)
        svg += path(stalk, "#f4ecd8", INK, 0.7) + path(arc, cap, INK, 0.9) + path(dots, "#fcf8e8")
    return svg


@stamp(-32, -42, 32, 24, variants=6)
def crystals(rng: Random) -> str:
    colour = rng.choice(("#8cd4e0", "#b8a0e0"))
    svg = _glow(colour, -9, 30)
    for turn, length in ((-42, 14), (36, 16), (-6, 23)):
        h = length * rng.uniform(0.85, 1.15)
        shard = f"M-2.5 0L-4 {5 - h:.1f}L0 {-h:.1f}L4 {5 - h:.1f}L2.5 0z"
        lit = path(f"M-2 0L-3.4 {5 - h:.1f}L0 {1 - h:.1f}V0z", "#ffffff", a=0.55)
        svg += f'<g transform="rotate({turn + rng.randint(-8, 8)})">{path(shard, colour, INK, 1)}{lit}</g>'
    return svg
