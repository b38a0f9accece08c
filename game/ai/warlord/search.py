"""Sharing out a fixed number of trials among the options. A picture always gives the same answer."""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from game.ai.warlord import options
from game.ai.warlord.evaluation import Scales
from game.ai.warlord.observation import Observation
from game.ai.warlord.options import AS_IT_IS, Option
from game.ai.warlord.rollout import Imagination
from game.battle.orders import Order
from game.battle.ruleset import RuleSet
from game.battle.systems import System
from game.battle.view import View

Answer = tuple[Order, ...]


class Budget(NamedTuple):
    trials: int  # for each choice, with nine figures or fewer
    trial_cost: int
    pursuit_cost: int  # of each square of pursuit in a trial


# Where orders bind a trial is cheap, and decides more.
BUDGETS = {"binding": Budget(130, 160, 1), "free": Budget(50, 480, 3), "turns": Budget(24, 0, 0)}
_MOST_TOIL = 42_000  # the cost allowed for one choice
_USUAL_FIGURES = 9
_FEWEST_TRIALS = 12  # fewer would tell it nothing
_HEATS = (1, 2, 4)  # the trials that an option has had by the end of each
_FINAL = 0.3  # of the effort
_TOIL_BY, _TOIL_BY_FINAL = (0.45, 0.65, 0.8), 0.9  # shares of the work, past which each tries no more
_DOUBT = 0.5  # standard errors by which an option must lead
_SLIGHT = 0.002  # a lead that is not worth leaving `veteran`'s choice for


def crowd(view: View) -> int:
    """The figures in the fight. A large one counts for more, since its way is far harder to find."""
    return sum(figure.profile.span for figure in view.figures if figure.fighting)


def _budget(rules: RuleSet) -> Budget:
    return BUDGETS["turns" if rules.by_turns else "binding" if rules.binding else "free"]


def effort(rules: RuleSet, figures: int) -> int:
    """It falls as the trials grow dearer, and is 0 in a battle that is too large."""
    trials = int(_budget(rules).trials * min(1, _USUAL_FIGURES / max(1, figures)) ** 1.3)
    return trials if trials >= _FEWEST_TRIALS else 0


def deliberate(picture: Observation, commander: System, wanted: Callable[[], bool] = lambda: True) -> Answer:
    """The orders to give after `veteran`'s or, where the sides take turns, in place of its one.

    An answer that has stopped being wanted is cut short, and is worth nothing.
    """
    imagination = Imagination(picture, commander)
    battle = imagination.battle()
    view, clock = View(battle, picture.side), battle.clock
    trials = effort(battle.rules, crowd(view))
    scales, last_round = Scales(battle, view.team), clock.round
    if clock.declaring:
        usual, others = AS_IT_IS, options.for_the_round(view)
    else:
        usual, *others = options.for_the_turn(view)
        last_round += 2 * len(clock.played) >= sum(figure.able for figure in battle.figures)

    def trial(option: Option, number: int) -> float:
        return scales.weigh(imagination.play_out(option.orders, number, last_round)) if wanted() else 0

    def toil(played: int) -> float:
        budget = _budget(battle.rules)
        return (played * budget.trial_cost + imagination.pursuit * budget.pursuit_cost) / _MOST_TOIL

    return TrialSearch(trial, usual, toil).winner(others, trials, combine=clock.declaring).orders


class TrialSearch:
    """Successive halving. Each option is measured by its lead over the usual one, on the same dice."""

    def __init__(
        self, trial: Callable[[Option, int], float], usual: Option, toil: Callable[[int], float] = lambda _: 0
    ) -> None:
        """`toil` is the share of the work allowed that so many trials have used. Dear ones cut it short."""
        self._trial, self._usual, self._toil = trial, usual, toil
        self._scores: dict[tuple[Option, int], float] = {}

    def winner(self, field: Sequence[Option], trials: int, combine: bool) -> Option:
        each_heat = trials * (1 - _FINAL) / len(_HEATS)
        field = field[: int(1.5 * each_heat)]
        for had, runs, toil in zip((0, *_HEATS), _HEATS, _TOIL_BY, strict=False):
            if had:
                field = field[: max(2, int(each_heat * 0.75 / (runs - had)))]
            leads = self._tried(field, runs, toil)
            field = sorted(leads, key=leads.__getitem__, reverse=True)
        field = [each for each in field if fmean(self._leads(each, _HEATS[-1])) > _SLIGHT]
        if not field:
            return self._usual
        finalists = list(dict.fromkeys([*field[:2], *(_combined(field) if combine else ())]))
        left = trials - len(self._scores) + _HEATS[-1] * (1 + len(field[:2]))
        most = max(_HEATS[-1], min(4 * _HEATS[-1], left // (1 + len(finalists))))
        finalists, runs = list(self._tried(finalists, _HEATS[-1], _TOIL_BY_FINAL)), _HEATS[-1]
        while runs < most and self._within(_TOIL_BY_FINAL):
            runs += 1
            self._tried(finalists, runs, inf)
        best = max(finalists, key=lambda each: self._sure_lead(each, runs))
        return best if self._sure_lead(best, runs) > _SLIGHT else self._usual

    def _within(self, toil: float) -> bool:
        return self._toil(len(self._scores)) < toil

    def _tried(self, field: Sequence[Option], runs: int, toil: float) -> dict[Option, float]:
        """The leads of the first, and of as many more as there is work left for."""
        leads: dict[Option, float] = {}
        for option in field:
            if leads and not self._within(toil):
                break
            leads[option] = fmean(self._leads(option, runs))
        return leads

    def _sure_lead(self, option: Option, runs: int) -> float:
        leads = self._leads(option, runs)
        return fmean(leads) - _DOUBT * stdev(leads) / sqrt(runs)

    def _leads(self, option: Option, runs: int) -> list[float]:
        return [self._score(option, number) - self._score(self._usual, number) for number in range(runs)]

    def _score(self, option: Option, number: int) -> float:
        if (option, number) not in self._scores:
            self._scores[option, number] = self._trial(option, number)
        return self._scores[option, number]


def _combined(ranked: Sequence[Option]) -> list[Option]:
    """The best with the next that concerns other figures, and with all such."""
    unions = [ranked[0]]
    for option in ranked[1:]:
        if option.who.isdisjoint(unions[-1].who):
            unions.append(unions[-1].joined(option))
    return [*unions[1:2], unions[-1]]
