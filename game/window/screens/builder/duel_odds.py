"""Draws a build's chance against each other build, beside a heat map of every duel."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import pygame
from pygame import FRect

from game.content.catalogue.builds import BUILDS, LEVEL_WORDS, LEVELS, Build
from game.rules.balanced.build_numbers import BuildTable
from game.window.art.brush import CREAM, DIM, GOLD, INK, PANEL, mix
from game.window.gui.responsive_layout import fit_h, fit_text, fit_w
from game.window.gui.widgets import Button, Ui
from game.window.screens.builder.duel_table_job import duel_job

_EVEN, _WINS, _LOSES = "#efe6d0", "#1f62b4", "#d2600f"  # distinct to colour-blind eyes too
_CAPTIONS = ("Every duel: dotted blue where the row wins", "Dotted blue: the row wins")
_FULL_SHADE = 0.4  # the distance from an even chance at which the colour is strongest
_LABELS, _MIN_TABLE = 56, 346  # widths: the heat map's labels, and the table


def _chance_colour(chance: float) -> str:
    return mix(_EVEN, _WINS if chance > 0.5 else _LOSES, round(abs(chance - 0.5) / _FULL_SHADE, 2))


@lru_cache(maxsize=4)
def _heat_map(table: BuildTable, size: int) -> pygame.Surface:
    cells = pygame.Surface((len(BUILDS), len(BUILDS)))
    for y, row in enumerate(duel_job(table).odds):
        for x, chance in enumerate(row):
            cells.set_at((x, y), _chance_colour(chance))
    picture = pygame.transform.scale(cells, (size, size))
    cell = size / len(BUILDS)
    for y, row in enumerate(duel_job(table).odds):
        for x in (x for x, chance in enumerate(row) if chance > 0.5):  # so that it reads without colour
            dot = pygame.Rect(0, 0, *[max(2, round(cell / 4))] * 2)
            picture.fill(_EVEN, dot.move_to(center=((x + 0.5) * cell, (y + 0.5) * cell)))
    for i in range(3, len(BUILDS), 3):
        at, thickness = round(i * size / len(BUILDS)), 1 if i % 9 else 3
        picture.fill(PANEL, (at - thickness // 2, 0, thickness, size))
        picture.fill(PANEL, (0, at - thickness // 2, size, thickness))
    return picture


def _duel_tip(table: BuildTable, row: int, column: int) -> str:
    chance = duel_job(table).odds[row][column]
    own, foe = BUILDS[row].description, BUILDS[column].description
    return f"A figure with {own} wins {chance:.1%} of duels against one with {foe}."


def _heat_map_rect(rect: FRect) -> FRect:
    side = min(rect.h - 31, rect.w - _MIN_TABLE - _LABELS)
    return FRect(rect.right - side, rect.top + 16 + (rect.h - 31 - side) / 2, side, side)


class DuelOddsView:
    def __init__(self, ui: Ui) -> None:
        self.ui = ui

    def draw(self, rect: FRect, table: BuildTable, build: Build) -> None:
        if not duel_job(table).done:
            self.ui.text("Working out every duel…", *rect.center, 19, DIM, "MediumItalic", 0.5)
            return
        own, heat_rect = BUILDS.index(Build.parse(build.name)), _heat_map_rect(rect)
        grid = rect.move_to(w=rect.w - heat_rect.w - _LABELS - fit_w(self.ui, 22, 10))
        self._draw_table(grid, table, own)
        self._draw_heat_map(heat_rect, table, own)

    def hover(self, rect: FRect, table: BuildTable, build: Build, choose: Callable[[Build], object]) -> None:
        """Make the heat map's cell under the mouse clickable. The other cells need no input."""
        ui, heat_rect = self.ui, _heat_map_rect(rect)
        side = heat_rect.w / len(BUILDS)
        column, row = int((ui.mouse[0] - heat_rect.left) // side), int((ui.mouse[1] - heat_rect.top) // side)
        if duel_job(table).done and 0 <= min(row, column) <= max(row, column) < len(BUILDS):
            cell = FRect(heat_rect.left + column * side, heat_rect.top + row * side, side, side)
            tip = f"{_duel_tip(table, row, column)} Click to take the row's build."
            take = partial(choose, replace(BUILDS[row], advantage=build.advantage))
            if ui.hotspot(cell, Button(BUILDS[row].description, take, tip=tip)):
                ui.fill(cell.inflate(4, 4), INK, 2, 2)

    def _draw_table(self, rect: FRect, table: BuildTable, own: int) -> None:
        ui, means = self.ui, duel_job(table).mean_odds
        x = ui.text(f"{means[own]:.1%}", rect.left, rect.top + 36, 42, GOLD, "ExtraBold") + 14
        ui.text("against the field", x, rect.top + 17, 19, CREAM, "Bold")
        ui.text(f"builds run from {min(means):.1%} to {max(means):.1%}", x, rect.top + 38, 16, DIM)
        tip = f"The mean of its exact chances against all {len(BUILDS)} builds, which are below."
        ui.hotspot(rect.move_to(h=44), tip=tip)
        left, top = rect.left + 140, rect.top + fit_h(ui, 88, 84)
        h = min(31, (rect.bottom - top - 2) / 9)
        w = (rect.right - left) / len(LEVELS)
        ui.text("Against a foe with", rect.left, top - 26, 16, DIM, "MediumItalic")
        ui.text("skill", left + 1.5 * w, top - 26, 16, DIM, align=0.5)
        ui.text("damage", rect.left, top - 7, 16, DIM)
        ui.text("resistance", left - 8, top - 7, 16, DIM, align=1)
        for i, level in enumerate(LEVEL_WORDS.values()):
            ui.text(level, left + (i + 0.5) * w, top - 7, 17, align=0.5)
            ui.text(level, rect.left, top + i * (3 * h + 3) + 1.5 * h + 4, 17)
            ui.hline(rect.left, top + i * (3 * h + 3) - 2, left - rect.left - 6)
        for index, (foe, chance) in enumerate(zip(BUILDS, duel_job(table).odds[own], strict=True)):
            row, column = divmod(index, len(LEVELS))
            cell = FRect(left + column * w, top + row * h + row // 3 * 3, w - 2, h - 2)
            if not column:
                ui.text(LEVEL_WORDS[foe.resistance], left - 10, cell.centery + 5, 17, align=1)
            ui.hotspot(cell, tip=_duel_tip(table, own, index))
            ui.fill(cell, _chance_colour(chance), 3)
            colour = "#ffffff" if chance > 0.76 else INK
            ui.text(f"{chance:.0%}", cell.centerx, cell.centery + 6, 18, colour, "Bold", 0.5)
            if index == own:
                ui.fill(cell.inflate(2, 2), GOLD, 4, 3)

    def _draw_heat_map(self, rect: FRect, table: BuildTable, own: int) -> None:
        ui, pixels = self.ui, self.ui.pixels(rect)
        ui.screen.blit(_heat_map(table, pixels.w), pixels)
        caption = fit_text(ui, _CAPTIONS, rect.w, 16)
        ui.text(caption, rect.centerx, rect.top - 7, 16, DIM, align=0.5, room=rect.w)
        for i, level in enumerate(LEVEL_WORDS.values()):
            middle = (i + 0.5) * rect.w / len(LEVELS)
            ui.text(level, rect.left - 7, rect.top + middle + 5, 15, DIM, align=1)
            says_damage = i == 1 or ui.width("medium damage", 15) <= rect.w / 3 - 4
            ui.text(level + " damage" * says_damage, rect.left + middle, rect.bottom + 15, 15, DIM, align=0.5)
        side = rect.h / len(BUILDS)
        band = FRect(rect.left, rect.top + own * side, rect.w, side)
        ui.fill(band.inflate(8, 8), INK, 4, 5)
        ui.fill(band.inflate(6, 6), GOLD, 3, 2)
