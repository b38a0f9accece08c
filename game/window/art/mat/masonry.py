"""Drawings of worked stone. Walls are built of cells, three to the side of a square."""

import math
from random import Random

from game.window.art.brush import INK, box, mix, ngon, oval, path, poly, stroke
from game.window.art.mat.stamps import UNIT, stamp
from game.window.art.mat.stones import stone

CELL = UNIT / 3
COURSE = 8  # the height of one row of stones
PALE_STONE = "#d4c8aa"
DARK_STONE = "#988c78"  # indoors, where walls must stand out from a pale floor
_MORTAR = "#352b23"
_TINTS = ("#8a8478", "#e6d8b4", "#8f9770", "#b39a74")
# Ways to pave a square: x, y, width and height of each stone, in quarters.
PAVINGS = (
    ((0, 0, 2, 2), (2, 0, 2, 2), (0, 2, 2, 2), (2, 2, 2, 2)),
    ((0, 0, 2, 2), (2, 0, 2, 2), (0, 2, 2, 2), (2, 2, 2, 2)),
    ((0, 0, 2.5, 2), (2.5, 0, 1.5, 2), (0, 2, 1.5, 2), (1.5, 2, 2.5, 2)),
    ((0, 0, 2, 2.5), (0, 2.5, 2, 1.5), (2, 0, 2, 1.5), (2, 1.5, 2, 2.5)),
    ((0, 0, 4, 2), (0, 2, 2, 2), (2, 2, 2, 2)),
    ((0, 0, 1.5, 2), (1.5, 0, 2.5, 2), (0, 2, 2.5, 2), (2.5, 2, 1.5, 2)),
    ((0, 0, 2, 2), (0, 2, 2, 2), (2, 0, 2, 4)),
)


def chipped(rng: Random, x: float, y: float, w: float, h: float, chip: float) -> str:
    a, b, c, d = (rng.uniform(0.3, 1) * chip for _ in range(4))
    right, low = x + w, y + h
    corners = [(x + a, y), (right - b, y), (right, y + b), (right, low - c)]
    corners += [(right - c, low), (x + d, low), (x, low - d), (x, y + a)]
    return poly((px + rng.uniform(-0.6, 0.6), py + rng.uniform(-0.6, 0.6)) for px, py in corners)


def block(rng: Random, x: float, y: float, w: float, h: float, tone: str) -> str:
    """One dressed stone, lit from the top left."""
    colour = mix(tone, rng.choice(_TINTS), rng.uniform(0, 0.3))
    svg = path(chipped(rng, x, y, w, h, min(3.2, h / 4)), colour, INK, 1.2)
    if min(w, h) > 10:
        svg += stroke(f"M{x + 2.4} {y + h - 4}V{y + 2.4}H{x + w - 4}", mix(colour, "#fff8e0", 0.45), w=1.2)
        svg += stroke(f"M{x + 4} {y + h - 2.2}H{x + w - 2.2}V{y + 4}", w=1.4, a=0.16)
    if rng.random() < 0.3:
        svg += stroke(f"M{x + rng.uniform(0.3, 0.7) * w:.1f} {y:.1f}l2 3-2 3", w=0.8, a=0.8)
    return svg


def _courses(rng: Random, x: float, y: float, w: float, count: int, height: float) -> str:
    svg = ""
    for n in range(count):
        split = rng.uniform(0.4, 0.6) * w
        for start, length in ((0, w),) if n % 2 else ((0, split), (split, w - split)):
            svg += block(rng, x + start, y + n * height, length, height, mix("#8e8371", "#5e564e", n / 3))
    return svg


@stamp(-15, -36, 15, 20)
def stack(rng: Random, courses: int, tone: str) -> str:
    """One cell of a wall, anchored on the line between squares. Its foot is always in the same place."""
    x, face = -CELL / 2, (2 - courses) * COURSE
    svg = path(box(x, face - CELL, CELL, CELL + courses * COURSE, 2), _MORTAR, INK, 2.8)
    svg += _courses(rng, x, face, CELL, courses, COURSE)
    if rng.random() < 0.15:
        return svg + "".join(block(rng, x, face - up, CELL, CELL / 2, tone) for up in (CELL, CELL / 2))
    return svg + block(rng, x, face - CELL, CELL, CELL, tone)


