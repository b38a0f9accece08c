"""Random battles in which everyone has spells that put something on the mat.

`python -m tests.battle.conjured_battles FIRST LAST` puts a range of seeds through every check.
"""

import random
import sys
from dataclasses import replace

from game.rules.magic import kinds_of
from tests.battle import battle_checks, random_battles

SPELLS = [
    spell
    for spell in random_battles.CATALOGUE.spells.entries.values()
    if spell.kind == "spell"
    and spell.time <= 10
    and any(kind.aimed_at == "ground" for kind in kinds_of(spell))
]


def conjured_match(seed, fog=None):
    match, rng = random_battles.random_match(seed), random.Random(seed)

    def armed(recruit):
        return replace(recruit, spells=tuple(replace(each, cast_at=4) for each in rng.sample(SPELLS, 3)))

    forces = tuple(replace(each, recruits=tuple(map(armed, each.recruits))) for each in match.scenario.forces)
    options = {**match.scenario.options, "fog": seed % 3 == 0 if fog is None else fog}
    return replace(match, scenario=replace(match.scenario, forces=forces, options=options))


def check(seed):
    battle_checks.check_conduct(seed, conjured_match)
    battle_checks.check_restoring(seed, conjured_match)
    battle_checks.check_looking_ahead(seed, conjured_match)


if __name__ == "__main__":
    for seed in range(int(sys.argv[1]), int(sys.argv[2])):
        print(seed, flush=True)
        check(seed)
