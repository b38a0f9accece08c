"""Rolled parties against generated bands. `python -m tests.ai.rolled_battles 0 300` lists the stalls."""

import json
import sys
import tomllib
from collections import Counter

from game.content.catalogue.catalogue import default_catalogue
from game.content.characters.rolling import roll_character
from game.content.scenario.scenario import parse_scenario
from game.generator.scenario_base import ScenarioBase, SkirmishOptions
from game.match.library import VOCABULARY
from game.match.setup import Match
from tests.support import toml


def play(seed):
    level, theme, fog = 1 + seed % 11, ("forest", "dungeon")[seed % 2], bool(seed // 2 % 2)
    options = SkirmishOptions(theme, 4, min(level, 10), rules=("revised", "classic")[seed // 4 % 2])
    base = ScenarioBase(options, seed)
    keys = tomllib.loads(base.text(base.enemies.lineup_for(base.guess), base.guess))
    heroes = keys["sides"][0]["figures"]
    for i, hero in enumerate(heroes):
        rolled = roll_character(default_catalogue(), 10 * seed + i, level=level)
        heroes[i] = json.loads(json.dumps(rolled.file_keys())) | {
            "name": hero["name"],
            "at": hero["at"],
            "hero": True,
        }
    text = "\n".join(f"{key} = {toml(value)}" for key, value in keys.items())
    setting = parse_scenario(text, "rolled", VOCABULARY)
    control = "veteran" if seed % 3 == 0 else "instinct"
    battle = Match(setting, seed, {force.name: control for force in setting.forces}, {"fog": fog}).start()
    battle.advance()
    return battle


if __name__ == "__main__":
    totals = Counter()
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        battle = play(seed)
        totals.update(battles=1, rounds=battle.clock.round)
        if battle.clock.round >= battle.clock.max_rounds:
            print(f"seed {seed} reached the round limit", flush=True)
    print(dict(totals))
