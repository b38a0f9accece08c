"""Estimates each band's `threat`, from single fights against parties of the levels that it suits.

`python -m tests.benchmarks.band_threats [FIGHTS]`
"""

import sys
from random import Random

from game.analysis.simulation import play_battle
from game.content.scenario.scenario import parse_scenario
from game.generator.difficulty_search import StrengthSearch, Trial
from game.generator.enemy_band import EnemyBand
from game.generator.figure_value import HitPointValuer
from game.generator.options import SkirmishOptions
from game.generator.scenario_base import ScenarioBase
from game.generator.tables import skirmish_tables
from game.match.library import VOCABULARY
from game.match.setup import Match

HEROES = 4


def threat(band, fights):
    """The party's value, divided by the value of this band that makes an even fight."""
    search, levels = StrengthSearch(1, 0.5), range(band.levels[0], band.levels[1] + 1)
    for seed in range(fights):
        base = ScenarioBase(SkirmishOptions("dungeon", HEROES, levels[seed % len(levels)]), seed)
        base.enemies = EnemyBand(band, Random(seed), HEROES, HitPointValuer())
        strength = base.guess * search.best_strength
        scenario = parse_scenario(base.text(base.enemies.lineup_for(strength), strength), "made", VOCABULARY)
        tally = play_battle(Match(scenario, seed).with_ai_only(), 0)
        search.add_trial(
            Trial("all", search.best_strength, 1, tally.wins[base.company.name] + tally.draws / 2)
        )
    return 1 / search.best_strength


def main(fights=16):
    for band in skirmish_tables().bands:
        print(f"{band.name}: {threat(band, fights):.2f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
