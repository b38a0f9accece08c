"""The layout of the journal and the roll of honour: a list, and a page about the chosen entry."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import FRect

from game.window.gui.context import Context
from game.window.gui.lists import ListItem, PickList
from game.window.gui.overlay import Overlay
from game.window.gui.two_column_layout import draw_parchment
from game.window.gui.widgets import Button
from game.window.screens.camp.parchment_drawing import InkScroller, ScrollingText, draw_note

_STEPS = {pygame.K_UP: -1, pygame.K_DOWN: 1}


class BookScene(Overlay):
    def __init__(self, context: Context, title: str, entries: Sequence[tuple[str, str]], empty: str) -> None:
        """Each entry is a name and a note. The last is chosen at first."""
        super().__init__(context, context.draw_table)
        self._title, self._entries, self._empty = title, entries, empty
        self._list, self.text = PickList(self.ui, self._choose), ScrollingText(InkScroller(self.ui))
        self._choose(len(entries) - 1)

    def _choose(self, index: int) -> None:
        self.index, self.text.scroller.first = max(0, min(len(self._entries) - 1, index)), 0
        self._list.reveal(self.index)

    def draw_entry(self, page: FRect) -> None:
        raise NotImplementedError

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _STEPS:
            self._choose(self.index + _STEPS[event.key])

    def frame(self, seconds: float) -> None:
        ui, rect = self.ui, self.begin_panel(1180, min(780, self.ui.area.h - 24), self._title)
        items = [
            ListItem(Button(name, partial(self._choose, i), on=i == self.index), note)
            for i, (name, note) in enumerate(self._entries)
        ]
        self._list.draw(FRect(rect.left + 28, rect.top + 84, 350, rect.h - 170), items, height=34)
        draw_parchment(self.context, sheet := FRect(rect.left + 390, rect.top + 68, 774, rect.h - 82))
        if self._entries:
            self.draw_entry(sheet.inflate(-92, -76))
        else:
            draw_note(ui, sheet.inflate(-92, -76), self._empty)
        back = Button("Back", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(rect.left + 28, rect.bottom - 70, 350, 44), back, 19)
