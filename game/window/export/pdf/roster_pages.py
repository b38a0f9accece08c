"""Lays out the roster: each side's entries, with boxes for hit points, and then the spells that they use."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import CondPageBreak, Flowable, KeepTogether, Spacer

from game.content.catalogue.records import Spell
from game.content.phrases import capital, counted
from game.text.spells import describe_spell, facts_text, spell_facts
from game.window.export.pdf.figure_pictures import portrait
from game.window.export.pdf.pages import Drawn, PageFormat, bookmark, ink_on, side_colour
from game.window.export.pdf.roster_entries import Labelled, PrintedFigure, PrintedSide, StatBlock
from game.window.export.pdf.text import BOLD, GREY, HEADING, HINT, INK, RULE, SMALL, draw_text, paragraph

_INDENT, _HEAD = 46, 47  # beside the portrait, and the height of the name and numbers
_BOX, _ROW, _NAME, _TOTAL = 6.4, 12, 78, 24
_FIVE = 5 * _BOX + 2.5  # boxes are in fives
_MAX_BOXES = 240  # beyond this, a blank line is of more use
_KEPT_ROWS = 6  # of boxes, that stay on a page with their entry
_ENTRY = ParagraphStyle("entry", SMALL, leftIndent=_INDENT + 8, firstLineIndent=-8, spaceAfter=0.5)
_SPELL = ParagraphStyle("spell", SMALL, leftIndent=8, firstLineIndent=-8, spaceAfter=3)
_HIT_HINT = (
    "The roll to hit is against armour class 0: take off the foe’s armour class. "
    "It includes the bonus of the weapon in hand."
)
_BUILD_HINT = "The boxes are a figure’s power. Accuracy and evasion are rolled on two six-sided dice."
_MORALE_HINT = "Morale is a figure’s own score, on d100. The key has the score of each group."
_ROLLED_HINT = "Where hit points are rolled, write in the total and strike out the spare boxes."


def roster_pages(sides: Sequence[PrintedSide], paper: str) -> Iterator[Flowable]:
    """Each side starts a page, so that it can be handed to its player."""
    page = PageFormat(paper)
    for side in sides:
        yield from page.new_page()
        yield bookmark(f"Roster: {side.force.name}")
        yield Drawn(page.room[0], 26, partial(_draw_side_name, side, page.room[0]))
        hints = [_BUILD_HINT if side.figures[0].has_build else _HIT_HINT, *[_MORALE_HINT] * side.has_morale]
        hints += [_ROLLED_HINT] * any(each.is_rolled for each in side.figures)
        yield paragraph(" ".join(hints), HINT)
        alike: dict[StatBlock, list[PrintedFigure]] = {}
        for each in side.figures:
            alike.setdefault(each.block, []).append(each)
        for figures in alike.values():
            yield from _entry(figures, side_colour(side.style), page.room[0])
        yield from _spells(side)


def _draw_side_name(side: PrintedSide, width: float, canvas: Canvas) -> None:
    colour = side_colour(side.style)
    canvas.setFillColor(colour)
    canvas.roundRect(0, 4, width, 22, 3, stroke=0, fill=1)
    draw_text(canvas, side.force.name, (8, 10.5), 15, BOLD, ink_on(colour), room=width - 100)
    draw_text(canvas, counted(len(side.figures), "figure"), (width - 8, 11), 10, BOLD, ink_on(colour), 1)


def _entry(figures: Sequence[PrintedFigure], colour: str, width: float) -> Iterator[Flowable]:
    lines = [paragraph(text, _ENTRY, f"{label}:") for label, text in figures[0].block.lines]
    head = Drawn(width, _HEAD, partial(_draw_head, figures, colour, width))
    rows = list(_hit_point_rows(figures, width))
    yield KeepTogether([head, *lines, Spacer(0, 2), *rows[:_KEPT_ROWS]])
    yield from rows[_KEPT_ROWS:]
    yield Spacer(0, 5)


def _draw_head(figures: Sequence[PrintedFigure], colour: str, width: float, canvas: Canvas) -> None:
    first, block = figures[0], figures[0].block
    canvas.setStrokeColor(RULE)
    canvas.setLineWidth(0.5)
    canvas.line(0, _HEAD, width, _HEAD)
    canvas.saveState()
    disc = canvas.beginPath()
    disc.circle(20, 23, 19)
    canvas.clipPath(disc, stroke=0)
    canvas.drawImage(portrait(first.outfit), 1, 4, 38, 38)
    canvas.restoreState()
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(2)
    canvas.circle(20, 23, 19)
    name = f"{capital(first.recruit.profile.unit)} × {len(figures)}" if figures[1:] else first.recruit.name
    x = _INDENT + draw_text(canvas, name, (_INDENT, 33), 13, BOLD, room=width / 2) + 8
    draw_text(canvas, block.kind, (x, 33), 9.5, colour=GREY, room=width - x)
    saves_width = 33 * len(block.saves)
    cell = min(54, (width - _INDENT - saves_width - 6) / len(block.numbers))
    _draw_numbers(canvas, block.numbers, _INDENT, cell, "#f1ece0")
    _draw_numbers(canvas, block.saves, width - saves_width, 33, "#e6ecf1")
    if block.saves:
        draw_text(canvas, "saves", (width - 3, 30.5), 7, colour=GREY, align=1)


def _draw_numbers(canvas: Canvas, numbers: Sequence[Labelled], left: float, cell: float, tint: str) -> None:
    for i, (label, value) in enumerate(numbers):
        middle = left + (i + 0.5) * cell - 1
        canvas.setFillColor(tint)
        canvas.roundRect(left + i * cell, 3, cell - 2, 25, 2, stroke=0, fill=1)
        draw_text(canvas, value, (middle, 15), 12, BOLD, align=0.5, room=cell - 4)
        draw_text(canvas, label, (middle, 6), 7, colour=GREY, align=0.5, room=cell - 4)


def _hit_point_rows(figures: Sequence[PrintedFigure], width: float) -> Iterator[Drawn]:
    """Figures with few hit points stand side by side, and one with many takes several lines."""
    most, room = max(map(_boxes, figures)), width - _INDENT
    columns = max(1, int(room // (_NAME + _TOTAL + math.ceil(most / 5) * _FIVE + 6)))
    across = 5 * int((room - _NAME - _TOTAL) // _FIVE)

    def draw(row: Sequence[PrintedFigure], height: float, canvas: Canvas) -> None:
        for i, each in enumerate(row):
            _draw_hit_points(canvas, each, _INDENT + i * room / columns, height - _ROW + 2, across)

    for start in range(0, len(figures), columns):
        row = figures[start : start + columns]
        height = _ROW * max(1, math.ceil(max(map(_boxes, row)) / across))
        yield Drawn(width, height, partial(draw, row, height))


def _boxes(figure: PrintedFigure) -> int:
    return figure.hit_points if figure.hit_points <= _MAX_BOXES else 0


def _draw_hit_points(canvas: Canvas, figure: PrintedFigure, x: float, y: float, across: int) -> None:
    draw_text(canvas, figure.recruit.name, (x, y + 0.5), 9, BOLD, room=_NAME - 4)
    canvas.setStrokeColor(GREY)
    canvas.setLineWidth(0.4)
    if figure.is_rolled:
        canvas.line(x + _NAME, y, x + _NAME + _TOTAL - 5, y)
    else:
        draw_text(canvas, str(figure.hit_points), (x + _NAME + _TOTAL - 5, y + 0.5), 9, BOLD, INK, 1)
    for i in range(_boxes(figure)):
        row, column = divmod(i, across)
        left, bottom = x + _NAME + _TOTAL + column // 5 * _FIVE + column % 5 * _BOX, y - row * _ROW
        canvas.rect(left, bottom, _BOX, _BOX)
        if i < figure.wounds:
            canvas.lines(
                [(left, bottom, left + _BOX, bottom + _BOX), (left, bottom + _BOX, left + _BOX, bottom)]
            )
    if figure.wounds and not _boxes(figure):
        draw_text(canvas, f"less {figure.wounds}", (x + _NAME + _TOTAL, y + 0.5), 9)


def _spells(side: PrintedSide) -> Iterator[Flowable]:
    spells = {id(spell): spell for figure in side.figures for spell in figure.spells}
    if texts := sorted(set(map(_spell_text, spells.values()))):
        yield CondPageBreak(70)
        yield paragraph("Spells and powers", HEADING)
        yield from (paragraph(text, _SPELL, f"{name}.") for name, text in texts)


def _spell_text(spell: Spell) -> Labelled:
    facts = "" if spell.aura else facts_text(spell_facts(spell))
    return capital(spell.name), " ".join(filter(None, (facts, *describe_spell(spell))))
