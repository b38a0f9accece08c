"""The chart of strength by round. Each side has its own marker and dashes, as well as its colour."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import pygame
from pygame import FRect

from game.match.statistics import EXPLORING, SideStrengths
from game.window.art.brush import CREAM, DIM, GOLD, Point
from game.window.gui.side_icons import side_colour, side_icon
from game.window.gui.widgets import Ui

_MAX_TICKS, _LABEL_ROOM, _MARK_ROOM = 5, 34, 34
_DASHES = ((1, 0), (13, 7), (4, 5), (26, 6))  # by side style: the lengths of a dash and a gap
_STRENGTH_TIP = "The hit points of all of a side's figures that are still in the fight."


def _tick_step(maximum: int) -> int:
    """Return a round step for the y axis that reaches `maximum` within `_MAX_TICKS` steps."""
    steps: list[int] = [digit * 10**power for power in range(12) for digit in (1, 2, 5)]
    return next(step for step in steps if step * _MAX_TICKS >= maximum)


def _draw_dashed(ui: Ui, line: Sequence[Point], style: int) -> None:
    (dash, gap), travelled = _DASHES[style % len(_DASHES)], 0.0
    for start, end in pairwise(map(pygame.Vector2, line)):
        length = start.distance_to(end)
        starts = range(-round(travelled % (dash + gap)), math.ceil(length), dash + gap)
        for a, b in [(max(0, at), at + dash) for at in starts if at + dash > 0] if gap else [(0, length)]:
            ends = (start.move_towards(end, along) * ui.scale for along in (a, b))
            pygame.draw.aaline(ui.screen, side_colour(style), next(ends), next(ends), max(2, ui.px(3)))
        travelled += length


def draw_chart(
    ui: Ui, rect: FRect, samples: Sequence[SideStrengths], styles: Mapping[str, int], names: Mapping[str, str]
) -> None:
    """`styles` and `names` are by side. Only the sides in `names` are drawn."""
    ui.text("Strength by round", rect.left, rect.top + 20, 18, GOLD, "Title")
    ui.hotspot(rect.move_to(h=28), tip=_STRENGTH_TIP)
    per_row = 2 if all(ui.width(name, 17) < rect.w / 2 - 72 for name in names.values()) else 1
    legend = 24 * math.ceil(len(names) / per_row)
    plot = FRect(rect.left + 44, rect.top + 48, rect.w - 60, rect.h - 86 - legend)
    maximum = max(1, *(points for sample in samples for points in sample.strength.values()))
    step, spacing = _tick_step(maximum), plot.w / max(1, len(samples) - 1)
    top = math.ceil(maximum / step) * step
    for points in range(0, top + 1, step):
        y = plot.bottom - plot.h * points / top
        ui.hline(plot.left, y, plot.w, "#3d3126" if points else "#6f6252")
        ui.text(str(points), plot.left - 12, y + 5, 15, DIM, align=1)
    ui.hotspot(FRect(rect.left, plot.top - 10, plot.left - rect.left, plot.h + 20), tip=_STRENGTH_TIP)
    next_free = -math.inf
    for i, sample in enumerate(samples):
        x = plot.left + spacing * i
        if sample.label != EXPLORING and x - ui.width(sample.label, 15) / 2 >= next_free:
            next_free = ui.text(sample.label, x, plot.bottom + 24, 15, DIM, align=0.5) + _LABEL_ROOM / 3
        when = f"After round {sample.label}" if sample.label.isdigit() else sample.label
        tip = "\n".join([when, *(f"{name}: {sample.strength[side]}" for side, name in names.items())])
        column = FRect(x - spacing / 2, plot.top, spacing, plot.h + 30)
        ui.hotspot(column.clip(plot.inflate(24, 60)), tip=tip)
    lines: dict[str, list[Point]] = {side: [] for side in names}
    for (i, sample), side in product(enumerate(samples), names):
        lines[side].append((plot.left + spacing * i, plot.bottom - plot.h * sample.strength[side] / top))
    for side, line in lines.items():
        _draw_dashed(ui, line, styles[side])
    every = math.ceil(_MARK_ROOM / spacing)
    for i, (side, line) in enumerate(lines.items()):
        mark = side_icon(styles[side], ui.px(18))
        for x, y in line[::-every]:
            ui.blit(mark, x, y)
        x, y = rect.left + i % per_row * rect.w / 2, rect.bottom - legend + 18 + i // per_row * 24
        _draw_dashed(ui, [(x, y - 6), (x + 50, y - 6)], styles[side])
        ui.blit(mark, x + 50, y - 6)
        ui.text(names[side], x + 66, y, 17, CREAM, room=rect.w / per_row - 70)
