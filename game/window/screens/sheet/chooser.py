"""A searchable list beside a description of the entry that is pointed at."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import FRect

from game.content.phrases import capital
from game.window.art.brush import DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.dialogs import Picker
from game.window.gui.lists import ListItem, PickList
from game.window.gui.widgets import Action

_WIDTH, _LIST_WIDTH, _ROW, _ROWS = 940, 500, 32, 15


class _ListWithOtherNames(PickList):
    also: Mapping[str, Sequence[str]] = {}  # by label
    on_search: Callable[[str], object] = str  # before the matches are found
    on_clear: Action = str

    def _search(self, query: str) -> None:
        self.on_search(query)
        super()._search(query)
        if not query:
            self.on_clear()

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._search("")

    def offer(self, rect: FRect, count: int, name_of: Callable[[int], str]) -> None:
        super().offer(rect, count, lambda i: ",".join((name_of(i), *self.also.get(name_of(i), ()))))


class Chooser(Picker):
    """Each button's tip is its description."""

    def __init__(
        self,
        context: Context,
        title: str,
        entries: Sequence[ListItem],
        status: Callable[[], str] | None = None,
        also: Mapping[str, Sequence[str]] | None = None,
        more: Callable[[str], Sequence[ListItem]] = lambda _: (),
    ) -> None:
        """With a `status`, which says what has been chosen so far, it stays open for more.

        `also` has the other names by which a search finds each entry, by its name.
        `more` makes the further entries that a search asks for.
        """
        super().__init__(context, title, entries)
        self._list = searched = _ListWithOtherNames(
            self.ui, partial(setattr, self, "_index"), self._take, True
        )
        searched.also = {capital(name): others for name, others in (also or {}).items()}
        searched.reveal(self._index + _ROWS // 3)
        self._status = status
        if status:
            self.entries, self.cancel = list(entries), replace(self.cancel, label="Done")
        self._usual, self._also, self._more = self.entries, searched.also, more
        self._searched, searched.on_search, searched.on_clear = searched, self._search, self._choose_nothing
        self._list_entries(self._usual)

    def _list_entries(self, entries: list[ListItem]) -> None:
        self.entries = entries
        self._untipped = [replace(x, button=replace(x.button, tip="", on=False)) for x in entries]

    def _search(self, query: str) -> None:
        more = self._more(query)
        if more or self.entries is not self._usual:
            self._index = -1
            self._list_entries([*self._usual, *more] if more else self._usual)
            self._searched.also = {**self._also, **{each.button.label: (query,) for each in more}}
            self._list.offer(FRect(), len(self.entries), lambda index: self.entries[index].button.label)

    def _choose_nothing(self) -> None:
        self._index = -1

    def frame(self, seconds: float) -> None:
        ui, items = self.ui, list(self._untipped)
        rect = self.begin_panel(_WIDTH, _ROW * _ROWS + 146, self.title)
        if chosen := items[self._index] if self._index >= 0 else None:
            items[self._index] = replace(chosen, button=replace(chosen.button, on=True))
        listing = FRect(rect.left + 28, rect.top + 118, _LIST_WIDTH, _ROW * _ROWS)
        self._list.draw(listing, items, "There are none yet.", _ROW)
        self._list.draw_box(FRect(listing.left, rect.top + 76, listing.w, 34))
        side = FRect(listing.right + 24, rect.top + 76, rect.right - listing.right - 52, rect.h - 104)
        ui.button(FRect(side.left, side.bottom - 44, side.w, 44), self.cancel, 19)
        status = ui.wrap(self._status(), side.w, 17, "MediumItalic")[-6:] if self._status else ()
        for i, line in enumerate(reversed(status)):
            ui.text(line, side.left, side.bottom - 60 - 21 * i, 17, DIM, "MediumItalic")
        spot = ui.under_mouse()
        label = spot.button.label if spot and spot.button and ui.focus is not self._list else ""
        shown = next((each for each in self.entries if each.button.label == label), None)
        if shown := shown or (self.entries[self._index] if chosen and self._list.matches else None):
            ui.text(shown.button.label, side.left, side.top + 24, 21, GOLD, "Bold", room=side.w)
            room = int((side.h - 120 - 21 * len(status)) // 23)
            for i, line in enumerate(ui.wrap(shown.button.tip, side.w, 18)[:room]):
                ui.text(line, side.left, side.top + 56 + 23 * i, 18)
