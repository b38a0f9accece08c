"""Fold-up paper miniatures. Each is a strip: a tab, the front, the back upside down, and another tab."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from game.window.art.miniatures.counters import is_counter
from game.window.export.pdf.figure_pictures import standing_picture
from game.window.export.pdf.pages import INCH, Drawn, PageFormat, bookmark, ink_on, side_colour
from game.window.export.pdf.roster_entries import PrintedFigure, PrintedSide
from game.window.export.pdf.text import BOLD, GREY, INK, draw_text

_HEADER, _PADDING, _STRIPE = 14, 2, 4
# The height of the front. A column holds three usual strips, two tall, or a huge and a usual.
_USUAL, _TALL, _HUGE = 79, 118, 158
_SECONDS = 0.03  # to paint one
_HOW = "Print at 100%. Cut on the solid lines. Fold in half, glue back to back, and fold the tabs out."


class _MiniatureStrip(NamedTuple):
    figure: PrintedFigure
    colour: str

    @property
    def width(self) -> float:
        return self.figure.recruit.profile.span * INCH

    @property
    def front(self) -> float:
        profile = self.figure.recruit.profile
        return _HUGE if profile.span > 1 else _TALL if profile.size == "large" else _USUAL

    @property
    def height(self) -> float:
        """The two tabs make a square base."""
        return 2 * self.front + self.width


class _Sheet:
    """A page, in columns of an inch. Neighbours share a cut."""

    def __init__(self, width: float, height: float) -> None:
        self._height, self._filled = height, [0.0] * int(width // INCH)
        self._placed: list[tuple[_MiniatureStrip, float, float]] = []  # each with its middle

    def add(self, strip: _MiniatureStrip) -> bool:
        """False if there is no room."""
        span, filled = int(strip.width // INCH), self._filled
        top, column = min((max(filled[i : i + span]), i) for i in range(len(filled) - span + 1))
        if top + strip.height > self._height:
            return False
        filled[column : column + span] = [top + strip.height] * span
        self._placed.append((strip, column * INCH + strip.width / 2, self._height - top - strip.height / 2))
        return True

    def drawn(self) -> Drawn:
        return Drawn(
            len(self._filled) * INCH, self._height + _HEADER, self._draw, _SECONDS * len(self._placed)
        )

    def _draw(self, canvas: Canvas) -> None:
        width = draw_text(canvas, "Paper miniatures.", (0, self._height + 5), 9, BOLD)
        draw_text(canvas, _HOW, (width + 4, self._height + 5), 9, colour=GREY)
        for strip, x, y in self._placed:
            canvas.saveState()
            canvas.translate(x, y)
            _draw_half(canvas, strip, back=False)
            canvas.rotate(180)
            _draw_half(canvas, strip, back=True)
            _draw_lines(canvas, strip)
            canvas.restoreState()


def miniature_pages(sides: Sequence[PrintedSide], paper: str) -> Iterator[Flowable]:
    page, sheets = PageFormat(paper), list[_Sheet]()
    strips = [_MiniatureStrip(figure, side_colour(side.style)) for side in sides for figure in side.figures]
    for strip in sorted(strips, key=lambda each: -each.height):
        if not any(sheet.add(strip) for sheet in sheets):
            sheets.append(_Sheet(page.room[0], page.room[1] - _HEADER))
            sheets[-1].add(strip)
    for sheet in sheets:
        yield from page.new_page()
        if sheet is sheets[0]:
            yield bookmark("Paper miniatures")
        yield sheet.drawn()


def _draw_half(canvas: Canvas, strip: _MiniatureStrip, back: bool) -> None:
    """The origin is the middle of the fold at the top."""
    recruit, outfit, half = strip.figure.recruit, strip.figure.outfit, strip.width / 2
    picture = standing_picture(outfit, recruit.profile.span)
    room = strip.width - 2 * _PADDING, strip.front - _STRIPE - _PADDING
    scale = min(1, room[0] / picture.width, room[1] / picture.height)
    width, height = picture.width * scale, picture.height * scale
    canvas.saveState()
    if back and not is_counter(outfit):  # so that the outlines meet. A counter bears letters
        canvas.scale(-1, 1)
    canvas.drawImage(picture.image, -width / 2, _STRIPE - strip.front, width, height)
    canvas.restoreState()
    canvas.setFillColor(strip.colour)
    canvas.rect(-half, -strip.front - half, strip.width, half + _STRIPE, stroke=0, fill=1)
    ink, size = ink_on(strip.colour), 11 + 3 * (recruit.profile.span - 1)
    draw_text(
        canvas, recruit.name, (0, -strip.front - half / 2 - size / 3), size, BOLD, ink, 0.5, room[0] - 2
    )
    if number := re.search(r" (\d{1,4})$", recruit.name):
        canvas.setFillColor(strip.colour)
        canvas.circle(9 - half, -9, 7, stroke=0, fill=1)
        draw_text(canvas, number[1], (9 - half, -12), 10, BOLD, ink, 0.5, 12)


def _draw_lines(canvas: Canvas, strip: _MiniatureStrip) -> None:
    half = strip.width / 2
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.5)
    canvas.rect(-half, -strip.height / 2, strip.width, strip.height)
    canvas.setDash(2, 2)
    canvas.line(-half, 0, half, 0)
    canvas.setStrokeColor(ink_on(strip.colour))
    canvas.lines([(-half, y, half, y) for y in (-strip.front, strip.front)])
