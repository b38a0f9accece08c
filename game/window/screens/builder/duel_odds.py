"""A build's chance against each of the others, beside the heat map of every duel."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import pygame
from pygame import FRect

from game.content.catalogue.builds import BUILDS, LEVELS, Build
from game.rules.balanced.build_numbers import BuildTable
from game.window.art.brush import CREAM, DIM, GOLD, INK, PANEL, mix
from game.window.gui.widgets import Button, Ui
from game.window.screens.builder.duel_table_job import reckoning
from game.window.screens.builder.layout import fullest, tall, wide

_EVEN, _WINS, _LOSES = "#efe6d0", "#1f62b4", "#d2600f"  # blue and orange, which every eye can part
_CAPTIONS = ("Every duel: dotted blue where the row wins", "Dotted blue: the row wins")
_DEEPEST = 0.4  # from an even chance
_NAMES, _TABLE = 36, 346  # the margin for the map's labels, and the least width of the table


def shade(chance: float) -> str:
    return mix(_EVEN, _WINS if chance > 0.5 else _LOSES, round(abs(chance - 0.5) / _DEEPEST, 2))


@lru_cache(maxsize=4)
def _heat_map(card: BuildTable, size: int) -> pygame.Surface:
    cells = pygame.Surface((len(BUILDS), len(BUILDS)))
    for y, row in enumerate(reckoning(card).odds):
        for x, chance in enumerate(row):
            cells.set_at((x, y), shade(chance))
    picture = pygame.transform.scale(cells, (size, size))
    cell = size / len(BUILDS)
    for y, row in enumerate(reckoning(card).odds):
        for x in (x for x, chance in enumerate(row) if chance > 0.5):  # so that it reads without colour
            dot = pygame.Rect(0, 0, *[max(2, round(cell / 4))] * 2)
            picture.fill(_EVEN, dot.move_to(center=((x + 0.5) * cell, (y + 0.5) * cell)))
    for i in range(3, len(BUILDS), 3):
        at, thickness = round(i * size / len(BUILDS)), 1 if i % 9 else 3
        picture.fill(PANEL, (at - thickness // 2, 0, thickness, size))
        picture.fill(PANEL, (0, at - thickness // 2, size, thickness))
    return picture


def _duel(card: BuildTable, row: int, column: int) -> str:
    chance = reckoning(card).odds[row][column]
    return f"{BUILDS[row].name} beats {BUILDS[column].name} in {chance:.1%} of duels."


def _map_in(rect: FRect) -> FRect:
    side = min(rect.h - 31, rect.w - _TABLE - _NAMES)
    return FRect(rect.right - side, rect.top + 16 + (rect.h - 31 - side) / 2, side, side)


class Odds:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui

    def draw(self, rect: FRect, card: BuildTable, build: Build) -> None:
        if not reckoning(card).done:
            self.ui.text("Working out every duel…", *rect.center, 19, DIM, "MediumItalic", 0.5)
            return
        own, heat = BUILDS.index(Build.parse(build.name)), _map_in(rect)
        self._against_each(
            FRect(rect.left, rect.top, rect.w - heat.w - _NAMES - wide(self.ui, 22, 10), rect.h), card, own
        )
        self._every_duel(heat, card, own)

    def point(self, rect: FRect, card: BuildTable, build: Build, choose: Callable[[Build], object]) -> None:
        """The square of the map under the mouse: the only one that needs to answer."""
        ui, heat = self.ui, _map_in(rect)
        side = heat.w / len(BUILDS)
        column, row = int((ui.mouse[0] - heat.left) // side), int((ui.mouse[1] - heat.top) // side)
        if reckoning(card).done and 0 <= min(row, column) <= max(row, column) < len(BUILDS):
            cell = FRect(heat.left + column * side, heat.top + row * side, side, side)
            tip = f"{_duel(card, row, column)} Click to take the row's build."
            take = partial(choose, replace(BUILDS[row], advantage=build.advantage))
            if ui.spot(cell, Button(BUILDS[row].name, take, tip=tip)):
                ui.fill(cell.inflate(4, 4), INK, 2, 2)

    def _against_each(self, rect: FRect, card: BuildTable, own: int) -> None:
        ui, field = self.ui, reckoning(card).field
        x = ui.text(f"{field[own]:.1%}", rect.left, rect.top + 36, 42, GOLD, "ExtraBold") + 14
        ui.text("against the field", x, rect.top + 17, 19, CREAM, "Bold")
        ui.text(f"builds run from {min(field):.1%} to {max(field):.1%}", x, rect.top + 38, 16, DIM)
        tip = f"The mean of its exact chances against all {len(BUILDS)} builds, which are below."
        ui.spot(rect.move_to(h=44), tip=tip)
        left, top = rect.left + 132, rect.top + tall(ui, 88, 84)
        h = min(31, (rect.bottom - top - 2) / 9)
        w = (rect.right - left) / len(LEVELS)
        ui.text("Against a foe with", rect.left, top - 26, 16, DIM, "MediumItalic")
        ui.text("skill", left + 1.5 * w, top - 26, 16, DIM, align=0.5)
        ui.text("damage", rect.left, top - 7, 16, DIM)
        ui.text("resistance", left - 8, top - 7, 16, DIM, align=1)
        for i, level in enumerate(LEVELS):
            ui.text(level, left + (i + 0.5) * w, top - 7, 17, align=0.5)
            ui.text(level, rect.left, top + i * (3 * h + 3) + 1.5 * h + 4, 17)
            ui.rule(rect.left, top + i * (3 * h + 3) - 2, left - rect.left - 6)
        for index, (foe, chance) in enumerate(zip(BUILDS, reckoning(card).odds[own], strict=True)):
            row, column = divmod(index, len(LEVELS))
            cell = FRect(left + column * w, top + row * h + row // 3 * 3, w - 2, h - 2)
            if not column:
                ui.text(foe.resistance, left - 10, cell.centery + 5, 17, align=1)
            ui.spot(cell, tip=_duel(card, own, index))
            ui.fill(cell, shade(chance), 3)
            ui.text(
                f"{chance:.0%}",
                cell.centerx,
                cell.centery + 6,
                18,
                "#ffffff" if chance > 0.76 else INK,
                "Bold",
                0.5,
            )
            if index == own:
                ui.fill(cell.inflate(2, 2), GOLD, 4, 3)

    def _every_duel(self, rect: FRect, card: BuildTable, own: int) -> None:
        ui, place = self.ui, self.ui.pixels(rect)
        ui.screen.blit(_heat_map(card, place.w), place)
        ui.text(
            fullest(ui, _CAPTIONS, rect.w, 16),
            rect.centerx,
            rect.top - 7,
            16,
            DIM,
            align=0.5,
            room=rect.w,
        )
        for i, level in enumerate(LEVELS):
            middle = (i + 0.5) * rect.w / len(LEVELS)
            ui.text(level, rect.left - 7, rect.top + middle + 5, 15, DIM, align=1)
            ui.text(
                f"{level} damage",
                rect.left + middle,
                rect.bottom + 15,
                15,
                DIM,
                align=0.5,
                room=rect.w / 3 - 4,
            )
        side = rect.h / len(BUILDS)
        band = FRect(rect.left, rect.top + own * side, rect.w, side)
        ui.fill(band.inflate(8, 8), INK, 4, 5)
        ui.fill(band.inflate(6, 6), GOLD, 3, 2)
