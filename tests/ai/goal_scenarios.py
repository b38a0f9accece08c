"""A small scenario for each goal. `python -m tests.ai.goal_scenarios` prints how often Blue wins each."""

from collections import Counter

from game.match.setup import Match
from tests.support import field, scenario

RULES = ("revised", "classic", "balanced")
BRIDGE = {"goal": "hold", "from": [11, 1], "to": [13, 2], "rounds": 3, "place": "the bridge"}


def band(kind, x, number, **keys):
    return [{"unit": kind, "at": [x, 4 + i], **keys} for i in range(number)]


def named(name, kind, at, **keys):
    return {"name": name, "unit": kind, "at": at, **keys}


def mission(blue, red, goals=(), theirs=(), **keys):
    sides = [
        {"name": "Blue", "control": "instinct", "figures": blue, "goals": goals},
        {"name": "Red", "figures": red, "goals": theirs},
    ]
    return scenario(sides, **{"rows": field(26, 12), "max_rounds": 30} | keys)


MISSIONS = {
    "slay": (
        band("orc", 2, 4),
        [*band("orc", 20, 4), named("Chief", "orc", [23, 6])],
        [{"goal": "slay", "who": "Chief"}],
    ),
    "protect": (
        [*band("orc", 4, 5), named("Envoy", "orc", [3, 6])],
        band("orc", 20, 4),
        [{"goal": "protect", "who": "Envoy"}],
    ),
    "hold": (band("orc", 2, 4), band("orc", 23, 4), [BRIDGE]),
    "escape": (band("orc", 2, 4), band("orc", 20, 5), [{"goal": "escape", "edge": "east", "figures": 3}]),
    "envoy": (
        [*band("orc", 3, 3), named("Envoy", "orc", [2, 6])],
        band("orc", 20, 5),
        [{"goal": "escape", "edge": "east", "who": "Envoy"}],
    ),
    "last": (band("orc", 2, 4), band("orc", 23, 5), [{"goal": "last", "rounds": 3}]),
    "relief": (band("orc", 2, 2) + band("orc", 0, 3, arrives=3), band("orc", 23, 4, arrives=2), []),
}


def fought(setting, seed=0, **keys):
    battle = Match(setting, seed, **keys).start()
    battle.advance()
    return battle


if __name__ == "__main__":
    for name, parts in MISSIONS.items():
        for rules in RULES:
            for fog in (False, True):
                setting = mission(*parts, rules=rules)
                ends = [fought(setting, seed, options={"fog": fog}).events[-1] for seed in range(20)]
                print(name, rules, "fog" * fog, dict(Counter((end.winner, end.why) for end in ends)))
