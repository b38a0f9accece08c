"""Lists that scroll: one of rows that the caller draws, and one of plain entries to pick from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pygame import FRect

from game.window.painting.brush import BRASS, CREAM, DIM, GOLD, WOUND
from game.window.ui.kit import Action, Button, Spot, Ui

_BAR = 14  # wide, with its margin


class Scroller:
    def __init__(self, ui: Ui) -> None:
        self.ui, self.first = ui, 0
        self._wanted: int | None = None

    def reveal(self, index: int) -> None:
        self._wanted = index

    def rows(self, rect: FRect, count: int, height: float) -> Iterator[tuple[int, FRect]]:
        """The index and the place of each row in view. The wheel scrolls, as does a click on the bar."""
        ui, fit = self.ui, max(1, int(rect.h // height))

        def scroll_to(first: int) -> None:
            self.first = max(0, min(count - fit, first))

        if self._wanted is not None:
            self.first, self._wanted = max(self._wanted - fit + 1, min(self.first, self._wanted)), None
        scroll_to(self.first)
        if count > fit:
            notch = max(1, fit // 5)
            ui.spots.append(Spot(rect, wheel=lambda up: scroll_to(self.first - notch * up)))
            bar = FRect(rect.right - _BAR, rect.top, _BAR, rect.h)

            def jump() -> None:
                scroll_to(round((ui.mouse[1] - bar.top) / bar.h * count - fit / 2))

            colour, each = GOLD if ui.spot(bar, Button("Scroll", jump)) else BRASS, rect.h / count
            ui.fill(FRect(bar.right - 8, bar.top, 8, bar.h), "#30261f", 4)
            ui.fill(FRect(bar.right - 8, bar.top + self.first * each, 8, fit * each), colour, 4)
        for row, index in enumerate(range(self.first, min(count, self.first + fit))):
            yield index, FRect(rect.left, rect.top + row * height, rect.w - _BAR * (count > fit), height)


@dataclass(frozen=True, slots=True)
class Entry:
    button: Button  # `on` marks the one that is chosen
    note: str = ""
    remove: Action | None = None


class PickList(Scroller):
    def draw(self, rect: FRect, entries: Sequence[Entry], empty: str = "", height: float = 32) -> None:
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
                lit = ui.spot(cross, Button(f"Remove {button.label}", entry.remove))
                ui.text("×", cross.centerx, baseline + 2, 26, WOUND if lit else DIM, "Bold", 0.5)
            if ui.spot(row, replace(button, key=None)) or button.on:
                ui.fill(row, "#4a3820" if button.on else "#30261f", 5)
            note = min(ui.width(entry.note, 16), row.w * 0.55)
            colour = "#85776a" if button.refusal else GOLD if button.on else CREAM
            ui.text(button.label, row.left + 10, baseline, 18, colour, room=row.w - 28 - note)
            ui.text(entry.note, row.right - 8, baseline, 16, DIM, align=1, room=note + 2)
