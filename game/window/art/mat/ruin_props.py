"""Drawings of what is left of a great building."""

from random import Random

from game.window.art.brush import INK, box, mix, ngon, oval, path, poly, stroke
from game.window.art.mat import masonry, plants
from game.window.art.mat.masonry import block
from game.window.art.mat.stamps import UNIT, stamp
from game.window.art.mat.stones import stone

_SANDSTONE = "#887860"
_MARBLE = "#ece4d0"
_BLOCK, _COURSE = UNIT // 2, 10


@stamp(-4, -4, 68, 68, variants=17)
def broken_flags(rng: Random, kept: float) -> str:
    """A square of cracked and heaved paving, anchored at its top left, with the fraction `kept` left."""
    svg = ""
    for quarters in rng.choice(masonry.PAVINGS):
        if rng.random() > kept:
            continue
        x, y, w, h = (n * 15.5 for n in quarters)
        x, y, w, h = x + 2.1, y + 2.1, w - 2.2, h - 2.2
        outline = masonry.chipped(rng, x, y, w, h, 5 if kept == 1 else 9)
        colour = mix("#e6dab8", rng.choice(("#bcb498", "#ece0bc", "#c4c49c", "#d8bc94")), rng.uniform(0, 0.6))
        flag = path(outline, colour, a=0.9) + stroke(outline, w=0.9, a=0.28)
        flag += stroke(f"M{x + 2} {y + h - 8}V{y + 7}M{x + 7} {y + 2}H{x + w - 8}", "#fffbea", w=1.2, a=0.5)
        if rng.random() < 0.3:
            crack = [(x + w * rng.uniform(0.3, 0.7), y + h * n / 4) for n in range(rng.randint(3, 5))]
            flag += stroke(poly(crack, False) + poly(crack[1:2], False) + "l5 2 2 4", w=0.8, a=0.42)
        heave = rng.uniform(-7, 7) * (1.2 - kept)
        svg += f'<g transform="rotate({heave:.1f} {x + w / 2} {y + h / 2})">{flag}</g>'
    return svg


@stamp(-4, -4, 76, 68, variants=7)
def setts(rng: Random) -> str:
    """A square of small road stones, anchored at its top left. Their rows mesh with the next square's."""
    svg, w, h = "", UNIT / 5, UNIT / 6
    for row in range(6):
        for column in range(5):
            if rng.random() > 0.04:
                tint = rng.choice(("#b89c78", "#e8d4a8", "#c8a47c", "#bcb090"))
                tone = mix("#d8c098", tint, rng.uniform(0, 0.65))
                x = (column + row % 2 / 2) * w
                svg += path(masonry.chipped(rng, x + 0.7, row * h + 0.7, w - 1.4, h - 1.4, 3), tone)
    return svg


@stamp(-12, -12, 78, 78, variants=17)
def rubble(rng: Random) -> str:
    """A square of fallen blocks, anchored at its top left."""
    svg = ""
    spots = [*ngon(32, 33, 21, 7, 20, rng.uniform(0, 6), 0.25, rng), (32, 32)]
    for x, y in sorted(spots, key=lambda spot: spot[1]):
        if rng.random() < 0.5:
            svg += stone(rng, x, y, rng.uniform(3, 7))
            continue
        w, h = rng.uniform(12, 20), rng.uniform(8, 11)
        brick = path(box(2 - w / 2, 0, w, h / 2 + 7, 3), INK, a=0.2)
        brick += block(rng, -w / 2, 0, w, h / 2 + 4, "#847460")
        brick += block(rng, -w / 2, -h / 2, w, h, "#d4c4a4")
        svg += f'<g transform="translate({x:.1f} {y:.1f}) rotate({rng.randint(-40, 40)})">{brick}</g>'
    return svg


@stamp(-4, -68, 36, 4, variants=14)
def ashlar(rng: Random, courses: int) -> str:
    """A pile of great blocks, anchored at the left of its foot."""
    face = -courses * _COURSE
    svg = path(box(0, face - _BLOCK, _BLOCK, _BLOCK - face, 2), "#352b23", INK, 2.8)
    for n in range(courses):
        split = rng.uniform(10, 22)
        for x, w in ((0, split), (split, _BLOCK - split)):
            svg += block(rng, x, face + n * _COURSE, w, _COURSE, mix("#7c6c58", "#544840", n / 3))
    tone = mix(_SANDSTONE, "#d4c4a0", (courses - 1) ** 2 * 0.17)
    top, split = face - _BLOCK, rng.uniform(13, 19)
    whole, rest = _BLOCK, _BLOCK - split
    cuts = (
        [(0, 0, whole, whole)],
        [(0, 0, whole, split), (0, split, whole, rest)],
        [(0, 0, split, whole), (split, 0, rest, whole)],
    )
    svg += "".join(block(rng, x, top + y, w, h, tone) for x, y, w, h in rng.choice(cuts))
    if rng.random() < 0.5:
        moss = ngon(rng.uniform(11, 21), top + rng.uniform(9, 22), 8, 12, 6, 0, 0.4, rng)
        svg += path(poly(moss), "#7c9448", a=0.6)
    return svg + (stone(rng, rng.uniform(9, 23), top + 16, rng.uniform(4, 7)) if rng.random() < 0.2 else "")


