"""The strip under the mat. The problems and the odds stand side by side, or take turns where it is narrow."""

from functools import partial

from pygame import FRect

from game.content.phrases import counted
from game.window.gui.widgets import Button, Ui
from game.window.screens.editor.odds_panel import OddsPanel
from game.window.screens.editor.problem_list import Troubles

_ROOM_FOR_BOTH, _ODDS_SHARE, _TURN = 860, 0.66, 112


class Ledge:
    def __init__(self, ui: Ui, troubles: Troubles, odds: OddsPanel) -> None:
        self.ui, self.troubles, self.odds = ui, troubles, odds
        self._wants_odds = True

    def draw(self, rect: FRect) -> None:
        if rect.w < _ROOM_FOR_BOTH:
            self._take_turns(rect)
            return
        odds = rect.move_to(w=rect.w * _ODDS_SHARE).move_to(right=rect.right)
        self.troubles.draw(rect.move_to(w=rect.w - odds.w - 6))
        self.odds.draw(odds)

    def _take_turns(self, rect: FRect) -> None:
        """What cannot be played has no odds, so only warnings ever leave a choice."""
        findings = self.troubles.findings
        choice = bool(findings.scenario and findings.problems)
        if findings.scenario and (self._wants_odds or not choice):
            self.odds.draw(rect, _TURN * choice)
            label, tip = (
                counted(len(findings.problems), "problem"),
                "Show what is amiss. It can still be played.",
            )
        else:
            self.troubles.draw(rect)
            label, tip = "Odds", "Show who wins, under each rule set."
        if choice:
            turn = Button(label, partial(setattr, self, "_wants_odds", not self._wants_odds), tip=tip)
            self.ui.button(FRect(rect.right - _TURN - 4, rect.top + 8, _TURN - 8, 26), turn, 15)