@stamp(-14, -14, 26, 26, variants=1)
def stack_shadow(rng: Random) -> str:
    return path(box(-10, -10, 32, 33, 4), INK)


@stamp(-3, -3, 25, 25, variants=16)
def coping(rng: Random) -> str:
    """The top of a wall that is cut in rock, anchored at the cell's top left."""
    return path(box(0, 0, CELL, CELL, 1), _MORTAR, INK, 2.4) + block(rng, 0, 0, CELL, CELL, DARK_STONE)


@stamp(-3, -3, 25, 25)
def facing(rng: Random) -> str:
    """The front of a wall that is cut in rock."""
    return path(box(0, 0, CELL, CELL, 1), _MORTAR, INK, 2) + _courses(rng, 0, 0, CELL, 3, CELL / 3)


@stamp(-14, -18, 80, 80, variants=6)
def parapet(rng: Random, across: bool) -> str:
    """A low dressed wall along one edge, anchored at the corner where it starts."""
    step = UNIT / 4
    if across:
        svg = path(box(2, 4, UNIT, 8, 2), INK, a=0.18)
        for n in range(4):
            svg += block(rng, n * step, 2, step, 5.5, "#8c8272")
            svg += block(rng, n * step, -8, step, 10, "#b8ac94")
        return svg
    svg = path(box(2, 0, 8, UNIT + 3, 2), INK, a=0.18) + block(rng, -5.5, UNIT - 3, 11, 5.5, "#8c8272")
    return svg + "".join(block(rng, -5.5, n * step - 3, 11, step, "#b8ac94") for n in range(4))


@stamp(-16, -18, 80, 80, variants=8)
def dry_stone(rng: Random, across: bool) -> str:
    """A low wall of piled stones along one edge, anchored at the corner where it starts."""
    svg = ""
    for side, lift, count in ((3, 0, 7), (-3, 0, 7), (0, 4, 6)):
        for n in range(count):
            along, stray = (n + 0.5) * UNIT / count + rng.uniform(-1, 1), rng.uniform(-1, 1)
            x, y = (along, 2 - side * 0.8 + stray) if across else (side * 1.2 + stray, along + 2)
            svg += stone(rng, x, y - lift, rng.uniform(5.6, 7.2))
    return svg


@stamp(-16, -16, 80, 80, variants=3)
def threshold(rng: Random, across: bool) -> str:
    x, y, w, h = (0, -7, UNIT, 21) if across else (-9, 0, 18, UNIT)
    return path(chipped(rng, x, y, w, h, 2), "#e9dfc6", INK, 1, 0.6)


@stamp(-2, -2, 66, 66, variants=28)
def flagstones(rng: Random, kept: float) -> str:
    """A paved square, anchored at its top left, with the fraction `kept` of its stones."""
    svg = ""
    for quarters in rng.choice(PAVINGS):
        if rng.random() > kept:
            continue
        x, y, w, h = (n * 15.5 for n in quarters)
        x, y, w, h = x + 1.9, y + 1.9, w - 1.8, h - 1.8
        outline = chipped(rng, x, y, w, h, 4)
        tint = rng.choice(("#c4baa4", "#f8eed0", "#d0cca8", "#dcc49c"))
        colour = mix("#ebdfc0", tint, rng.uniform(0, 0.55))
        svg += path(outline, colour, a=0.85) + stroke(outline, w=0.8, a=0.24)
        svg += stroke(f"M{x + 2} {y + h - 5}V{y + 2}H{x + w - 5}", "#fffbea", w=1.2, a=0.4)
        pits = (f"M{x + rng.uniform(4, w - 5):.1f} {y + rng.uniform(4, h - 4):.1f}h.7" for _ in range(3))
        svg += stroke("".join(pits), w=0.9, a=0.25)
    return svg


