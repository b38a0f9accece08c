"""The small signs that say what is known of a door, a trap or a chest. Each is anchored at its middle."""

from random import Random

from game.window.art.brush import CREAM, GOLD, INK, PANEL, box, oval, path, stroke
from game.window.art.mat.stamps import stamp

DANGER, SECRET = "#f2502c", "#b98cff"
_WOOD, _IRON = "#dcac68", "#8c9098"
_SHACKLE = "M-5 0v-4c0-8 10-8 10 0v4"


def _disc(rim: str, fill: str = PANEL) -> str:
    return path(oval(0, 0, 14), INK) + path(oval(0, 0, 12.4), fill, rim, 1.6)


_MARKS = {
    "locked": _disc(GOLD)
    + stroke(_SHACKLE, "#dfe4e8", 2.2)
    + path(box(-7, -2, 14, 10.5, 2), GOLD, INK, 0.8)
    + path(oval(0, 1.8, 1.7), INK)
    + stroke("M0 2v3.6", w=1.5),
    "barred": _disc(GOLD)
    + path(box(-6, -8.5, 12, 17, 1), "#4c3828")
    + path(box(-11, -3, 22, 6, 1), CREAM, INK, 1)
    + "".join(path(box(x, -5, 3, 10, 1), _IRON, INK, 0.8) for x in (-7, 4)),
    # A door that sits crooked in its frame.
    "stuck": _disc(GOLD)
    + stroke("M-7.5 8V-8h15V8", _IRON, 1.6)
    + path("M-2-7.5L8-4L3 9.5L-7.5 6z", _WOOD, INK, 1)
    + stroke("M1.5-5l-2 4 3 1.5-3.5 6", w=1.3),
    "secret": _disc(SECRET, "#3a2464") + stroke("M4.5-5c-4-5-12-1-8 3c2 2 6 2 7 4c3 5-5 8-8.5 3", CREAM, 2.8),
    "armed": path("M0-13L13.5 10.5h-27z", INK, INK, 4)
    + path("M0-13L13.5 10.5h-27z", DANGER)
    + stroke("M0-4.5v7M0 7v.1", CREAM, 3),
    "disarmed": _disc("#7fe08a") + stroke("M-6 0l4 5 8-10", "#7fe08a", 3),
}


@stamp(-17, -17, 17, 17, variants=1)
def mark(rng: Random, name: str) -> str:
    return _MARKS[name]


@stamp(-33, -33, 33, 33, variants=1)
def corners(rng: Random, colour: str) -> str:
    """Round a square that is not safe to tread on."""
    lines = "".join(f"M{29 * x} {17 * y}V{29 * y}H{17 * x}" for x in (-1, 1) for y in (-1, 1))
    return stroke(lines, INK, 5) + stroke(lines, colour, 2.8)
