"""Each side's strength by round. A side has its own shape, and its name in the key, as well as its colour."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

import pygame
from pygame import FRect

from game.match.reckoning import Muster
from game.window.painting.brush import CREAM, DIM, GOLD
from game.window.ui.emblems import emblem, side_colour
from game.window.ui.kit import Ui

_LINES, _LABEL_ROOM, _MARK_ROOM = 5, 34, 24


def tick(most: int) -> int:
    """A round number, of which no more than a few reach the top."""
    powers: list[int] = [10**power for power in range(12)]
    return next(each * power for power in powers for each in (1, 2, 5) if each * power * _LINES >= most)


def draw_chart(
    ui: Ui, rect: FRect, musters: Sequence[Muster], liveries: Mapping[str, int], names: Mapping[str, str]
) -> None:
    """`names` has the sides to be drawn."""
    ui.text("Strength by round", rect.left, rect.top + 20, 18, GOLD, "Title")
    ui.text("hit points in the fight", rect.right, rect.top + 20, 16, DIM, "MediumItalic", 1)
    key = 24 * math.ceil(len(names) / 2)
    plot = FRect(rect.left + 44, rect.top + 48, rect.w - 60, rect.h - 86 - key)
    most = max(1, *(points for muster in musters for points in muster.strength.values()))
    step, apart = tick(most), plot.w / max(1, len(musters) - 1)
    top = math.ceil(most / step) * step
    for points in range(0, top + 1, step):
        y = plot.bottom - plot.h * points / top
        ui.rule(plot.left, y, plot.w, "#3d3126" if points else "#6f6252")
        ui.text(str(points), plot.left - 12, y + 5, 15, DIM, align=1)
    free = -math.inf
    for i, muster in enumerate(musters):
        x = plot.left + apart * i
        if x - ui.width(muster.label, 15) / 2 >= free:
            free = ui.text(muster.label, x, plot.bottom + 24, 15, DIM, align=0.5) + _LABEL_ROOM / 3
        when = f"After round {muster.label}" if muster.label.isdigit() else muster.label
        tip = "\n".join([when, *(f"{name}: {muster.strength[side]}" for side, name in names.items())])
        ui.spot(FRect(x - apart / 2, plot.top, apart, plot.h).clip(plot.inflate(24, 0)), tip=tip)
    lines = {
        side: [
            (plot.left + apart * i, plot.bottom - plot.h * muster.strength[side] / top)
            for i, muster in enumerate(musters)
        ]
        for side in names
    }
    for side, line in lines.items():
        for (x0, y0), (x1, y1) in pairwise(line):
            ends = (ui.px(x0), ui.px(y0)), (ui.px(x1), ui.px(y1))
            pygame.draw.aaline(ui.screen, side_colour(liveries[side]), *ends, max(2, ui.px(3)))
    every = math.ceil(_MARK_ROOM / apart)
    for i, (side, line) in enumerate(lines.items()):
        for x, y in line[::-every]:
            ui.put(emblem(liveries[side], ui.px(15)), x, y)
        x, y = rect.left + 10 + i % 2 * rect.w / 2, rect.bottom - key + 18 + i // 2 * 24
        ui.put(emblem(liveries[side], ui.px(15)), x, y - 6)
        ui.text(names[side], x + 16, y, 17, CREAM, room=rect.w / 2 - 34)
