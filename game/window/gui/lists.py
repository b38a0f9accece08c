"""Scrolling lists: Scroller, whose rows the caller draws, and PickList, which draws its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from pygame import FRect

from game.window.art.brush import BRASS, CREAM, DIM, GOLD, WOUND
from game.window.gui.widgets import Action, Button, Hotspot, Ui

_BAR_WIDTH = 14  # including its margin
_MIN_THUMB = 28
_BAR_COLOURS = ("#30261f", BRASS, GOLD)  # track, thumb, hovered thumb


class Scroller:
    def __init__(self, ui: Ui) -> None:
        self.ui, self._first = ui, 0
        self._to_reveal: int | None = None
        self._dragged_to: Callable[[], int] | None = None  # set while the bar is dragged

    @property
    def first(self) -> int:
        """The first visible row. Reading it applies a drag, so that a cached panel sees the change."""
        if self._dragged_to and self.ui.mouse_down:
            self._first = self._dragged_to()
        else:
            self._dragged_to = None
        return self._first

    @first.setter
    def first(self, row: int) -> None:
        self._first = row

    def reveal(self, index: int) -> None:
        self._to_reveal = index

    def rows(self, rect: FRect, count: int, height: float) -> Iterator[tuple[int, FRect]]:
        """The index and rectangle of each visible row."""
        visible = max(1, int(rect.h // height))
        first, width = self.draw_bar(rect, count, visible), rect.w - _BAR_WIDTH * (count > visible)
        for row, index in enumerate(range(first, min(count, first + visible))):
            yield index, FRect(rect.left, rect.top + row * height, width, height)

    def draw_bar(self, rect: FRect, count: int, visible: int, colours: Sequence[str] = _BAR_COLOURS) -> int:
        """Draw the scroll bar if it is needed. Returns the first visible row."""
        ui, last = self.ui, max(0, count - visible)

        def scroll_to(first: int) -> None:
            self.first = max(0, min(last, first))

        if self._to_reveal is not None:
            self.first = max(self._to_reveal - visible + 1, min(self.first, self._to_reveal))
            self._to_reveal = None
        scroll_to(self.first)
        if not last:
            return 0
        notch = max(1, visible // 5)
        ui.hotspots.append(Hotspot(rect, wheel=lambda up: scroll_to(self.first - notch * up)))
        bar = FRect(rect.right - _BAR_WIDTH, rect.top, _BAR_WIDTH, rect.h)
        thumb = FRect(bar.right - 8, 0, 8, max(min(_MIN_THUMB, bar.h / 2), bar.h * visible / count))
        per_row = (bar.h - thumb.h) / last
        thumb.top = bar.top + self.first * per_row

        def start_drag() -> None:
            """A click on the thumb grips it at that point. A click on the track centres the thumb there."""
            grip = ui.mouse[1] - thumb.top if thumb.top <= ui.mouse[1] <= thumb.bottom else thumb.h / 2
            self._dragged_to = lambda: max(0, min(last, round((ui.mouse[1] - grip - bar.top) / per_row)))
            self.first = self._dragged_to()

        hovered = ui.hotspot(bar, Button("Scroll", start_drag)) or self._dragged_to
        ui.fill(FRect(thumb.left, bar.top, thumb.w, bar.h), colours[0], 4)
        ui.fill(thumb, colours[2 if hovered else 1], 4)
        return self.first


@dataclass(frozen=True, slots=True)
class ListItem:
    button: Button  # `on` marks the selected item
    note: str = ""
    remove: Action | None = None


class PickList(Scroller):
    def draw(self, rect: FRect, entries: Sequence[ListItem], empty: str = "", height: float = 32) -> None:
        ui = self.ui
        if not entries:
            for i, line in enumerate(ui.wrap(empty, rect.w - 20, 17, "MediumItalic")):
                ui.text(line, rect.left + 10, rect.top + 22 + 21 * i, 17, DIM, "MediumItalic")
        for index, row in self.rows(rect, len(entries), height):
            entry, baseline = entries[index], row.centery + 6
            button = entry.button
            if entry.remove:
                row.w -= 28
                cross = FRect(row.right, row.top, 28, row.h)
                hovered = ui.hotspot(cross, Button(f"Remove {button.label}", entry.remove))
                ui.text("×", cross.centerx, baseline + 2, 26, WOUND if hovered else DIM, "Bold", 0.5)
            if ui.hotspot(row, replace(button, key=None)) or button.on:
                ui.fill(row, "#4a3820" if button.on else "#30261f", 5)
            if button.on:
                ui.fill(FRect(row.left, row.top + 4, 4, row.h - 8), GOLD, 2)
            note = min(ui.width(entry.note, 16), row.w * 0.55)
            colour = "#85776a" if button.refusal else GOLD if button.on else CREAM
            ui.text(button.label, row.left + 10, baseline, 18, colour, room=row.w - 28 - note)
            ui.text(entry.note, row.right - 8, baseline, 16, DIM, align=1, room=note + 2)
