"""The list of problems, kept up to date between strokes. A click on one goes to its place."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from game.editing.scenario.draft import ScenarioDraft
from game.editing.scenario.problems import CheckResult, DraftProblem, check_draft
from game.window.art.brush import CREAM, GOLD, WOUND, Point
from game.window.gui import icons
from game.window.gui.lists import Scroller
from game.window.gui.widgets import Button
from game.window.screens.editor.state import EditorState, Tab, Tool

_SPARE = 0.001  # seconds of a frame
_LULL = 20  # frames after an edit, if the scenario has definitions of its own, which are slow to read
_ROW, _TALL_ROW = 42, 62
_SIGNS = "× stops the scenario from being played, and ! does not. Click one to go to its place."


class Troubles:
    def __init__(self, desk: EditorState, look_at: Callable[[Point], None]) -> None:
        self.desk, self.ui, self._look_at = desk, desk.ui, look_at
        self.findings = CheckResult()
        self._for: tuple[ScenarioDraft, str] | None = None
        self._work: tuple[Iterator[None], CheckResult] | None = None
        self._list, self._lull = Scroller(desk.ui), 0

    def update(self, seconds: float = _SPARE) -> bool:
        """True when there are new findings."""
        sheet, source = self.desk.sheet, str(self.desk.manuscript.path or "Untitled")
        if not self._for or self._for[0] is not sheet or self._for[1] != source:
            findings = CheckResult()
            self._lull = _LULL if self._for and any(self.desk.definitions.values()) else 0
            self._for, self._work = (sheet, source), (check_draft(sheet, source, findings), findings)
        self._lull -= 1
        if not self._work or (self._lull > 0 and seconds < math.inf):
            return False
        deadline = time.perf_counter() + seconds
        for _ in self._work[0]:
            if time.perf_counter() > deadline:
                return False
        self.findings, self._work = self._work[1], None
        return True

    def go_to(self, trouble: DraftProblem) -> None:
        desk = self.desk
        if trouble.at:
            self._look_at((trouble.at[0] + 0.5, trouble.at[1] + 0.5))
        if trouble.figure_id is not None:
            desk.take_up(Tool.SELECT)
            desk.select({trouble.figure_id})
        elif trouble.side is not None:
            desk.side, desk.tab = trouble.side, Tab.SIDES
        elif not trouble.at:
            desk.tab = Tab.PALETTE if trouble.needs_figures else Tab.SCENARIO

    def draw(self, rect: FRect) -> None:
        state = self, self.findings.problems, self._list.first
        self.ui.keep("troubles", rect, state, partial(self._draw, rect))

    def _draw(self, rect: FRect) -> None:
        ui, troubles = self.ui, self.findings.problems
        ui.panel(rect)
        ui.text(f"Problems: {len(troubles) or 'none'}", rect.left + 16, rect.top + 27, 16, GOLD, "Title")
        ui.spot(FRect(rect.left + 10, rect.top + 8, 160, 26), tip=_SIGNS)
        if not troubles:
            ui.put(icons.icon("tick", "#7fe08a", ui.px(30)), rect.centerx, rect.centery)
            ui.text("Ready to play", rect.centerx, rect.centery + 40, 17, CREAM, "MediumItalic", 0.5)
        page = FRect(rect.left + 10, rect.top + 36, rect.w - 20, rect.h - 42)
        longest = max((len(ui.wrap(each.text, page.w - 46, 15)) for each in troubles[:50]), default=0)
        height = page.h if len(troubles) == 1 else _TALL_ROW if longest > 2 else _ROW
        most = int(height // 18)
        for index, row in self._list.rows(page, len(troubles), height):
            trouble = troubles[index]
            lines = list(ui.wrap(trouble.text, row.w - 32, 15))
            tip = trouble.text if len(lines) > most else "Click to go to it."
            if len(lines) > most:
                lines[most - 1 :] = [lines[most - 1].rpartition(" ")[0] + " …"]
            if ui.spot(row, Button(trouble.text, partial(self.go_to, trouble), tip=tip)):
                ui.fill(row, "#30261f", 5)
            sign, colour = ("×", WOUND) if trouble.blocks_play else ("!", GOLD)
            ui.text(sign, row.left + 12, row.top + 20, 22, colour, "Black", 0.5)
            for i, line in enumerate(lines):
                ui.text(line, row.left + 26, row.top + 17 + 18 * i, 15)
