"""Drawings of what can be looted or read. Each is anchored at the top left of its square."""

from random import Random

from game.window.art.brush import BLOOD, CREAM, GOLD, INK, box, oval, path, stroke
from game.window.art.mat.stamps import COLD_INK, SNOW, stamp

_WOOD, _LID, _INSIDE, _IRON, _RIVET = "#8a5428", "#b0723a", "#24160f", "#4a4648", "#c8c4bc"
_MOSS = "#6f9444"
_BANDS = (15, 43)  # the left edge of each


def _iron_bands(top: float, bottom: float) -> str:
    bands = "".join(path(box(x, top, 6, bottom - top, 1), _IRON, INK, 1) for x in _BANDS)
    return bands + "".join(path(oval(x + 3, y, 1), _RIVET) for x in _BANDS for y in (top + 4, bottom - 4))


def _shut_lid(theme: str) -> str:
    svg = path("M8 35V27q0-13 9-13h30q9 0 9 13v8z", _LID, INK, 2) + stroke(
        "M9 28H55M11 20.5H53", w=0.8, a=0.5
    )
    svg += stroke("M23 17.5H41", "#e0b070", 1.8) + _iron_bands(14, 35)
    svg += path(box(7, 32, 50, 4.5, 1), "#c8963c", INK, 1.2)
    if theme == "snow":
        svg += path(
            "M9 22q0-11 9-11h28q9 0 9 11q-5 3-9-1q-6 5-13 1q-7 4-13-1q-6 4-11 1z", SNOW, COLD_INK, 1.2
        )
    elif theme in ("forest", "ruin"):
        svg += path("M9 25q-1-11 8-12h9q1 4-4 5q0 5-6 4q-2 5-7 3z", _MOSS, INK, 0.9)
    svg += path("M27 30h10v10q-5 6-10 0z", GOLD, INK, 1.3)
    return svg + path(oval(32, 35, 1.6), INK) + stroke("M32 35v4", w=1.5)


def _open_lid() -> str:
    svg = path("M10 24L8 9q0-5 8-5h32q8 0 8 5l-2 15z", _WOOD, INK, 2)
    svg += path("M14 22L12.5 10q0-2 4-2h31q4 0 4 2L50 22z", "#5a361c") + stroke("M13 15H51", w=0.8, a=0.6)
    svg += path("M10 23h44l3 13H7z", _LID, INK, 1.8) + path("M13.5 25.5h37l2 8h-41z", _INSIDE)
    return svg + path("M28 36h8v4q-4 4-8 0z", "#b8903c", INK, 1.1)


@stamp(0, 0, 66, 64, variants=1)
def chest(rng: Random, theme: str, emptied: bool) -> str:
    svg = path(oval(35, 53, 29, 7), INK, a=0.3) + path(box(9, 33, 46, 21, 2), _WOOD, INK, 2)
    svg += stroke("M10 42H54M10 48H54", w=0.8, a=0.5) + _iron_bands(35, 54)
    return svg + (_open_lid() if emptied else _shut_lid(theme))


@stamp(0, 0, 30, 30, variants=1)
def note(rng: Random) -> str:
    svg = path(box(7, 8, 19, 19, 2), INK, a=0.25) + path("M6 6h17v17H6z", CREAM, INK, 1.2)
    svg += "".join(path(box(4, y, 21, 4, 2), "#e0cc9c", INK, 1.1) for y in (3.5, 21))
    return svg + stroke("M9.5 11h10M9.5 14h10M9.5 17h5", w=1, a=0.7) + path(oval(19.5, 19, 2.3), BLOOD)


@stamp(0, 36, 32, 64, variants=1)
def empty_purse(rng: Random) -> str:
    """It lies flat and open beside a body that has been looted."""
    svg = path("M19 46q-6-5-12-2q-6 6-1 13q7 4 13-2l6 3V43z", "#a88858", INK, 1.4)
    svg += path(oval(25, 50.5, 3, 7.5), _INSIDE, INK, 1.2) + stroke(
        "M8 49q4 0 8 1M9 54q4 0 7-2", w=0.8, a=0.6
    )
    return svg + stroke("M19 46v9q-3 4 1 6", BLOOD, 1.4)
