"""The editor's sidebar: a palette, and pages for figures, the dungeon, the sides and the scenario.

A button may be pressed a frame or two after it was drawn, so each edits the draft as it is then.
"""

from functools import partial

from pygame import FRect

from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.dungeon_tab import DungeonTab
from game.window.screens.editor.sidebar.figure_tab import FigureTab
from game.window.screens.editor.sidebar.palette_tab import PaletteTab
from game.window.screens.editor.sidebar.scenario_tab import ScenarioTab
from game.window.screens.editor.sidebar.sides_tab import SidesTab
from game.window.screens.editor.sidebar.tab_base import SidebarPage
from game.window.screens.editor.state import EditorState, Tab

_TIPS = {
    Tab.PALETTE: "Figures to place, saved warbands, and units of your own.",
    Tab.FIGURE: "All about the selected figures.",
    Tab.DUNGEON: "Doors, traps, chests, notes and triggers.",
    Tab.SIDES: "Who plays each side, its allies, where it deploys and how it wins.",
    Tab.SCENARIO: "Name, briefing, rules, light and the size of the map.",
}


class Sidebar:
    def __init__(self, state: EditorState) -> None:
        self.state, self._palette = state, PaletteTab(state)
        self._pages = {
            Tab.FIGURE: FigureTab(state),
            Tab.DUNGEON: DungeonTab(state),
            Tab.SIDES: SidesTab(state),
            Tab.SCENARIO: ScenarioTab(state),
        }
        self._drawn_page: SidebarPage = self._palette

    def draw(self, rect: FRect) -> None:
        state, ui = self.state, self.state.ui
        self._palette.validate_stamp()
        page = self._pages.get(state.tab) or self._palette.page
        typing = (ui.focus, ui.focus.text, ui.focus.caret) if isinstance(ui.focus, TextField) else None
        cache_key = page, page.cache_key(), page.column.cache_key, typing
        ui.cached("sidebar", rect, cache_key, partial(self._draw, rect, page))
        for outfit, (x, y), square, side in self._drawn_page.miniatures:
            state.context.miniatures.draw(ui.screen, outfit, (ui.px(x), ui.px(y)), ui.px(square), side=side)

    def _draw(self, rect: FRect, page: SidebarPage) -> None:
        state, inside = self.state, rect.inflate(-28, -24)
        state.ui.panel(rect)
        select = partial(setattr, state, "tab")
        tabs = [Button(tab, partial(select, tab), tip=_TIPS[tab], on=tab is state.tab) for tab in Tab]
        page.column.button_row(FRect(inside.topleft, (inside.w, 36)), tabs, 17)
        self._drawn_page, page.miniatures = page, []
        page.draw(FRect(inside.left, inside.top + 48, inside.w, inside.h - 48))
