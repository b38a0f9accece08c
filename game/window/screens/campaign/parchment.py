"""The sheet of parchment on which a campaign is told, and the text on it."""

from collections.abc import Sequence

from pygame import FRect

from game.window.art.brush import INK, path
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.rows import button_width
from game.window.gui.text_rendering import Face
from game.window.gui.two_column_layout import SEPIA, draw_parchment
from game.window.gui.widgets import Button, Ui

RED_INK, GREEN_INK, RULE_INK = "#96261e", "#2c6134", "#a8905e"
_WIDTH, _MAX_HEIGHT, _FOOTER = 1100, 800, 66
_SMALLEST_TEXT = 15
_PAGE_LENGTH = 520  # characters, unless one paragraph has more


def sheet_rect(ui: Ui, width: float = _WIDTH) -> FRect:
    height = min(_MAX_HEIGHT, ui.area.h - _FOOTER - 4)
    sheet = FRect(0, 0, min(width, ui.area.w - 16), height)
    return sheet.move_to(center=(ui.area.centerx, ui.area.centery - _FOOTER / 2 + 2))


def draw_sheet(context: Context, width: float = _WIDTH) -> FRect:
    """Returns the room on it."""
    context.draw_table()
    draw_parchment(context, sheet := sheet_rect(context.ui, width))
    context.ui.arrows_are_free = True
    return sheet.inflate(-120, -88)


def draw_footer(ui: Ui, left: Sequence[Button], right: Sequence[Button], width: float = _WIDTH) -> None:
    """The buttons under the sheet, from its two edges."""
    sheet = sheet_rect(ui, width).inflate(-32, 0)
    x = sheet.left
    for button in left:
        ui.button(rect := FRect(x, sheet.bottom + 4, button_width(ui, button, 19) + 28, 48), button, 19)
        x = rect.right + 10
    x = sheet.right
    for button in reversed(right):
        rect = FRect(0, sheet.bottom + 4, max(220, button_width(ui, button, 21) + 28), 48).move_to(right=x)
        ui.button(rect, button, 21)
        x = rect.left - 10


def draw_rule(ui: Ui, x: float, y: float, colour: str = RULE_INK) -> None:
    """An ornament under a title, centred on the point."""
    drawing = path("M2 7H128M172 7H298", line=colour, w=1.2) + path(
        "M150 1l12 6-12 6-12-6z", colour, colour, 1
    )
    ui.blit(icons.from_svg(drawing, 300, 14, ui.scale), x, y)


def draw_heading(ui: Ui, inside: FRect, caption: str, title: str, colour: str = INK) -> FRect:
    """Returns the room under it."""
    ui.text(caption, inside.centerx, inside.top + 14, 19, SEPIA, "MediumItalic", 0.5, inside.w)
    ui.text(title, inside.centerx, inside.top + 56, 38, colour, "Title", 0.5, inside.w)
    draw_rule(ui, inside.centerx, inside.top + 78)
    return FRect(inside.left, inside.top + 96, inside.w, inside.h - 96)


def draw_paragraphs(
    ui: Ui,
    rect: FRect,
    paragraphs: Sequence[str],
    size: int = 28,
    colour: str = INK,
    face: Face = "Medium",
    align: float = 0,
    middle: bool = False,
) -> float:
    """The text is made smaller if it must be, and then cut short. Returns the bottom of its last line."""
    while True:
        wrapped, pitch = [ui.wrap(each, rect.w, size, face) for each in paragraphs], size * 1.32
        height = pitch * (sum(map(len, wrapped)) + 0.5 * max(0, len(wrapped) - 1))
        if height <= rect.h or size <= _SMALLEST_TEXT:
            break
        size -= 1
    if height > rect.h:
        ui.hotspot(rect, tip="\n".join(paragraphs)[:1000])
    y = rect.top + max(0, rect.h - height) / 2 * middle
    for lines in wrapped:
        for line in lines:
            if y + pitch <= rect.bottom + 1:
                ui.text(line, rect.left + align * rect.w, y + size, size, colour, face, align)
            y += pitch
        y += pitch / 2
    return min(rect.bottom, y - pitch / 2 * bool(wrapped))


def in_pages(paragraphs: Sequence[str]) -> list[list[str]]:
    """A few sentences on each."""
    pages: list[list[str]] = []
    for each in paragraphs:
        if not pages or sum(map(len, pages[-1])) + len(each) > _PAGE_LENGTH:
            pages.append([])
        pages[-1].append(each)
    return pages
