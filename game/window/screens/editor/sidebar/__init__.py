"""The editor's sidebar: a palette of figures, and pages for the selected figures, the sides and the scenario.

A button may be pressed a frame or two after it was drawn, so each edits the sheet as it then is.
"""

from functools import partial

from pygame import FRect

from game.window.gui.text_field import TextField
from game.window.gui.widgets import Button
from game.window.screens.editor.sidebar.figure_tab import Inspector
from game.window.screens.editor.sidebar.palette_tab import Palette
from game.window.screens.editor.sidebar.scenario_tab import ScenarioPage
from game.window.screens.editor.sidebar.sides_tab import SidesPage
from game.window.screens.editor.sidebar.tab_base import Page
from game.window.screens.editor.state import EditorState, Tab

_TIPS = {
    Tab.PALETTE: "Figures to place, saved warbands, and units of your own.",
    Tab.FIGURE: "All about the selected figures.",
    Tab.SIDES: "Who plays each side, its allies, where it deploys and how it wins.",
    Tab.SCENARIO: "Name, briefing, rules, light and the size of the map.",
}


class Sidebar:
    def __init__(self, desk: EditorState) -> None:
        self.desk, self._palette = desk, Palette(desk)
        self._pages = {
            Tab.FIGURE: Inspector(desk),
            Tab.SIDES: SidesPage(desk),
            Tab.SCENARIO: ScenarioPage(desk),
        }
        self._drawn: Page = self._palette

    def draw(self, rect: FRect) -> None:
        desk, ui = self.desk, self.desk.ui
        self._palette.mend_stamp()
        page = self._pages.get(desk.tab) or self._palette.page
        typing = (ui.focus, ui.focus.text, ui.focus.caret) if isinstance(ui.focus, TextField) else None
        ui.keep(
            "sidebar", rect, (page, page.state(), page.column.state, typing), partial(self._draw, rect, page)
        )
        for outfit, (x, y), square, side in self._drawn.standing:
            desk.context.miniatures.draw(ui.screen, outfit, (ui.px(x), ui.px(y)), ui.px(square), side=side)

    def _draw(self, rect: FRect, page: Page) -> None:
        desk, inside = self.desk, rect.inflate(-28, -24)
        desk.ui.panel(rect)
        tabs = [
            Button(tab, partial(setattr, desk, "tab", tab), tip=_TIPS[tab], on=tab is desk.tab) for tab in Tab
        ]
        page.column.spread(FRect(inside.topleft, (inside.w, 36)), tabs, 18)
        self._drawn, page.standing = page, []
        page.draw(FRect(inside.left, inside.top + 48, inside.w, inside.h - 48))
