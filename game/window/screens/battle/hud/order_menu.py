"""The menu that opens above a button of the order bar."""

import math

from pygame import FRect

from game.window.art.brush import GOLD
from game.window.gui import rows
from game.window.gui.lists import SearchList
from game.window.gui.widgets import Button, Ui
from game.window.screens.battle.control.order_bar import OrderBar
from game.window.screens.battle.control.selection import OrderButton
from game.window.screens.battle.hud.bars import order_buttons

_WIDTH, _ROW_HEIGHT, _MAX_ROWS = 330, 35, 12


class OrderMenuPanel(SearchList):
    """The list of spells can be searched. The other menus are short, and keep every letter for its order."""

    def __init__(self, ui: Ui) -> None:
        super().__init__(ui, take=lambda index: ui.press(self._buttons[index]))
        self._buttons: list[Button] = []

    def draw(self, bar: FRect, lane: FRect, order_bar: OrderBar) -> None:
        ui, opened = self.ui, order_bar.selection.menu
        self._buttons = menu = order_bar.menu
        if not menu:
            return
        opener = next(slot for slot, each in order_buttons(ui, bar, order_bar) if each.id == opened)
        w = max(_WIDTH, min(440, max(rows.button_width(ui, button) for button in menu)))
        columns = min(math.ceil(len(menu) / _MAX_ROWS), max(1, int((lane.right - 28) / _WIDTH)))
        w = min(w, (lane.right - 28) / columns)
        down = max(min(_MAX_ROWS, len(menu)), math.ceil(len(menu) / columns))
        h = min(_ROW_HEIGHT, (lane.h - 20) / down)
        rect = FRect(0, 0, w * columns + 20, down * h + 20)
        rect.bottomleft = (min(opener.left - 10, lane.right - rect.w), lane.bottom)
        ui.panel(rect)
        if searchable := opened is OrderButton.CAST:
            self.offer(rect, len(menu), lambda index: menu[index].label)
        for i, index in enumerate(self.matches if searchable else range(len(menu))):
            cell = FRect(rect.left + 10 + i // down * w, rect.top + 11 + i % down * h, w - 1, h - 3)
            ui.button(cell, menu[index])
            if index == self.current:
                ui.fill(cell, GOLD, 6, 2)
