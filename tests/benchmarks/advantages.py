"""Measures charge against shoot: `python -m tests.benchmarks.advantages`.

The two sides differ only in their advantage, and `instinct` plays both. Every run prints the same figures.
"""

import argparse
import random
from dataclasses import dataclass
from itertools import product

from game.analysis.simulation import Tally, play_battles
from game.content.catalogue.builds import BUILDS
from game.match.setup import Match
from tests.support import scenario

DEPTH, BEHIND = 15, 8  # of the table, and of the ground behind each side
BROKEN = {".": 70, ",": 15, "T": 10, "#": 5}  # squares in a hundred
A_TABLE = 6  # battles; working out the paths and sight of a new one takes longer than a duel
# Figures a side, inches between them, and battles for each build.
STUDIES = ((1, (0, 6, 12, 24, 48), 20), (5, (6, 24, 48), 4))


@dataclass(frozen=True)
class Setting:
    figures: int
    gap: int
    tuned: bool
    broken: bool

    @property
    def ends(self):
        return BEHIND, BEHIND + self.gap + 1

    @property
    def ranks(self):
        return range(DEPTH // 2 - self.figures + 1, DEPTH // 2 + self.figures, 2)

    def table(self, number):
        """Broken ground is strewn by lot, but never on a figure."""
        chance, starts = random.Random(f"{self} table {number}"), set(product(self.ends, self.ranks))

        def ground(square):
            return (
                chance.choices([*BROKEN], BROKEN.values())[0] if self.broken and square not in starts else "."
            )

        return ["".join(ground((x, y)) for x in range(self.ends[1] + 1 + BEHIND)) for y in range(DEPTH)]

    def battle(self, number):
        """Each build takes part in its turn, and the chargers change ends. The rest are drawn by lot."""
        chance = random.Random(f"{self} battle {number}")
        builds = [BUILDS[number % len(BUILDS)], *chance.choices(BUILDS, k=self.figures - 1)]
        sides = [
            {
                "name": advantage,
                "figures": [
                    {"unit": "fighter", "at": (x, y), "build": build.name, "advantage": advantage}
                    for y, build in zip(self.ranks, builds, strict=True)
                ],
            }
            for advantage, x in zip(("charge", "shoot"), self.ends[:: -1 if number % 2 else 1], strict=True)
        ]
        setting = scenario(sides, self.table(number // A_TABLE), rules="balanced")
        match = Match(setting, chance.getrandbits(48), options={"tuned": self.tuned})
        return play_battles(match.with_ai_only(), range(1))

    def measure(self, battles):
        tally = Tally()
        for number in range(battles):
            tally.add(self.battle(number))
        return tally


def rate(tally):
    wins = tally.wins["charge"]
    return f"{100 * wins / tally.battles:.0f} ± {100 * tally.margin(wins):.0f}"


def report(figures, gaps, battles):
    print(f"\n{figures} a side, {battles} battles a cell: the chargers' wins, in % with the margin at 95%\n")
    print("| Card | Ground |", *(f"{gap} in |" for gap in gaps), "Draws |")
    print("|---" * (len(gaps) + 3) + "|")
    for tuned, broken in product((False, True), repeat=2):
        row = [Setting(figures, gap, tuned, broken).measure(battles) for gap in gaps]
        labels = ("tuned" if tuned else "as written", "broken" if broken else "open")
        cells = (*labels, *map(rate, row), str(sum(each.draws for each in row)))
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__)
    flags.add_argument("--scale", type=float, default=1, help="4 halves the margins; 0.1 is a quick look")
    scale = flags.parse_args().scale
    for figures, gaps, each in STUDIES:
        report(figures, gaps, len(BUILDS) * max(1, round(each * scale)))
