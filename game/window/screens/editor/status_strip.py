"""The strip under the mat. It shows the problems and the odds, or one at a time in a narrow window."""

from functools import partial

from pygame import FRect

from game.content.phrases import counted
from game.window.gui.widgets import Button, Ui
from game.window.screens.editor.odds_panel import OddsPanel
from game.window.screens.editor.problem_list import ProblemList

_MIN_WIDTH_FOR_BOTH, _ODDS_SHARE, _SWITCH_WIDTH = 860, 0.66, 112


class StatusStrip:
    def __init__(self, ui: Ui, problem_list: ProblemList, odds: OddsPanel) -> None:
        self.ui, self.problem_list, self.odds = ui, problem_list, odds
        self._wants_odds = True

    def draw(self, rect: FRect) -> None:
        if rect.w < _MIN_WIDTH_FOR_BOTH:
            self._draw_one(rect)
            return
        odds = rect.move_to(w=rect.w * _ODDS_SHARE).move_to(right=rect.right)
        self.problem_list.draw(rect.move_to(w=rect.w - odds.w - 6))
        self.odds.draw(odds)

    def _draw_one(self, rect: FRect) -> None:
        """An unplayable scenario has no odds, so the switch is shown only when all problems are warnings."""
        result = self.problem_list.result
        has_switch = bool(result.scenario and result.problems)
        if result.scenario and (self._wants_odds or not has_switch):
            self.odds.draw(rect, _SWITCH_WIDTH * has_switch)
            label = counted(len(result.problems), "problem")
            tip = "Show what is amiss. It can still be played."
        else:
            self.problem_list.draw(rect)
            label, tip = "Odds", "Show who wins, under each rule set."
        if has_switch:
            switch = Button(label, partial(setattr, self, "_wants_odds", not self._wants_odds), tip=tip)
            corner = FRect(rect.right - _SWITCH_WIDTH - 4, rect.top + 8, _SWITCH_WIDTH - 8, 26)
            self.ui.button(corner, switch, 15)
