"""Bridges, which are painted wherever a road has water on both sides."""

from enum import Enum, auto
from itertools import pairwise
from random import Random

import numpy as np

from game.board.layout import Ground
from game.window.art.brush import INK, box, mix, ngon, oval, path, poly, stroke
from game.window.art.mat import masonry
from game.window.art.mat.canvas import Canvas
from game.window.art.mat.layout_grid import Mask, mask_of
from game.window.art.mat.noise import hash_at
from game.window.art.mat.stamps import SNOW, UNIT, stamp

_MAX_WIDTH = 3  # squares; to see across a wider road would take more than layout_grid.REACH
_LANDING = 16  # units by which a deck rests on the bank
_TIMBER = "#8a5c34"


class Material(Enum):
    TIMBER = auto()
    SNOWY_TIMBER = auto()
    STONE = auto()


def spans(canvas: Canvas) -> tuple[Mask, Mask]:
    """The squares of bridges that run east and west, and of those that run north and south."""
    road, wet = canvas.mask(Ground.ROAD), canvas.mask(Ground.WATER)

    def meets_water(step: int, axis: int) -> Mask:
        found = np.zeros_like(road)
        for _ in range(_MAX_WIDTH):
            found = road & np.roll(wet | found, step, axis)
        return found

    across = meets_water(1, 1) & meets_water(-1, 1)
    return across, meets_water(1, 0) & meets_water(-1, 0) & ~across


def water_mask(canvas: Canvas) -> Mask:
    """The squares of water, and those where it runs under a bridge."""
    across, down = spans(canvas)
    return canvas.mask(Ground.WATER) | across | down


def build(canvas: Canvas, kind: Material) -> None:
    both = spans(canvas)
    if not np.any(both):
        return
    canvas.glaze(canvas.hard_mask(both[0] | both[1], 9, 20), "#a8b0c0")
    canvas.apply_glazes()
    for deck, edges, (dx, dy) in zip(both, (canvas.north, canvas.west), ((1, 0), (0, 1)), strict=True):
        across, unwalled = bool(dx), mask_of(edges, "\0")
        for x, y in canvas.positions(deck):
            start = 0 if canvas.at(deck, x - dx, y - dy) else -_LANDING
            end = UNIT if canvas.at(deck, x + dx, y + dy) else UNIT + _LANDING
            if across and not canvas.at(deck, x, y + 1):
                canvas.decal(_arch if kind is Material.STONE else _piles, x, y + 1, hash_at(x, y))
            canvas.decal(_deck, x, y, hash_at(x, y), kind, across, start, end)
            for side in (0, 1):
                i, j, out = x + dy * side, y + dx * side, 2 * side - 1
                if not canvas.at(deck, x + dy * out, y + dx * out) and canvas.at(unwalled, i, j):
                    canvas.prop(_rail, i, j, hash_at(i, j), kind, across, start, end)


@stamp(-20, -20, 84, 84, variants=4)
def _deck(rng: Random, kind: Material, across: bool, start: int, end: int) -> str:
    """Anchored at the square's top left."""
    svg = path(box(start, 0, end - start, UNIT, 0), "#988a74" if kind is Material.STONE else "#3c2a1c")
    if kind is Material.STONE:
        for x in range(start, end, 16):
            joints = (0, 21, 43, 64) if x % 32 else (0, 12, 32, 52, 64)
            for top, low in pairwise(joints):
                tone = mix("#e4d8ba", "#b0a48c", rng.uniform(0, 0.6))
                svg += path(box(x + 0.6, top + 0.6, 14.8, low - top - 1.2, 2.5), tone)
    else:
        wood = "#bca488" if kind is Material.SNOWY_TIMBER else "#d0a468"
        for x in range(start, end, 8):
            tone = mix(wood, rng.choice(("#8c6844", "#ecd4a0", "#9c9078")), rng.uniform(0, 0.45))
            gap = 1.3 if x % UNIT == 0 else 0.4  # the grid
            svg += path(box(x + gap, 0, 7.6 - gap, UNIT, 0.8), tone)
            grain = f"M{x + rng.uniform(2.5, 5.5):.1f} {rng.randint(8, 30)}q1 9 0 {rng.randint(12, 24)}"
            nails = oval(x + 4, 7, 0.7) + oval(x + 4, 57, 0.7)
            svg += stroke(grain, w=0.6, a=0.3) + path(nails, INK, a=0.6)
    if kind is Material.SNOWY_TIMBER:
        for x in range(start + 14, end - 8, 22):
            svg += path(poly(ngon(x, rng.uniform(10, 54), 12, 12, 7, 0, 0.35, rng)), SNOW, a=0.4)
    return svg if across else f'<g transform="matrix(0 1 1 0 0 0)">{svg}</g>'


@stamp(-6, -4, 70, 26, variants=1)
def _piles(rng: Random) -> str:
    """The posts under the south side, anchored at its west end."""
    svg = "".join(
        stroke(oval(x, 18, 8, 3), "#f4fbf4", a=0.7) + path(box(x - 3.5, 0, 7, 19, 2), "#5c3c22", INK, 1.3)
        for x in (12, 52)
    )
    return svg + path(box(0, -1, UNIT, 7, 0), "#74492a", INK, 1.3)


@stamp(-6, -4, 70, 28, variants=1)
def _arch(rng: Random) -> str:
    svg = path("M0 0h64v23H0z", "#1c3440", a=0.55)
    svg += path("M0 0h64v24h-9q-3-15-23-15T9 24H0z", "#9c907a", INK, 1.4)
    return svg + stroke("M11 19l-7-4M16 13l-5-7M26 10l-2-7M38 10l2-7M48 13l5-7M53 19l7-4", w=0.9, a=0.7)


@stamp(-26, -42, 90, 90, variants=3)
def _rail(rng: Random, kind: Material, across: bool, start: int, end: int) -> str:
    """Along one edge, anchored at the corner where it starts."""
    if kind is Material.STONE:
        return _kerb(rng, across, start, end)
    posts = [(n, 2) if across else (0, n + 2) for n in (start, (start + end) / 2, end)]
    bar = f"M{start} -10H{end}" if across else f"M0 {start - 9}V{end - 9}"
    svg = stroke(f"M{start} 0H{end}" if across else f"M2 {start}V{end}", w=4, a=0.75)
    svg += stroke(bar, w=6.4) + stroke(bar, "#b07c44", w=3.8)
    snowy = kind is Material.SNOWY_TIMBER
    if snowy:
        svg += f'<g transform="translate(-.5 -1.6)">{stroke(bar, SNOW, w=3)}</g>'
    for x, y in posts:
        svg += path(box(x - 3.6, y - 18, 7.2, 20, 2), _TIMBER, INK, 1.3)
        svg += path(oval(x, y - 17.5, 4, 2.7), SNOW if snowy else "#dcb478", INK, 1)
    return svg


def _kerb(rng: Random, across: bool, start: int, end: int) -> str:
    svg = ""
    for n in range(start, end, 16):
        pier = not 0 <= n < UNIT
        breadth, height = (16, 11) if pier else (9, 5)
        x, y, w, h = (n, -breadth / 2, 16, breadth) if across else (-breadth / 2, n, breadth, 16)
        svg += masonry.block(rng, x, y + h - height, w, height + 1, "#8c8272")
        svg += masonry.block(rng, x, y - height, w, h, masonry.PALE_STONE)
    return svg
