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
from game.window.gui.rows import split
from game.window.gui.stepper import stepper
from game.window.gui.text_field import SELECTION_FILL
from game.window.gui.widgets import Action, Button, is_shortcut
from game.window.keys.keymap import key_names
from game.window.screens.reference.contents import ReferenceContents
from game.window.screens.reference.glossary import explain_notation
from game.window.screens.reference.groups import Groups
from game.window.screens.reference.page import Topic
from game.window.screens.reference.page_view import PageView

_ROW, _PAGE_ROWS = 31, 10
_WHEEL_ROWS = 3  # rows for each notch of the wheel
_ROWS_ABOVE = 6  # a topic that is opened
_PORTRAIT = 13  # radius
_KEYS_TIP = (
    f"{key_names(pygame.K_HOME, pygame.K_END)} jump between the list's groups. "
    "Page Up and Page Down scroll the page."
)
_MAX_SEARCH_LENGTH = 24


class ReferenceScene(Overlay):
    reads_text = True

    def __init__(
        self, context: Context, backdrop: Action, catalogue: Catalogue, topic: Topic | str | None = None
    ) -> None:
        super().__init__(context, backdrop)
        self.contents = ReferenceContents(catalogue)
        self._scroller, self._page_rect = Scroller(context.ui), FRect()
        self._orders = {tab: self._usual_order(tab) for tab in self.contents.tabs}  # as the reader chose
        self._history: list[Topic] = []  # the pages that links were followed from
        found = self.contents.find(topic) if topic else None
        self._open_topic(found or self.contents.tabs["Monsters"][0])

    def _usual_order(self, tab: str) -> str:
        return next(iter(self.contents.orders(tab)))

    def _list(self, groups: Groups) -> None:
        self._groups = groups
        self.listed = [topic for topics in groups.values() for topic in topics]
        self._rows: list[str | Topic] = []  # with the headings
        for heading, topics in groups.items():
            self._rows += [heading, *topics] if heading else topics

    def _open_topic(self, topic: Topic) -> None:
        """Clear the search, and show the topic in its own tab."""
        topic = self.contents.listed_as(topic)
        tab = self.contents.tab_of(topic)
        orders = self.contents.orders(tab)
        if not any(topic in topics for topics in orders[self._orders[tab]].values()):
            self._orders[tab] = self._usual_order(tab)
        self.search, self._search_selected = "", False
        self._list(orders[self._orders[tab]])
        self._scroller.first = self._rows.index(topic) - _ROWS_ABOVE
        self._choose(topic)

    def _open_tab(self, tab: str) -> None:
        groups = self.contents.orders(tab)[self._orders[tab]]
        self._open_topic(next(iter(groups.values()))[0])

    def _follow(self, topic: Topic) -> None:
        self._history.append(self.topic)
        self._open_topic(topic)

    def _choose(self, topic: Topic) -> None:
        self.topic, self.tab = topic, self.contents.tab_of(topic)
        self.page_view = PageView(self.context, self.contents.page(topic), self._follow)
        row = self._rows.index(topic)
        self._scroller.first = min(self._scroller.first, row - 1)  # the row above may be its heading
        self._scroller.reveal(row)

    def _step_order(self, step: int) -> None:
        orders = self.contents.orders(self.tab)
        names = list(orders)
        name = self._orders[self.tab] = names[(names.index(self._orders[self.tab]) + step) % len(names)]
        topics = [topic for group in orders[name].values() for topic in group]
        self._open_topic(self.topic if self.topic in topics else topics[0])

    def _step_group(self, step: int) -> None:
        groups = list(self._groups.values())
        index = next(i for i, topics in enumerate(groups) if self.topic in topics)
        index += step if step > 0 or self.topic == groups[index][0] else 0
        self._choose(groups[max(0, index)][0] if index < len(groups) else self.listed[-1])
        self._scroller.first = self._rows.index(self.topic) - 1

    def _search_for(self, query: str) -> None:
        if not query.strip():
            self._open_topic(self.topic)
            return
        self.search, self._search_selected, self._scroller.first = query, False, 0
        self._list(self.contents.search(query))
        if self.listed:
            self._choose(self.listed[0])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self._page_rect.collidepoint(self.ui.mouse):
            self.page_view.scroll(-_WHEEL_ROWS * event.y)
        elif event.type == pygame.MOUSEWHEEL:
            self._scroller.first -= _WHEEL_ROWS * event.y
        elif event.type == pygame.KEYDOWN and is_shortcut(event):
            if event.key == pygame.K_a:
                self._search_selected = bool(self.search)
            elif event.key == pygame.K_BACKSPACE and self.search:
                self._search_for("")
        elif event.type == pygame.KEYDOWN:
            self._handle_key(event.key, event.unicode, bool(event.mod & pygame.KMOD_SHIFT))

    def _handle_key(self, key: int, letter: str, shift: bool) -> None:
        if key in (pygame.K_UP, pygame.K_DOWN) and self.listed:
            index = self.listed.index(self.topic) + (1 if key == pygame.K_DOWN else -1)
            self._choose(self.listed[max(0, min(len(self.listed) - 1, index))])
        elif key in (pygame.K_LEFT, pygame.K_RIGHT) and shift:
            self._step_order(1 if key == pygame.K_RIGHT else -1)
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            tabs = [tab for tab, topics in self.contents.tabs.items() if topics]
            tab = tabs[(tabs.index(self.tab) + (1 if key == pygame.K_RIGHT else -1)) % len(tabs)]
            self._open_tab(tab)
        elif key in (pygame.K_HOME, pygame.K_END) and self.listed:
            self._step_group(1 if key == pygame.K_END else -1)
        elif key == pygame.K_ESCAPE:
            self._search_for("")
        elif key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self.page_view.scroll(_PAGE_ROWS * (1 if key == pygame.K_PAGEDOWN else -1))
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE) and self._search_selected:
            self._search_for("")
        elif key == pygame.K_BACKSPACE and self.search:
            self._search_for(self.search[:-1])
        elif letter and letter.isprintable():
            kept = "" if self._search_selected else self.search
            self._search_for((kept + letter)[:_MAX_SEARCH_LENGTH])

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
                button = Button(tab, partial(self._open_tab, tab), on=tab == self.tab)
                x = self._page_rect.left + 12 + i * pitch
                ui.button(FRect(x, rect.top + 22, pitch - 6, 42), button, 18)
        self._draw_search_box(FRect(left, rect.top + 80, w, 38))
        top = rect.top + 126
        if not self.search and len(self.contents.orders(self.tab)) > 1:
            tip = "How the list is arranged. Shift with Left or Right changes it too."
            stepper(ui, FRect(left, top, w, 34), "order", self._orders[self.tab], self._step_order, tip=tip)
            top += 40
        self._draw_list(FRect(left, top, w, (rect.bottom - 100 - top) // _ROW * _ROW))
        ui.text("Arrow keys turn the pages and tabs.", left + 4, rect.bottom - 80, 16, DIM, "MediumItalic")
        ui.hotspot(FRect(left, rect.bottom - 98, w, 24), tip=_KEYS_TIP)
        self._draw_back_buttons(FRect(left, rect.bottom - 68, w, 44))
        self.page_view.draw(self._page_rect)

    def _draw_back_buttons(self, rect: FRect) -> None:
        buttons = [Button("Back", self.close, None if self.search else pygame.K_ESCAPE, main=True)]
        if self._history:
            key, tip = None if self.search else pygame.K_BACKSPACE, f"Return to {self._history[-1].name}."
            buttons.insert(
                0, Button("Last page", lambda: self._open_topic(self._history.pop()), key, tip=tip)
            )
        for cell, button in zip(split(rect, [1] * len(buttons)), buttons, strict=True):
            self.ui.button(cell, button, 18)

    def _draw_search_box(self, rect: FRect) -> None:
        ui = self.ui
        ui.fill(rect, "#100b08", 6)
        ui.fill(rect, GOLD if self.search else BRASS, 6, 1)
        if self._search_selected:
            w = min(rect.w - 28, ui.width(self.search, 19))
            ui.fill(FRect(rect.left + 12, rect.top + 8, w, 23), SELECTION_FILL)
        if self.search:
            right = ui.text(self.search, rect.left + 12, rect.top + 26, 19, room=rect.w - 28)
            ui.fill(FRect(right + 2, rect.top + 9, 2, 20), GOLD)
        else:
            ui.text("Type to search", rect.left + 12, rect.top + 26, 19, DIM, "MediumItalic")

    def _draw_list(self, rect: FRect) -> None:
        ui = self.ui
        if not self.listed:
            ui.text("Nothing has such a name.", rect.left + 12, rect.top + 22, 18, DIM, "MediumItalic")
        for index, row in self._scroller.rows(rect, len(self._rows), _ROW):
            if isinstance(entry := self._rows[index], Topic):
                self._draw_topic(entry, row)
            else:
                right = ui.text(entry, row.left + 4, row.top + 23, 16, GOLD, "Title", room=row.w - 24)
                ui.hline(right + 8, row.top + 18, row.right - right - 12)
                ui.hotspot(row, tip=explain_notation(entry.lower()))

    def _draw_topic(self, topic: Topic, row: FRect) -> None:
        ui, name, chosen = self.ui, capital(topic.name), topic == self.topic
        tip = explain_notation(name)
        if ui.hotspot(row, Button(name, partial(self._choose, topic), tip=tip)) or chosen:
            ui.fill(row, "#4a3820" if chosen else "#30261f", 5)
        if chosen:
            ui.fill(FRect(row.left, row.top + 4, 4, row.h - 8), GOLD, 2)
        left = row.left + 12
        if outfit := self.contents.outfit(topic):
            ui.blit(self.context.miniatures.chip(outfit, ui.px(_PORTRAIT), 0), left + _PORTRAIT, row.centery)
            left += 2 * _PORTRAIT + 8
        ui.text(name, left, row.top + 22, 18, GOLD if chosen else CREAM, room=row.right - left - 4)
