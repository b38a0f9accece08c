"""The wait for the next question about a real die: `python -m tests.benchmarks.real_dice`."""

import time
from statistics import median

from game.content.scenario.scenario import read_scenario
from game.match import library
from game.match.action_runner import ActionRunner
from game.match.history import BattleHistory
from game.match.setup import Match
from tests.support import TABLE_PARTY

ROUNDS = 3


def timed(times, action, *arguments):
    start = time.perf_counter()
    result = action(*arguments)
    times.append(1000 * (time.perf_counter() - start))
    return result


def main():
    for scenario in (
        read_scenario(TABLE_PARTY, library.VOCABULARY),
        library.load("great-battle"),
    ):
        history = BattleHistory(Match(scenario, 1, own_dice=(scenario.forces[0].name,)).with_ai_only())
        runner, trials, steps = ActionRunner(history), [], []
        while not history.battle.over and history.battle.clock.round <= ROUNDS:
            request = timed(trials, runner.dice_for_step)
            while request:
                faces = {key: face for roll in request.rolls for key, face in roll.dice.items()}
                request = timed(trials, runner.answer, faces)
            timed(steps, history.step)
        for what, times in (("a trial", trials), ("a step", steps)):
            print(f"{scenario.name:<28}{what:<9}{median(times):6.1f} ms median, {max(times):4.0f} worst")


if __name__ == "__main__":
    main()
