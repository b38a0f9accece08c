"""Text, bars and portraits, as the camp draws them on parchment."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.campaign.state import CompanyMember
from game.window.art.brush import INK, WOUND
from game.window.art.miniatures import Outfit
from game.window.gui import icons
from game.window.gui.context import Context
from game.window.gui.lists import Scroller
from game.window.gui.responsive_layout import fit_h
from game.window.gui.rows import fits
from game.window.gui.text_rendering import Face
from game.window.gui.widgets import Ui
from game.window.screens.camp.member_summary import BADLY_HURT
from game.window.screens.sheet.columns import FADED, RED, SHADED, draw_heading

GREEN, LIGHT_GREEN, PALE_RED, GREYED = "#2f5f24", "#9fd67a", "#ff9c88", "#94825f"
INK_BAR = SHADED, FADED, RED


class InkParagraph(NamedTuple):
    text: str
    colour: str = INK
    face: Face = "Medium"
    label: str = ""  # in the margin


class InkScroller(Scroller):
    def draw_bar(self, rect: FRect, count: int, visible: int, colours: Sequence[str] = INK_BAR) -> int:
        return super().draw_bar(rect, count, visible, colours)


class ScrollingText:
    def __init__(self, scroller: Scroller) -> None:
        self.ui, self.scroller = scroller.ui, scroller
        self._wrapped_for: object = None
        self._lines: list[InkParagraph] = []

    def draw(self, rect: FRect, paragraphs: Sequence[InkParagraph], size: int, margin: float = 0) -> None:
        ui = self.ui
        if (key := (paragraphs, rect.w, size, ui.scale)) != self._wrapped_for:
            self._wrapped_for = key
            self._lines = [
                each._replace(text=line, label=each.label * (not i))
                for each in paragraphs
                for i, line in enumerate(ui.wrap(each.text, rect.w - margin - 16, size, each.face))
            ]
        for index, row in self.scroller.rows(rect, len(self._lines), size + 4):
            text, colour, face, label = self._lines[index]
            ui.text(text, row.left + margin, row.bottom - 5, size, colour, face)
            if label:
                ui.text(label, row.left, row.bottom - 5, size - 2, FADED, "MediumItalic", room=margin - 4)


def text_size(ui: Ui) -> int:
    return round(fit_h(ui, 19, 17))


def row_height(ui: Ui) -> float:
    return fit_h(ui, 30, 26)


def under_heading(ui: Ui, rect: FRect, title: str, spare: float = 0) -> FRect:
    """Draws the heading, leaving `spare` free at its right. Returns the room under it."""
    draw_heading(ui, rect.move_to(size=(rect.w - spare, 30)), title)
    ui.hline(rect.left, rect.top + 30, rect.w, RED)
    return FRect(rect.left, rect.top + 35, rect.w, rect.h - 35)


def draw_title(
    ui: Ui, text: str, x: float, y: float, size: int, colour: str, room: float, edge: str | None = None
) -> None:
    """A long one is set in a narrower face."""
    face: Face = "Title" if fits(ui, text, room, size, "Title") else "ExtraBold"
    ui.text(text, x, y, size, colour, face, room=room, edge=edge)


def draw_note(ui: Ui, rect: FRect, text: str) -> None:
    """In place of a list that is empty."""
    size = text_size(ui)
    for i, line in enumerate(ui.wrap(text, rect.w - 8, size, "MediumItalic")):
        ui.text(line, rect.left + 2, rect.top + 20 + (size + 4) * i, size, FADED, "MediumItalic")


def draw_meter(ui: Ui, bar: FRect, share: float, colour: str, track: str = "#b79f6c") -> None:
    ui.fill(bar, track, 2)
    if share > 0:
        ui.fill(bar.move_to(w=max(3, bar.w * min(1, share))), colour, 2)


def health_colour(share: float) -> str:
    return "#6fae4a" if share >= 1 else "#d9a53a" if share > BADLY_HURT else WOUND


def draw_icon(ui: Ui, name: str, x: float, y: float, colour: str, size: float = 17) -> None:
    ui.blit(icons.icon(name, colour, ui.px(size)), x, y)


def draw_portrait(context: Context, outfit: Outfit, row: FRect, radius: float) -> float:
    """At the left of the row. Returns where text may begin."""
    ui = context.ui
    ui.blit(context.miniatures.chip(outfit, ui.px(radius), 0), row.left + radius + 4, row.centery)
    return row.left + 2 * radius + 16


def history_of(member: CompanyMember, newest_first: bool) -> list[InkParagraph]:
    deeds = [InkParagraph(each.text, label=f"Day {each.day}") for each in member.history]
    scars = [
        InkParagraph(f"{each[:1].upper()}{each[1:].rstrip('.')}.", RED, label="Scar") for each in member.scars
    ]
    return scars + (deeds[::-1] if newest_first else deeds)