@stamp(-6, -36, 46, 12, variants=1)
def ashlar_shadow(rng: Random) -> str:
    return path(box(-2, -32, 45, 41, 5), INK)


@stamp(-26, -56, 26, 10, variants=9)
def creeper(rng: Random) -> str:
    """Ivy that has climbed a pile of blocks, anchored at the middle of its foot."""
    return _ivy(rng, 0, -46, 46, 17)


def _ivy(rng: Random, x: float, top: float, length: float, spread: float) -> str:
    svg, count = "", round(length * spread / 24)
    for n in range(count):
        t = n / count
        offset = rng.uniform(-spread, spread) * (1 - t * t * 0.75)
        svg += plants.ivy_leaf(rng, x + offset, top + t * length, rng.uniform(3, 4.6))
    return svg


def _plinth(rng: Random) -> str:
    return block(rng, -24, 8, 48, 9, "#7c6c58") + block(rng, -24, -22, 48, 31, _SANDSTONE)


def _shaft(rng: Random, x: float, y: float, height: float, whole: bool) -> str:
    top = y - height
    svg = path(f"M{x - 18} {y - 3}v4a18 10 0 0 0 36 0v-4z", "#a89c88", INK, 1.3)
    svg += path(oval(x, y - 3, 18, 10), _MARBLE, INK, 1.2)
    side = f"M{x - 13} {top}V{y - 4}a13 7.5 0 0 0 26 0V{top}z"
    svg += path(side, _MARBLE) + path(f"M{x + 3} {top}V{y + 3}q8-1 10-7V{top}z", "#6c6470", a=0.5)
    flutes = "".join(f"M{x + dx} {top}V{y + 2 - abs(dx) / 3:.1f}" for dx in (-8, -3, 3, 8))
    svg += stroke(flutes, w=0.8, a=0.45) + stroke(side, w=1.6)
    if whole:
        svg += path(f"M{x - 17} {top - 2}q4 10 17 10t17-10z", "#c8bca8", INK, 1.3)
        svg += block(rng, x - 19, top - 5, 38, 7, "#a89c88")
        return svg + block(rng, x - 19, top - 21, 38, 17, _MARBLE)
    scar = [(a, b + rng.uniform(-3.5, 1.5) + (a - x) * 0.25) for a, b in ngon(x, top - 1, 13.5, 10, 8)]
    svg += path(poly(scar), "#d0c4a8", INK, 1.4)
    return svg + stroke(poly([scar[1], (x, top - 2), scar[6]], False), w=0.7, a=0.5)


@stamp(-32, -84, 32, 24, variants=11)
def column(rng: Random) -> str:
    """Whole or snapped off, and anchored at the middle of its plinth."""
    whole = rng.random() < 0.5
    svg = _plinth(rng) + _shaft(rng, 0, -6, 50 if whole else rng.randint(26, 46), whole)
    return svg + (_ivy(rng, rng.choice((-9, 9)), -28, 40, 9) if rng.random() < 0.65 else "")


@stamp(-42, -52, 42, 32, variants=6)
def toppled_column(rng: Random) -> str:
    """A stump, with its shaft fallen across the plinth."""
    side = "M-22-11h44a6 11 0 0 1 0 22h-44z"
    drum = path(side, _MARBLE) + path("M-22 3h49q-1 7-5 8h-44z", "#6c6470", a=0.5)
    drum += stroke("M-20-6h47M-20-1h48M-20 5h47M3-11q7 11 0 22", w=0.8, a=0.5) + stroke(side, w=1.6)
    drum += path(oval(-22, 0, 6.5, 11), "#d0c4a8", INK, 1.4) + path(oval(-22, 0, 1.6, 2.6), INK, a=0.6)
    svg = _plinth(rng) + _shaft(rng, rng.choice((-5, 5)), -12, 17, whole=False)
    return svg + f'<g transform="translate(0 7) rotate({rng.choice((-16, -9, 12, 18))})">{drum}</g>'


@stamp(-22, -20, 22, 20)
def leaves(rng: Random) -> str:
    svg = ""
    for x, y in ngon(0, 0, 11, rng.randint(3, 5), 9, rng.uniform(0, 6), 0.6, rng):
        leaf = poly(ngon(x, y, 2.8, 4, 1.8, rng.uniform(0, 6)))
        svg += path(leaf, rng.choice(("#c88c40", "#b86c3c", "#d8b050")), "#6b4526", 0.4)
    return svg
