"""The table of duels, worked out a few in each frame. Done at one go, or in a thread, it jolts the window."""

import time
from functools import cache
from itertools import combinations
from statistics import fmean

from game.analysis.duel_table import duel_chance
from game.content.catalogue.builds import BUILDS
from game.rules.balanced.build_numbers import BuildTable, numbers


class Reckoning:
    def __init__(self, card: BuildTable) -> None:
        self._figures = [numbers(build, card) for build in BUILDS]
        self._to_do = list(combinations(range(len(BUILDS)), 2))
        self.odds = [[0.5] * len(BUILDS) for _ in BUILDS]  # row beats column

    @property
    def done(self) -> bool:
        return not self._to_do

    @property
    def field(self) -> list[float]:
        return [fmean(row) for row in self.odds]

    def work(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while self._to_do and time.perf_counter() < deadline:
            row, column = self._to_do.pop()
            self.odds[row][column] = chance = duel_chance(self._figures[row], self._figures[column])
            self.odds[column][row] = 1 - chance


@cache
def reckoning(card: BuildTable) -> Reckoning:
    return Reckoning(card)
