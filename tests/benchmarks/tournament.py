"""Plays the AI levels against each other: `python -m tests.benchmarks.tournament --help`.

Each seed makes a map and a force, with the same force at both ends. An even seed's force is a party of
heroes, and an odd one's a band of monsters. The battle is fought twice, with the levels changing ends.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import lru_cache
from itertools import cycle, islice, product
from math import sqrt
from multiprocessing import get_context
from random import Random
from statistics import fmean
from typing import NamedTuple

from game.ai.levels import AI_LEVELS
from game.content.scenario.form import FORMAT
from game.content.scenario.scenario import parse_scenario
from game.editing.scenario import to_toml
from game.editing.scenario.draft import DraftFigure, DraftSide, ScenarioDraft
from game.generator.figure_value import recruit_from
from game.generator.formation import place_in_ranks
from game.generator.options import SkirmishOptions
from game.generator.party import generate_party
from game.generator.scenario_base import generate_map
from game.generator.tables import skirmish_tables
from game.match.library import RULE_SETS, VOCABULARY
from game.match.setup import Match

FIRST_SEED = 5000  # the levels are tuned on seeds under 1000
PAIRINGS = ("instinct:random", "veteran:instinct", "warlord:veteran")
ENDS = ("West", "East")
MAX_ROUNDS = 100


class Result(NamedTuple):
    outcome: int  # for the first level: 1 won, 0 drawn, -1 lost
    margin: float  # the share of its hit points still in the fight, less the other's
    rounds: int
    seconds: float


def force(seed):
    """The keys and the rank of each of four or five figures."""
    chance = Random(f"{seed}|tournament")
    size, level = chance.randint(4, 5), chance.randint(1, 7)
    if seed % 2 == 0:
        return generate_party(chance, size, level)
    band = chance.choice(skirmish_tables().bands)
    members = [band.chief, *islice(cycle(band.troops), size - 1)]
    return [
        ({"name": f"{keys['unit']} {i + 1}", **keys}, 2 * (not recruit_from(keys).profile.weapons[0].melee))
        for i, keys in enumerate(members)
    ]


@lru_cache(maxsize=4)
def mirrored(seed, rules):
    return mirror(seed, rules, force(seed))


def mirror(seed, rules, members):
    taken, sides = set(), []
    site = generate_map(SkirmishOptions(party=len(members)), seed)
    recruits = [recruit_from(keys) for keys, _ in members]
    ranks = [(rank, each.profile.span) for (_, rank), each in zip(members, recruits, strict=True)]
    for end, start, forward in zip(ENDS, (site.party, site.foes), (1, -1), strict=True):
        places = place_in_ranks(site.layout, start, forward, ranks, taken)
        pieces = []
        for i, ((keys, _), each, at) in enumerate(zip(members, recruits, places, strict=True)):
            # Hit points are the average, or each end would roll its own.
            points = each.hit_points
            usual = {"hp": max(1, round(points.roll.mean + points.roll.count * points.each_die))}
            pieces.append(
                DraftFigure(usual | keys | {"name": f"{end} {keys['unit']} {i + 1}", "at": list(at)})
            )
        sides.append(DraftSide({"name": end, "control": "instinct"}, tuple(pieces)))
    keys = {"format": FORMAT, "name": f"Mirror {seed}", "rules": rules, "max_rounds": MAX_ROUNDS}
    return parse_scenario(
        to_toml.dump(ScenarioDraft(keys, {}, site.layout, (), tuple(sides))), "mirror", VOCABULARY
    )


def strength(battle, side):
    members = [each for each in battle.figures if each.own_side == side]
    left = sum(max(0, each.health.hp) for each in members if not each.beaten)
    return left / sum(each.health.full for each in members)


def both_ends(task):
    levels, rules, seed, fog = task
    results = []
    for ends in (ENDS, ENDS[::-1]):
        controls = dict(zip(ends, levels, strict=True))
        battle = Match(mirrored(seed, rules), seed, controls, {"fog": True} if fog else {}).start()
        results.append(play(battle, ends))
    return results


def play(battle, ends):
    began = time.process_time()
    battle.advance()
    outcome = (ends[0] in battle.clock.winners) - (ends[1] in battle.clock.winners)
    margin = strength(battle, ends[0]) - strength(battle, ends[1])
    return Result(outcome, margin, battle.clock.round, time.process_time() - began)


def summary(results):
    won, drawn, lost = (sum(each.outcome == outcome for each in results) for outcome in (1, 0, -1))
    share = won / len(results)
    return (
        f"won {share:.1%} ± {sqrt(share * (1 - share) / len(results)):.1%} "
        f"({won} won, {lost} lost, {drawn} drawn), margin {fmean(each.margin for each in results):+.2f}, "
        f"{fmean(each.rounds for each in results):.1f} rounds and "
        f"{fmean(each.seconds for each in results):.2f} s a battle"
    )


def pairing(text):
    levels = tuple(text.split(":"))
    if len(levels) != 2 or not set(levels) <= AI_LEVELS.keys():
        raise argparse.ArgumentTypeError(f"write LEVEL:LEVEL, choosing from {', '.join(AI_LEVELS)}")
    return levels


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("write 1 or more")
    return int(text)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.tournament", description=__doc__)
    parser.add_argument("pairings", nargs="*", type=pairing, help=f"default: {' '.join(PAIRINGS)}")
    parser.add_argument("--rules", nargs="+", choices=list(RULE_SETS), default=list(RULE_SETS))
    parser.add_argument("--maps", type=positive, default=50, help="each is played from both ends")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--jobs", type=positive, default=1)
    parser.add_argument("--fog", action="store_true")
    asked = parser.parse_args(arguments)
    seeds = range(asked.first_seed, asked.first_seed + asked.maps)
    crew = ProcessPoolExecutor(asked.jobs, get_context("spawn")) if asked.jobs > 1 else nullcontext()
    with crew as pool:
        for levels, rules in product(asked.pairings or map(pairing, PAIRINGS), asked.rules):
            tasks = [(levels, rules, seed, asked.fog) for seed in seeds]
            played = (pool.map if pool else map)(both_ends, tasks)
            results = [each for pair in played for each in pair]
            print(f"{' against '.join(levels)}, {rules}: {summary(results)}", flush=True)


if __name__ == "__main__":
    main()
