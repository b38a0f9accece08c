"""Draws a page of the reference. Its text scrolls by whole strips, so that no line is cut in half."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.board.geometry import SQUARE
from game.content.catalogue.records import Area
from game.content.phrases import capital
from game.window.art.brush import ARCANE, INK, mix
from game.window.art.mat import traps
from game.window.gui.context import Context
from game.window.gui.lists import Scroller
from game.window.gui.text_rendering import Face
from game.window.gui.two_column_layout import draw_parchment
from game.window.gui.widgets import Button
from game.window.screens.reference.glossary import explain_label, explain_notation
from game.window.screens.reference.page import ReferencePage, Section, Topic

_FADED, _HEADING, _SHADED, _RULED, _MARKED = "#5a4630", "#8a2a1c", "#dfcb9a", "#b79f6c", "#f0c96a"
_FULL_WIDTH = 1100  # a narrower page has smaller margins
_FACT, _CELL = 31, 26  # row heights
_TEXT, _LINE, _LINK = 21, 26, 18  # the text's size and line height, and a link's size
_Cell = tuple[float, tuple[str, ...]]  # a grid cell's width and lines


class _Strip(NamedTuple):
    height: float
    draw: Callable[[FRect], object]
    is_heading: bool = False


class PageView:
    def __init__(self, context: Context, page: ReferencePage, follow: Callable[[Topic], object]) -> None:
        self.context, self.ui, self.page, self._follow = context, context.ui, page, follow
        self.scroller = Scroller(context.ui)

    def scroll(self, strips: int) -> None:
        self.scroller.first += strips

    def draw(self, rect: FRect) -> None:
        ui, page, roomy = self.ui, self.page, rect.w >= _FULL_WIDTH
        draw_parchment(self.context, rect)
        inner = rect.inflate((-100, -84) if roomy else (-84, -68))
        side = inner.move_to(w=290 if roomy else 256)  # for the miniature and the numbers
        facts = {label: value for label, value in page.facts.items() if value}
        height = min(320, side.h - 10 - _FACT * len(facts) - 144 * bool(page.area))
        self._draw_miniature(side.move_to(h=height))
        y = self._draw_facts(facts, side.move(0, height + 10))
        if page.area:
            self._draw_area(page.area, FRect(side.left, y + 14, side.w, min(170, side.bottom - y - 14)))
        left = side.right + (34 if roomy else 26)
        w = inner.right - left
        ui.text(capital(page.title), left, inner.top + 32, 36 if roomy else 30, INK, "Title", room=w)
        ui.hotspot(FRect(left, inner.top, w, 40), tip=explain_notation(page.title))
        ui.text(page.subtitle, left, inner.top + 60, 20, _FADED, "MediumItalic", room=w)
        ui.hotspot(FRect(left, inner.top + 42, w, 24), tip=explain_notation(page.subtitle))
        self._draw_sections(FRect(left, inner.top + 68, w, inner.h - 68))

    def _draw_miniature(self, rect: FRect) -> None:
        ui, outfit, scale = self.ui, self.page.outfit, rect.h / 320
        ui.fill(rect, _SHADED, 10)
        ui.fill(rect, _RULED, 10, 1.5)
        if not outfit:
            self._draw_trap(rect)
            return
        # A tall figure is drawn smaller, to leave room for its weapon.
        square = scale * min(128, 19_500 // max(1, self.context.miniatures.height(outfit, 100)))
        clip = ui.screen.get_clip()
        ui.screen.set_clip(ui.pixels(rect.inflate(-4, -4)))
        feet = ui.px(rect.centerx - 8), ui.px(rect.bottom - 52 * scale)
        side, pose = self.page.side_style, self.page.pose
        self.context.miniatures.draw(ui.screen, outfit, feet, ui.px(square), side=side, pose=pose)
        ui.screen.set_clip(clip)

    def _draw_trap(self, rect: FRect) -> None:
        """As it is found, and once it has been sprung."""
        ui, side = self.ui, min(rect.h / 2 - 26, 132)
        for sprung, label in enumerate(("Set", "Sprung")):
            picture, _, _ = traps.trap.image(ui.px(side), 0, self.page.trap_look, "dungeon", bool(sprung))
            middle = rect.top + rect.h * (0.27 + 0.46 * sprung)
            ui.blit(picture, rect.right - 24 - side / 2, middle)
            ui.text(label, rect.left + 20, middle + 6, 19, _FADED, "MediumItalic")

    def _draw_facts(self, facts: dict[str, str], rect: FRect) -> float:
        ui, row = self.ui, rect.move_to(h=_FACT)
        for label, value in facts.items():
            right = ui.text(label, row.left + 2, row.top + 22, 18, _FADED, "MediumItalic")
            ui.text(value, row.right - 2, row.top + 22, 20, INK, "Bold", 1, room=row.right - right - 12)
            meaning = self.page.tips.get(label) or explain_label(label)
            ui.hotspot(row, tip=f"{meaning} {explain_notation(value)}".strip())
            row = row.move(0, _FACT)
            ui.hline(row.left, row.top, row.w, _RULED)
        return row.top

    def _draw_area(self, area: Area, rect: FRect) -> None:
        """Draw the area's shape, to scale on the mat's squares."""
        ui = self.ui
        length = area.feet * (2 if area.shape in ("burst", "ring") else 1)
        width = {"line": SQUARE, "cone": area.width, "wall": area.width or SQUARE}.get(area.shape, length)
        per_foot = min(rect.w / (length + 2 * SQUARE), rect.h / (width + 2 * SQUARE), 4)
        shape = FRect(0, 0, length * per_foot, width * per_foot).move_to(center=rect.center)
        pixels, colour = ui.pixels(shape), mix(ARCANE, _SHADED, 0.3)
        ui.fill(rect, _SHADED)
        if area.shape == "burst":
            pygame.draw.aacircle(ui.screen, colour, pixels.center, pixels.w / 2)
        elif area.shape == "ring":
            pygame.draw.aacircle(ui.screen, colour, pixels.center, pixels.w / 2, max(1, pixels.w // 6))
        elif area.shape == "cone":
            pygame.draw.polygon(ui.screen, colour, (pixels.midleft, pixels.topright, pixels.bottomright))
        else:
            ui.fill(shape, colour)
        step = SQUARE * per_foot
        x, y = rect.left + (shape.left - rect.left) % step, rect.top + (shape.top - rect.top) % step
        while x < rect.right:
            ui.fill(FRect(x, rect.top, 1 / ui.scale, rect.h), _RULED)
            x += step
        while y < rect.bottom:
            ui.fill(FRect(rect.left, y, rect.w, 1 / ui.scale), _RULED)
            y += step
        ui.fill(rect, _RULED, 0, 1.5)

    def _draw_sections(self, rect: FRect) -> None:
        strips = [strip for section in self.page.sections for strip in self._strips(section, rect.w)]
        last, room = len(strips), rect.h
        while last and strips[last - 1].height <= room:
            last -= 1
            room -= strips[last].height
        with_bar, colours = rect.move_to(w=rect.w + 18), (_SHADED, _FADED, _HEADING)
        y = rect.top
        first = self.scroller.draw_bar(with_bar, len(strips), len(strips) - last, colours)
        for i, strip in enumerate(strips[first:], first):
            below = strips[i + 1].height if strip.is_heading else 0  # a heading never ends the page
            if y + strip.height + below > rect.bottom + 0.5:
                break
            strip.draw(FRect(rect.left, y, rect.w, strip.height))
            y += strip.height

    def _strips(self, section: Section, w: float) -> Iterator[_Strip]:
        lines = [line for line in section.lines if line]
        if not (lines or section.links or section.grid):
            return
        yield _Strip(46, partial(self._draw_heading, section.heading), is_heading=True)
        for line in lines:
            *wrapped, last = self.ui.wrap(line, w, _TEXT)
            yield from (_Strip(_LINE, partial(self._draw_line, each, line)) for each in wrapped)
            yield _Strip(_LINE + 6, partial(self._draw_line, last, line))
        chips: list[tuple[FRect, str, Topic]] = []
        for label, topic in section.links:
            chip = FRect(chips[-1][0].right + 7 if chips else 0, 3, 0, 30)
            chip.w = min(w, self.ui.width(label, _LINK, "Bold") + 26)
            if chips and chip.right > w:
                yield _Strip(36, partial(self._draw_links, chips, section))
                chips, chip.left = [], 0
            chips.append((chip, label, topic))
        if chips:
            yield _Strip(36, partial(self._draw_links, chips, section))
        widths = self._widths(section.grid, w) if section.grid else []
        for i, cells in enumerate(section.grid):
            lines_of = [self._cell_lines(cell, room) for cell, room in zip(cells, widths, strict=True)]
            height = _CELL + _LINK * (max(map(len, lines_of)) - 1)
            row = list(zip(widths, lines_of, strict=True))
            yield _Strip(height, partial(self._draw_row, section, i, row))

    def _widths(self, grid: list[list[str]], w: float) -> list[float]:
        others = len(grid[0]) - 1
        first = max(w / (others + 1), *(self.ui.width(capital(row[0]), _LINK, "Bold") + 10 for row in grid))
        return [first, *[(w - first) / others] * others]

    def _cell_lines(self, cell: str, room: float) -> tuple[str, ...]:
        """Wrap a cell whose words would not fit even at a smaller size."""
        return self.ui.wrap(capital(cell), room - 8, 17, "Bold") if " " in cell else (capital(cell),)

    def _draw_heading(self, heading: str, rect: FRect) -> None:
        right = self.ui.text(heading, rect.left, rect.bottom - 11, 20, _HEADING, "Title", room=rect.w - 40)
        self.ui.hotspot(rect, tip=explain_notation(heading))
        self.ui.hline(right + 12, rect.bottom - 17, rect.right - right - 12, _RULED)

    def _draw_line(self, line: str, paragraph: str, rect: FRect) -> None:
        self.ui.text(line, rect.left, rect.top + 19, _TEXT, INK)
        if any(map(str.isdigit, line)):
            self.ui.hotspot(rect, tip=explain_notation(paragraph))

    def _draw_links(self, chips: list[tuple[FRect, str, Topic]], section: Section, rect: FRect) -> None:
        for chip, label, topic in chips:
            tip = (explain_label(section.heading) or explain_notation(label)) * any(map(str.isdigit, label))
            button = Button(label, partial(self._follow, topic), tip=tip)
            self.ui.button(chip.move(rect.topleft), button, _LINK)

    def _draw_row(self, section: Section, index: int, cells: list[_Cell], rect: FRect) -> None:
        ui, label, headings, left = self.ui, section.grid[index][0], section.grid[0], rect.left
        if label == section.marked or index % 2 == 0:
            ui.fill(rect, _MARKED if label == section.marked else _SHADED)
        for i, (w, lines) in enumerate(cells):
            box, marked = FRect(left, rect.top, w, rect.h), section.marked in (label, headings[i])
            if headings[i] == section.marked:
                ui.fill(box, _MARKED)
            x, align = (box.centerx, 0.5) if i else (box.left + 8, 0.0)
            face: Face = "Medium" if index and not marked else "Bold"
            for j, line in enumerate(lines):
                y = box.centery + 6 + _LINK * (j - (len(lines) - 1) / 2)
                ui.text(line, x, y, 16 if rect.h > _CELL else 18, INK, face, align, box.w - 8)
            ui.hotspot(box, tip=explain_label(label, headings[i], section.heading) or section.tip)
            left = box.right
