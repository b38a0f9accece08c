"""Lays out the keyed map, on as many pages as it needs to be legible, and then its key."""

import math
from collections.abc import Iterator, Sequence

from pygame import Rect
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import CondPageBreak, Flowable, Paragraph

from game.content.scenario.scenario import Scenario
from game.window.export.pdf.key_entries import KeyEntry, KeyKind, square_text
from game.window.export.pdf.keyed_map_page import AXIS, GAP, MapSheet, draw_marker
from game.window.export.pdf.map_pictures import (
    inked_squares,
    part_of,
)
from game.window.export.pdf.pages import PageFormat
from game.window.export.pdf.roster_entries import PrintedSide
from game.window.export.pdf.text import (
    BODY,
    BOLD,
    GREY,
    HEADING,
    HINT,
    markup,
    paragraph,
)

_LEAST, _ROOMY, _MOST = 7, 10.5, 36  # points a square
_KEY = ParagraphStyle("key", BODY, fontSize=10, leading=12.2, leftIndent=24, spaceAfter=3)
_LEGEND = (
    "A square is given as (across, down). A disc is where a figure starts, and a ring is where one arrives."
)


def keyed_map(
    scenario: Scenario,
    sides: Sequence[PrintedSide],
    key: Sequence[KeyEntry],
    paper: str,
    opening: Sequence[Flowable],
    plan: Sequence[Flowable],
) -> Iterator[Flowable]:
    """The map shares the first page with `opening` if it can. If not, the `plan` of the tiles does."""
    yield from opening
    layout, upright = scenario.layout, PageFormat(paper)
    whole, inked = Rect(0, 0, layout.width, layout.height), inked_squares(scenario)
    width, height = upright.room
    used = sum(each.wrap(width, height)[1] + each.getSpaceAfter() for each in opening)
    scale = _scale(whole.size, (width, height - used - 1))
    if is_on_first_page := scale >= _ROOMY:
        yield MapSheet(scenario, sides, key, inked, whole, scale).drawn()
    else:
        yield from plan
        page, areas, scale = min(
            (_split(whole, PageFormat(paper, turned)) for turned in (False, True)), key=_cost
        )
        for area in (each for each in areas if part_of(inked, each).any()):
            yield from page.new_page()
            yield MapSheet(scenario, sides, key, inked, area, scale).drawn()
        if key and page.landscape:
            yield from upright.new_page()
    if key:
        yield CondPageBreak(80)
        yield paragraph("Key", HEADING)
        yield paragraph(_LEGEND, HINT)
        yield from (_KeyParagraph.of(number, entry) for number, entry in enumerate(key, 1))
    if is_on_first_page:
        yield from plan


def _scale(squares: tuple[int, int], room: tuple[float, float]) -> float:
    return min(_MOST, (room[0] - AXIS) / squares[0], (room[1] - AXIS - GAP) / squares[1])


def _split(whole: Rect, page: PageFormat) -> tuple[PageFormat, list[Rect], float]:
    """Into equal parts, as few as will be legible."""
    columns, rows = (
        math.ceil(squares / math.ceil(squares / ((room - AXIS - GAP) // _LEAST)))
        for squares, room in zip(whole.size, page.room, strict=True)
    )
    corners = ((x, y) for y in range(0, whole.h, rows) for x in range(0, whole.w, columns))
    return page, [Rect(at, (columns, rows)).clip(whole) for at in corners], _scale((columns, rows), page.room)


def _cost(split: tuple[PageFormat, list[Rect], float]) -> tuple[int, float]:
    return len(split[1]), -split[2]


class _KeyParagraph(Paragraph):
    """An entry with its marker beside it. Over a page's end, the marker stays with the first part."""

    marker: tuple[int, KeyEntry] | None = None

    @classmethod
    def of(cls, number: int, entry: KeyEntry) -> "_KeyParagraph":
        at = entry.at if entry.kind is not KeyKind.FIGURES else None
        where = f' <font color="{GREY}">{square_text((int(at[0]), int(at[1])))}</font>' if at else ""
        made = cls(f"{markup(entry.title, BOLD)}{where}. {markup(entry.text)}", _KEY)
        made.marker = number, entry
        return made

    def split(self, availWidth: float, availHeight: float) -> list[Flowable]:
        parts = super().split(availWidth, availHeight)
        if parts and isinstance(parts[0], _KeyParagraph):
            parts[0].marker = self.marker
        return parts

    def draw(self) -> None:
        if self.marker:
            draw_marker(self.canv, *self.marker, 9, self.height - 7)
        super().draw()
