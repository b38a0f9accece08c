"""What manoeuvres are worth: `python -m tests.benchmarks.manoeuvres --help`.

`veteran` plays a `veteran` that gives no order for a manoeuvre, on the tournament's mirrored maps, from both
ends. An even seed's force is a party of fighters and thieves, and an odd one's a band of monsters. A force
with any spell, wand, potion or power is passed over.
"""

import argparse
from collections import Counter
from copy import copy
from itertools import count, islice
from random import Random

from game.ai import levels, veteran
from game.generator.figure_value import recruit_from
from game.generator.party import generate_party
from game.match.setup import Match
from tests.benchmarks import tournament

FIRST_SEED = 5000  # the AI is tuned on seeds under 1000
WITHOUT = "veteran without manoeuvres"


def think_without(view, figure):
    view = copy(view)
    view.manoeuvres = False
    return veteran.think(view, figure)


def casts(keys):
    recruit = recruit_from(keys)
    return bool(recruit.spells or recruit.profile.psionic)


def force(seed):
    if seed % 2:
        members = tournament.force(seed)
        return None if any(casts(keys) for keys, _ in members) else members
    chance = Random(f"{seed}|manoeuvres")
    size, level = chance.randint(4, 5), chance.randint(1, 7)
    drawn = (member for _ in count() for member in generate_party(chance, size, level))
    return list(islice((member for member in drawn if not casts(member[0])), size))


def actions(battle, side):
    """What each of the side's figures did in each round. Several blows are one action."""
    own, kinds, guards = {each.name for each in battle.figures if each.own_side == side}, {}, set()
    for event in battle.events:
        if event.name == "round":
            kinds |= {(event.round, name): "guard" for name in guards}
        elif (who := getattr(event, "who", None)) not in own:
            continue
        elif event.name == "guard":
            (guards.add if event.on else guards.discard)(who)
            if event.on:
                kinds[event.round, who] = "guard"
            elif not event.segment:  # it chose something else for this round
                kinds.pop((event.round, who), None)
        elif event.name in ("shove", "trip"):
            kinds[event.round, who] = event.name
        elif event.name == "attack":
            kinds.setdefault((event.round, who), "shot" if event.shot else "blow")
    return Counter(kinds.values())


def measure(rules, maps, first_seed):
    levels.AI_LEVELS[WITHOUT] = levels.AiLevel(think_without, veteran.play)
    forces = ((seed, members) for seed in count(first_seed) if (members := force(seed)))
    results, done = [], Counter()
    try:
        for seed, members in islice(forces, maps):
            scenario = tournament.mirror(seed, rules, members)
            for ends in (tournament.ENDS, tournament.ENDS[::-1]):
                controls = dict(zip(ends, ("veteran", WITHOUT), strict=True))
                battle = Match(scenario, seed, controls, {"manoeuvres": True}).start()
                results.append(tournament.play(battle, ends))
                done += actions(battle, ends[0])
    finally:
        del levels.AI_LEVELS[WITHOUT]
    return results, done


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.manoeuvres", description=__doc__)
    parser.add_argument("--rules", nargs="+", choices=["revised", "classic"], default=["revised", "classic"])
    parser.add_argument("--maps", type=tournament.positive, default=500, help="each is played from both ends")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    asked = parser.parse_args(arguments)
    for rules in asked.rules:
        results, done = measure(rules, asked.maps, asked.first_seed)
        shares = ", ".join(f"{kind} {number / done.total():.1%}" for kind, number in done.most_common())
        print(f"{rules}: {tournament.summary(results)}\n  its actions: {shares}", flush=True)


if __name__ == "__main__":
    main()
