"""Drawings of traps, as they lie in the floor. Each is anchored at the top left of its square."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from game.window.art.brush import GOLD, INK, box, mix, ngon, oval, path, poly, stroke
from game.window.art.mat.masonry import block, chipped
from game.window.art.mat.stamps import stamp

_STEEL, _IRON, _WOOD, _BRASS, _DEPTHS = "#dfe4e8", "#3a3638", "#b07c44", "#c8963c", "#120d0c"
_GAS, _SOOT = "#9ab82e", "#1c1410"


@dataclass(frozen=True, slots=True)
class _Floor:
    stone: str  # a plate or a lid
    earth: str  # the side of a pit
    litter: tuple[str, ...] = ()  # what hides a pit, where the floor is not paved


_FLOORS = {
    "dungeon": _Floor("#c4b89c", "#7c7060"),
    "ruin": _Floor("#c9c0a0", "#7a7458"),
    "cave": _Floor("#a89c8c", "#6a5e58", ("#a09484", "#8a7e70", "#b8ac98")),
    "forest": _Floor("#a8a48c", "#7a5636", ("#7f9c48", "#a8a040", "#5e8240", "#b8803c")),
    "snow": _Floor("#a4aebc", "#7890b0", ("#f8f8f2", "#e4ecf4", "#f8f8f2")),
}


def _inked(line: str, colour: str, width: float) -> str:
    return stroke(line, INK, width + 2.2) + stroke(line, colour, width)


def _plate(rng: Random, floor: _Floor, pressed: bool) -> str:
    """A slab that stands a little proud of the floor until it is trodden on."""
    lift, tone = (0, mix(floor.stone, INK, 0.16)) if pressed else (3, floor.stone)
    return path(box(12, 14, 40, 38, 3), _SOOT, a=0.8) + block(rng, 13.5, 15.5 - lift, 37, 35, tone)


def _stain(rng: Random, colour: str, opacity: float) -> str:
    rings = (poly(ngon(32, 33, r, 18, r * 0.9, rng.random(), 0.22, rng)) for r in (26, 20, 14))
    return "".join(path(ring, colour, a=opacity) for ring in rings)


def _spike(x: float, y: float, height: float) -> str:
    tip = (x, y - height)
    shade = path(poly([tip, (x + 3.4, y), (x + 0.4, y + 1)]), "#7c848c")
    return path(poly([(x - 3.4, y), tip, (x + 3.4, y), (x, y + 1.2)]), _STEEL, INK, 1) + shade


def _hole(rng: Random, floor: _Floor) -> str:
    """Its far side shows, and darkens with depth."""
    rim = chipped(rng, 6, 7, 52, 51, 9 if floor.litter else 2.5)
    svg = path(rim, floor.stone, mix(floor.stone, "#ffffff", 0.3), 4.5) + path(rim, _DEPTHS)
    for n in range(5):
        left, right, top = 9 + 1.3 * n, 55 - 1.3 * n, 8.5 + 5.2 * n
        tone = mix(floor.earth, _DEPTHS, n / 5)
        svg += path(
            poly([(left, top), (right, top), (right - 1.3, top + 5.2), (left + 1.3, top + 5.2)]), tone
        )
        joints = "".join(f"M{x + rng.uniform(-2, 2):.1f} {top}v5" for x in range(17 + n % 2 * 5, 50, 11))
        svg += stroke(f"M{left} {top}H{right}{joints}", _DEPTHS, 0.9, 0.25 if floor.litter else 0.6)
    return svg + path(rim, line=INK, w=2)


def _lid(rng: Random, floor: _Floor) -> str:
    if not floor.litter:
        leaves = "".join(block(rng, x, 10, 21, 45, floor.stone) for x in (10, 33))
        hinges = "".join(path(box(x, y, 12, 4, 1), _IRON, INK, 0.8) for x in (7, 45) for y in (17, 44))
        return path(box(8, 8, 48, 49, 2), _DEPTHS, INK, 1.4) + leaves + hinges
    svg = path(chipped(rng, 9, 10, 46, 45, 9), _DEPTHS, INK, 1.6)
    for n in range(14, 54, 9):
        a, b, c, d = (n + rng.uniform(-3, 3) for _ in range(4))
        svg += _inked(f"M7 {a:.1f}L57 {b:.1f}", "#8a643c", 1.6) + _inked(f"M{c:.1f} 8L{d:.1f} 57", _WOOD, 1.6)
    for x, y in ngon(32, 32, 19, 11, rough=0.2, rng=rng) + ngon(32, 32, 7, 3, rough=0.4, rng=rng):
        scrap = poly(ngon(x, y, rng.uniform(5, 7), 7, 3.8, rng.random() * 6, 0.2, rng))
        svg += path(scrap, rng.choice(floor.litter), INK, 0.8)
    return svg


def _pit(rng: Random, floor: _Floor, sprung: bool) -> str:
    return _hole(rng, floor) if sprung else _lid(rng, floor)


def _spikes(rng: Random, floor: _Floor, sprung: bool) -> str:
    if not sprung:
        return _lid(rng, floor) + "".join(_spike(x, 40, h) for x, h in ((23, 12), (41, 12), (32, 16)))
    rows = ((y, x) for y, first in ((42, 20), (53, 14)) for x in range(first, 53, 12))
    return _hole(rng, floor) + "".join(_spike(x, y, rng.uniform(14, 19)) for y, x in rows)


def _one_dart(x: float, y: float, turn: float) -> str:
    shape = _inked("M-12 0H9", _WOOD, 1.6) + path("M7-3l9 3-9 3z", _STEEL, INK, 1)
    shape += path("M-7 0l-4-4h-5l3 4-3 4h5z", "#c4312a", INK, 1)
    return f'<g transform="translate({x} {y}) rotate({turn})">{shape}</g>'


def _dart(rng: Random, floor: _Floor, sprung: bool) -> str:
    if sprung:
        return _plate(rng, floor, True) + _one_dart(27, 25, 24) + _one_dart(38, 43, 165)
    holes = "".join(path(oval(x, 21, 2.6, 2.2), _DEPTHS) for x in (22, 32, 42))
    return _plate(rng, floor, False) + holes + _one_dart(32, 35, 0)


def _blade(rng: Random, floor: _Floor, sprung: bool) -> str:
    height = 27 if sprung else 13
    edge = f"M13 41C14 {41 - 1.3 * height} 50 {41 - 1.3 * height} 51 41z"
    shine = f"M17 39C19 {41 - 1.08 * height} 45 {41 - 1.08 * height} 47 39"
    svg = block(rng, 6, 32, 52, 18, floor.stone) + path(box(10, 38, 44, 6, 2), _DEPTHS)
    svg += path(edge, "#a8b2bc", INK, 1.6) + stroke(shine, "#ffffff", 2.2)
    return svg + path("M27 41a5 5 0 0 1 10 0z", _IRON, INK, 1)


def _block(rng: Random, floor: _Floor, sprung: bool) -> str:
    """Fallen, it is in pieces, since its square can still be crossed."""
    if not sprung:
        arrow = path("M28 31h8v5h5l-9 9-9-9h5z", INK, a=0.75)
        return _plate(rng, floor, False) + block(rng, 23, 16, 18, 13, "#8a8070") + arrow
    svg = _stain(rng, _SOOT, 0.13)
    for x, y, w, h in ((9, 9, 25, 19), (37, 17, 19, 15), (17, 37, 17, 11), (42, 43, 10, 7), (7, 47, 6, 4)):
        side = path(chipped(rng, x, y + 2, w, h + h / 3, 2.5), mix(floor.stone, INK, 0.5), INK, 1.4)
        svg += side + block(rng, x, y, w, h, mix(floor.stone, INK, 0.15))
    return svg


def _gas(rng: Random, floor: _Floor, sprung: bool) -> str:
    svg = _stain(rng, _GAS, 0.2) if sprung else ""
    svg += path(oval(32, 35, 19, 16), floor.stone, INK, 1.6) + path(oval(32, 35, 14, 11.5), _DEPTHS, INK, 1)
    svg += stroke("M24 27v16M29.3 25v20M34.7 25v20M40 27v16", "#8c9484", 2.2)
    wisps = "M24 33c-5-6 5-8 0-15M32 31c-5-7 5-10 0-19M40 33c-5-6 5-8 0-15"
    return svg if sprung else svg + _inked(wisps, "#c4dc4a", 2)


def _fire(rng: Random, floor: _Floor, sprung: bool) -> str:
    svg = _stain(rng, _SOOT, 0.36 if sprung else 0.08)
    brass = mix(_BRASS, _SOOT, 0.45 * sprung)
    svg += path(poly(ngon(32, 37, 17, 8, 14, 0.39)), brass, INK, 1.6)
    svg += "".join(path(oval(x, y, 1.3), INK) for x, y in ngon(32, 37, 12.5, 8, 10.2, 0.39))
    svg += path(oval(32, 37, 8, 6.4), _DEPTHS, mix(brass, "#ffffff", 0.4), 1.6)
    if sprung:
        return svg
    flame = path("M33 13c0 8 8 10 8 18c0 10-18 10-18 0c0-4 3-6 4-9l2 4c2-4 0-8 4-13z", "#f2701c", INK, 1.3)
    return svg + flame + path("M32 26c6 6 4 10 0 10s-5-5 0-10z", "#ffe060")


def _bell(rng: Random, floor: _Floor, sprung: bool) -> str:
    wire = "M10 25q1 18 13 19M54 25q2 14-6 22" if sprung else "M10 25Q32 29 54 25"
    svg = "".join(
        path(oval(x + 1, 42, 6, 2.6), INK, a=0.3) + _inked(f"M{x} 41V22", _WOOD, 3.6) for x in (10, 54)
    )
    bell = path(oval(0, 19, 2.6), _IRON, INK, 1)
    bell += path("M-10 18c4-4 1-16 10-16s6 12 10 16z", GOLD, INK, 1.5) + stroke(
        "M-4 14q0-7 3-9", "#fff4c8", 1.6
    )
    place = "translate(27 42) rotate(-70)" if sprung else "translate(32 26)"
    return svg + _inked(wire, _STEEL, 0.9) + f'<g transform="{place}">{bell}</g>'


_DRAWINGS: dict[str, Callable[[Random, _Floor, bool], str]] = {
    "pit": _pit,
    "spikes": _spikes,
    "dart": _dart,
    "blade": _blade,
    "block": _block,
    "gas": _gas,
    "fire": _fire,
    "bell": _bell,
}


@stamp(0, 0, 64, 64, variants=3)
def trap(rng: Random, look: str, theme: str, sprung: bool) -> str:
    return _DRAWINGS[look](rng, _FLOORS[theme], sprung)


@stamp(0, 0, 64, 64, variants=1)
def boards(rng: Random) -> str:
    """Nailed across a trap that has been disarmed."""
    board = path(box(-26, -3, 54, 10, 1), INK, a=0.3) + path(box(-27, -5, 54, 10, 1), "#c89858", INK, 1.4)
    board += stroke("M-17-1.5H4M-4 2H18", w=0.7, a=0.5)
    board += "".join(path(oval(x, 0, 1.4), _IRON) for x in (-22, 22))
    return "".join(f'<g transform="translate(32 33) rotate({turn})">{board}</g>' for turn in (36, -36))
