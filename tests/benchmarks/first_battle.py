"""How often a newcomer wins the first battle of the list: `python -m tests.benchmarks.first_battle`.

Each model of a player gives only the orders that a click on a foe gives, and answers all else with Space.
"""

import argparse
import math
import sys

from game.battle.components import Question
from game.battle.viewers import view_of
from game.match.difficulty import STARTER_SCENARIO, default_side
from game.match.library import load
from game.match.setup import Match
from game.rules.segments.timing import pending_act
from game.window.screens.battle.control.click_orders import MouseTarget, intent_for

TARGET = 0.9
FIRST_SEED = 1_000_000  # the scenario was tuned on seeds below this
BRIEFED = {"Wystan": "magic-user", "Hild": "goblin", "Brother Odo": "skeleton"}  # whom each is sent at


def _nearest(figure, foes):
    return min(foes, key=figure.gap_to, default=None)


def _foes(view, figure):
    return [foe for foe in view.foes(figure) if foe.fighting]


def follows_the_briefing(view, figure, tasks=BRIEFED):
    """A hero who has done its task goes for the nearest foe. One that is busy with it is left alone."""
    foes, act = _foes(view, figure), pending_act(view, figure)
    wanted = [foe for foe in foes if foe.profile.unit == tasks[figure.name]] or foes
    busy = act and any(foe.name in act.targets for foe in wanted)
    return None if busy else _nearest(figure, wanted)


def forgets_to_help(view, figure):
    """A hero who has done its task gets no more orders."""
    has_task = any(foe.profile.unit == BRIEFED[figure.name] for foe in _foes(view, figure))
    return follows_the_briefing(view, figure) if has_task else None


def swaps_two_tasks(view, figure):
    return follows_the_briefing(view, figure, BRIEFED | {"Hild": "skeleton", "Brother Odo": "goblin"})


def clicks_the_nearest_foe(view, figure):
    return _nearest(figure, _foes(view, figure))


def only_presses_space(view, figure):
    return None


PLAYERS = (follows_the_briefing, forgets_to_help, swaps_two_tasks, clicks_the_nearest_foe, only_presses_space)


def play(scenario, seed, choose_foe):
    """The player clicks only when orders are declared. Returns the finished battle."""
    battle, side = Match(scenario, seed).start(), default_side(scenario)
    while not battle.over:
        if any(decision.question is Question.DECLARE for decision in battle.decisions):
            view = view_of(battle, side)
            for figure in view.own:
                if figure.able and (foe := choose_foe(view, figure)):
                    for order in intent_for(view, figure, MouseTarget(foe.at, foe.name), None, False).orders:
                        battle.give(order)
        battle.ready(side)
        battle.step()
    return battle


def wins(choose_foe, seeds):
    scenario = load(STARTER_SCENARIO)
    return sum(default_side(scenario) in play(scenario, seed, choose_foe).clock.winners for seed in seeds)


def wilson_interval(won, battles, z=1.96):
    middle, half = won + z * z / 2, z * math.sqrt(won * (battles - won) / battles + z * z / 4)
    return (middle - half) / (battles + z * z), (middle + half) / (battles + z * z)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1000, metavar="BATTLES", help="for each player")
    battles = parser.parse_args().n
    if battles < 1:
        parser.error("-n must be 1 or more.")
    rates = {}
    for player in PLAYERS:
        won = wins(player, range(FIRST_SEED, FIRST_SEED + battles))
        rates[player], (low, high) = won / battles, wilson_interval(won, battles)
        name = player.__name__.replace("_", " ")
        print(f"{name:<24}{won:>5} of {battles}  {rates[player]:6.1%}  ({low:.1%} to {high:.1%})", flush=True)
    if rates[follows_the_briefing] < TARGET:
        sys.exit(f"A newcomer who follows the briefing should win {TARGET:.0%} of the time.")


if __name__ == "__main__":
    main()
