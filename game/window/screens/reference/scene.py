"""The reference's scene: tabs, a searchable list of topics, and the chosen topic's page."""

from functools import partial

import pygame
from pygame import FRect

from game.content.catalogue.catalogue import Catalogue
from game.content.phrases import capital
from game.window.art.brush import BRASS, CREAM, DIM, GOLD
from game.window.gui.context import Context
from game.window.gui.lists import Scroller
from game.window.gui.overlay import Overlay
from game.window.gui.widgets import Action, Button
from game.window.screens.reference.contents import ReferenceContents
from game.window.screens.reference.page import Topic
from game.window.screens.reference.page_view import PageView

_ROW, _PAGE_ROWS = 31, 10
_WHEEL_ROWS = 3  # rows for each notch of the wheel
_MAX_SEARCH_LENGTH = 24


class ReferenceScene(Overlay):
    def __init__(
        self, context: Context, backdrop: Action, catalogue: Catalogue, topic: str | None = None
    ) -> None:
        super().__init__(context, backdrop)
        self.contents = ReferenceContents(catalogue)
        self._scroller, self._page_rect = Scroller(context.ui), FRect()
        found = topic and (self.contents.find(topic) or self.contents.find(topic.partition("/")[0]))
        self._open_topic(found or self.contents.tabs["Units"][0])

    def _open_topic(self, topic: Topic) -> None:
        """Clear the search, and show the topic in its own tab."""
        self.search, self.listed = "", self.contents.tabs[self.contents.tab_of(topic)]
        self._scroller.first = self.listed.index(topic) - _PAGE_ROWS
        self._choose(topic)

    def _choose(self, topic: Topic) -> None:
        self.topic, self.tab = topic, self.contents.tab_of(topic)
        self.page_view = PageView(self.context, self.contents.page(topic), self._open_topic)
        self._scroller.reveal(self.listed.index(topic))

    def _search_for(self, query: str) -> None:
        if not query.strip():
            self._open_topic(self.topic)
            return
        self.search, self.listed, self._scroller.first = query, self.contents.search(query), 0
        if self.listed:
            self._choose(self.listed[0])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self._page_rect.collidepoint(self.ui.mouse):
            self.page_view.scroll(-_WHEEL_ROWS * event.y)
        elif event.type == pygame.MOUSEWHEEL:
            self._scroller.first -= _WHEEL_ROWS * event.y
        elif event.type == pygame.KEYDOWN:
            self._handle_key(event.key, event.unicode)

    def _handle_key(self, key: int, letter: str) -> None:
        if key in (pygame.K_UP, pygame.K_DOWN) and self.listed:
            index = self.listed.index(self.topic) + (1 if key == pygame.K_DOWN else -1)
            self._choose(self.listed[max(0, min(len(self.listed) - 1, index))])
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            tabs = [tab for tab, topics in self.contents.tabs.items() if topics]
            tab = tabs[(tabs.index(self.tab) + (1 if key == pygame.K_RIGHT else -1)) % len(tabs)]
            self._open_topic(self.contents.tabs[tab][0])
        elif key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self.page_view.scroll(_PAGE_ROWS * (1 if key == pygame.K_PAGEDOWN else -1))
        elif key == pygame.K_BACKSPACE:
            self._search_for(self.search[:-1])
        elif letter and letter.isprintable():
            self._search_for((self.search + letter)[:_MAX_SEARCH_LENGTH])

    def frame(self, seconds: float) -> None:
        ui, rect = (
            self.ui,
            self.begin_panel(min(1540, self.ui.area.w - 16), min(864, self.ui.area.h - 16), ""),
        )
        left, w = rect.left + 26, min(290, rect.w * 0.21)
        ui.text("Reference", left + 4, rect.top + 54, 30, GOLD, "Title")
        self._page_rect = FRect(left + w + 12, rect.top + 68, rect.w - w - 50, rect.h - 78)
        pitch = (self._page_rect.w - 16) / len(self.contents.tabs)
        for i, (tab, topics) in enumerate(self.contents.tabs.items()):
            if topics:
                button = Button(tab, partial(self._open_topic, topics[0]), on=tab == self.tab)
                x = self._page_rect.left + 12 + i * pitch
                ui.button(FRect(x, rect.top + 22, pitch - 8, 42), button, 19)
        self._draw_search_box(FRect(left, rect.top + 80, w, 38))
        self._draw_list(FRect(left, rect.top + 130, w, (rect.h - 236) // _ROW * _ROW))
        ui.text("Arrow keys turn the pages and tabs.", left + 4, rect.bottom - 86, 16, DIM, "MediumItalic")
        back = Button("Back", self.close, pygame.K_ESCAPE, main=True)
        ui.button(FRect(left, rect.bottom - 68, w, 44), back, 19)
        self.page_view.draw(self._page_rect)

    def _draw_search_box(self, rect: FRect) -> None:
        ui = self.ui
        ui.fill(rect, "#100b08", 6)
        ui.fill(rect, GOLD if self.search else BRASS, 6, 1)
        if self.search:
            right = ui.text(self.search, rect.left + 12, rect.top + 26, 19, room=rect.w - 28)
            ui.fill(FRect(right + 2, rect.top + 9, 2, 20), GOLD)
        else:
            ui.text("Type to search", rect.left + 12, rect.top + 26, 19, DIM, "MediumItalic")

    def _draw_list(self, rect: FRect) -> None:
        ui = self.ui
        if not self.listed:
            ui.text("Nothing has such a name.", rect.left + 12, rect.top + 22, 18, DIM, "MediumItalic")
        for index, row in self._scroller.rows(rect, len(self.listed), _ROW):
            topic = self.listed[index]
            name = capital(topic.name)
            hovered = ui.hotspot(row, Button(name, partial(self._choose, topic)))
            chosen = topic == self.topic
            if chosen or hovered:
                ui.fill(row, "#4a3820" if chosen else "#30261f", 5)
            if chosen:
                ui.fill(FRect(row.left, row.top + 4, 4, row.h - 8), GOLD, 2)
            tab = self.contents.tab_of(topic) if self.search else ""
            if ui.width(name, 16) + ui.width(tab, 14) > row.w - 26:  # the name matters more
                tab = ""
            room = row.w - 26 - ui.width(tab, 14) if tab else row.w - 16
            ui.text(name, row.left + 12, row.top + 22, 19, GOLD if chosen else CREAM, room=room)
            ui.text(tab, row.right - 8, row.top + 21, 14, DIM, align=1)
