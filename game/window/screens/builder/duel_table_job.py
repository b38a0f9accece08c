"""Computes the duel table a little in each frame. All at once, or in a thread, it stalls the window."""

import time
from functools import cache
from itertools import combinations
from statistics import fmean

from game.analysis.duel_table import duel_chance
from game.content.catalogue.builds import BUILDS
from game.rules.balanced.build_numbers import BuildTable, numbers
from game.window.frame_requests import request_frame


class DuelTableJob:
    def __init__(self, table: BuildTable) -> None:
        self._builds = [numbers(build, table) for build in BUILDS]
        self._pending = list(combinations(range(len(BUILDS)), 2))
        self.odds = [[0.5] * len(BUILDS) for _ in BUILDS]  # the chance that the row's build wins

    @property
    def done(self) -> bool:
        return not self._pending

    @property
    def mean_odds(self) -> list[float]:
        return [fmean(row) for row in self.odds]

    def work(self, seconds: float) -> None:
        if self._pending:
            request_frame()
        deadline = time.perf_counter() + seconds
        while self._pending and time.perf_counter() < deadline:
            row, column = self._pending.pop()
            self.odds[row][column] = chance = duel_chance(self._builds[row], self._builds[column])
            self.odds[column][row] = 1 - chance


@cache
def duel_job(table: BuildTable) -> DuelTableJob:
    return DuelTableJob(table)
