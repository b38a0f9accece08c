"""Each side's strength by round. A side has its own shape and its own dashes, as well as its colour."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

import pygame
from pygame import FRect

from game.match.statistics import SideStrengths
from game.window.art.brush import CREAM, DIM, GOLD, Point
from game.window.gui.side_icons import emblem, side_colour
from game.window.gui.widgets import Ui

_LINES, _LABEL_ROOM, _MARK_ROOM = 5, 34, 34
_DASHES = ((1, 0), (13, 7), (4, 5), (26, 6))  # by livery: a stroke and a gap
_STRENGTH = "The hit points of all of a side's figures that are still in the fight."


def tick(most: int) -> int:
    """A round number, of which no more than a few reach the top."""
    powers: list[int] = [10**power for power in range(12)]
    return next(each * power for power in powers for each in (1, 2, 5) if each * power * _LINES >= most)


def _stroke(ui: Ui, line: Sequence[Point], livery: int) -> None:
    (dash, gap), gone = _DASHES[livery % len(_DASHES)], 0.0
    for start, end in pairwise(map(pygame.Vector2, line)):
        length = start.distance_to(end)
        starts = range(-round(gone % (dash + gap)), math.ceil(length), dash + gap)
        for a, b in [(max(0, at), at + dash) for at in starts if at + dash > 0] if gap else [(0, length)]:
            ends = (start.move_towards(end, along) * ui.scale for along in (a, b))
            pygame.draw.aaline(ui.screen, side_colour(livery), next(ends), next(ends), max(2, ui.px(3)))
        gone += length


def draw_chart(
    ui: Ui,
    rect: FRect,
    musters: Sequence[SideStrengths],
    liveries: Mapping[str, int],
    names: Mapping[str, str],
) -> None:
    """`names` has the sides to be drawn."""
    ui.text("Strength by round", rect.left, rect.top + 20, 18, GOLD, "Title")
    ui.text("hit points in the fight", rect.right, rect.top + 20, 16, DIM, "MediumItalic", 1)
    abreast = 2 if all(ui.width(name, 17) < rect.w / 2 - 72 for name in names.values()) else 1
    key = 24 * math.ceil(len(names) / abreast)
    plot = FRect(rect.left + 44, rect.top + 48, rect.w - 60, rect.h - 86 - key)
    most = max(1, *(points for muster in musters for points in muster.strength.values()))
    step, apart = tick(most), plot.w / max(1, len(musters) - 1)
    top = math.ceil(most / step) * step
    for points in range(0, top + 1, step):
        y = plot.bottom - plot.h * points / top
        ui.rule(plot.left, y, plot.w, "#3d3126" if points else "#6f6252")
        ui.text(str(points), plot.left - 12, y + 5, 15, DIM, align=1)
    ui.spot(FRect(rect.left, plot.top - 10, plot.left - rect.left, plot.h + 20), tip=_STRENGTH)
    free = -math.inf
    for i, muster in enumerate(musters):
        x = plot.left + apart * i
        if x - ui.width(muster.label, 15) / 2 >= free:
            free = ui.text(muster.label, x, plot.bottom + 24, 15, DIM, align=0.5) + _LABEL_ROOM / 3
        when = f"After round {muster.label}" if muster.label.isdigit() else muster.label
        tip = "\n".join([when, *(f"{name}: {muster.strength[side]}" for side, name in names.items())])
        column = FRect(x - apart / 2, plot.top, apart, plot.h + 30)
        ui.spot(column.clip(plot.inflate(24, 60)), tip=tip)
    lines = {
        side: [
            (plot.left + apart * i, plot.bottom - plot.h * muster.strength[side] / top)
            for i, muster in enumerate(musters)
        ]
        for side in names
    }
    for side, line in lines.items():
        _stroke(ui, line, liveries[side])
    every = math.ceil(_MARK_ROOM / apart)
    for i, (side, line) in enumerate(lines.items()):
        mark = emblem(liveries[side], ui.px(18))
        for x, y in line[::-every]:
            ui.put(mark, x, y)
        x, y = rect.left + i % abreast * rect.w / 2, rect.bottom - key + 18 + i // abreast * 24
        _stroke(ui, [(x, y - 6), (x + 50, y - 6)], liveries[side])
        ui.put(mark, x + 50, y - 6)
        ui.text(names[side], x + 66, y, 17, CREAM, room=rect.w / abreast - 70)