@stamp(-42, -42, 42, 42, variants=17)
def crack(rng: Random) -> str:
    points = [(n * 5 - 15 + rng.uniform(-2, 2), rng.uniform(-3, 3) + 12) for n in range(rng.randint(5, 8))]
    svg = stroke(poly(points, False) + poly(points[2:3], False) + "l3-5 5-2 1-4", w=0.8, a=0.5)
    return f'<g transform="rotate({rng.randrange(360)})">{svg}</g>'


@stamp(-16, -16, 80, 80, variants=6)
def hatching(rng: Random) -> str:
    """A square of the woven pen strokes with which old maps show solid rock."""
    weave = (_strokes(rng, i * 16 + 8, j * 16 + 8, 8, i + j) for i in range(4) for j in range(4))
    return stroke("".join(weave), "#1a120c", w=1.1, a=0.75)


@stamp(-28, -26, 28, 36, variants=6)
def footing(rng: Random) -> str:
    """Lighter strokes on the ground about one cell of a wall."""
    spots = ((-15, -3), (-15, 8), (15, -3), (15, 8), (-6, 21), (6, 21))
    return stroke("".join(_strokes(rng, x, y, 4.5, n) for n, (x, y) in enumerate(spots)), w=0.8, a=0.42)


def _strokes(rng: Random, x: float, y: float, r: float, parity: int) -> str:
    angle = parity % 2 * math.pi / 2 + rng.uniform(0.2, 1.3)
    dx, dy = math.cos(angle) * r, math.sin(angle) * r
    lines = ""
    for side in (-0.72, -0.24, 0.24, 0.72) if r > 6 else (-0.7, 0, 0.7):
        cx, cy, length = x - dy * side, y + dx * side, rng.uniform(1, 1.2) - abs(side) * 0.35
        lines += poly([(cx - dx * length, cy - dy * length), (cx + dx * length, cy + dy * length)], False)
    return lines


@stamp(-32, -70, 32, 22, variants=6)
def pillar(rng: Random) -> str:
    """A fluted column, anchored at the middle of its plinth."""
    svg = path(box(-25, -24, 50, 42, 2), _MORTAR, INK, 2.8)
    svg += block(rng, -25, 9, 50, 9, "#8c8272") + block(rng, -25, -24, 50, 33, "#cdc1a6")
    svg += path("M-20-10v4a20 12 0 0 0 40 0v-4z", "#968b79", INK, 1.3)
    svg += path(oval(0, -10, 20, 12), "#d8ccb0", INK, 1.3)
    shaft = "M-16-44v33a16 9.5 0 0 0 32 0v-33z"
    svg += path(shaft, "#bdb29a") + path("M-13-44v38l8 4v-42z", "#efe5ca", a=0.8)
    svg += path("M5-44v42q9-2 11-9v-33z", "#6a625c", a=0.6)
    svg += stroke("M-11-40v34M-4-40v37M4-40v37M11-40v34", w=0.8, a=0.5) + stroke(shaft, w=1.6)
    svg += stroke(f"M-16 {rng.randint(-28, -20)}a16 8 0 0 0 32 0", w=0.9, a=0.7)
    svg += path("M-21-52v6a21 13 0 0 0 42 0v-6z", "#8c8272", INK, 1.6)
    svg += path(oval(0, -52, 21, 13), "#ddd2b6", INK, 1.6) + stroke(oval(0, -52, 15, 8.5), w=0.8, a=0.4)
    return svg + stroke(poly(ngon(rng.uniform(-8, 8), -52, 8, 5, 8, 1, 0.5, rng)[:3], False), w=0.8, a=0.7)


@stamp(-28, -28, 44, 28, variants=1)
def pillar_shadow(rng: Random) -> str:
    return path("M-24-24H26L38-12V25H-17L-24 18z", INK)
