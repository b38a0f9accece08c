"""Sharing a fixed number of trials among the options. An observation always gives the same result."""

from collections.abc import Callable, Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from game.ai.warlord import options
from game.ai.warlord.evaluation import Evaluator
from game.ai.warlord.observation import Observation
from game.ai.warlord.options import NO_CHANGE, Option
from game.ai.warlord.rollout import Rollouts
from game.battle.orders import Order
from game.battle.ruleset import RuleSet
from game.battle.systems import System
from game.battle.view import View

SearchResult = tuple[Order, ...]
Trial = Callable[[Option, int], float]  # an option's score in the trial of that number


class SearchBudget(NamedTuple):
    trials: int  # for each choice, with nine figures or fewer
    trial_cost: int
    pursuit_cost: int  # of each square of pursuit in a trial


# Where orders bind, a trial is cheap, and decides more.
BUDGETS = {
    "binding": SearchBudget(130, 160, 1),
    "free": SearchBudget(50, 480, 3),
    "turns": SearchBudget(24, 0, 0),
}
_MAX_COST = 42_000  # the cost allowed for one choice
_TYPICAL_FIGURES = 9
_MIN_TRIALS = 12  # fewer would show nothing
_STAGES = (1, 2, 4)  # the trials that an option has had by the end of each stage
_FINAL_SHARE = 0.3  # of the trials
_STAGE_COSTS, _FINAL_COST = (0.45, 0.65, 0.8), 0.9  # shares of `_MAX_COST` at which each stage stops
_MIN_ERRORS = 0.5  # standard errors by which an option must lead
_MIN_LEAD = 0.002  # a smaller lead is not worth leaving `veteran`'s choice for


def battle_size(view: View) -> int:
    """The figures in the fight. A large one counts for more, since its paths are far slower to find."""
    return sum(figure.profile.span for figure in view.figures if figure.fighting)


def _budget(rules: RuleSet) -> SearchBudget:
    return BUDGETS["turns" if rules.by_turns else "binding" if rules.binding_orders else "free"]


def trial_count(rules: RuleSet, figures: int) -> int:
    """Fewer as the trials get slower, and 0 in a battle that is too large."""
    trials = int(_budget(rules).trials * min(1, _TYPICAL_FIGURES / max(1, figures)) ** 1.3)
    return trials if trials >= _MIN_TRIALS else 0


def best_orders(observation: Observation, ai_system: System, is_wanted: Callable[[], bool]) -> SearchResult:
    """The orders to give after `veteran`'s or, where the sides take turns, in place of its one.

    Once `is_wanted` returns False the search is cut short, and its result is meaningless.
    """
    rollouts = Rollouts(observation, ai_system)
    battle = rollouts.battle()
    view, clock = View(battle, observation.side), battle.clock
    trials = trial_count(battle.rules, battle_size(view))
    evaluator, last_round = Evaluator(battle, view.team), clock.round
    if clock.declaring:
        baseline, others = NO_CHANGE, options.round_options(view)
    else:
        baseline, *others = options.turn_options(view)
        last_round += 2 * len(clock.played) >= sum(figure.able for figure in battle.figures)

    def trial(option: Option, number: int) -> float:
        return evaluator.score(rollouts.play_out(option.orders, number, last_round)) if is_wanted() else 0

    def cost(played: int) -> float:
        budget = _budget(battle.rules)
        return (played * budget.trial_cost + rollouts.pursuit_squares * budget.pursuit_cost) / _MAX_COST

    return TrialSearch(trial, baseline, cost).winner(others, trials, combine=clock.declaring).orders


class TrialSearch:
    """Successive halving. Each option is measured by its lead over the baseline, on the same dice."""

    def __init__(self, trial: Trial, baseline: Option, cost: Callable[[int], float] = lambda _: 0) -> None:
        """`cost` gives the share of the budget that so many trials have used. Slow trials end it early."""
        self._trial, self._baseline, self._cost = trial, baseline, cost
        self._scores: dict[tuple[Option, int], float] = {}

    def winner(self, ranked: Sequence[Option], trials: int, combine: bool) -> Option:
        per_stage = trials * (1 - _FINAL_SHARE) / len(_STAGES)
        ranked = ranked[: int(1.5 * per_stage)]
        for done, runs, max_cost in zip((0, *_STAGES), _STAGES, _STAGE_COSTS, strict=False):
            if done:
                ranked = ranked[: max(2, int(per_stage * 0.75 / (runs - done)))]
            leads = self._run_trials(ranked, runs, max_cost)
            ranked = sorted(leads, key=leads.__getitem__, reverse=True)
        ranked = [each for each in ranked if fmean(self._leads(each, _STAGES[-1])) > _MIN_LEAD]
        if not ranked:
            return self._baseline
        finalists = list(dict.fromkeys([*ranked[:2], *(_combined(ranked) if combine else ())]))
        left = trials - len(self._scores) + _STAGES[-1] * (1 + len(ranked[:2]))
        max_runs = max(_STAGES[-1], min(4 * _STAGES[-1], left // (1 + len(finalists))))
        finalists, runs = list(self._run_trials(finalists, _STAGES[-1], _FINAL_COST)), _STAGES[-1]
        while runs < max_runs and self._is_under(_FINAL_COST):
            runs += 1
            self._run_trials(finalists, runs, inf)
        best = max(finalists, key=lambda each: self._lower_bound(each, runs))
        return best if self._lower_bound(best, runs) > _MIN_LEAD else self._baseline

    def _is_under(self, max_cost: float) -> bool:
        return self._cost(len(self._scores)) < max_cost

    def _run_trials(self, ranked: Sequence[Option], runs: int, max_cost: float) -> dict[Option, float]:
        """The leads of the first option, and of as many more as the budget allows."""
        leads: dict[Option, float] = {}
        for option in ranked:
            if leads and not self._is_under(max_cost):
                break
            leads[option] = fmean(self._leads(option, runs))
        return leads

    def _lower_bound(self, option: Option, runs: int) -> float:
        leads = self._leads(option, runs)
        return fmean(leads) - _MIN_ERRORS * stdev(leads) / sqrt(runs)

    def _leads(self, option: Option, runs: int) -> list[float]:
        return [self._score(option, number) - self._score(self._baseline, number) for number in range(runs)]

    def _score(self, option: Option, number: int) -> float:
        if (option, number) not in self._scores:
            self._scores[option, number] = self._trial(option, number)
        return self._scores[option, number]


def _combined(ranked: Sequence[Option]) -> list[Option]:
    """The best option joined with the next that concerns other figures, and joined with all such."""
    unions = [ranked[0]]
    for option in ranked[1:]:
        if option.who.isdisjoint(unions[-1].who):
            unions.append(unions[-1].joined(option))
    return [*unions[1:2], unions[-1]]
