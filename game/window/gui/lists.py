"""Scrolling lists. A caller draws the rows of a Scroller or a SearchList; PickList draws its own."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import pygame
from pygame import FRect

from game.content.names import folded
from game.window.art.brush import BRASS, CREAM, DIM, GOLD, WOUND
from game.window.gui.key_receivers import TypingTarget
from game.window.gui.text_field import TextField
from game.window.gui.widgets import Action, Button, Hotspot, Ui
from game.window.keys.mac import shortcut_name

OnItem = Callable[[int], object]  # is given the item's index
_BAR_WIDTH = 14  # including its margin
_MIN_THUMB = 28
_MAX_QUERY = 40
_PAGE = 8  # rows that Page Up and Page Down pass
_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -_PAGE, pygame.K_PAGEDOWN: _PAGE}
_SEARCH_TIP = "Up and Down choose among the matches, Enter takes one, and Esc shows them all again."
_BAR_COLOURS = ("#30261f", BRASS, GOLD)  # track, thumb, hovered thumb


def row_step(event: pygame.Event) -> int:
    """The rows by which this event moves down a list. It is 0 unless the event is a key that does so."""
    return _STEPS.get(event.key, 0) if event.type == pygame.KEYDOWN else 0


class Scroller:
    """For text and forms. A list of things with names is a SearchList."""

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

        search = self if isinstance(self, TypingTarget) else None  # which goes on while the bar is dragged
        hovered = ui.hotspot(bar, Button("Scroll", start_drag), typing=search) or self._dragged_to
        ui.fill(FRect(thumb.left, bar.top, thumb.w, bar.h), colours[0], 4)
        ui.fill(thumb, colours[2 if hovered else 1], 4)
        return self.first


class SearchList(Scroller, TypingTarget):
    """Shows only the items that match what is typed, until the search loses the focus."""

    is_list = True

    def __init__(
        self,
        ui: Ui,
        choose: OnItem | None = None,
        take: OnItem | None = None,
        main: bool = False,
        columns: int = 1,
    ) -> None:
        """`choose` is called as the search reaches an item, and `take` when Enter is pressed on one."""
        super().__init__(ui)
        self._choose, self._take, self.main, self.columns = choose, take, main, columns
        self._field = TextField(ui, "Type to search" if main else "Search", _MAX_QUERY, owner=self)
        self.query, self._position = "", -1  # among the matches
        self._count = 0
        self._name_of: Callable[[int], str] = str
        self._rect, self._scrolls = FRect(), False
        self._box: FRect | None = None

    @property
    def state(self) -> object:
        """For the key of a cached panel."""
        return self.first, self.query, self._position, self.ui.focus is self

    @property
    def matches(self) -> Sequence[int]:
        """The items' indices: a whole name first, then names that start with the query or contain it."""
        if not (wanted := folded(self.query)):
            return range(self._count)
        texts = [folded(self._name_of(index)) for index in range(self._count)]

        def rank(index: int) -> tuple[bool, ...]:
            name = texts[index].partition(",")[0]
            return name != wanted, not name.startswith(wanted), wanted not in name

        return sorted((index for index, text in enumerate(texts) if wanted in text), key=rank)

    @property
    def current(self) -> int | None:
        """The item that the search has reached."""
        matches = self.matches if self.ui.focus is self else ()
        return matches[self._position] if 0 <= self._position < len(matches) else None

    def offer(self, rect: FRect, count: int, name_of: Callable[[int], str]) -> None:
        """Let the list take typing. Other words that find an item may follow its name, after a comma."""
        self._rect, self._count, self._name_of = rect, count, name_of
        self.ui.hotspots.append(Hotspot(rect, typing=self))

    def cells(
        self, rect: FRect, count: int, name_of: Callable[[int], str], height: float
    ) -> Iterator[tuple[int, FRect]]:
        """The index and rectangle of each visible item."""
        ui, columns = self.ui, self.columns
        if count:
            self.offer(rect, count, name_of)
        self._count = count
        matches, outlined = self.matches, None if self._choose else self.current
        lines = -(-len(matches) // columns)
        self._scrolls = lines * height > rect.h
        if count and not matches:
            ui.text("Nothing has that name.", rect.left + 10, rect.top + 22, 17, DIM, "MediumItalic")
        for line, row in self.rows(rect, lines, height):
            for column, index in enumerate(matches[line * columns : (line + 1) * columns]):
                cell = FRect(row.left + column * row.w / columns, row.top, row.w / columns, row.h)
                yield index, cell.copy()
                if index == outlined:
                    ui.fill(cell, GOLD, 6, 2)

    def draw_box(self, rect: FRect) -> None:
        """Give the search a place. Without one, its box appears over the list's top edge."""
        self._box, ui = rect, self.ui
        tip = (
            _SEARCH_TIP
            if self.main
            else f"Click here, press {shortcut_name('F')}, or point at the list and type. {_SEARCH_TIP}"
        )
        hovered = ui.hotspot(rect, Button("Search", self.begin, tip=tip), typing=self)
        ui.fill(rect, "#100b08", 6)
        ui.fill(rect, GOLD if hovered else BRASS, 6, 1)
        if ui.focus is not self:
            ui.text(
                self._field.label, rect.left + 16, rect.centery + 6, 18, DIM, "MediumItalic", room=rect.w - 24
            )

    def draw_input(self) -> None:
        ui = self.ui
        box = self._box or self._rect.move_to(h=40).move_to(bottom=self._rect.top - 2).clamp(ui.area)
        if not self._box:
            ui.panel(box)
        self._field.draw(box, "", self._search, 18)
        count = f"{len(self.matches)} of {self._count}"
        if self.query and ui.width(self.query + count, 18) < box.w - 36:
            ui.text(count, box.right - 10, box.centery + 5, 15, DIM, align=1)

    def draw_hint(self) -> None:
        if self._scrolls and not self._box:
            self.ui.tag("Type to search", self._rect)

    def begin(self) -> None:
        self._position = -1
        self._field.focus_empty(self._search)

    def _search(self, query: str) -> None:
        self.query, self.first = query, 0
        self._move_to(0)

    def _move_to(self, position: int) -> None:
        self._position = max(0, min(len(self.matches) - 1, position))
        if self._choose and (index := self.current) is not None:
            self._choose(index)
        self.reveal(self._position // self.columns)

    def handle(self, event: pygame.Event) -> None:
        key, index = event.key if event.type == pygame.KEYDOWN else None, self.current
        if step := row_step(event):
            self._move_to(self._position + step)
        elif key != pygame.K_RETURN or index is not None or not self.query:
            self._field.handle(event)
            if key == pygame.K_RETURN and self._take and index is not None:
                self._take(index)

    def on_blur(self) -> None:
        matches = self.matches
        if 0 <= self._position < len(matches):
            self.reveal(matches[self._position] // self.columns)
        self.query, self._position = "", -1


@dataclass(frozen=True, slots=True)
class ListItem:
    button: Button  # `on` marks the selected item
    note: str = ""
    remove: Action | None = None


class PickList(SearchList):
    def __init__(
        self, ui: Ui, choose: OnItem | None = None, take: OnItem | None = None, main: bool = False
    ) -> None:
        """Unless there is a `take`, Enter presses the item's button."""
        super().__init__(ui, choose, take or self._press, main)
        self._entries: Sequence[ListItem] = ()

    def _press(self, index: int) -> None:
        self.ui.press(self._entries[index].button)

    def draw(self, rect: FRect, entries: Sequence[ListItem], empty: str = "", height: float = 32) -> None:
        ui, self._entries = self.ui, entries
        if not entries:
            for i, line in enumerate(ui.wrap(empty, rect.w - 20, 17, "MediumItalic")):
                ui.text(line, rect.left + 10, rect.top + 22 + 21 * i, 17, DIM, "MediumItalic")
        for index, row in self.cells(rect, len(entries), lambda i: entries[i].button.label, height):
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
