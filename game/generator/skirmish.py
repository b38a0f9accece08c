"""Making a skirmish. Its effort is counted and never timed, so a seed gives the same file on any machine."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from game.analysis.simulation import Tally, fight
from game.content.scenario.scenario import Scenario, parse_scenario
from game.generator.difficulty_search import Search, Trial
from game.generator.options import DIFFICULTIES, Wishes
from game.generator.scenario_base import Setting
from game.match.library import VOCABULARY
from game.match.setup import Match
from game.workers.pool import Wanted, WorkerPool

EFFORT = 6500  # rounds fought by a figure (see Tally), in a battle of the usual size and level
_MOST_BATTLES = 200
_WAVES = 14  # of battles, in a full effort; the foes are adjusted between them
_NEAR_ENOUGH = 0.05  # to the aim, so that the foes are left as they are
_LATE, _NEAR_ENOUGH_LATE = 0.8, 0.08  # after this share of the effort, little is left to measure new foes


@dataclass(frozen=True, slots=True)
class Skirmish:
    text: str
    scenario: Scenario
    tally: Tally  # of the battles against these very foes
    seed: int


def hire(size: int, low_priority: bool = False) -> WorkerPool:
    return WorkerPool(size, __name__, low_priority)


def make(
    wishes: Wishes,
    seed: int,
    crew: WorkerPool,
    progress: Callable[[float], object] = lambda share: None,
    wanted: Wanted = lambda: True,
    effort: int = EFFORT,
) -> Skirmish | None:
    """None if it stops being wanted."""
    crew.warm()
    setting = Setting(wishes, seed)
    search = Search(setting.guess, DIFFICULTIES[wishes.difficulty])
    strength = search.best
    roll = setting.muster.roll_for(strength)
    text, spent, tallies = setting.text(roll, strength), Tally(), defaultdict[str, Tally](Tally)

    effort = round(effort / _cost(wishes, roll.number))

    def done() -> float:
        return max(spent.effort / effort, spent.battles / _MOST_BATTLES)

    while done() < 1 or not tallies[text].battles:
        if search.miss(strength) > (_NEAR_ENOUGH if done() < _LATE else _NEAR_ENOUGH_LATE):
            strength = search.best
            roll = setting.muster.roll_for(strength, roll)
            text = setting.text(roll, strength)
        numbers, wave = range(spent.battles, spent.battles + _wave(spent, effort)), Tally()
        for result in crew.run([partial(_fight, text, seed, number) for number in numbers], wanted):
            wave.add(result)
            spent.add(result)
            progress(min(1, done()))
        if not wanted():
            return None
        tallies[text].add(wave)
        search.learn(Trial(roll, strength, wave.battles, wave.wins[setting.company] + wave.draws / 2))
    return Skirmish(text, _scenario(text), tallies[text], seed)


def sharpen(made: Skirmish, crew: WorkerPool, wanted: Wanted) -> Iterator[Tally]:
    """Its odds again after each of some more battles."""
    tally = made.tally
    numbers = range(2 * _MOST_BATTLES + tally.battles, 3 * _MOST_BATTLES)  # past any that `make` has used
    for result in crew.run((partial(_fight, made.text, made.seed, number) for number in numbers), wanted):
        result.add(tally)
        yield (tally := result)


def _cost(wishes: Wishes, foes: int) -> float:
    """Of a figure's round, against the usual. It has more to think about in a crowd, or with many spells."""
    figures = wishes.party + foes
    return (17 + figures + 3 * wishes.level) / 37 * max(1, figures / 18)


def _wave(spent: Tally, effort: int) -> int:
    """How many battles to fight at once. Early on there is more to learn from each."""
    if not spent.battles:
        return 2
    affordable = effort * spent.battles // (_WAVES * max(1, spent.effort))
    return max(2, min(12, affordable, spent.battles) // 2 * 2)


@lru_cache(maxsize=2)
def _scenario(text: str) -> Scenario:
    return parse_scenario(text, "quick skirmish", VOCABULARY)


def _fight(text: str, seed: int, number: int, wanted: Wanted) -> Tally:
    # Not the dice that `simulate` would use with this seed, so that it can be a check on these.
    return fight(Match(_scenario(text), seed).unattended(), -1 - number, wanted)
