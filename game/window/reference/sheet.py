"""Draws a page on parchment. Its text is a column of strips, and scrolls by whole ones, so none is cut."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.board.geometry import SQUARE
from game.content.records import Area
from game.window.app import App
from game.window.painting.brush import ARCANE, INK, PAPER, mix
from game.window.painting.mat import Parchment
from game.window.reference.page import Page, Section, Topic, capital
from game.window.ui.kit import Button

_FADED, _RUBRIC, _WASH, _RULED, _MARKED = "#5a4630", "#8a2a1c", "#dfcb9a", "#b79f6c", "#f0c96a"
_SIDE = 290  # the width of the column with the miniature and the numbers
_TEXT, _LINE, _LINK = 21, 26, 18


class _Strip(NamedTuple):
    height: float
    draw: Callable[[FRect], object]


class Sheet:
    def __init__(self, app: App, page: Page, follow: Callable[[Topic], object]) -> None:
        self.app, self.ui, self.page, self._follow = app, app.ui, page, follow
        self._first = 0

    def scroll(self, strips: int) -> None:
        self._first = max(0, self._first + strips)

    def draw(self, rect: FRect) -> None:
        ui, page = self.ui, self.page
        if paper := self.app.studio.get(Parchment(ui.pixels(rect).size)):
            ui.screen.blit(paper, ui.pixels(rect))
        else:
            ui.fill(rect.inflate(-24, -24), PAPER, 8)
        inner = rect.inflate(-100, -84)
        self._miniature(FRect(inner.left, inner.top, _SIDE, 320))
        y = self._facts(inner.left, inner.top + 330)
        if page.area and (room := min(170, inner.bottom - y - 14)) > 60:
            self._area(page.area, FRect(inner.left, y + 14, _SIDE, room))
        left = inner.left + _SIDE + 34
        w = inner.right - left
        ui.text(capital(page.title), left, inner.top + 32, 36, INK, "Title", room=w)
        ui.text(page.subtitle, left, inner.top + 60, 20, _FADED, "MediumItalic", room=w)
        self._column(FRect(left, inner.top + 68, w, inner.h - 68))

    def _miniature(self, rect: FRect) -> None:
        ui, outfit = self.ui, self.page.outfit
        ui.fill(rect, _WASH, 10)
        ui.fill(rect, _RULED, 10, 1.5)
        # A tall figure is drawn smaller, to leave room for its weapon.
        square = min(128, 19_500 // max(1, self.app.miniatures.height(outfit, 100)))
        clip = ui.screen.get_clip()
        ui.screen.set_clip(ui.pixels(rect.inflate(-4, -4)))
        feet = ui.px(rect.centerx - 8), ui.px(rect.bottom - 52)
        self.app.miniatures.draw(ui.screen, outfit, feet, ui.px(square), side=0, pose=self.page.pose)
        ui.screen.set_clip(clip)

    def _facts(self, x: float, y: float) -> float:
        ui = self.ui
        for label, value in self.page.facts.items():
            if value:
                right = ui.text(label, x + 2, y + 22, 18, _FADED, "MediumItalic")
                ui.text(value, x + _SIDE - 2, y + 22, 20, INK, "Bold", 1, room=x + _SIDE - right - 12)
                y += 31
                ui.rule(x, y, _SIDE, _RULED)
        return y

    def _area(self, area: Area, rect: FRect) -> None:
        """Its shape, to scale on the mat's squares."""
        ui = self.ui
        long = area.feet * (2 if area.shape == "burst" else 1)
        wide = {"line": SQUARE, "cone": area.width}.get(area.shape, long)
        foot = min(rect.w / (long + 2 * SQUARE), rect.h / (wide + 2 * SQUARE), 4)
        shape = FRect(0, 0, long * foot, wide * foot).move_to(center=rect.center)
        place, colour = ui.pixels(shape), mix(ARCANE, _WASH, 0.3)
        ui.fill(rect, _WASH)
        if area.shape == "burst":
            pygame.draw.aacircle(ui.screen, colour, place.center, place.w / 2)
        elif area.shape == "cone":
            pygame.draw.polygon(ui.screen, colour, (place.midleft, place.topright, place.bottomright))
        else:
            ui.fill(shape, colour)
        step = SQUARE * foot
        x, y = rect.left + (shape.left - rect.left) % step, rect.top + (shape.top - rect.top) % step
        while x < rect.right:
            ui.fill(FRect(x, rect.top, 1 / ui.scale, rect.h), _RULED)
            x += step
        while y < rect.bottom:
            ui.fill(FRect(rect.left, y, rect.w, 1 / ui.scale), _RULED)
            y += step
        ui.fill(rect, _RULED, 0, 1.5)

    def _column(self, rect: FRect) -> None:
        strips = [strip for section in self.page.sections for strip in self._strips(section, rect.w)]
        last, room = len(strips), rect.h
        while last and strips[last - 1].height <= room:
            last -= 1
            room -= strips[last].height
        self._first = min(self._first, last)
        y = rect.top
        for strip in strips[self._first :]:
            if y + strip.height > rect.bottom + 0.5:
                break
            strip.draw(FRect(rect.left, y, rect.w, strip.height))
            y += strip.height
        if last:
            thumb = rect.h * (len(strips) - last) / len(strips)
            top = rect.top + (rect.h - thumb) * self._first / last
            self.ui.fill(FRect(rect.right + 10, rect.top, 6, rect.h), _WASH, 3)
            self.ui.fill(FRect(rect.right + 10, top, 6, thumb), _FADED, 3)

    def _strips(self, section: Section, w: float) -> Iterator[_Strip]:
        lines = [line for line in section.lines if line]
        if not (lines or section.links or section.grid):
            return
        yield _Strip(46, partial(self._heading, section.heading))
        for line in lines:
            *wrapped, last = self.ui.wrap(line, w, _TEXT)
            yield from (_Strip(_LINE, partial(self._line, each)) for each in wrapped)
            yield _Strip(_LINE + 6, partial(self._line, last))
        chips: list[tuple[FRect, str, Topic]] = []
        for label, topic in section.links:
            chip = FRect(chips[-1][0].right + 7 if chips else 0, 3, 0, 30)
            chip.w = min(w, self.ui.width(label, _LINK, "Bold") + 26)
            if chips and chip.right > w:
                yield _Strip(36, partial(self._links, chips))
                chips, chip.left = [], 0
            chips.append((chip, label, topic))
        if chips:
            yield _Strip(36, partial(self._links, chips))
        for i in range(len(section.grid)):
            yield _Strip(26, partial(self._cells, section, i))

    def _heading(self, heading: str, rect: FRect) -> None:
        right = self.ui.text(heading, rect.left, rect.bottom - 11, 20, _RUBRIC, "Title", room=rect.w - 40)
        self.ui.rule(right + 12, rect.bottom - 17, rect.right - right - 12, _RULED)

    def _line(self, line: str, rect: FRect) -> None:
        self.ui.text(line, rect.left, rect.top + 19, _TEXT, INK)

    def _links(self, chips: list[tuple[FRect, str, Topic]], rect: FRect) -> None:
        for chip, label, topic in chips:
            self.ui.button(chip.move(rect.topleft), Button(label, partial(self._follow, topic)), _LINK)

    def _cells(self, section: Section, index: int, rect: FRect) -> None:
        ui, cells, headings = self.ui, section.grid[index], section.grid[0]
        each = rect.w / len(cells)
        first = max(each, 122)
        each = (rect.w - first) / (len(cells) - 1)
        if cells[0] == section.marked or index % 2 == 0:
            ui.fill(rect, _MARKED if cells[0] == section.marked else _WASH)
        for i, cell in enumerate(cells):
            box = FRect(rect.left + (first + (i - 1) * each if i else 0), rect.top, each if i else first, 26)
            if headings[i] == section.marked:
                ui.fill(box, _MARKED)
            x, align = (box.centerx, 0.5) if i else (box.left + 8, 0.0)
            ui.text(capital(cell), x, box.top + 19, 18, INK, "Medium" if index else "Bold", align, box.w - 8)
