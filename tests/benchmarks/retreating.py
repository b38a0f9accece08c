"""What retreating from a lost fight saves: `python -m tests.benchmarks.retreating [BATTLES [SCENARIO...]]`.

`veteran` plays both sides. Each seed is played twice: the first side fights on, and then may retreat.
"""

import sys

from game.ai.retreat import retreat_if_losing
from game.match.homecoming import homecoming_of
from game.match.library import load
from game.match.setup import Match

FIRST_SEED = 1000
SCENARIOS = ("ambush", "clearing", "dragon", "troll", "wights", "witch")


def play(scenario, seed, may_retreat):
    """Whether the first side won, and how many of its figures did not come home alive."""
    force = scenario.forces[0]
    battle = Match(scenario, seed, {each.name: "veteran" for each in scenario.forces}).start()
    while not battle.over:
        if may_retreat:
            retreat_if_losing(battle, force.name)
        battle.advance(max(1, battle.clock.round))
    figures = filter(None, (battle.find_figure(each.name) for each in force.recruits))
    return force.name in battle.clock.winners, sum(not homecoming_of(battle, each).lives for each in figures)


def main(battles=100, *names):
    print("| Scenario | Wins, fighting on | Wins, with retreat | Lost, fighting on | Lost, with retreat |")
    print("|---|---|---|---|---|")
    for name in names or SCENARIOS:
        scenario, wins, lost = load(name), [], []
        for may_retreat in (False, True):
            results = [play(scenario, FIRST_SEED + n, may_retreat) for n in range(int(battles))]
            wins.append(sum(won for won, _ in results))
            lost.append(sum(count for _, count in results))
        print(f"| `{name}` |", " | ".join(map(str, wins + lost)), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
