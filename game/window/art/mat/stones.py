"""Drawings of rough stone, from grit to crags, and of the bones that lie among it."""

from random import Random

from game.window.art.brush import INK, Point, mix, ngon, oval, path, poly, stroke
from game.window.art.mat.stamps import COLD_INK, SNOW, SNOW_SHADE, stamp


def stone(rng: Random, x: float, y: float, r: float, tint: str | None = None) -> str:
    rim = ngon(x, y, r, 7, r * 0.74, rng.uniform(0, 6), 0.2, rng)
    top = [(x + (a - x) * 0.74 - r * 0.12, y + (b - y) * 0.62 - r * 0.22) for a, b in rim]
    tint = tint or rng.choice(("#b0a58c", "#9c9a92", "#b5a07c"))
    shadow = path(oval(x + r * 0.3, y + r * 0.42, r, r * 0.55), INK, a=0.2)
    body = path(poly(rim), mix("#928975", tint, 0.35)) + path(poly(top), mix("#e2d9c0", tint, 0.25))
    return shadow + body + stroke(poly(rim), w=1.2 if r > 5 else 0.8, a=1 if r > 5 else 0.8)


@stamp(-12, -8, 80, 80, variants=23)
def scree(rng: Random, tint: str | None = None) -> str:
    """A square's worth of loose stones, anchored at its top left."""
    scratches = "".join(
        f"M{rng.uniform(8, 52):.1f} {rng.uniform(12, 56):.1f}"
        + rng.choice(("l3-4m1 4l3-4", "h1", "h1m3 2h.5"))
        for _ in range(11)
    )
    spots = ngon(32, 33, 20, 6, 20, rng.uniform(0, 6), 0.28, rng)
    spots.append((rng.uniform(28, 36), rng.uniform(28, 36)))
    sizes = [rng.uniform(8, 14), rng.uniform(5, 9), *(rng.uniform(2.5, 6) for _ in range(5))]
    rng.shuffle(sizes)
    heap = sorted(zip(spots, sizes, strict=True), key=lambda one: one[0][1])
    return stroke(scratches, w=1, a=0.5) + "".join(stone(rng, x, y, r, tint) for (x, y), r in heap)


@stamp(-16, -12, 16, 12)
def pebbles(rng: Random) -> str:
    spots = ngon(0, 0, 6, rng.randint(1, 3), 4, rng.uniform(0, 6), 0.3, rng)
    return "".join(stone(rng, x, y, rng.uniform(2, 4)) for x, y in sorted(spots, key=lambda spot: spot[1]))


@stamp(-22, -22, 22, 22)
def grit(rng: Random) -> str:
    specks = (oval(rng.uniform(-18, 18), rng.uniform(-18, 18), rng.uniform(0.7, 2.3), 0.9) for _ in range(4))
    return path("".join(specks), "#7a5632", a=0.5)


@stamp(-50, -74, 50, 32, variants=14)
def crag(rng: Random, r: int, height: int, snowy: bool) -> str:
    """A faceted boulder with a tilted top, anchored at the middle of its foot."""
    foot = ngon(0, 0, r, 9, r * 0.66, rng.uniform(-0.25, 0.25), 0.1, rng)
    tilt, lean, rise = rng.uniform(-0.35, 0.35), rng.uniform(-5, 3), height * rng.uniform(0.8, 1.15)
    top = [
        (x * rng.uniform(0.6, 0.92) + lean, y * 0.8 - rise + x * tilt * 0.6 + rng.uniform(-3, 3))
        for x, y in foot
    ]
    tone = rng.choice(("#9498a4", "#8c94a0", "#9c9898") if snowy else ("#b4aa94", "#aca898", "#baac8e"))
    faces = [[foot[i - 1], foot[i], top[i], top[i - 1]] for i in range(9)]
    faces.sort(key=lambda face: face[0][1] + face[1][1])
    svg = "".join(path(poly(face), INK, INK, 3.2) for face in [*faces, top])
    for face in faces:
        gloom = 0.3 + (face[0][0] + face[1][0]) / r * 0.2 + rng.uniform(-0.07, 0.07)
        colour = mix(tone, "#56504c", gloom)
        svg += path(poly(face), colour, mix(colour, INK, 0.55), 0.8)
        if gloom > 0.3:
            svg += stroke(_hatching(rng, face), w=0.75, a=0.45)
    if snowy:
        return svg + _snow_cap(rng, top)
    svg += path(poly(top), mix(tone, "#f4ecd4", 0.55), mix(tone, INK, 0.7), 1)
    svg += path(poly([*top[3:8], _between(top[0], top[4], 0.5)]), "#fbf4dc", a=0.35)
    start = rng.randrange(4)
    crack = [top[start], _between(top[start], top[start + 3], 0.3), _between(top[start], top[start + 5], 0.5)]
    svg += stroke(poly(crack, False), w=0.9, a=0.6)
    for _ in range(rng.randint(0, 2)):
        x, y = _between(rng.choice(top), (lean, -rise), 0.35)
        svg += path(poly(ngon(x, y, r * 0.2, 10, r * 0.11, 0, 0.35, rng)), "#86a052", a=0.7)
    return svg + stone(rng, rng.uniform(-0.7, 0.7) * r, r * 0.55, rng.uniform(3.5, 6.5))


def _snow_cap(rng: Random, top: list[Point]) -> str:
    """Snow heaped on a crag's top, which hangs over the front in lobes."""
    cap = poly(top[-1:], False)
    for i, (x, y) in enumerate(top):
        across, down = _between(top[i - 1], top[i], 0.5)
        bulge = rng.uniform(5, 13) if i <= len(top) // 2 + 1 else -4
        cap += f"Q{across * 1.12:.1f} {down + bulge:.1f} {x:.1f} {y:.1f}"
    lee = [top[8], *top[:4], _between(top[2], top[6], 0.22), _between(top[0], top[5], 0.2)]
    return path(cap, SNOW) + path(poly(lee), SNOW_SHADE, a=0.6) + stroke(cap, COLD_INK, w=1.2)


@stamp(-36, -30, 52, 32, variants=4)
def crag_shadow(rng: Random) -> str:
    return path(poly(ngon(7, 3, 35, 10, 23, 0, 0.08, rng)), INK)


def _hatching(rng: Random, face: list[Point]) -> str:
    strokes = ""
    for t in (0.2, 0.4, 0.6, 0.8):
        low, high = _between(face[0], face[1], t), _between(face[3], face[2], t)
        strokes += poly([_between(low, high, 0.08), _between(low, high, rng.uniform(0.3, 0.65))], False)
    return strokes


def _between(a: Point, b: Point, t: float) -> Point:
    return a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t


@stamp(-22, -22, 22, 22, variants=5)
def bones(rng: Random) -> str:
    bone = "M-7-1h14q3-3 4-1t-1 2q2 1 1 2t-4-1h-14q-3 3-4 1t1-2q-2-1-1-2t4 1z"
    shape = path(bone, "#f6eeda", INK, 0.8, 0.85)
    svg = "".join(
        f'<g transform="translate({x} 4) rotate({rng.randint(0, 180)})">{shape}</g>' for x in (0, 4)
    )
    skull = "M-13-4a5.5 5 0 1 1 7 0v3h-7z"
    return svg + path(skull, "#f6eeda", INK, 0.9, 0.9) + path(oval(-11.6, -7, 1.3) + oval(-7.4, -7, 1.3), INK)
