"""The menu that opens above a button of the order bar."""

import math

from pygame import FRect

from game.window.gui import rows
from game.window.gui.widgets import Ui
from game.window.screens.battle.control.order_bar import OrderBar
from game.window.screens.battle.hud.bars import order_buttons
from game.window.screens.battle.hud.cast_menu import CastMenuPanel

_WIDTH, _ROW_HEIGHT, _MAX_ROWS = 330, 35, 12


class OrderMenuPanel:
    """The list of spells can be searched. The other menus are short, and keep every letter for its order."""

    def __init__(self, ui: Ui) -> None:
        self.ui, self._cast_menu = ui, CastMenuPanel(ui)

    def draw(self, bar: FRect, lane: FRect, order_bar: OrderBar) -> None:
        ui, opened = self.ui, order_bar.selection.menu
        menu = order_bar.menu
        if not menu:
            return
        opener = next(slot for slot, each in order_buttons(ui, bar, order_bar) if each.id == opened)
        if order_bar.lists_spells:
            self._cast_menu.draw(opener.left - 10, lane, menu, order_bar.menus.cast_choices)
            return
        w = max(_WIDTH, min(440, max(rows.button_width(ui, button) for button in menu)))
        columns = min(math.ceil(len(menu) / _MAX_ROWS), max(1, int((lane.right - 28) / _WIDTH)))
        w = min(w, (lane.right - 28) / columns)
        down = max(min(_MAX_ROWS, len(menu)), math.ceil(len(menu) / columns))
        h = min(_ROW_HEIGHT, (lane.h - 20) / down)
        rect = FRect(0, 0, w * columns + 20, down * h + 20)
        rect.bottomleft = (min(opener.left - 10, lane.right - rect.w), lane.bottom)
        ui.panel(rect)
        for i, button in enumerate(menu):
            cell = FRect(rect.left + 10 + i // down * w, rect.top + 11 + i % down * h, w - 1, h - 3)
            ui.button(cell, button)
