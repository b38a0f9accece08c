"""The list of the draft's problems, which is rechecked between strokes."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from game.editing.scenario.draft import ScenarioDraft
from game.editing.scenario.problems import CheckResult, DraftProblem, check_draft
from game.window.art.brush import CREAM, GOLD, WOUND, Point
from game.window.frame_requests import request_frame
from game.window.gui import icons
from game.window.gui.lists import SearchList
from game.window.gui.widgets import Button
from game.window.screens.editor.state import EditorState, Tab, Tool

_CHECK_BUDGET = 0.001  # seconds a frame
_CHECK_DELAY = 20  # frames to wait after an edit if the scenario has its own, slow to read, definitions
_ROW_HEIGHT, _TALL_ROW_HEIGHT = 42, 62
_LEGEND = "× stops the scenario from being played, and ! does not. Click one to go to its place."


class ProblemList:
    def __init__(self, state: EditorState, look_at: Callable[[Point], None]) -> None:
        self.state, self.ui, self._look_at = state, state.ui, look_at
        self.result, self.has_result = CheckResult(), False
        self._checked: tuple[ScenarioDraft, object] | None = None
        self._pending: tuple[Iterator[None], CheckResult] | None = None
        self._list, self._delay = SearchList(state.ui, take=lambda i: self.go_to(self._shown[i])), 0
        self._shown = self.result.problems  # as last drawn, which a search goes by

    def update(self, seconds: float = _CHECK_BUDGET) -> bool:
        """Continue the check for up to `seconds`. Returns True when there is a new result."""
        draft, source = self.state.draft, str(self.state.document.path or "Untitled")
        around = source, self.state.library
        if not self._checked or self._checked[0] is not draft or self._checked[1] != around:
            result = CheckResult()
            self._delay = _CHECK_DELAY if self._checked and any(self.state.definitions.values()) else 0
            self._checked = draft, around
            self._pending = check_draft(draft, source, result, self.state.document.folder), result
        self._delay -= 1
        if self._pending:
            request_frame()
        if not self._pending or (self._delay > 0 and seconds < math.inf):
            return False
        deadline = time.perf_counter() + seconds
        for _ in self._pending[0]:
            if time.perf_counter() > deadline:
                return False
        self.result, self.has_result, self._pending = self._pending[1], True, None
        return True

    @property
    def heading(self) -> str:
        return f"Problems: {len(self.result.problems) or 'none'}" if self.has_result else "Checking…"

    def go_to(self, problem: DraftProblem) -> None:
        state = self.state
        if problem.at:
            self._look_at((problem.at[0] + 0.5, problem.at[1] + 0.5))
        if problem.figure_id is not None:
            state.set_tool(Tool.SELECT)
            state.select({problem.figure_id})
        elif problem.feature:
            state.set_tool(Tool.SELECT)
            state.select_feature(problem.feature)
        elif problem.side is not None:
            state.side, state.tab = problem.side, Tab.SIDES
        elif not problem.at:
            state.tab = Tab.PALETTE if problem.needs_figures else Tab.SCENARIO

    def draw(self, rect: FRect) -> None:
        cache_key = self, self.has_result, self.result.problems, self._list.state
        self.ui.cached("problems", rect, cache_key, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        ui, problems = self.ui, self.result.problems
        self._shown = problems
        ui.panel(rect)
        ui.text(self.heading, rect.left + 16, rect.top + 27, 16, GOLD, "Title")
        ui.hotspot(FRect(rect.left + 10, rect.top + 8, 160, 26), tip=_LEGEND)
        if self.has_result and not problems:
            ui.blit(icons.icon("tick", "#7fe08a", ui.px(30)), rect.centerx, rect.centery)
            ui.text("Ready to play", rect.centerx, rect.centery + 40, 17, CREAM, "MediumItalic", 0.5)
        page = FRect(rect.left + 10, rect.top + 36, rect.w - 20, rect.h - 42)
        longest = max((len(ui.wrap(each.text, page.w - 46, 15)) for each in problems[:50]), default=0)
        height = page.h if len(problems) == 1 else _TALL_ROW_HEIGHT if longest > 2 else _ROW_HEIGHT
        max_lines = int(height // 18)
        for index, row in self._list.cells(page, len(problems), lambda i: problems[i].text, height):
            problem = problems[index]
            lines = list(ui.wrap(problem.text, row.w - 32, 15))
            tip = problem.text if len(lines) > max_lines else "Click to go to it."
            if len(lines) > max_lines:
                lines[max_lines - 1 :] = [lines[max_lines - 1].rpartition(" ")[0] + " …"]
            if ui.hotspot(row, Button(problem.text, partial(self.go_to, problem), tip=tip)):
                ui.fill(row, "#30261f", 5)
            sign, colour = ("×", WOUND) if problem.blocks_play else ("!", GOLD)
            ui.text(sign, row.left + 12, row.top + 20, 22, colour, "Black", 0.5)
            for i, line in enumerate(lines):
                ui.text(line, row.left + 26, row.top + 17 + 18 * i, 15)
