"""Times a level 12 party of every class against dragons, a vampire and golems, at each AI level.

`python -m tests.benchmarks.high_level [BATTLES [SCENARIO]]`.
"""

import sys
import time
from statistics import median

from game.ai import system
from game.content.catalogue.catalogue import default_catalogue
from game.match.library import load
from game.match.setup import Match
from tests.support import scenario

FOES = ("red dragon", "blue dragon", "vampire", "stone golem", "clay golem", "flesh golem")
ITEMS = ["long sword +2", "ring of protection +1", "potion of healing", "wand of fire", "flask of oil"]
ROUNDS = 6


def party_and_monsters(rules):
    classes = [name for name, unit in default_catalogue().units.entries.items() if unit.character_class]
    party = [
        {"unit": name, "level": 12, "hero": True, "items": ITEMS, "at": (2 + i % 3, 6 + i)}
        for i, name in enumerate(classes)
    ]
    foes = [{"unit": name, "at": (24, 2 + 3 * i)} for i, name in enumerate(FOES)]
    rows = ["".join("T" if x % 7 == 5 and y % 5 == 3 else "." for x in range(30)) for y in range(22)]
    return scenario(
        [{"name": "Party", "figures": party}, {"name": "Foes", "figures": foes}], rows, rules=rules
    )


def timed(action, *arguments):
    began = time.process_time()
    return action(*arguments), 1000 * (time.process_time() - began)


def measure(setting, level, battles):
    steps, searches = [], []
    for seed in range(battles):
        battle = Match(setting, seed, {force.name: level for force in setting.forces}).start()
        while not battle.over and battle.clock.round <= ROUNDS:
            for observation in system.pending_searches(battle):
                result, spent = timed(system.run_search, observation)
                system.search_cache.append((observation, result))
                searches.append(spent)
            steps.append(timed(battle.step)[1])
    searched = f"; a search, median {median(searches):.0f} ms, worst {max(searches):.0f}" if searches else ""
    return f"{setting.rules}, {level}: the slowest step {max(steps):.0f} ms{searched}"


def main(battles="3", file=None):
    for rules in ("revised", "classic"):
        setting = load(file, rules) if file else party_and_monsters(rules)
        for level in ("instinct", "veteran", "warlord"):
            print(measure(setting, level, int(battles)), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
